// Judges one guess of the game with one lie against optimal play.
import { contains, type Range } from '../../range.ts';
import type { ReviewedGuess } from '../review.ts';
import { casesOf, countAbove, countBelow, numbersOf, type Situation } from './position.ts';
import { weightedMedian, type Totals } from './solver.ts';

/** Looks for a number that passes `test`, outwards from the one at the index `start`. */
function nearest(numbers: number[], start: number, test: (number: number) => boolean): number {
  for (let distance = 0; distance < numbers.length; distance++) {
    for (const number of [numbers[start - distance], numbers[start + distance]]) {
      if (number !== undefined && test(number)) return number;
    }
  }
  throw new RangeError('No number passes the test');
}

/** Judges a guess in a game whose whole range is `played`. At least one number has to be possible. */
export function judge(totals: Totals, played: Range, situation: Situation, guess: number): ReviewedGuess {
  const { position, possible } = situation;
  const least = totals.least(position);

  function costOf(number: number): number {
    // A guess outside the range takes a try, and leaves everything as it is.
    if (!contains(played, number)) return 1;
    const total = totals.withGuess(position, countBelow(possible, number), countAbove(possible, number));
    return (total - least) / casesOf(position);
  }
  const isOptimal = (number: number): boolean => costOf(number) === 0;

  const cost = costOf(guess);
  const optimal = cost === 0 ? guess : nearest(numbersOf(possible), weightedMedian(position), isOptimal);
  const best = { min: optimal, max: optimal };
  while (isOptimal(best.min - 1)) best.min--;
  while (isOptimal(best.max + 1)) best.max++;
  return { guess, possible, best, cost };
}
