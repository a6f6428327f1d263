// Estimates the share of people who pick each number: a prior made from their known habits, blended with the counts of
// what players have picked.
import { HABITS, listedNumbers } from './habits.ts';

/** What is known about the people who pick a number from 1 to `max`. */
export interface Population {
  max: number;
  /** How often each number has been picked, starting with 1. */
  counts?: readonly number[] | undefined;
}

/** A number, and the estimated share of people who pick it. */
export interface Estimate {
  number: number;
  share: number;
}

/** How many picks the prior is worth. With this many counted, the prior and the counts have an equal say. */
const PRIOR_PICKS = 300;
/**
 * How many picks of a habit's own numbers its factor is worth: `base`, plus `perShare` times the share of people who pick
 * those numbers. A broad habit collects picks quickly, so without the second part a few dozen games would overturn it.
 */
const HABIT_PICKS = { base: 20, perShare: 150 };
/**
 * The most weight that the unlisted numbers of a large range have together, where a number with no habit weighs 1.
 * Without a limit, nobody would be expected to pick 7 out of a billion.
 */
const MAX_UNLISTED_WEIGHT = 1000;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The estimates for the listed numbers in rising order, and the share of each number that is not listed. */
export function estimate({ max, counts = [] }: Population): { listed: Estimate[]; unlistedShare: number } {
  const rows = listedNumbers(max).map((number) => ({ number, weight: 1, count: counts[number - 1] ?? 0 }));
  const weightOf = (some: typeof rows): number => some.reduce((total, row) => total + row.weight, 0);
  const picks = sum(counts);

  const groups = HABITS.map(({ factor, has }) => ({ factor, members: rows.filter((row) => has(row.number, max)) }));
  for (const { factor, members } of groups) for (const row of members) row.weight *= factor;

  // Each habit is corrected by how its numbers were picked as a group (one pass of proportional fitting). A few hundred
  // picks say little about one number, but enough to show that people like round numbers, for example.
  for (const { members } of picks > 0 ? groups : []) {
    const expectedShare = weightOf(members) / weightOf(rows);
    const worth = HABIT_PICKS.base + HABIT_PICKS.perShare * expectedShare;
    const correction = (worth + sum(members.map((row) => row.count))) / (worth + picks * expectedShare);
    for (const row of members) row.weight *= correction;
  }

  const unlisted = max - rows.length;
  const unlistedWeight = Math.min(unlisted, MAX_UNLISTED_WEIGHT);
  const totalWeight = weightOf(rows) + unlistedWeight;
  const blend = (weight: number, count: number): number =>
    ((PRIOR_PICKS * weight) / totalWeight + count) / (PRIOR_PICKS + picks);
  return {
    listed: rows.map(({ number, weight, count }) => ({ number, share: blend(weight, count) })),
    unlistedShare: unlisted > 0 ? blend(unlistedWeight / unlisted, 0) : 0,
  };
}

/** The estimated share of people who pick `number`. The shares of the numbers from 1 to `max` add up to 1. */
export function shareOf(population: Population, number: number): number {
  const { listed, unlistedShare } = estimate(population);
  return listed.find((entry) => entry.number === number)?.share ?? unlistedShare;
}
