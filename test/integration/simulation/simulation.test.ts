// Random players, faults and restarts against the real bot. For a long run:
//   SIMULATION_SECONDS=600 SIMULATION_SEED=anything npx vitest run test/integration/simulation
// The seconds are virtual. The seed fixes the test's choices but not the bot's, so a failure prints its game's whole
// story.
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { guess } from '../../../src/games/guess/solo.ts';
import { GAMES } from '../../../src/features/games.ts';
import { SEED } from '../../harness/cards.ts';
import { closeChecked } from '../../harness/server.ts';
import { openServer } from '../../harness/virtual/server.ts';
import { hasRunOut, openLedger } from './ledger.ts';
import { autoplayer, playerOf, SCRIPTS } from './players.ts';
import { checkGame, storyOf } from './invariants.ts';
import { storm } from './storm.ts';
import { hasOption, keepPlaying, playOut, typed } from './table.ts';

const STORM_MS = Number(process.env.SIMULATION_SECONDS ?? 22) * 1000;
const RANDOM_SEED = process.env.SIMULATION_SEED ?? 'hunch';
/** After the storm, for every game to be played to its end. */
const CALM_MS = 90_000;
const PROBED_AT_ONCE = 20;
/** One of each sort is also played where the bot is no member. */
const AS_USER_INSTALL = ['mindreader', 'memory', 'guess-party', 'memory-party', 'duel'];

async function openWorld(hasMessageContent) {
  const server = await openServer({ messageContent: hasMessageContent, rateLimits: {}, latencyMs: 20 });
  const { discord } = server;
  const outOfTimeAt = Date.now() + STORM_MS + CALM_MS;
  const world = {
    server,
    hasMessageContent,
    hosts: discord.addRole(server.guild, 'hosts', { permissions: ['ManageEvents'] }),
    strangers: discord.addGuild({ bot: 'absent' }),
    ledger: openLedger(server),
    games: new Map(),
    figures: { faults: 0, restarts: 0 },
    crashes: [],
    stormMs: STORM_MS,
    isStormy: true,
    isOutOfTime: () => Date.now() > outOfTimeAt,

    restart: (signal) =>
      server.restart(signal, async () => {
        // A bot that ended by itself has an exit code where a killed one has none.
        const hasFailed = (await server.bot.exited) !== (signal === 'SIGKILL' ? null : 0);
        if (hasFailed || server.bot.output().includes('"frames"')) world.crashes.push(server.bot.output());
      }),
  };
  discord.onChange(({ kind, message }) => {
    const game = world.games.get(message?.channelId);
    const isShown = game && kind !== 'deleted' && message.author === discord.bot && (game.isPrivate || !message.viewer);
    if (!isShown) return;
    // Neither the menu nor an outdated card shows anything new of the game.
    const [newest, before] = message.revisions.toReversed();
    const isNew = newest.content !== before?.content && !newest.buttons.some(({ label }) => label === 'More modes');
    if (isNew && !newest.content.includes('has a newer card')) game.seen.push({ ...newest, message });
  });
  return world;
}

function brokenInvariants({ ledger, server }, games) {
  return games.flatMap((game) => {
    try {
      if (!hasRunOut(game)) checkGame(game, ledger);
      return [];
    } catch (error) {
      return `${error.message}\n${storyOf(game, server.discord)}`;
    }
  });
}

async function expectChannelsFree(world, games) {
  for (let from = 0; from < games.length; from += PROBED_AT_ONCE) {
    const probes = games.slice(from, from + PROBED_AT_ONCE).map(async ({ channel, isUserInstall, owner }) => {
      const table = world.server.table(channel);
      const player = isUserInstall ? table.as(owner) : table.player;
      const card = await player.command('guess', SEED);
      if (isUserInstall) return expect((await player.answer(card, 188)).content).toContain('I had chosen 188');
      player.type(typed(world, '188'));
      await player.next('I had chosen 188');
    });
    await Promise.all(probes);
  }
}

async function simulate(world, rng) {
  const { ledger } = world;
  const tables = [
    ...GAMES.flatMap((rules) =>
      (rules.audience === 'solo' && hasOption(world, rules, 'private') ? [false, true] : [false]).map((isPrivate) => ({
        rules,
        isPrivate,
        player: playerOf(rules),
      })),
    ),
    ...GAMES.filter(({ kind }) => AS_USER_INSTALL.includes(kind)).map((rules) => ({
      rules,
      isUserInstall: true,
      player: playerOf(rules),
    })),
    // As a new game would be played, in the open and with no script.
    { rules: guess, isPrivate: false, player: autoplayer(guess) },
  ].map((table, place) => keepPlaying(world, table, rng(`table ${place}`)));
  await Promise.all([storm(world, rng), ...tables]);

  // The storm may have ended with the connection down, and a command that it held up may yet start its game.
  const { discord } = world.server;
  const { channel, player } = world.server.table();
  while (!(await discord.command(player.user, channel, 'help').answered).message && !world.isOutOfTime());
  const games = [...world.games.values()].filter(ledger.hasStarted);
  await Promise.all(games.map((game) => playOut(world, game, rng(game.id))));
  while (ledger.undelivered().length > 0 && !world.isOutOfTime()) await sleep(100);
  return games;
}

test('every script is for a game that exists', () => {
  expect(GAMES.map(({ kind }) => kind)).toEqual(expect.arrayContaining(Object.keys(SCRIPTS)));
});

describe(`${STORM_MS / 1000} seconds of faults and restarts with SIMULATION_SEED=${RANDOM_SEED}`, () => {
  test.each(['on', 'off'])(
    'break no invariant with Message Content %s',
    { timeout: 2 * (STORM_MS + CALM_MS) },
    async (content) => {
      const world = await openWorld(content === 'on');
      const { ledger, figures } = world;
      try {
        const games = await simulate(world, (name) => seedrandom(`${RANDOM_SEED} ${content} ${name}`));
        const moves = games.reduce((sum, game) => sum + game.moves.length, 0);
        console.log(`Message Content ${content}:`, JSON.stringify({ games: games.length, moves, ...figures }));

        expect(world.crashes).toEqual([]);
        const broken = brokenInvariants(world, games);
        if (broken.length > 0)
          expect.fail(`${broken.length} games broke an invariant.\n\n${broken.slice(0, 3).join('\n\n')}`);
        expect(ledger.undelivered()).toEqual([]);
        expect(world.server.discord.violations.filter(({ kind }) => kind === 'not a member')).toEqual([]);
        expect(ledger.gamesInTotals()).toBe(ledger.allResults());
        expect(new Set(games.map(({ kind }) => kind)).size).toBe(GAMES.length);
        expect(figures.restarts).toBeGreaterThan(0);
        await expectChannelsFree(world, games);
      } finally {
        world.isStormy = false;
        ledger.close();
        await closeChecked(world.server);
      }
    },
  );
});
