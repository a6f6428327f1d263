// What a player of the game with one lie knows after some misses, in the form that the solver needs.
import { fittingEveryClaim, knowNothing } from '../../one-lie.ts';
import { contains, countOf, narrowed, sizeOf, type Range } from '../../range.ts';
import { parFor, type Miss } from '../rules.ts';
import { possibleAfter, withMiss } from '../with-lie.ts';

/**
 * All that matters for the rest of a game. The numbers that fit every answer lie together, and on either side of them
 * are those about which the bot must have lied. Only how many there are of each kind makes a difference.
 */
export interface Position {
  below: number;
  truthful: number;
  above: number;
  /**
   * The bot draws at the start which miss it will lie about, and this many of its choices are still to come. They are
   * equally likely, so a truthful number is this many times as likely as any other.
   */
  lieSlots: number;
}

/** A position, and the numbers that it counts, in ascending order. */
export interface Situation {
  position: Position;
  possible: Range[];
}

/** How many equally likely cases a position has. A case is a number, together with the miss that is lied about. */
export const casesOf = ({ below, truthful, above, lieSlots }: Position): number => below + truthful * lieSlots + above;

/** Each of the `possible` numbers. */
export const numbersOf = (possible: Range[]): number[] =>
  possible.flatMap((run) => Array.from({ length: sizeOf(run) }, (_, index) => run.min + index));

/** How many of the `possible` numbers are less than `number`. */
export const countBelow = (possible: Range[], number: number): number =>
  possible.reduce((sum, run) => sum + sizeOf({ min: run.min, max: Math.min(run.max, number - 1) }), 0);

/** How many of the `possible` numbers are greater than `number`. */
export const countAbove = (possible: Range[], number: number): number =>
  possible.reduce((sum, run) => sum + sizeOf({ min: Math.max(run.min, number + 1), max: run.max }), 0);

/** The parts of `runs` on either side of `gap`. */
const outside = (runs: Range[], gap: Range): Range[] =>
  sizeOf(gap) === 0 ? runs : runs.flatMap((run) => [narrowed(run, gap.min, false), narrowed(run, gap.max, true)]);

/** The situation after `misses`, in a game whose whole range is `played`. A miss outside that range changes nothing. */
export function situationAfter(played: Range, misses: Miss[]): Situation {
  const counted = misses.filter(({ guess }) => contains(played, guess));
  // The bot lies about one of its first `allSlots` misses, so only the answers to those are doubtful.
  const allSlots = parFor(sizeOf(played)) + 1;
  const doubtful = counted.slice(0, allSlots);
  const known = doubtful.reduce(withMiss, knowNothing(played));
  const fitting = fittingEveryClaim(known);
  const runs = possibleAfter(known, doubtful);
  const lieSlots = allSlots - doubtful.length;
  if (sizeOf(fitting) > 0 && lieSlots > 0) {
    const [below, above] = [countBelow(runs, fitting.min), countAbove(runs, fitting.max)];
    return { possible: runs, position: { below, truthful: sizeOf(fitting), above, lieSlots } };
  }
  // The lie has been told by now. So a number that fits every doubtful answer is ruled out, and later answers are true.
  const certain = counted.slice(allSlots);
  const possible = outside(runs, fitting)
    .map((run) => certain.reduce((open, { guess, tooLow }) => narrowed(open, guess, tooLow), run))
    .filter((run) => sizeOf(run) > 0);
  return { possible, position: { below: countOf(possible), truthful: 0, above: 0, lieSlots: 0 } };
}
