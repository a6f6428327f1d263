// Measures how long a flash stays visible, by the sandbox's record of each message's revisions.
import assert from 'node:assert/strict';
import type { Message, OptionValues, Revision } from '../../src/sandbox/index.ts';
import { spreadOver } from './load.ts';
import type { ProgramName } from './program.ts';
import { percentile } from './samples.ts';
import { openStage, type Stage } from './stage.ts';
import { amount, ms, type Row } from './table.ts';

export const STARTING_CHANNELS = 400;
const STARTS_WITHIN_MS = 2000;
const SHOWN_MS = 3000;
const SHORTEST_MS = 2950;

/** The most that Hunch's p99 overrun may be, as a multiple of the floor's. */
export const TIMES_THE_FLOOR = {
  /** The floor does the same work. */
  alike: 1.5,
  /** The floor only starts its 400 games, and Hunch has other work or tighter rate limits besides. */
  harder: 4,
};

/** The numbers are shown as a heading. */
export const showsFlash = ({ content }: Revision | Message): boolean => /^# /m.test(content);

/** How long the message showed its flash. Undefined until the flash has been shown and hidden. */
function timeUp({ revisions, deletedAt }: Message): number | undefined {
  const shown = revisions.find(showsFlash);
  const hiddenAt = shown && (revisions.find((later) => later.at > shown.at && !showsFlash(later))?.at ?? deletedAt);
  return shown && hiddenAt !== undefined ? hiddenAt - shown.at : undefined;
}

/** How long the numbers stayed past their three seconds, at this percentile. */
export const overrunMs = (timesUp: number[], percent = 99): number => percentile(timesUp, percent) - SHOWN_MS;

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

/** Starts 400 games on a bot that has just come online, and returns the time up of each one's flash. */
export async function measureStarts(program: ProgramName): Promise<number[]> {
  const stage = await openStage(program, { channels: STARTING_CHANNELS });
  const timesUp = await startEverywhere(stage);
  await stage.finish();
  assert.equal(timesUp.length, STARTING_CHANNELS, `Not every game of ${program} started.`);
  return timesUp;
}

let floorRun: Promise<number[]> | undefined;

/** The floor's 400 starts, for the scenarios whose own load it cannot play. It is run once for all of them. */
export const floorTimesUp = (): Promise<number[]> => (floorRun ??= measureStarts('floor'));

export function hideRows(name: string, timesUp: number[], floor: number[], maxRatio = TIMES_THE_FLOOR.harder): Row[] {
  const shortest = percentile(timesUp, 0);
  const overruns = (times: number[]): string => `${ms(overrunMs(times))} (${amount(overrunMs(times, 100))})`;
  const ratio = overrunMs(timesUp) / overrunMs(floor);
  return [
    {
      figure: `${name}: shortest time up`,
      hunch: ms(shortest),
      peer: ms(percentile(floor, 0)),
      target: `≥ ${ms(SHORTEST_MS)}`,
      met: shortest >= SHORTEST_MS,
    },
    {
      figure: `${name}: p99 overrun (worst)`,
      hunch: overruns(timesUp),
      peer: overruns(floor),
      ratio: amount(ratio, 2),
      target: `≤ ${maxRatio}`,
      met: ratio <= maxRatio,
    },
  ];
}
