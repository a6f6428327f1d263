import { PermissionFlagsBits } from 'discord.js';
import { accessRejection, type Access } from '../src/discord/interactions/access.ts';
import type { App, Command } from '../src/discord/interactions/command.ts';
import {
  described,
  integerOption,
  slashCommand,
  subcommand,
  switchOption,
  textOption,
} from '../src/discord/interactions/definition.ts';
import { toReadHistory, whyNotHere } from '../src/discord/interactions/permissions.ts';
import type { Options, Request } from '../src/discord/interactions/request.ts';
import { withMostThatFit } from '../src/discord/render/render.ts';
import { isBusy } from '../src/engine/match.ts';
import type { Start } from '../src/engine/origin.ts';
import type { Outcome } from '../src/engine/rejections.ts';
import type { Session } from '../src/engine/session.ts';
import { event } from '../src/features/event/game/event.ts';
import {
  recordOf,
  ROUNDS_A_PAGE,
  runningCard,
  runningWithTally,
  withRecord,
  type EventRecord,
} from '../src/features/event/status.ts';
import { prepare, startBy } from '../src/features/play/launch.ts';
import { isGameChannel } from '../src/features/setup/game-channels.ts';
import { queuedReport } from '../src/features/with-store.ts';
import { LARGEST } from '../src/games/range.ts';
import { readDuration } from '../src/i18n/typed/duration.ts';
import { isWordFor } from '../src/i18n/typed/word-for.ts';
import { ephemeralCard, type Card } from '../src/view/card.ts';
import { t, type Phrase } from '../src/view/text.ts';

const ACCESS: Access = {
  where: { serversOnly: t('event.serversOnly') },
  who: { anyOf: ['ManageEvents', 'ManageGuild'], except: ['status', 'event-record'] },
};

const NO_EVENT = t('event.none');

const badDuration = (option: string): Phrase => t('options.badDuration', { option });

const startSubcommand = subcommand('start', t('command.event.start'))
  .addIntegerOption(integerOption('min', t('command.event.min'), -LARGEST, LARGEST))
  .addIntegerOption(integerOption('max', t('command.event.max'), -LARGEST, LARGEST))
  .addStringOption(textOption('prize', t('command.event.prize'), 200))
  .addStringOption(textOption('duration', t('command.event.duration'), 30))
  .addIntegerOption(integerOption('guesses', t('command.event.guesses'), 1, 1_000_000))
  .addIntegerOption(integerOption('cooldown', t('command.event.cooldown'), 0, 86_400))
  .addBooleanOption(switchOption('higher_lower', t('command.event.higherLower')))
  .addStringOption(textOption('hint_every', t('command.event.hintEvery'), 30))
  .addRoleOption((option) => described(option, 'role', t('command.event.role')))
  .addBooleanOption(switchOption('repeat', t('command.event.repeat')))
  .addIntegerOption(integerOption('number', t('command.event.number'), -LARGEST, LARGEST))
  .addBooleanOption(switchOption('closest', t('command.event.closest')));

const confirm = (request: Request, outcome: Outcome, words: Phrase): void =>
  outcome === 'done' ? request.tell(words) : request.conclude(outcome);

/** The host hears of the start before anyone else does, and that answer is kept true as the opening card goes out. */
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

// Every reply to the host is private. Discord shows the options of a command to whoever can see its reply.
async function start(request: Request, options: Options, app: App): Promise<void> {
  if (!(await isGameChannel(request, app))) return;
  const obstacle = await whyNotHere(request, app, toReadHistory(request));
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!request.mayWrite) return request.conclude('mayNotWrite');
  const { duration, hint_every, cooldown, higher_lower, role, ...given } = options.values;
  const forever = isWordFor('forever', String(duration));
  const [durationMs, hintEveryMs] = [duration, hint_every].map((text) =>
    text === undefined ? undefined : readDuration(String(text)),
  );
  if (duration !== undefined && durationMs === undefined && !forever) return request.tell(badDuration('duration'));
  if (hint_every !== undefined && hintEveryMs === undefined) return request.tell(badDuration('hint_every'));

  const launch = prepare(request, event, {
    ...given,
    durationMs,
    forever,
    hintEveryMs,
    cooldownMs: cooldown === undefined ? undefined : Number(cooldown) * 1000,
    higherLower: higher_lower,
    // @everyone has the server's id, and is not among a member's roles.
    role: role === request.guildId ? undefined : role,
    mayReact: request.botHas(PermissionFlagsBits.AddReactions),
    hostPseudonym: app.store.pseudonym(request.id, request.player),
  });
  if (!launch) return;
  const telling = tellingHost(request, forever ? t('event.host.startedForever') : t('event.host.started'));
  const started = await app.engine.start({ ...startBy(request, launch, 'channel'), ...telling });
  if (isBusy(started)) request.tell(t('event.host.running'));
  else request.conclude(started);
}

function eventAt({ channelId }: Request, { engine }: App): Session | undefined {
  const session = engine.at(channelId);
  return session?.game === event ? session : undefined;
}

async function showRecord(request: Request, above: Card, record: EventRecord): Promise<void> {
  const isHost = accessRejection(ACCESS, request) === undefined;
  const card = withMostThatFit(ROUNDS_A_PAGE, request.language, (count) => withRecord(above, record, count, isHost));
  await request.reply.show(card, 'ephemeral');
}

async function status(request: Request, app: App): Promise<void> {
  const session = eventAt(request, app);
  const plain: Card = session ? runningCard(session) : { lines: [NO_EVENT] };
  try {
    const { above, record } = await app.store.read(async (db) => ({
      above: session ? await runningWithTally(db, app.names, session) : plain,
      record: await recordOf(db, app.names, request),
    }));
    await showRecord(request, above, record);
  } catch (error) {
    // The event itself is in memory, and its Answer button may be the only one that this player can find.
    app.monitor.caught('Could not read the record of events', error);
    await request.reply.show({ ...plain, lines: [...plain.lines, t('record.unreachable')] }, 'ephemeral');
  }
}

export default {
  definition: slashCommand('event', t('command.event'))
    .addSubcommand(startSubcommand)
    .addSubcommand(subcommand('hint', t('command.event.hint')))
    .addSubcommand(subcommand('status', t('command.event.status')))
    .addSubcommand(subcommand('end', t('command.event.end'))),
  ...ACCESS,

  async run(request, options, app) {
    if (options.subcommand === 'start') return start(request, options, app);
    if (options.subcommand === 'status') return status(request, app);

    const session = eventAt(request, app);
    if (!session) return request.tell(NO_EVENT);
    if (options.subcommand === 'hint')
      return confirm(request, await app.engine.command(session, { kind: 'hint' }), t('event.host.hinted'));
    confirm(request, await app.engine.command(session, { kind: 'stop', why: 'moderator' }), t('event.host.ended'));
  },

  actions: {
    async 'event-record'(request, [before], app) {
      const record = await queuedReport(request, app, () =>
        app.store.read((db) => recordOf(db, app.names, request, Number(before) || undefined)),
      );
      if (record?.rounds.length === 0) request.tell(t('record.noEarlier'));
      else if (record) await showRecord(request, { lines: [] }, record);
    },
  },
} satisfies Command;
