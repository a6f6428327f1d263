// Judges the guesses of a game of /guess against optimal play, to tell skill from luck.
import * as z from 'zod';
import { contains, narrowed, range, sizeOf, type Range } from '../range.ts';
import { halvingTotal, parFor } from './rules.ts';

/** What is kept of a game of /guess, so that it can be reviewed. */
export const guessRecord = range.extend({ target: z.int(), guesses: z.array(z.int()) });
export type GuessRecord = z.infer<typeof guessRecord>;

export interface ReviewedGuess {
  guess: number;
  /** The numbers that were still possible before the guess. */
  possible: Range[];
  /** The guesses that would have been optimal. With a lie there can be others, which do not lie next to these. */
  best: Range;
  /** What the guess added to the expected number of tries. */
  cost: number;
}

export interface Review {
  guesses: ReviewedGuess[];
  /** The average tries of optimal play. */
  ideal: number;
  /** `ideal` plus the cost of all guesses. The actual tries differ from this by luck alone. */
  deserved: number;
  /** `ideal` as a percentage of `deserved`. Only a game in which every guess was optimal gets 100. */
  skill: number;
}

/** The optimal guesses in `open`: those that leave both sides filling every level of the search tree but the last. */
function bestGuesses(open: Range): Range {
  const size = sizeOf(open);
  const longestSide = 2 ** (parFor(size) - 1) - 1;
  const shortestSide = Math.max(Math.floor(longestSide / 2), size - 1 - longestSide);
  return { min: open.min + shortestSide, max: open.max - shortestSide };
}

function costOf(guess: number, open: Range): number {
  if (!contains(open, guess)) return 1;
  const size = sizeOf(open);
  // Whole numbers until the division, so an optimal guess costs exactly 0 in any range.
  return (size + halvingTotal(guess - open.min) + halvingTotal(open.max - guess) - halvingTotal(size)) / size;
}

/** Adds up the costs of a game's guesses, whether or not the game has a lie. */
export function reviewFrom(guesses: ReviewedGuess[], ideal: number): Review {
  const wasted = guesses.reduce((sum, { cost }) => sum + cost, 0);
  const skill = wasted === 0 ? 100 : Math.min(99, Math.round((100 * ideal) / (ideal + wasted)));
  return { guesses, ideal, deserved: ideal + wasted, skill };
}

export function review(record: GuessRecord): Review {
  let open: Range = record;
  const guesses = record.guesses.map((guess) => {
    const reviewed = { guess, possible: [open], best: bestGuesses(open), cost: costOf(guess, open) };
    open = narrowed(open, guess, guess < record.target);
    return reviewed;
  });
  return reviewFrom(guesses, halvingTotal(sizeOf(record)) / sizeOf(record));
}
