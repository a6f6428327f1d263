// Chooses the psychic mode's guesses. With n guesses, a binary search can reach any 2^n - 1 numbers. So each game ranks
// the numbers by how likely they are, with some chance mixed in, and searches as many of the first as it can reach.
import type { GameContext } from '../../../games/game.ts';
import { restoreRng } from '../../../games/random.ts';
import { contains, middleOf, type Range } from '../../../games/range.ts';
import { estimate, type Population } from './prior.ts';

interface Search extends Population {
  /** The numbers that are still possible. There is at least one. */
  open: Range;
  /** Includes the guess that is being chosen. */
  guessesLeft: number;
  /** A whole number that is drawn once for each game. It seeds the ranking, so all of a game's guesses share one. */
  variation: number;
}

/**
 * The most by which a game raises a number's share before ranking, as a part of that share. This only reorders numbers
 * that are about equally likely, so it varies the questions at almost no cost.
 */
const JITTER = 0.3;
const JITTER_STEPS = 1000;
/**
 * A wildcard is a number drawn evenly from the whole range, so that no pick is safe from the bot. Each ranked number
 * has one chance in this many of getting a wildcard put before it. When `max` is 100, five guesses then reach even the
 * least likely number in about 1.5% of games.
 */
const WILDCARD_ODDS = 20;
/** With guesses to spare, a guess is drawn from this many of the likeliest numbers that would do. */
const SPARE_CHOICES = 3;

/** The numbers that a game tries to reach, the most wanted first. */
function rank(population: Population, roll: GameContext['roll']): number[] {
  const likeliestFirst = estimate(population)
    .listed.map(({ number, share }) => ({ number, score: share * (1 + (JITTER * roll(JITTER_STEPS)) / JITTER_STEPS) }))
    .sort((a, b) => b.score - a.score);
  const ranking = new Set<number>();
  for (const { number } of likeliestFirst) {
    if (roll(WILDCARD_ODDS) === 0) ranking.add(1 + roll(population.max));
    ranking.add(number);
  }
  return [...ranking];
}

/**
 * The guesses that waste none of the search, when `reach` numbers can be reached on each side afterwards. If all of
 * `open` can be reached, these leave at most `reach` numbers on each side. Otherwise they leave at least that many.
 */
function efficientGuesses(open: Range, reach: number): Range {
  const ends = [open.min + reach, open.max - reach];
  return { min: Math.max(open.min, Math.min(...ends)), max: Math.min(open.max, Math.max(...ends)) };
}

/** The next guess, which lies in `open`. If enough guesses are left to halve all of `open`, the bot is sure to win. */
export function chooseGuess(search: Search): number {
  const { open, guessesLeft, variation } = search;
  const { roll } = restoreRng({ seed: `psychic.${variation}`, draws: 0 });
  // The guesses after this one can cover this many numbers on one side of it.
  const reach = 2 ** (guessesLeft - 1) - 1;
  const targets = rank(search, roll)
    .filter((number) => contains(open, number))
    .slice(0, 2 * reach + 1);

  // The guess must leave at most `reach` targets on each side, which only the median does unless there are guesses to
  // spare. If there are, it is a likely number from the middle third, since that may end the game at once.
  const skipped = Math.max(targets.length - 1 - reach, Math.floor(targets.length / 3));
  const central = new Set(targets.toSorted((a, b) => a - b).slice(skipped, targets.length - skipped));
  const choices = targets.filter((number) => central.has(number)).slice(0, SPARE_CHOICES);
  // A large range has stretches with no listed number, and those are halved.
  const wanted = choices[roll(choices.length)] ?? middleOf(open);
  const allowed = efficientGuesses(open, reach);
  return Math.min(allowed.max, Math.max(allowed.min, wanted));
}
