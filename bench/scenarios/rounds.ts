// 200 games of /memory play all ten rounds while other channels ask for more than the global limit allows.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { PAUSE_MS } from '../../src/games/memory/flash.ts';
import type { Message, Sandbox, SandboxOptions } from '../../src/sandbox/index.ts';
import { hideRows, peerTimesUp, showsBoard, timeUp } from '../rig/boards.ts';
import { spreadOver } from '../rig/load.ts';
import { median, percentile } from '../rig/samples.ts';
import { openStage, type Seat, type Stage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';

const GAMES = 200;
const ROUNDS = 10;
/** Each asks for a message a second, so by themselves they want more than the 50 that Discord allows. */
const BUSY_CHANNELS = 60;
const THINKING_MS = 300;
const STARTS_WITHIN_MS = 5000;
const BETWEEN_READINGS_MS = 10_000;

const SHARED = { editsShareSendBucket: true, followUpScope: 'guild' } as const;
const SEPARATE = { editsShareSendBucket: false, followUpScope: 'channel' } as const;
/** A token outlives the round that it opened, as a real one always does, and nothing more. */
const EXPIRING = { tokenLifetimeMs: 5000 };

const READINGS: Record<string, SandboxOptions> = {
  'shared buckets': { rateLimits: SHARED },
  'shared buckets, expired tokens': { rateLimits: SHARED, ...EXPIRING },
  'separate buckets': { rateLimits: SEPARATE },
  'separate buckets, expired tokens': { rateLimits: SEPARATE, ...EXPIRING },
};

type Next = (seat: Seat, pattern: RegExp) => Promise<Message>;

/** Waits by listening: hundreds of players who polled would slow the sandbox down. */
function listen(discord: Sandbox): Next {
  const waiting = new Map<string, { pattern: RegExp; resolve: (message: Message) => void }>();
  // A hide that the bot repeats is not a new question.
  const read = new WeakSet<Message>();
  discord.onChange(({ message }) => {
    if (!message || read.has(message)) return;
    const waiter = waiting.get(message.channelId);
    if (!waiter?.pattern.test(message.content)) return;
    read.add(message);
    waiter.resolve(message);
  });
  return ({ channel }, pattern) => new Promise((resolve) => waiting.set(channel.id, { pattern, resolve }));
}

function rightAnswer({ revisions, content }: Message): string {
  const heading = /^# .*/m.exec(revisions.find(showsBoard)?.content ?? '')?.[0] ?? '';
  const [smallest = 0, middle = 0, largest = 0] = (heading.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
  const answers = { smallest, median: middle, largest, sum: smallest + middle + largest };
  return String(Object.entries(answers).find(([kind]) => content.includes(kind))?.[1]);
}

interface Played {
  boards: Message[];
  /** From when each later round was due, a pause after the answer before it, until its numbers showed. */
  lateMs: number[];
}

async function play(discord: Sandbox, next: Next, seat: Seat, types: boolean): Promise<Played> {
  const { player, channel } = seat;
  const played: Played = { boards: [], lateMs: [] };
  let dueAt: number | undefined;
  discord.command(player, channel, 'memory');
  while (played.boards.length < ROUNDS) {
    const board = await next(seat, /What was the/);
    played.boards.push(board);
    if (dueAt !== undefined) played.lateMs.push(board.createdAt - dueAt);
    await sleep(THINKING_MS);
    if (types) discord.type(player, channel, rightAnswer(board));
    else {
      const click = discord.click(player, board, 'Answer');
      const { modal, message } = await click.answered;
      assert(modal, `Answer opened no modal: ${message?.content ?? 'no reply'}`);
      discord.submitModal(click, rightAnswer(board));
    }
    dueAt = discord.now() + PAUSE_MS;
  }
  const { content } = await next(seat, /You got \d+ out of/);
  assert.match(content, new RegExp(`${ROUNDS} out of ${ROUNDS}`));
  return played;
}

/** Guesses wrong once a second until the returned function is called. */
async function keepBusy(discord: Sandbox, { player, channel }: Seat): Promise<() => void> {
  await discord.replyTo(discord.command(player, channel, 'guess', { min: 2 }));
  const timer = setInterval(() => discord.type(player, channel, '1'), 1000);
  return () => clearInterval(timer);
}

async function playUnder(name: string, stage: Stage, peer: number[]): Promise<Row[]> {
  const { discord, seats } = stage;
  const next = listen(discord);
  const stops = await spreadOver(2000, seats.slice(GAMES), (seat) => keepBusy(discord, seat));
  const startedAt = discord.now();
  const games = await spreadOver(STARTS_WITHIN_MS, seats.slice(0, GAMES), (seat, index) =>
    play(discord, next, seat, index % 2 === 0),
  ).finally(() => stops.forEach((stop) => stop()));
  const seconds = (discord.now() - startedAt) / 1000;
  await stage.finish();

  const timesUp = games.flatMap(({ boards }) => boards.flatMap((board) => timeUp(board) ?? []));
  assert.equal(timesUp.length, GAMES * ROUNDS, 'Not every round was played.');
  const late = games.flatMap(({ lateMs }) => lateMs.map((value) => value / 1000));
  const limited = discord.requests.filter(({ authorised, at }) => authorised && at >= startedAt);
  const refused = discord.requests.filter(({ status }) => status === 429);
  return [
    ...hideRows(`200 games, ${name}`, timesUp, peer),
    {
      figure: `200 games, ${name}: requests a second, 429s`,
      hunch: `${amount(limited.length / seconds, 1)}, ${amount(refused.length)}`,
    },
    {
      figure: `200 games, ${name}: rounds start late, median (p99)`,
      hunch: `${amount(median(late), 1)} s (${amount(percentile(late, 99), 1)})`,
    },
  ];
}

export async function rounds(): Promise<Row[]> {
  const peer = await peerTimesUp();
  const stages = new Map<string, Stage>();
  for (const [name, sandbox] of Object.entries(READINGS))
    stages.set(name, await openStage('hunch', { channels: GAMES + BUSY_CHANNELS, sandbox }));
  // The limit sets the pace and leaves the processor mostly idle, so the readings run side by side. Only their
  // opening bursts would get in each other's way.
  const spanMs = stages.size * BETWEEN_READINGS_MS;
  return (await spreadOver(spanMs, [...stages], ([name, stage]) => playUnder(name, stage, peer))).flat();
}
