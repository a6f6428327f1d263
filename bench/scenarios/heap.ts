// The heap with 10,000 games open, and after ten times as many have finished.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inParallel } from '../rig/load.ts';
import { countRows } from '../rig/records.ts';
import { NO_NETWORK, openStage, replyMs, type Seat, type Stage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';

const OPEN_GAMES = 10_000;
const WAVES = 10;
/** Enough to compile the code and to fill the bot's fixed-size caches, which belong to the idle bot. */
const WARM_UP_GAMES = 2000;
const AT_ONCE = 50;
const MAX_BYTES_A_GAME = 3000;
/** "None", as near as a heap can be read: keeping even one id of each game would take more. */
const MAX_BYTES_LEFT = 10;
/** Time for the last hides, and then for the bot's ten-second sweep of finished requests. */
const SETTLE_MS = 14_000;
/** Games end here faster than their old cards can be turned grey. This is time to work off a full queue of those. */
const DRAIN_MS = 100_000;

/** An unanswered /memory ends after a minute, so those games open last and are stopped first. */
const GAMES = ['guess', 'mindreader', 'memory'];

/** `progress` runs from 0 to 1 over a wave, and gives each game a third of it. */
const start = ({ discord }: Stage, { player, channel }: Seat, progress: number): Promise<number> =>
  replyMs(discord, discord.command(player, channel, GAMES[Math.floor(progress * GAMES.length)] ?? ''), /number/);

const stop = ({ discord }: Stage, { player, channel }: Seat): Promise<number> =>
  replyMs(discord, discord.command(player, channel, 'stop'), /Game stopped/);

/** Each game has a new player, so that anything kept for a player counts as growth. */
const playThrough = (stage: Stage, seats: Seat[]): Promise<void> =>
  inParallel(AT_ONCE, seats, async ({ channel }, index) => {
    const seat = { channel, player: stage.discord.addUser('player') };
    await start(stage, seat, index / seats.length);
    await stop(stage, seat);
  });

async function settledHeap({ bot, databaseUrl }: Stage, openGames: number): Promise<number> {
  await sleep(SETTLE_MS);
  const { heapBytes } = await bot.ask('collect and read');
  assert.equal(await countRows(databaseUrl, 'sessions'), openGames, 'The number of open games is wrong.');
  return heapBytes;
}

export async function heap(): Promise<Row[]> {
  const stage = await openStage('hunch', { channels: OPEN_GAMES, sandbox: NO_NETWORK });
  const { seats } = stage;
  await playThrough(stage, seats.slice(0, WARM_UP_GAMES));
  const idle = await settledHeap(stage, 0);

  await inParallel(AT_ONCE, seats, (seat, index) => start(stage, seat, index / seats.length));
  const full = await settledHeap(stage, OPEN_GAMES);

  await inParallel(AT_ONCE, seats.toReversed(), (seat) => stop(stage, seat));
  // The first wave leaves tables that have grown to hold it. Growth is whatever the later waves add to that.
  await sleep(DRAIN_MS);
  const first = await settledHeap(stage, 0);
  for (let wave = 1; wave < WAVES; wave++) await playThrough(stage, seats);
  await sleep(DRAIN_MS);
  const last = await settledHeap(stage, 0);
  await stage.finish();
  const finished = WAVES * OPEN_GAMES;
  assert.equal(await countRows(stage.databaseUrl, 'results'), WARM_UP_GAMES + finished, 'Not every game finished.');

  const megabytes = (bytes: number): string => `${amount(bytes / 1e6, 1)} MB`;
  const [perOpen, perFinished] = [(full - idle) / OPEN_GAMES, (last - first) / (finished - OPEN_GAMES)];
  return [
    {
      figure: '10,000 open games: heap a game (whole heap)',
      hunch: `${amount(perOpen)} B (${megabytes(full)})`,
      peer: `${megabytes(idle)} idle`,
      target: `≤ ${amount(MAX_BYTES_A_GAME)} B`,
      met: perOpen <= MAX_BYTES_A_GAME,
    },
    {
      figure: '100,000 finished games: growth a game (whole heap)',
      hunch: `${amount(perFinished, 1)} B (${megabytes(last)})`,
      peer: `${megabytes(first)} after 10,000`,
      target: `≤ ${MAX_BYTES_LEFT} B`,
      met: perFinished <= MAX_BYTES_LEFT,
    },
  ];
}
