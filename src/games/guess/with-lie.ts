// What a guesser knows of a number when one answer may be a lie. The liar's game, the daily and the duel share this.
import { t, type Line } from '../../view/text.ts';
import { stillPossible, withClaimAtLeast, withClaimAtMost, type Knowledge } from '../one-lie.ts';
import { contains, sizeOf, type Range } from '../range.ts';
import type { Miss } from './rules.ts';

export const withMiss = (known: Knowledge, { guess, tooLow }: Miss): Knowledge =>
  tooLow ? withClaimAtLeast(known, guess + 1) : withClaimAtMost(known, guess - 1);

/** The run, less this one number. */
const without = (run: Range, number: number): Range[] =>
  contains(run, number)
    ? [
        { min: run.min, max: number - 1 },
        { min: number + 1, max: run.max },
      ].filter((part) => sizeOf(part) > 0)
    : [run];

/** The numbers that are still possible, in ascending order. A miss is not among them, since a hit is never denied. */
export const possibleAfter = (known: Knowledge, misses: Miss[]): Range[] =>
  misses.reduce((runs, { guess }) => runs.flatMap((run) => without(run, guess)), stillPossible(known));

/** Explains the colours of the bar. */
export const BAR_KEY: Line = t('rules.barWithLie');
