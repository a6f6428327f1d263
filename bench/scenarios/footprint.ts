// What a start costs, and how much memory the bot takes when idle and when it draws, against a bot that only logs in.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSandbox, type Sandbox } from '../../src/sandbox/index.ts';
import { defer, tempFolder } from '../rig/cleanup.ts';
import { fillHistory, GUILD_ID, midBoard } from '../rig/history.ts';
import { drawProfile, drawReplay, drawSharedDaily, prepareReview } from '../rig/pictures.ts';
import { startProgram, type Program, type ProgramName } from '../rig/program.ts';
import { median } from '../rig/samples.ts';
import { NO_NETWORK } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';
import { cpuMsOf, megabytesOf } from '../rig/usage.ts';

const STARTS = 5;
/** Lets Hunch finish the work that follows its login. */
const BETWEEN_STARTS_MS = 1000;
/** Node gives back the memory that the start has used after some 10 to 30 seconds, and only then is the bot idle. */
const IDLE_MS = 40_000;
const PLAYERS = 10;
/** On a small host, this many players each play three games and have four pictures drawn. */
const BUSY_PLAYERS = 100;
const SMALL_HOST_MB = 256;
/**
 * Each player has one shared daily and one replay drawn, and their profile and a review this many times. Those two need
 * no new game, whose garbage would be measured with the pictures.
 */
const REPEATS = 24;
const PICTURES = PLAYERS * (2 + 2 * REPEATS);
const RESULTS = 10_000;

interface Started {
  discord: Sandbox;
  bot: Program;
  cpuMs: number;
  /** The time, by `performance.now`, from which the bot counts as idle. */
  idleAt: number;
}

async function start(name: ProgramName, databaseUrl: string): Promise<Started> {
  const discord = await startSandbox(NO_NETWORK);
  defer(() => discord.close());
  discord.addGuild({ id: GUILD_ID });
  const idleAt = performance.now() + IDLE_MS;
  const bot = await startProgram(name, discord, databaseUrl);
  return { discord, bot, cpuMs: cpuMsOf(bot.pid), idleAt };
}

async function idleMegabytes({ bot, idleAt }: Started): Promise<number> {
  await sleep(Math.max(0, idleAt - performance.now()));
  return megabytesOf(bot.pid, 'VmRSS');
}

async function drawPictures(
  { discord }: Started,
  databaseUrl: string,
  players: string[],
  repeats: number,
): Promise<void> {
  const guild = discord.addGuild();
  for (const id of players) {
    const seat = { channel: discord.addChannel(guild), player: discord.addUser('asker', { id }) };
    const drawReview = await prepareReview(discord, seat);
    await drawSharedDaily(discord, seat, databaseUrl);
    await drawReplay(discord, seat);
    for (let repeat = 0; repeat < repeats; repeat++) {
      await drawProfile(discord, seat);
      await drawReview();
    }
  }
}

const row = (figure: string, unit: string, hunch: number, peer: number, maxRatio: number): Row => ({
  figure,
  hunch: `${amount(hunch)} ${unit}`,
  peer: `${amount(peer)} ${unit}`,
  ratio: amount(hunch / peer, 2),
  target: `≤ ${maxRatio}`,
  met: hunch / peer <= maxRatio,
});

export async function footprint(): Promise<Row[]> {
  assert.equal(process.platform, 'linux', 'This scenario reads /proc.');
  const databaseUrl = join(tempFolder(), 'hunch.db');
  await fillHistory(databaseUrl, RESULTS);
  // The first start fills the disk's cache, so it does not count.
  const uncounted = [await start('hunch', databaseUrl), await start('loginOnly', databaseUrl)];
  const [hunches, peers]: [Started[], Started[]] = [[], []];
  for (let turn = 0; turn < STARTS; turn++) {
    peers.push(await start('loginOnly', databaseUrl));
    hunches.push(await start('hunch', databaseUrl));
    await sleep(BETWEEN_STARTS_MS);
  }
  const cpuMs = (all: Started[]): number => median(all.map((one) => one.cpuMs));
  const idle = async (all: Started[]): Promise<number> => median(await Promise.all(all.map(idleMegabytes)));
  const [hunchIdle, peerIdle] = await Promise.all([idle(hunches), idle(peers)]);
  const startPeak = (all: Started[]): number => median(all.map(({ bot }) => megabytesOf(bot.pid, 'VmHWM')));
  const [hunchPeak, peerPeak] = [startPeak(hunches), startPeak(peers)];

  const [drawing, ...others] = hunches;
  assert(drawing);
  // They all share one database, and would take over each other's games as in a deploy.
  for (const { bot } of [...uncounted, ...others]) await bot.stop();
  const players = (await midBoard(databaseUrl, RESULTS, 'guess', PLAYERS + BUSY_PLAYERS)).map(({ id }) => id);
  await drawPictures(drawing, databaseUrl, players.slice(0, PLAYERS), REPEATS);
  const drawingPeak = megabytesOf(drawing.bot.pid, 'VmHWM');
  await drawing.bot.stop();
  const small = await start('smallHunch', databaseUrl);
  await drawPictures(small, databaseUrl, players.slice(PLAYERS), 1);
  const smallPeak = megabytesOf(small.bot.pid, 'VmHWM');
  return [
    row('CPU time until ready', 'ms', cpuMs(hunches), cpuMs(peers), 2),
    {
      figure: 'Resident memory at most, while starting',
      hunch: `${amount(hunchPeak)} MB`,
      peer: `${amount(peerPeak)} MB`,
    },
    row(`Resident memory, ${IDLE_MS / 1000} s after the start`, 'MB', hunchIdle, peerIdle, 1.6),
    row(`Resident memory at most, over ${PICTURES} pictures`, 'MB', drawingPeak, peerIdle, 2.5),
    {
      figure: `The same on a small host, over ${3 * BUSY_PLAYERS} games and ${4 * BUSY_PLAYERS} pictures`,
      hunch: `${amount(smallPeak)} MB`,
      target: `≤ ${SMALL_HOST_MB} MB`,
      met: smallPeak <= SMALL_HOST_MB,
    },
  ];
}
