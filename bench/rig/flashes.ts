// Measures how long a flash stays visible, by the sandbox's record of each message's revisions.
import assert from 'node:assert/strict';
import type { Message, OptionValues, Revision } from '../../src/sandbox/index.ts';
import { spreadOver } from './load.ts';
import { percentile } from './samples.ts';
import { openStage, type Stage } from './stage.ts';
import { amount, ms, type Row } from './table.ts';

export const STARTING_CHANNELS = 400;
const STARTS_WITHIN_MS = 2000;
const SHOWN_MS = 3000;
const SHORTEST_MS = 2950;
const TIMES_BETTER = 25;

/** Hunch shows its numbers as a heading, and FindEmoji its emoji on buttons. */
export const showsFlash = ({ content, buttons }: Revision | Message): boolean =>
  /^# /m.test(content) || buttons.some(({ emoji }) => emoji !== undefined);

/** How long the message showed its flash. Undefined until the flash has been shown and hidden. */
function timeUp({ revisions, deletedAt }: Message): number | undefined {
  const shown = revisions.find(showsFlash);
  const hiddenAt = shown && (revisions.find((later) => later.at > shown.at && !showsFlash(later))?.at ?? deletedAt);
  return shown && hiddenAt !== undefined ? hiddenAt - shown.at : undefined;
}

/** Starts /memory in every seat, and returns the time up of each flash that the bot got to show. */
export async function startEverywhere({ discord, seats }: Stage, options?: OptionValues): Promise<number[]> {
  const outcomes = await spreadOver(
    STARTS_WITHIN_MS,
    seats,
    ({ player, channel }) => discord.command(player, channel, 'memory', options).answered,
  );
  const messages = outcomes.flatMap(({ message }) => message ?? []);
  await discord.waitFor(() => messages.every((message) => timeUp(message) !== undefined), 60_000);
  return messages.flatMap((message) => timeUp(message) ?? []);
}

async function measurePeer(): Promise<number[]> {
  const stage = await openStage('findEmoji', { channels: STARTING_CHANNELS });
  const timesUp = await startEverywhere(stage);
  await stage.finish();
  assert.equal(timesUp.length, STARTING_CHANNELS, 'Not every FindEmoji game started.');
  return timesUp;
}

let peerRun: Promise<number[]> | undefined;

/** FindEmoji's times set the target of every scenario with a hide, so it is run once for all of them. */
export const peerTimesUp = (): Promise<number[]> => (peerRun ??= measurePeer());

export function hideRows(name: string, timesUp: number[], peer: number[]): Row[] {
  const shortest = Math.min(...timesUp);
  const overrun = percentile(timesUp, 99) - SHOWN_MS;
  const peerOverrun = percentile(peer, 99) - SHOWN_MS;
  return [
    {
      figure: `${name}: shortest time up`,
      hunch: ms(shortest),
      peer: ms(Math.min(...peer)),
      target: `≥ ${ms(SHORTEST_MS)}`,
      met: shortest >= SHORTEST_MS,
    },
    {
      figure: `${name}: p99 overrun (worst)`,
      hunch: `${ms(overrun)} (${amount(Math.max(...timesUp) - SHOWN_MS)})`,
      peer: ms(peerOverrun),
      ratio: `1/${amount(peerOverrun / overrun, 1)}`,
      target: `≤ 1/${TIMES_BETTER}`,
      met: overrun * TIMES_BETTER <= peerOverrun,
    },
  ];
}
