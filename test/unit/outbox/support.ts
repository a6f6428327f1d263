// The bot's messaging over a scripted API, with a clock that the test moves.
import { InteractionType } from 'discord.js';
import { createMessaging } from '../../../src/discord/messaging.ts';
import { createRest } from '../../../src/discord/rest/rest.ts';
import { localize } from '../../../src/view/localize.ts';
import { manualClock, recordingMonitor } from '../rest/support.ts';
import { BOT, CHANNEL, PLAYER, scriptedApi } from './scripted-api.ts';

const GAME = '100000000000000004';
export const BUTTON = { label: 'Go', action: ['say', GAME, '1'] };

export const card = (text, delivery = {}) => ({ lines: [text], delivery });
export const flashCard = (flash = { ms: 3000 }) => card('4 8 15', { flash: { ...flash, then: card('Which?') } });

/** A database that never answers, since nothing that is sent may wait for it. */
const SILENT_STORE = { write: () => new Promise(() => undefined) };

function testClock() {
  const clock = manualClock();
  function every(ms, callback) {
    let timer;
    const schedule = () => (timer = clock.after(ms, () => (schedule(), callback())));
    schedule();
    return { cancel: () => timer.cancel() };
  }
  return { ...clock, every, noteId: () => undefined };
}

export function setUp({ placement = 'channel', store = SILENT_STORE, painter = undefined } = {}) {
  const clock = testClock();
  const discord = scriptedApi(clock);
  const { monitor, logged } = recordingMonitor();
  const permissions = { mayPost: true, mayReadHistory: true };
  const reports = [];
  const duplicates = [];
  const rest = createRest(discord.api, 1, clock);
  const start = () =>
    createMessaging({
      application: { id: BOT, botId: BOT },
      rest,
      channels: {
        mayPost: () => permissions.mayPost,
        mayReadHistory: () => permissions.mayReadHistory,
        mayReact: () => true,
        lacks: () => [],
        timedOutUntil: () => undefined,
      },
      clock,
      monitor,
      store,
      painter,
      onDelivery: (outgoing, event) => reports.push({ outgoing, event }),
      onDuplicateInstance: () => duplicates.push(clock.monotonic()),
    });
  const messaging = start();
  let cards = 0;

  return {
    discord,
    clock,
    logged,
    permissions,
    rest,
    reports,
    duplicates,
    messaging,
    outbox: messaging.outbox,
    /** Starts the messaging of another process, over the same channel and database. */
    start,
    session: { id: GAME, channelId: CHANNEL, placement },
    pass: (ms = 0) => clock.advance(ms),

    /** Posts a card of the game, and returns a function that lists the kinds of its delivery events. */
    post(shown, more = {}) {
      const outgoing = Object.freeze({
        id: `card.${++cards}`,
        card: localize(shown),
        sessionId: GAME,
        channelId: CHANNEL,
        placement,
        after: '1',
        since: clock.monotonic(),
        giveUpAfterMs: 600_000,
        from: { key: CHANNEL, revision: 2 },
        token: more.reply?.token,
        ...more,
      });
      messaging.outbox.post(outgoing);
      return () => reports.filter((report) => report.outgoing.id === outgoing.id).map(({ event }) => event.kind);
    },

    /** The reply to a command, or to a press on `message`. */
    interact(
      message?,
      { type = message ? InteractionType.MessageComponent : InteractionType.ApplicationCommand } = {},
    ) {
      const interaction = { ...discord.interact(message?.id), type, message, data: {} };
      const circumstances = { language: 'en', publicLanguage: 'en', isUserInstall: false, isForcedEphemeral: false };
      return messaging.replyTo({ ...interaction, channel: { id: CHANNEL }, user: { id: PLAYER } }, circumstances);
    },

    newest: () => [...discord.messages.values()].at(-1),
  };
}
