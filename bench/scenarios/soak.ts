// Games start at a steady 95 a second, each with a new player and in a channel that has had no game yet.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { spreadOver } from '../rig/load.ts';
import { listen, type Next } from '../rig/memory.ts';
import type { ProgramName } from '../rig/program.ts';
import { countRows } from '../rig/records.ts';
import { missedDeadlines, openStage, type Seat, type Stage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';
import { megabytesOf } from '../rig/usage.ts';

const GAMES_A_SECOND = 95;
/** The bot's largest caches hold this many players or channels, so they are full after the first wave. */
const GAMES_A_WAVE = 20_000;
const WAVES = 3;
const SMALL_HOST_MB = 256;
/** Compiled code and the sizes of hash tables move the heap by up to 2 MB, which is this much for each game of a wave. */
const MAX_BYTES_A_GAME = 100;
const THINKING_MS = 1000;

/** The games take turns. Each gets one move, or for /memory one flash, and is then stopped. */
const GAMES = [
  { command: 'guess', press: /^\d+$/ },
  { command: 'mindreader', press: /^Yes$/ },
  { command: 'memory', press: undefined },
];

/** Returns false if the game was turned away. */
async function play({ discord }: Stage, next: Next, seat: Seat, index: number): Promise<boolean> {
  const { player, channel } = seat;
  const { command = '', press } = GAMES[index % GAMES.length] ?? {};
  discord.command(player, channel, command);
  const card = await next(seat, ({ content, buttons }) => buttons.length > 0 || content.includes('too many games'));
  if (card.buttons.length === 0) return false;
  await sleep(THINKING_MS);
  const button = card.buttons.find(({ label }) => press?.test(label));
  if (button) await discord.click(player, card.message, button.label).answered;
  await sleep(THINKING_MS);
  await discord.command(player, channel, 'stop').answered;
  return true;
}

interface Soaked {
  peakMegabytes: number;
  /** The heap after garbage collection, at the end of each wave. */
  heapBytes: number[];
  refusals: number;
  unanswered: number;
}

async function soakThrough(program: ProgramName, waves: number): Promise<Soaked> {
  const stage = await openStage(program, { channels: waves * GAMES_A_WAVE, sandbox: { logRequests: false } });
  const next = listen(stage.discord);
  const heapBytes: number[] = [];
  let played = 0;
  for (let wave = 0; wave < waves; wave++) {
    const seats = stage.seats.slice(wave * GAMES_A_WAVE, (wave + 1) * GAMES_A_WAVE);
    const spanMs = (1000 * GAMES_A_WAVE) / GAMES_A_SECOND;
    const started = await spreadOver(spanMs, seats, (seat, index) => play(stage, next, seat, index));
    played += started.filter(Boolean).length;
    heapBytes.push((await stage.bot.ask('collect and read')).heapBytes);
  }
  const peakMegabytes = megabytesOf(stage.bot.pid, 'VmHWM');
  await stage.finish('missed deadline');
  assert.equal(await countRows(stage.databaseUrl, 'results'), played, 'Not every game finished.');
  return { peakMegabytes, heapBytes, refusals: stage.seats.length - played, unanswered: missedDeadlines(stage) };
}

export async function soak(): Promise<Row[]> {
  assert.equal(process.platform, 'linux', 'This scenario reads /proc.');
  const large = await soakThrough('hunch', 1);
  const small = await soakThrough('smallHunch', WAVES);
  const [before = NaN, last = NaN] = small.heapBytes.slice(-2);
  const growth = (last - before) / GAMES_A_WAVE;
  const name = `${amount(WAVES * GAMES_A_WAVE)} games on a small host`;
  return [
    {
      figure: `${amount(GAMES_A_WAVE)} games: resident memory at most (games turned away, interactions unanswered)`,
      hunch: `${amount(large.peakMegabytes)} MB (${large.refusals}, ${large.unanswered})`,
    },
    {
      figure: `${name}: resident memory at most (games turned away, interactions unanswered)`,
      hunch: `${amount(small.peakMegabytes)} MB (${small.refusals}, ${small.unanswered})`,
      target: `≤ ${SMALL_HOST_MB} MB`,
      met: small.peakMegabytes <= SMALL_HOST_MB,
    },
    {
      figure: `${name}: growth a game in the last wave (heap after each)`,
      hunch: `${amount(growth)} B (${small.heapBytes.map((bytes) => amount(bytes / 1e6, 1)).join(', ')} MB)`,
      target: `≤ ${MAX_BYTES_A_GAME} B`,
      met: growth <= MAX_BYTES_A_GAME,
    },
  ];
}
