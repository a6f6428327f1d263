import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { note, type Card } from '../src/card.ts';
import { whyDenied, type Access } from '../src/discord/access.ts';
import type { App, Command } from '../src/discord/command.ts';
import { isGameChannel } from '../src/discord/game-channels.ts';
import { integerOption, subcommand, switchOption, textOption } from '../src/discord/game-command.ts';
import { prepare, startBy } from '../src/discord/launch.ts';
import { toReadHistory, whyNotHere } from '../src/discord/permissions.ts';
import { withMostThatFit } from '../src/discord/render.ts';
import type { Options, Request } from '../src/discord/request.ts';
import { queuedReport } from '../src/discord/stored.ts';
import { event } from '../src/games/event/event.ts';
import { LARGEST } from '../src/games/range.ts';
import { readDuration } from '../src/games/typed/duration.ts';
import { recordOf, ROUNDS_A_PAGE, runningCard, runningWithTally, withRecord } from '../src/reports/event-status.ts';
import type { EventRecord } from '../src/reports/event-status.ts';
import { isBusy } from '../src/sessions/match.ts';
import type { Outcome } from '../src/sessions/objections.ts';
import type { Start } from '../src/sessions/ports.ts';
import { PUBLIC, type Session } from '../src/sessions/session.ts';

const ACCESS: Access = {
  where: { serversOnly: 'Events run in servers only.' },
  who: { anyOf: ['Manage Events', 'Manage Server'], except: ['status', 'event-record'] },
};

const FOREVER = /^\s*for ?ever\s*$/i;

const WORDS = {
  none: 'There is no event in this channel. A host can start one with /event start.',
  running: 'An event is already running in this channel. End it first with /event end.',
  badDuration: (option: string): string => `I cannot read that ${option}. Write it like 90m, 2h or 3d.`,
  started: '🎪 Your event has started. As its host you cannot win it.',
  startedForever: '🎪 Your event has started. You may play every number that you did not choose.',
  stalled:
    '⚠️ Your event has started, but I could not post its opening card yet. I keep trying: check that I may post here, or call it off with /event end.',
  unposted: '⚠️ I could not post the opening card, so your event has not taken place. Check that I may post here.',
  dropped: '⚠️ Discord did not confirm my answer, so your event has not started. Try /event start again.',
  hinted: '💡 The hint is on its way.',
  ended: '🛑 The event has ended.',
  noRecord: '💾 I cannot reach my record of winners just now.',
  noEarlier: 'No earlier event is on record here.',
};

const startSubcommand = subcommand('start', 'Start a guess-the-number event in this channel')
  .addIntegerOption(integerOption('min', 'The lowest possible number (default: 1)', -LARGEST, LARGEST))
  .addIntegerOption(integerOption('max', 'The highest possible number (default: 1000)', -LARGEST, LARGEST))
  .addStringOption(textOption('prize', 'What the winner gets', 200))
  .addStringOption(
    textOption(
      'duration',
      'How long it runs: 90m, 2h, 3d and so on up to a week, or forever with repeat (default: 1h)',
      30,
    ),
  )
  .addIntegerOption(integerOption('guesses', 'Guesses for each player (default: no limit)', 1, 1_000_000))
  .addIntegerOption(integerOption('cooldown', "Seconds between one player's guesses (default: 60)", 0, 86_400))
  .addBooleanOption(switchOption('higher_lower', 'Say whether a miss was too low or too high (default: no)'))
  .addStringOption(textOption('hint_every', 'Time between hints, such as 10m or 2h (default: no hints)', 30))
  .addRoleOption((option) => option.setName('role').setDescription('A role needed to enter (default: none)'))
  .addBooleanOption(switchOption('repeat', 'Pick a new number after each win, until time is up (default: no)'))
  .addIntegerOption(
    integerOption('number', 'Choose the number yourself. Nobody else sees it (default: random)', -LARGEST, LARGEST),
  )
  .addBooleanOption(switchOption('closest', 'If time runs out, the nearest guess wins (default: no)'));

const confirm = (request: Request, outcome: Outcome, words: string): void =>
  outcome === 'done' ? request.tell(words) : request.conclude(outcome);

