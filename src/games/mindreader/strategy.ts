// Chooses the bot's questions for a player who may lie once.
import {
  fewestQuestions,
  withClaimAtLeast,
  withClaimAtMost,
  stillPossible,
  volume,
  type Knowledge,
} from '../one-lie.ts';

/** Adds the player's answer to "Is the number less than `than`?". */
export const withAnswer = (known: Knowledge, than: number, isLess: boolean): Knowledge =>
  isLess ? withClaimAtMost(known, than - 1) : withClaimAtLeast(known, than);

/**
 * The N for "Is the number less than N?" that splits the volume most evenly, so that neither answer leaves more than
 * it must. A "yes" leaves more the higher N is, so a binary search finds it in a range of any size.
 */
export function nextQuestion(known: Knowledge): number {
  const questionsAfter = fewestQuestions(known) - 1;
  const left = (than: number, isLess: boolean): number => volume(withAnswer(known, than, isLess), questionsAfter);
  const worst = (than: number): number => Math.max(left(than, true), left(than, false));

  const possible = stillPossible(known);
  const lowest = Math.min(...possible.map(({ min }) => min)) + 1;
  let [low, high] = [lowest, Math.max(...possible.map(({ max }) => max))];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (left(middle, true) < left(middle, false)) low = middle + 1;
    else high = middle;
  }
  return low > lowest && worst(low - 1) < worst(low) ? low - 1 : low;
}
