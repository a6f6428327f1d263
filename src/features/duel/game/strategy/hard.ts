// The bot's best play. Its constants were fitted for 1 to 50, against exact best responses, so that no hiding place and
// no moment for the lie is much better than another. It is not an equilibrium: a player who knows these rules, and
// computes each guess and each lie from them, still wins. After changing a constant, run the benchmark `duels`.
import { contains, countOf, sizeOf } from '../../../../games/range.ts';
import { candidatesAfter, candidatesOf, isLieObvious, type Candidates } from './candidates.ts';
import type { Roll, Search, Strategy, UnansweredMiss } from './decisions.ts';
import { drawByWeight, drawNearMedian, happens, reweighted, type WeightedRun } from './draw.ts';

/** About how many guesses it takes to find one of `count` numbers, when every answer is true. */
const guessesFor = (count: number): number => Math.log2(count + 1);

// ---- Hiding ----

/** How many times likelier than any other number the bot is to hide at an end of the range, and next to one. */
const HIDING_WEIGHTS = { end: 7, nextToEnd: 2 };

/** Favours the ends, which a search by halves reaches last. Too much of that would reward guessing them early. */
function chooseNumber(max: number, roll: Roll): number {
  const withEnds = reweighted([{ min: 1, max, weight: 1 }], [1, max], HIDING_WEIGHTS.end);
  return drawByWeight(reweighted(withEnds, [2, max - 1], HIDING_WEIGHTS.nextToEnd), roll);
}

// ---- Searching ----

/** Extra weight for the range's ends, which would otherwise be the best hiding places, above all with a late lie. */
const END_WEIGHTS = { truthful: 3.5, needingLie: 1.8 };
/** A number beside an earlier guess was nearly drawn then. Weighing it less evens out how soon each number is found. */
const BESIDE_GUESS_WEIGHT = 0.42;
/** The limit of `truthfulWeight`, which only large ranges reach. More would reward a lie about the first miss. */
const MAX_TRUTHFUL_WEIGHT = 3;
/** The `preference` for numbers that fit every answer. Hitting one also saves the guesses that a lie would cost. */
const TRUTHFUL_PREFERENCE = 4;
/**
 * How far from the median a guess may be, once divided by the guesses that are left. Chance is cheap early in a search
 * and costly at its end. The first guess in 1 to 50 splits the weight at 42 to 58%.
 */
const SPREADS = { lieIsOpen: 0.46, lieIsTold: 0.31 };

/**
 * The weight of a number that fits every answer, when one that needs a lie weighs 1. It grows with the misses that the
 * player could still lie about. It shrinks as such numbers outnumber the others, since a good liar picks the answer
 * that leaves many of them.
 */
function truthfulWeight({ runs, truthful }: Candidates): number {
  const needingLie = Math.max(1, countOf(runs) - sizeOf(truthful));
  const weight = 0.2 * guessesFor(sizeOf(truthful)) ** 1.5 * (needingLie / sizeOf(truthful)) ** 0.4;
  return Math.min(weight, MAX_TRUTHFUL_WEIGHT);
}

function weighed(candidates: Candidates, ends: number[]): WeightedRun[] {
  const { runs, truthful } = candidates;
  let weighted = runs.map(({ min, max }): WeightedRun =>
    contains(truthful, min)
      ? { min, max, weight: truthfulWeight(candidates), preference: TRUTHFUL_PREFERENCE }
      : { min, max, weight: 1 },
  );
  for (const end of ends)
    weighted = reweighted(weighted, [end], contains(truthful, end) ? END_WEIGHTS.truthful : END_WEIGHTS.needingLie);
  // Only the guesses between two runs count. The outermost candidates are slow to reach, as the ends are.
  const besideGuesses = runs.flatMap((run) => [run.min, run.max]).slice(1, -1);
  return reweighted(weighted, besideGuesses, BESIDE_GUESS_WEIGHT);
}

function chooseGuess(search: Search, roll: Roll): number {
  const candidates = candidatesOf(search);
  const spread = sizeOf(candidates.truthful) > 0 ? SPREADS.lieIsOpen : SPREADS.lieIsTold;
  return drawNearMedian(weighed(candidates, [1, search.max]), spread / guessesFor(countOf(candidates.runs)), roll);
}

// ---- Lying ----

/** The odds of a lie are even when the player is about this many guesses from a hit. */
const EVEN_ODDS_AT = 4.1;

/**
 * Far from a hit, each remaining miss is about as likely to get the lie. The odds rise steeply as the player closes in,
 * since a lie that is kept for too long is never told. They also favour the answer that leaves the player more to
 * search. After a first guess in the middle of 1 to 50, the chance is 27%.
 */
function choosesToLie(miss: UnansweredMiss, roll: Roll): boolean {
  if (isLieObvious(miss)) return false;
  const guessesLeft = guessesFor(countOf(candidatesOf(miss).runs));
  const urgency = Math.max(1 / guessesLeft, (EVEN_ODDS_AT / guessesLeft) ** 3);
  const [lie, truth] = [candidatesAfter('lie', miss), candidatesAfter('truth', miss)];
  const possibleRatio = countOf(lie.runs) / countOf(truth.runs);
  const truthfulRatio = (sizeOf(lie.truthful) + 1) / (sizeOf(truth.truthful) + 1);
  const odds = urgency * possibleRatio * truthfulRatio ** 0.25;
  return happens(odds / (1 + odds), roll);
}

export const hard: Strategy = { chooseNumber, chooseGuess, choosesToLie };