/** The host hears of the start before anyone else does, and that answer is kept true as the opening card goes out. */
function tellingHost({ reply }: Request, started: string): Pick<Start, 'acknowledge' | 'watch'> {
  let told = started;
  function tell(words: string): void {
    if (words !== told) reply.amend(note(words));
    told = words;
  }
  return {
    async acknowledge() {
      await reply.show(note(told), 'player');
      if (reply.status() === 'unsure') tell(WORDS.dropped);
      return reply.status() === 'acknowledged';
    },
    watch({ kind }) {
      if (kind === 'stalled') tell(WORDS.stalled);
      if (kind === 'sent') tell(started);
      if (kind === 'failed') tell(WORDS.unposted);
    },
  };
}

// Every reply to the host is private. Discord shows the options of a command to whoever can see its reply.
async function start(request: Request, options: Options, app: App): Promise<void> {
  if (!(await isGameChannel(request, app))) return;
  const obstacle = await whyNotHere(request, app.transport, toReadHistory(request));
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!request.mayWrite) return request.conclude('mayNotWrite');
  const { duration, hint_every, cooldown, higher_lower, role, ...given } = options.values;
  const forever = FOREVER.test(String(duration));
  const [durationMs, hintEveryMs] = [duration, hint_every].map((text) =>
    text === undefined ? undefined : readDuration(String(text)),
  );
  if (duration !== undefined && durationMs === undefined && !forever)
    return request.tell(WORDS.badDuration('duration'));
  if (hint_every !== undefined && hintEveryMs === undefined) return request.tell(WORDS.badDuration('hint_every'));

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
    hostMark: app.store.mark(request.id, request.player),
  });
  if (!launch) return;
  const telling = tellingHost(request, forever ? WORDS.startedForever : WORDS.started);
  const started = await app.sessions.start({ ...startBy(request, launch, PUBLIC), ...telling });
  if (isBusy(started)) request.tell(WORDS.running);
  else request.conclude(started);
}

function eventAt({ channelId }: Request, { sessions }: App): Session | undefined {
  const session = sessions.at(channelId);
  return session?.game === event ? session : undefined;
}

async function showRecord(request: Request, above: Card, record: EventRecord): Promise<void> {
  const isHost = whyDenied(ACCESS, request) === undefined;
  const card = withMostThatFit(ROUNDS_A_PAGE, (count) => withRecord(above, record, count, isHost));
  await request.reply.show(card, 'player');
}

async function status(request: Request, app: App): Promise<void> {
  const session = eventAt(request, app);
  const plain: Card = session ? runningCard(session) : { lines: [WORDS.none] };
  try {
    const { above, record } = await app.store.read(async (db) => ({
      above: session ? await runningWithTally(db, app.names, session) : plain,
      record: await recordOf(db, app.names, request),
    }));
    await showRecord(request, above, record);
  } catch (error) {
    // The event itself is in memory, and its Answer button may be the only one that this player can find.
    app.monitor.caught('Could not read the record of events', error);
    await request.reply.show({ ...plain, lines: [...plain.lines, WORDS.noRecord] }, 'player');
  }
}

export default {
  definition: new SlashCommandBuilder()
    .setName('event')
    .setDescription('Host a guess-the-number for a prize')
    .addSubcommand(startSubcommand)
    .addSubcommand(subcommand('hint', 'Give a hint now'))
    .addSubcommand(subcommand('status', 'See how the event in this channel stands, and who has won here lately'))
    .addSubcommand(subcommand('end', 'End the event and show its number')),
  ...ACCESS,

  async run(request, options, app) {
    if (options.subcommand === 'start') return start(request, options, app);
    if (options.subcommand === 'status') return status(request, app);

    const session = eventAt(request, app);
    if (!session) return request.tell(WORDS.none);
    if (options.subcommand === 'hint')
      return confirm(request, await app.sessions.command(session, { kind: 'hint' }), WORDS.hinted);
    confirm(request, await app.sessions.command(session, { kind: 'stop', why: 'moderator' }), WORDS.ended);
  },

  actions: {
    async 'event-record'(request, [before], app) {
      const record = await queuedReport(request, app, () =>
        app.store.read((db) => recordOf(db, app.names, request, Number(before) || undefined)),
      );
      if (record?.rounds.length === 0) request.tell(WORDS.noEarlier);
      else if (record) await showRecord(request, { lines: [] }, record);
    },
  },
} satisfies Command;
