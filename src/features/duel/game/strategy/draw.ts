// Random draws for the bot: an event with a given chance, and a number from runs of weighted numbers.
import { contains, sizeOf, type Range } from '../../../../games/range.ts';
import type { Roll } from './decisions.ts';

const LARGEST_BOUND = 2 ** 30;

/** A fraction strictly between 0 and 1. */
const fraction = (roll: Roll): number => (roll(LARGEST_BOUND) + 0.5) / LARGEST_BOUND;

export const happens = (chance: number, roll: Roll): boolean => fraction(roll) < chance;

export interface WeightedRun extends Range {
  /** The weight of each number in the run. */
  weight: number;
  /** Multiplies the chance of drawing from this run, without moving the median. It is 1 by default. */
  preference?: number;
}

/** Multiplies the weight of each of `numbers` that is in a run by `factor`, which gives it a run of its own. */
export function reweighted(runs: WeightedRun[], numbers: number[], factor: number): WeightedRun[] {
  const result = [...runs];
  for (const number of numbers) {
    const run = result.find((each) => contains(each, number));
    if (!run) continue;
    const { min, max, weight, preference = 1 } = run;
    const parts = [
      { min, max: number - 1, weight, preference },
      { min: number, max: number, weight: weight * factor, preference },
      { min: number + 1, max, weight, preference },
    ];
    result.splice(result.indexOf(run), 1, ...parts.filter((part) => sizeOf(part) > 0));
  }
  return result;
}

const massOf = ({ min, max, weight }: WeightedRun): number => (max - min + 1) * weight;

/**
 * Draws a number from ascending runs, at a quantile of their weight that is within `spread` of one half. A search by the
 * median itself is the same in every duel, so its opponent could hide where it looks last.
 */
export function drawNearMedian(runs: WeightedRun[], spread: number, roll: Roll): number {
  const total = runs.reduce((sum, run) => sum + massOf(run), 0);
  const [from, to] = [total * (0.5 - spread), total * (0.5 + spread)];

  let below = 0;
  const parts = runs.flatMap((run) => {
    const skipped = Math.max(0, from - below);
    const mass = Math.min(massOf(run), to - below) - skipped;
    below += massOf(run);
    return mass > 0 ? [{ run, skipped, mass, chance: mass * (run.preference ?? 1) }] : [];
  });

  let left = fraction(roll) * parts.reduce((sum, { chance }) => sum + chance, 0);
  for (const { run, skipped, mass, chance } of parts) {
    if (left < chance) return Math.min(run.max, run.min + Math.floor((skipped + (mass * left) / chance) / run.weight));
    left -= chance;
  }
  throw new RangeError('There is no number to draw.');
}

/** Draws any number of the runs, with a chance in proportion to its weight. */
export const drawByWeight = (runs: WeightedRun[], roll: Roll): number => drawNearMedian(runs, 0.5, roll);
