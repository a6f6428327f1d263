// The mathematics of searching for a number when one answer may be a lie, which is known as Ulam's game.
import * as z from 'zod';
import { sizeOf, type Range } from './range.ts';

/**
 * What is known of a number from claims of which one may be false. Each side has its two strongest claims, the
 * strongest first. No others matter: a number that contradicts the second strongest contradicts the strongest too, and
 * that would be two lies.
 */
export const knowledge = z.object({ atLeast: z.tuple([z.int(), z.int()]), atMost: z.tuple([z.int(), z.int()]) });
export type Knowledge = z.infer<typeof knowledge>;

export const knowNothing = ({ min, max }: Range): Knowledge => ({ atLeast: [min, min], atMost: [max, max] });

/** Adds the claim that the number is at least `min`. */
export function withClaimAtLeast({ atLeast: [first, second], atMost }: Knowledge, min: number): Knowledge {
  return { atLeast: min > first ? [min, first] : [first, Math.max(second, min)], atMost };
}

/** Adds the claim that the number is at most `max`. */
export function withClaimAtMost({ atLeast, atMost: [first, second] }: Knowledge, max: number): Knowledge {
  return { atLeast, atMost: max < first ? [max, first] : [first, Math.min(second, max)] };
}

/** The numbers that fit every claim, and on either side of them those that fit all but one. Any may be empty. */
function zonesOf({ atLeast, atMost }: Knowledge): { below: Range; truthful: Range; above: Range } {
  return {
    below: { min: atLeast[1], max: Math.min(atLeast[0] - 1, atMost[0]) },
    truthful: { min: atLeast[0], max: atMost[0] },
    above: { min: Math.max(atMost[0] + 1, atLeast[0]), max: atMost[1] },
  };
}

/** The numbers that contradict at most one claim, as up to two ranges in ascending order. */
export function stillPossible(known: Knowledge): Range[] {
  const { below, truthful, above } = zonesOf(known);
  const parts = sizeOf(truthful) > 0 ? [{ min: below.min, max: above.max }] : [below, above];
  return parts.filter((part) => sizeOf(part) > 0);
}

/** The numbers that fit every claim. The range is empty once one of them must have been the lie. */
export const fittingEveryClaim = (known: Knowledge): Range => zonesOf(known).truthful;

/**
 * Berlekamp's volume: how many ways the next `questions` answers could go. A number that fits every claim so far can
 * still be lied about at any one of them, or at none.
 */
export function volume(known: Knowledge, questions: number): number {
  const { below, truthful, above } = zonesOf(known);
  return sizeOf(truthful) * (questions + 1) + sizeOf(below) + sizeOf(above);
}

/** A lower bound on the yes-or-no questions that any strategy needs to be sure of the number. */
export function fewestQuestions(known: Knowledge): number {
  let questions = 0;
  while (volume(known, questions) > 2 ** questions) questions++;
  return questions;
}
