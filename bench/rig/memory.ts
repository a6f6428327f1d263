// Plays /memory without a mistake, and times each round by what shows in its channel.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { PAUSE_MS } from '../../src/games/memory/flash.ts';
import type { Message, Revision, Sandbox } from '../../src/sandbox/index.ts';
import { showsFlash } from './flashes.ts';
import type { Seat } from './stage.ts';

const ROUNDS = 10;
const THINKING_MS = 300;
const TRY_AGAIN_MS = 5000;
const MAX_REPEATED_PRESSES = 5;

type Shown = Revision & { message: Message };
export type Next = (seat: Seat, isWanted: (revision: Revision) => boolean) => Promise<Shown>;

export interface Played {
  /** How long each round's numbers were visible. */
  timesUp: number[];
  /** From when each later round was due, a pause after the answer before it, until its numbers showed. */
  lateMs: number[];
  /** How often the game was turned away by an overloaded bot before it started. */
  refusals: number;
  /** How often Answer had to be pressed again, because an overloaded bot was too slow to open the modal. */
  repeatedPresses: number;
}

/** Waits by listening: hundreds of players who polled would slow the sandbox down. */
export function listen(discord: Sandbox): Next {
  const waiting = new Map<string, { isWanted: (revision: Revision) => boolean; resolve: (shown: Shown) => void }>();
  discord.onChange(({ message }) => {
    const [waiter, revision] = [waiting.get(message?.channelId ?? ''), message?.revisions.at(-1)];
    if (message && revision && waiter?.isWanted(revision)) waiter.resolve({ ...revision, message });
  });
  return ({ channel }, isWanted) => new Promise((resolve) => waiting.set(channel.id, { isWanted, resolve }));
}

function rightAnswer(flash: Revision, question: Revision): string {
  const heading = /^# .*/m.exec(flash.content)?.[0] ?? '';
  const [smallest = 0, middle = 0, largest = 0] = (heading.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
  const answers = { smallest, median: middle, largest, sum: smallest + middle + largest };
  return String(Object.entries(answers).find(([kind]) => question.content.includes(kind))?.[1]);
}

/** Answers through the modal, and returns how many presses of Answer did not open it. */
async function press(discord: Sandbox, { player }: Seat, message: Message, answer: string): Promise<number> {
  for (let repeats = 0; ; repeats++) {
    const click = discord.click(player, message, 'Answer');
    if ((await click.answered).modal) {
      discord.submitModal(click, answer);
      return repeats;
    }
    assert(repeats < MAX_REPEATED_PRESSES, 'Answer opens no modal.');
    await sleep(THINKING_MS);
  }
}

export async function playMemory(discord: Sandbox, next: Next, seat: Seat, by: 'typing' | 'button'): Promise<Played> {
  const { player, channel } = seat;
  const played: Played = { timesUp: [], lateMs: [], refusals: 0, repeatedPresses: 0 };
  let dueAt: number | undefined;
  const start = (): Promise<Shown> => {
    discord.command(player, channel, 'memory');
    return next(seat, (revision) => showsFlash(revision) || revision.content.includes('too many games'));
  };
  let flash = await start();
  for (; !showsFlash(flash); played.refusals++) flash = await sleep(TRY_AGAIN_MS).then(start);
  while (played.timesUp.length < ROUNDS) {
    if (dueAt !== undefined) flash = await next(seat, showsFlash);
    // An older card that loses its buttons still has its question.
    const question = await next(seat, ({ content, buttons }) => content.includes('What was the') && buttons.length > 0);
    played.timesUp.push(question.at - flash.at);
    if (dueAt !== undefined) played.lateMs.push(flash.at - dueAt);
    await sleep(THINKING_MS);
    if (by === 'typing') discord.type(player, channel, rightAnswer(flash, question));
    else played.repeatedPresses += await press(discord, seat, question.message, rightAnswer(flash, question));
    dueAt = discord.now() + PAUSE_MS;
  }
  const end = await next(seat, ({ content }) => /You got \d+ out of/.test(content));
  assert.match(end.content, new RegExp(`${ROUNDS} out of ${ROUNDS}`));
  return played;
}
