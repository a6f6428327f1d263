// Optimal play in the game with one lie, by a memoised search that can be interrupted.
//
// Every result is a total: the tries that are still needed, added up over all cases of a position (see `casesOf`).
// Totals are whole numbers, so two guesses that are equally good have exactly the same one.
//
// The search passes a position as four numbers, since it visits millions and an object for each would be too slow.
import { halvingTotal } from '../rules.ts';
import { createMemo } from './memo.ts';
import type { Position } from './position.ts';

/** The most numbers that a position may have. `MARGINS` only holds up to here, and the memo grows with the cube. */
export const MAX_SOLVED_SIZE = 200;

/**
 * The search tries guesses outwards from the weighted median, and gives up on a direction at the first guess whose
 * total exceeds the best so far by more than a margin. These are the margins for 0 to 9 lie slots. A fixed number of
 * guesses would not do, as the only optimal guess can be over 50 numbers away from the median.
 *
 * They are the smallest margins with which the search equals a full one in every position of up to 200 numbers, which
 * `lie-solver.test.ts` can check. With one slot the next answer is sure to be false, and every guess is tried.
 */
const MARGINS = [0, Infinity, 7, 15, 29, 28, 33, 38, 41, 44];

/** How many guesses one attempt may try in the positions that it solves. */
const GUESSES_PER_ATTEMPT = 2000;

/** What `Solver.attempt` lends to its callback. */
export interface Totals {
  /** The total of optimal play. */
  least(position: Position): number;
  /**
   * The total of one guess and optimal play after it. `lower` and `higher` count the possible numbers on either side of
   * the guess, which does not have to be possible itself.
   */
  withGuess(position: Position, lower: number, higher: number): number;
}

export interface Solver {
  /**
   * Runs `work`, and abandons it with undefined if it needs more search than fits a fraction of a millisecond. What has
   * been solved until then is kept, so repeated attempts always get there. `work` must have no side effects.
   */
  attempt<Result>(work: (totals: Totals) => Result): Result | undefined;
}

/** The index, among the possible numbers, of the one that has half of the cases on either side. */
export function weightedMedian({ below, truthful, above, lieSlots }: Position): number {
  const half = (below + truthful * lieSlots + above) >> 1;
  if (half < below) return half;
  if (half < below + truthful * lieSlots) return below + Math.floor((half - below) / lieSlots);
  return half - truthful * (lieSlots - 1);
}

export function createSolver(): Solver {
  const memo = createMemo(MAX_SOLVED_SIZE);
  // The same error is thrown for every interruption, because capturing a stack trace each time would be slow.
  const interruption = new Error('The attempt has used up its guesses');
  let guessesLeft = 0;

  function least(below: number, truthful: number, above: number, lieSlots: number): number {
    // Once the lie has been told, plain halving is optimal.
    if (truthful === 0 || lieSlots === 0) return halvingTotal(below + above);
    // A position and its mirror image have the same total, so only one of the two is stored.
    const fewer = Math.min(below, above);
    const more = Math.max(below, above);
    const table = memo.tableFor(lieSlots);
    const place = memo.placeOf(fewer, truthful, more);
    return table[place] || (table[place] = search(fewer, truthful, more, lieSlots));
  }

  function withGuess(
    below: number,
    truthful: number,
    above: number,
    lieSlots: number,
    lower: number,
    higher: number,
  ): number {
    const truthfulLower = Math.min(Math.max(lower - below, 0), truthful);
    const truthfulHigher = Math.min(Math.max(higher - above, 0), truthful);
    // After "too high", every number below the guess is still possible. Of those above it, only the truthful ones are,
    // and this answer was then the lie. "Too low" is the mirror image.
    const belowIfTooHigh = Math.min(lower, below);
    const aboveIfTooHigh = lower - belowIfTooHigh - truthfulLower + truthfulHigher;
    const aboveIfTooLow = Math.min(higher, above);
    const belowIfTooLow = higher - aboveIfTooLow - truthfulHigher + truthfulLower;
    const tooHigh = least(belowIfTooHigh, truthfulLower, aboveIfTooHigh, lieSlots - 1);
    const tooLow = least(belowIfTooLow, truthfulHigher, aboveIfTooLow, lieSlots - 1);
    // The guess itself takes one try in every case.
    return below + truthful * lieSlots + above + tooHigh + tooLow;
  }

  /** Tries only possible numbers. Any other guess is worse than the possible number next to it, which may also hit. */
  function search(below: number, truthful: number, above: number, lieSlots: number): number {
    if (guessesLeft <= 0) throw interruption;
    const last = below + truthful + above - 1;
    const median = weightedMedian({ below, truthful, above, lieSlots });
    const margin = MARGINS[lieSlots] ?? Infinity;
    let best = Infinity;
    let tried = 0;
    // The first pass goes upwards from the median, and the second downwards.
    for (let step = 1; step >= -1; step -= 2) {
      for (let index = step > 0 ? median : median - 1; index >= 0 && index <= last; index += step) {
        const total = withGuess(below, truthful, above, lieSlots, index, last - index);
        tried++;
        if (total > best + margin) break;
        best = Math.min(best, total);
      }
    }
    // Guesses are counted only when a position is solved, so every attempt solves at least one.
    guessesLeft -= tried;
    return best;
  }

  const totals: Totals = {
    least: ({ below, truthful, above, lieSlots }) => least(below, truthful, above, lieSlots),
    withGuess: ({ below, truthful, above, lieSlots }, lower, higher) =>
      withGuess(below, truthful, above, lieSlots, lower, higher),
  };

  return {
    attempt(work) {
      guessesLeft = GUESSES_PER_ATTEMPT;
      try {
        return work(totals);
      } catch (error) {
        if (error === interruption) return undefined;
        throw error;
      }
    },
  };
}
