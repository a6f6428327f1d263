// Handles the subcommands of /event. Every answer to a host is ephemeral, because Discord shows a command's options,
// and so a chosen number, to whoever can see its answer.
import { PermissionFlagsBits } from 'discord.js';
import { whyNoAccess, type Access } from '../../discord/interactions/access.ts';
import type { Options } from '../../discord/interactions/options.ts';
import { toReadHistory, whyBotCannotPost } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { withMostThatFit } from '../../discord/render/markdown.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { isBusy } from '../../engine/match/start.ts';
import type { Start } from '../../engine/origin.ts';
import type { Session } from '../../engine/session.ts';
import type { Input } from '../../games/game.ts';
import { readDuration } from '../../i18n/typed/duration.ts';
import { isWordFor } from '../../i18n/typed/word-for.ts';
import { ephemeralCard, withLines, type Card } from '../../view/card.ts';
import { t, type Phrase } from '../../view/text.ts';
import { checkOptions, startBy, type LaunchNeeds } from '../play/launch.ts';
import type { Needs } from '../services.ts';
import { isGameChannel } from '../setup/game-channels.ts';
import { queuedReport } from '../with-store.ts';
import { HINT } from './game/event.ts';
import { checkCommand, commitment } from './game/fairness.ts';
import { eventPlugin } from './plugin.ts';
import { recordOf, ROUNDS_A_PAGE, runningCard, runningWithTally, withRecord, type EventRecord } from './status.ts';

export const EVENT_ACCESS: Access = {
  where: { serversOnly: t('event.serversOnly') },
  who: { anyOf: ['ManageEvents', 'ManageGuild'], except: ['status', 'event-record', 'event-check'] },
};

const NO_EVENT = t('event.none');

const badDuration = (option: string): Phrase => t('options.badDuration', { option });

function eventIn({ channelId }: Request, { engine }: Needs<'engine'>): Session | undefined {
  const session = engine.channelGame(channelId);
  return session?.game === eventPlugin ? session : undefined;
}

/** The host is told of the start before anyone else, and that answer is corrected if the opening card cannot be sent. */
function tellingHost({ reply }: Request, started: Phrase): Pick<Start, 'acknowledge' | 'watch'> {
  let told = started;
  function tell(words: Phrase): void {
    if (words.key !== told.key) reply.editOriginal(ephemeralCard(words));
    told = words;
  }
  return {
    async acknowledge() {
      await reply.show(ephemeralCard(told), 'ephemeral');
      if (reply.status() === 'unsure') tell(t('event.host.dropped'));
      return reply.status() === 'acknowledged';
    },
    watch({ kind }) {
      if (kind === 'stalled') tell(t('event.host.stalled'));
      if (kind === 'sent' || kind === 'lost') tell(started);
      if (kind === 'failed') tell(t('event.host.unposted'));
    },
  };
}

export async function startEvent(request: Request, needs: LaunchNeeds, options: Options): Promise<void> {
  if (!(await isGameChannel(request, needs))) return;
  const obstacle = await whyBotCannotPost(request, needs, toReadHistory(request));
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!request.mayWrite) return request.conclude('mayNotWrite');

  const { duration, hint_every, cooldown, higher_lower, role, ...given } = options.values;
  const forever = isWordFor('forever', String(duration));
  const [durationMs, hintEveryMs] = [duration, hint_every].map((text) =>
    text === undefined ? undefined : readDuration(String(text)),
  );
  if (duration !== undefined && durationMs === undefined && !forever) return request.tell(badDuration('duration'));
  if (hint_every !== undefined && hintEveryMs === undefined) return request.tell(badDuration('hint_every'));
  const launch = checkOptions(request, eventPlugin, {
    ...given,
    durationMs,
    forever,
    hintEveryMs,
    cooldownMs: cooldown === undefined ? undefined : Number(cooldown) * 1000,
    higherLower: higher_lower,
    // @everyone has the server's id, and is not among a member's roles.
    role: role === request.guildId ? undefined : role,
    mayReact: request.botHas(PermissionFlagsBits.AddReactions),
    hostPseudonym: needs.store.pseudonym(request.id, request.player),
  });
  if (!launch) return;

  const telling = tellingHost(request, forever ? t('event.host.startedForever') : t('event.host.started'));
  const started = await needs.engine.start({ ...startBy(request, launch, 'channel'), ...telling });
  if (isBusy(started)) request.tell(t('event.host.running'));
  else request.conclude(started);
}

async function sendToEvent(
  request: Request,
  needs: Needs<'engine'>,
  input: Input,
  confirmation: Phrase,
): Promise<void> {
  const session = eventIn(request, needs);
  if (!session) return request.tell(NO_EVENT);
  const outcome = await needs.engine.send(session, input);
  if (outcome === 'done') request.tell(confirmation);
  else request.conclude(outcome);
}

export const giveHint = (request: Request, needs: Needs<'engine'>): Promise<void> =>
  sendToEvent(request, needs, HINT, t('event.host.hinted'));

export const endEvent = (request: Request, needs: Needs<'engine'>): Promise<void> =>
  sendToEvent(request, needs, { kind: 'stop', why: 'moderator' }, t('event.host.ended'));

/** Handles the Check button on the card that closes a round. Its id ends with the salt and the number. */
export function showCheck(request: Request, args: string[]): void {
  const [salt = '', target] = args.slice(-2);
  const secret = { salt, target: Number(target) };
  const lines = [
    t('event.check'),
    { code: checkCommand(secret) },
    t('event.check.result', { hash: { code: commitment(secret) } }),
  ];
  void request.reply.show(withTitle({ title: [t('button.check')], lines }, eventPlugin), 'ephemeral');
}

async function showRecord(request: Request, above: Card, record: EventRecord): Promise<void> {
  const isHost = whyNoAccess(EVENT_ACCESS, request) === undefined;
  const card = withMostThatFit(ROUNDS_A_PAGE, request.language, (count) => withRecord(above, record, count, isHost));
  await request.reply.show(card, 'ephemeral');
}

export async function showStatus(
  request: Request,
  needs: Needs<'engine' | 'store' | 'names' | 'monitor'>,
): Promise<void> {
  const { store, names, monitor } = needs;
  const session = eventIn(request, needs);
  const plain: Card = session ? runningCard(session) : withTitle({ lines: [NO_EVENT] }, eventPlugin);
  try {
    const { above, record } = await store.read(async (db) => ({
      above: session ? await runningWithTally(db, names, session) : plain,
      record: await recordOf(db, names, request),
    }));
    await showRecord(request, above, record);
  } catch (error) {
    // The event itself is in memory, and this card's Answer button may be the only one that the player can find.
    monitor.caught('Could not read the record of events', error);
    await request.reply.show(withLines(plain, t('record.unreachable')), 'ephemeral');
  }
}

/** Shows the page of the record with the rounds that ended before this time. */
export async function showEarlierRounds(
  request: Request,
  needs: Needs<'store' | 'names' | 'reports' | 'monitor'>,
  before?: number,
): Promise<void> {
  const { store, names } = needs;
  const record = await queuedReport(request, needs, () => store.read((db) => recordOf(db, names, request, before)));
  if (record?.rounds.length === 0) request.tell(t('record.noEarlier'));
  else if (record) await showRecord(request, withTitle({ lines: [] }, eventPlugin), record);
}
