// /leaderboard and /stats with a million results against 100,000, and a burst of those and of reviews while numbers are
// being hidden.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Sandbox, User } from '../../src/sandbox/index.ts';
import { hideRows, floorTimesUp, startEverywhere, STARTING_CHANNELS } from '../rig/flashes.ts';
import { tempFolder } from '../rig/cleanup.ts';
import { fillHistory, GAMES_A_PLAYER, GUILD_ID, midBoard } from '../rig/history.ts';
import { spreadOver } from '../rig/load.ts';
import { prepareReview } from '../rig/pictures.ts';
import { POSTGRES_SKIPPED, POSTGRES_URL, scratchDatabase } from '../rig/postgres.ts';
import { countRows } from '../rig/records.ts';
import { median } from '../rig/samples.ts';
import { NO_NETWORK, openStage, replyMs, type Setting, type Stage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const SMALL = 100_000;
const LARGE = 1_000_000;
const MAX_TIMES_SLOWER = 2;
/** Each asks once, so that no answer can come from a cache. */
const ASKERS = 100;
const WARM_UPS = 30;
/** The first hide is due three seconds after the first start, and the last two seconds later. */
const BURST = { afterMs: 2800, spanMs: 2000 };

interface Asker {
  discord: Sandbox;
  channel: Channel;
  player: User;
  board: string;
  rank: number;
}

async function leaderboard({ discord, channel, player, board, rank }: Asker): Promise<number> {
  const command = discord.command(player, channel, 'leaderboard', { game: board, period: 'all' });
  return replyMs(discord, command, new RegExp(`your rank is \\*\\*#(${rank}|${amount(rank)})\\*\\*`));
}

async function stats({ discord, channel, player }: Asker): Promise<number> {
  const command = discord.command(player, channel, 'stats');
  const took = await replyMs(discord, command, new RegExp(`\\b${GAMES_A_PLAYER} games`));
  assert.equal(command.outcome?.message?.attachments.length, 1, '/stats came without its picture.');
  return took;
}

async function openServer(
  url: string,
  results: number,
  setting: Setting,
): Promise<{ stage: Stage; askers: Record<'guess' | 'wins', Asker[]> }> {
  const stage = await openStage('hunch', { ...setting, databaseUrl: url });
  const { discord } = stage;
  const channel = discord.addChannel(discord.addGuild({ id: GUILD_ID }));
  const askersOf = async (board: string): Promise<Asker[]> =>
    (await midBoard(url, results, board, ASKERS)).map(({ id, rank }) => ({
      discord,
      channel,
      board,
      rank,
      player: discord.addUser('asker', { id }),
    }));
  return { stage, askers: { guess: await askersOf('guess'), wins: await askersOf('wins') } };
}

async function growth(engine: string, smallUrl: string, largeUrl: string): Promise<Row[]> {
  const [small, large] = await Promise.all([
    openServer(smallUrl, SMALL, { sandbox: NO_NETWORK }),
    openServer(largeUrl, LARGE, { sandbox: NO_NETWORK }),
  ]);
  const rows: Row[] = [];
  for (const [name, ask, board] of [
    ['leaderboard', leaderboard, 'guess'],
    ['leaderboard game:wins', leaderboard, 'wins'],
    ['stats', stats, 'guess'],
  ] as const) {
    const taken: [number[], number[]] = [[], []];
    for (let turn = 0; turn < ASKERS; turn++) {
      for (const [side, { askers }] of [small, large].entries()) {
        const asker = askers[board][turn];
        assert(asker, 'The board is shorter than it should be.');
        taken[side]?.push(await ask(asker));
      }
    }
    const [before, after] = [median(taken[0].slice(WARM_UPS)), median(taken[1].slice(WARM_UPS))];
    rows.push({
      figure: `${engine}: /${name}, 1,000,000 results against 100,000`,
      hunch: ms(after, 1),
      peer: ms(before, 1),
      ratio: amount(after / before, 2),
      target: `≤ ${MAX_TIMES_SLOWER}`,
      met: after / before <= MAX_TIMES_SLOWER,
    });
  }
  for (const { stage } of [small, large]) await stage.finish();
  return rows;
}

async function burst(engine: string, url: string, floor: number[]): Promise<Row[]> {
  const { stage, askers } = await openServer(url, LARGE, { channels: STARTING_CHANNELS });
  const { discord } = stage;
  // Reviews are for other players, since another game would change what /stats has to say.
  const askings = await spreadOver(BURST.spanMs, askers.guess, async (asker, index) => ({
    asker,
    draw:
      index % 2 === 0
        ? () => stats(asker)
        : await prepareReview(discord, { ...asker, player: discord.addUser('reviewer') }),
  }));
  const askAll = (): Promise<unknown> =>
    spreadOver(BURST.spanMs, askings, ({ asker, draw }) => Promise.all([leaderboard(asker), draw()]));
  const [timesUp] = await Promise.all([startEverywhere(stage), sleep(BURST.afterMs).then(askAll)]);
  await stage.finish();
  assert.equal(timesUp.length, STARTING_CHANNELS, 'Not every game started.');
  return hideRows(`${engine}: 400 starts and ${2 * ASKERS} reports`, timesUp, floor);
}

async function measure(engine: string, create: () => string | Promise<string>, floor: number[]): Promise<Row[]> {
  async function filled(results: number): Promise<string> {
    const url = await create();
    await fillHistory(url, results);
    assert.equal(await countRows(url, 'results'), results);
    return url;
  }
  const [small, large] = [await filled(SMALL), await filled(LARGE)];
  return [...(await growth(engine, small, large)), ...(await burst(engine, large, floor))];
}

export async function reports(): Promise<Row[]> {
  const floor = await floorTimesUp();
  const server = POSTGRES_URL;
  return [
    ...(await measure('SQLite', () => join(tempFolder(), 'hunch.db'), floor)),
    ...(server ? await measure('PostgreSQL', () => scratchDatabase(server), floor) : [POSTGRES_SKIPPED]),
  ];
}
