// The bot's best play. Its constants were fitted for 1 to 50 with two aims: to beat players who search by a weighted
// median, wherever they hide, and to limit what a computed best response gains. It is not an equilibrium: such a
// response still wins. After changing a constant, run the benchmark's scenario `duels`.
import { contains, sizeOf, type Range } from '../../../../games/range.ts';
import { atRank, candidatesAfter, candidatesOf, countOf, isLieObvious, type Candidates } from './candidates.ts';
import type { Roll, Search, Strategy, UnansweredMiss } from './decisions.ts';
import { drawNearMedian, happens, type WeightedRun } from './draw.ts';

// ---- Hiding ----

/** In how many of 100 duels the bot hides at an end of the range, and in how many at an evenly drawn number. */
const HIDES = { atAnEnd: 8, anywhere: 33 };

/** Any search by halves reaches the middle first and the ends last, so the other duels lean towards the ends. */
function chooseNumber(max: number, roll: Roll): number {
  const way = roll(100);
  if (way < HIDES.anywhere) return 1 + roll(max);
  const half = Math.ceil(max / 2);
  const fromEnd = way < HIDES.anywhere + HIDES.atAnEnd ? 0 : Math.min(roll(half), roll(half));
  return roll(2) === 0 ? 1 + fromEnd : max - fromEnd;
}

// ---- Searching ----

/** A guess splits the candidates' weight at 35 to 65%. */
const SPREAD = 0.15;
/** The two ends of the range weigh this many times as much, since they would otherwise be the best places to hide. */
const END_WEIGHT = 3.8;
/** A hit on a number that fits every answer also saves the guesses that a later lie would cost. */
const TRUTHFUL_PREFERENCE = 4;
/** How much more the larger side of the truthful run weighs. It was usually cut off first, and early lies are common. */
const LARGER_SIDE_BIAS = 0.65;

/** The weight of a number that fits every answer. The fewer those are, the likelier it is that the lie has been told. */
const truthfulWeight = (truthful: Range): number => 0.25 + 0.3 * Math.log2(sizeOf(truthful));

/** Weighs the candidates while it is still open whether the player has lied. */
function weighed({ runs, truthful }: Candidates): WeightedRun[] {
  const below = countOf(runs.filter(({ max }) => max < truthful.min));
  const above = countOf(runs.filter(({ min }) => min > truthful.max));
  const bias = below > 0 && above > 0 ? (LARGER_SIDE_BIAS * (below - above)) / (below + above) : 0;
  return runs.map(({ min, max }) =>
    contains(truthful, min)
      ? { min, max, weight: truthfulWeight(truthful), preference: TRUTHFUL_PREFERENCE }
      : { min, max, weight: Math.exp(max < truthful.min ? bias : -bias) },
  );
}

/** Gives 1 and `max` runs of their own, which are heavier. */
const withHeavyEnds = (runs: WeightedRun[], max: number): WeightedRun[] =>
  runs.flatMap((run) => {
    const end = (number: number): WeightedRun[] =>
      contains(run, number) ? [{ ...run, min: number, max: number, weight: run.weight * END_WEIGHT }] : [];
    const inner = { ...run, min: Math.max(run.min, 2), max: Math.min(run.max, max - 1) };
    return [...end(1), ...(sizeOf(inner) > 0 ? [inner] : []), ...end(max)];
  });

/** Moves a guess towards the middle until, in a search with no lie left, its worst case is as short as halving's. */
function withShortestWorstCase(guess: number, runs: Range[]): number {
  const count = countOf(runs);
  const maxOnOneSide = 2 ** Math.floor(Math.log2(count)) - 1;
  return Math.min(Math.max(guess, atRank(runs, count - 1 - maxOnOneSide)), atRank(runs, maxOnOneSide));
}

function chooseGuess(search: Search, roll: Roll): number {
  const candidates = candidatesOf(search);
  const draw = (runs: WeightedRun[]): number => drawNearMedian(withHeavyEnds(runs, search.max), SPREAD, roll);
  if (sizeOf(candidates.truthful) > 0) return draw(weighed(candidates));
  return withShortestWorstCase(draw(candidates.runs.map((run) => ({ ...run, weight: 1 }))), candidates.runs);
}

// ---- Lying ----

/**
 * The odds of a lie grow as the player closes in, since a lie that is kept for too long is never told. They also favour
 * the answer that leaves the player more to search. After a first guess in the middle of 1 to 50, the chance is a third.
 */
function choosesToLie(miss: UnansweredMiss, roll: Roll): boolean {
  if (isLieObvious(miss)) return false;
  const [lie, truth] = [candidatesAfter('lie', miss), candidatesAfter('truth', miss)];
  const guessesLeft = Math.log2(sizeOf(truth.truthful) + 1);
  const possibleRatio = countOf(lie.runs) / countOf(truth.runs);
  const truthfulRatio = (sizeOf(lie.truthful) + 1) / (sizeOf(truth.truthful) + 1);
  const odds = (3.3 / guessesLeft) ** 2 * possibleRatio * truthfulRatio;
  return happens(odds / (1 + odds), roll);
}

export const hard: Strategy = { chooseNumber, chooseGuess, choosesToLie };
