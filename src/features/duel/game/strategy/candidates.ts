// The numbers that a search has not ruled out, when one of its answers may be a lie.
import { possibleAfter, withMiss } from '../../../../games/guess/with-lie.ts';
import { fittingEveryClaim, knowNothing, type Knowledge } from '../../../../games/one-lie.ts';
import { contains, type Range } from '../../../../games/range.ts';
import type { Search, UnansweredMiss } from './decisions.ts';

export interface Candidates {
  known: Knowledge;
  /** Every number that is still possible, in ascending order. A run is either `truthful` or wholly outside it. */
  runs: Range[];
  /** The numbers that fit every answer. The range is empty once one of the answers must have been the lie. */
  truthful: Range;
}

export function candidatesOf({ max, misses }: Search): Candidates {
  const known = misses.reduce(withMiss, knowNothing({ min: 1, max }));
  return { known, runs: possibleAfter(known, misses), truthful: fittingEveryClaim(known) };
}

export const isAmong = (runs: Range[], number: number): boolean => runs.some((run) => contains(run, number));

/** What the player would be left with, if the bot answered their miss with the truth or with its lie. */
export function candidatesAfter(answer: 'truth' | 'lie', { max, misses, number, guess }: UnansweredMiss): Candidates {
  const tooLow = answer === 'truth' ? guess < number : guess > number;
  return candidatesOf({ max, misses: [...misses, { guess, tooLow }] });
}

/** Whether a lie would point to where no number is possible, as "1 is too high" does. It would fool nobody. */
export function isLieObvious(miss: UnansweredMiss): boolean {
  const { runs } = candidatesOf(miss);
  return !runs.some(({ min, max }) => (miss.guess < miss.number ? min < miss.guess : max > miss.guess));
}
