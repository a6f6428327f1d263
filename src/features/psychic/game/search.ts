// Chooses the psychic mode's guesses. With n guesses, a binary search can reach any 2^n - 1 numbers. So each game ranks
// the numbers by how likely they are, with some chance mixed in, and searches as many of the first as it can reach.
import { restoreRng } from '../../../games/random.ts';
import { contains, middleOf, type Range } from '../../../games/range.ts';
import { estimate, type Crowd } from './prior.ts';

interface Position extends Crowd {
  /** The numbers that are still possible. There is at least one. */
  open: Range;
  /** Includes the guess that is being chosen. */
  guessesLeft: number;
  /** A whole number that is drawn once for each game. It seeds the ranking, so all of a game's guesses share one. */
  variation: number;
}

type Roll = (bound: number) => number;

/**
 * The most by which a game raises a number's share before ranking, as a part of that share. This only reorders numbers
 * that are about equally likely, so it varies the questions at almost no cost.
 */
const JITTER = 0.3;
const JITTER_STEPS = 1000;
/**
 * One ranked number in this many has a wildcard put before it: a number drawn evenly from the whole range, so that none
 * is safe. When `max` is 100, five guesses then reach even the least likely number in about 1.5% of games.
 */
const WILDCARD_ODDS = 20;
/** With guesses to spare, a guess is drawn from this many of the likeliest numbers that would do. */
const SPARE_CHOICES = 3;

/** The numbers that a game tries to reach, the most wanted first. */
function rank(crowd: Crowd, roll: Roll): number[] {
  const likeliestFirst = estimate(crowd)
    .listed.map(({ number, share }) => ({ number, score: share * (1 + (JITTER * roll(JITTER_STEPS)) / JITTER_STEPS) }))
    .sort((a, b) => b.score - a.score);
  const ranking = new Set<number>();
  for (const { number } of likeliestFirst) {
    if (roll(WILDCARD_ODDS) === 0) ranking.add(1 + roll(crowd.max));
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

/** The next guess, which lies in `open`. If the guesses left are enough to be sure of the number, the search is sure. */
export function chooseGuess(position: Position): number {
  const { open, guessesLeft, variation } = position;
  const { roll } = restoreRng({ seed: `psychic.${variation}`, draws: 0 });
  const reach = 2 ** (guessesLeft - 1) - 1;
  const targets = rank(position, roll)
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
