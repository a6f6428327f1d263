// Invented crowds who pick a number from 1 to 100, and their games against the psychic mode. No crowd here is made from
// real people's picks, so they show how the search learns, and not how well it reads people.
import seedrandom from 'seedrandom';
import { shareOf } from '../../src/features/psychic/game/prior.ts';
import { chooseGuess } from '../../src/features/psychic/game/search.ts';
import { middleOf, narrowed, sizeOf, type Range } from '../../src/games/range.ts';

const MAX = 100;
const ATTEMPTS = 5;
const WHOLE_RANGE = { min: 1, max: MAX };
const NUMBERS = Array.from({ length: MAX }, (_, index) => index + 1);

/** The share of a crowd that picks each number, starting with 1. */
export type Shares = number[];
type Guesser = (open: Range, guessesLeft: number) => number;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A crowd with the given weights, each multiplied by log-normal noise whose logarithm has the deviation `noise`. */
function crowd(seed: string, noise: number, weightOf: (number: number) => number): Shares {
  const random = seedrandom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const weights = NUMBERS.map((number) => weightOf(number) * Math.exp(noise * normal()));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Has the habits that the prior expects, but picks a typical number 1.6 times more or less often than it says. */
export const likeThePrior = (seed: string): Shares => crowd(seed, 0.5, (number) => shareOf({ max: MAX }, number));

/** Has none of the prior's habits. It likes multiples of 10, and 15 numbers that the seed chooses. */
export function otherFavourites(seed: string): Shares {
  const random = seedrandom(`favourites ${seed}`);
  const favourites = new Set<number>();
  while (favourites.size < 15) favourites.add(1 + Math.floor(random() * MAX));
  return crowd(seed, 0.3, (number) => (favourites.has(number) ? 5 : number % 10 === 0 ? 3 : 1));
}

export const uniform = (): Shares => NUMBERS.map(() => 1 / MAX);

/** Every number that `guesser` finds, which is each guess that it makes after some run of answers. */
export function reachedBy(guesser: Guesser, open: Range = WHOLE_RANGE, guessesLeft = ATTEMPTS): number[] {
  if (guessesLeft === 0 || sizeOf(open) === 0) return [];
  const guess = guesser(open, guessesLeft);
  const after = (tooLow: boolean): number[] => reachedBy(guesser, narrowed(open, guess, tooLow), guessesLeft - 1);
  return [...after(false), guess, ...after(true)];
}

function finds(guesser: Guesser, picked: number): boolean {
  let open = WHOLE_RANGE;
  for (let guessesLeft = ATTEMPTS; guessesLeft > 0; guessesLeft--) {
    const guess = guesser(open, guessesLeft);
    if (guess === picked) return true;
    open = narrowed(open, guess, guess < picked);
  }
  return false;
}

const psychicWith =
  (counts: number[], variation: number): Guesser =>
  (open, guessesLeft) =>
    chooseGuess({ max: MAX, open, guessesLeft, counts, variation });

/** For each number, the share of `games` differently varied games in which the psychic mode finds it. */
export function findRates(counts: number[], games: number): number[] {
  const found = Array.from({ length: games }, (_, variation) => new Set(reachedBy(psychicWith(counts, variation))));
  return NUMBERS.map((number) => found.filter((numbers) => numbers.has(number)).length / games);
}

export function halvingFindRates(): number[] {
  const found = reachedBy(middleOf);
  return NUMBERS.map((number) => Number(found.includes(number)));
}

/** The share of a crowd's picks that are found, given how often each number is. */
export const shareFound = (shares: Shares, rates: number[]): number =>
  sum(shares.map((share, index) => share * (rates[index] ?? 0)));

/** The share that a search would find if it knew the crowd exactly and never varied. */
export const bestPossible = (shares: Shares): number =>
  sum(shares.toSorted((a, b) => b - a).slice(0, 2 ** ATTEMPTS - 1));

export interface Training {
  games: number;
  seed: string;
  /** The share of players who tell their number after a miss. */
  telling?: number;
}

/** The counts that the bot has learnt after playing a crowd. */
export function countsAfter(shares: Shares, { games, seed, telling = 1 }: Training): number[] {
  const random = seedrandom(`games ${seed}`);
  const counts = NUMBERS.map(() => 0);
  for (let game = 0; game < games; game++) {
    let left = random();
    const picked = NUMBERS.find((number) => (left -= shares[number - 1] ?? 0) < 0) ?? MAX;
    const tells = random() < telling;
    const found = finds(psychicWith(counts, Math.floor(random() * 2 ** 30)), picked);
    if (found || tells) counts[picked - 1] = (counts[picked - 1] ?? 0) + 1;
  }
  return counts;
}
