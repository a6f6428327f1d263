// The bot as a casual player. It splits the range by eye, likes round numbers, doubts the answers just when it is close,
// and often forgets its own lie. It never guesses a number that is ruled out.
import { contains, sizeOf } from '../../../../games/range.ts';
import { candidatesOf, isAmong, isLieObvious } from './candidates.ts';
import type { Roll, Search, Strategy, UnansweredMiss } from './decisions.ts';
import { drawNearMedian, happens } from './draw.ts';

/** A guess splits the candidates' weight at 20 to 80%. */
const SPREAD = 0.3;
/** The most by which a number that fits every answer outweighs one that needs a lie. */
const MAX_TRUST = 8;
/** A guess is rounded only while at least this many numbers fit every answer. */
const ROUNDS_FROM = 15;
/** The chance of lying about any one miss. It is so low that most duels end before the bot has lied. */
const LIE_CHANCE = 0.07;

/** Rounds to a multiple of 5 among dozens of numbers, of 50 among hundreds, and so on. */
function rounded(guess: number, among: number): number {
  if (among < ROUNDS_FROM) return guess;
  const step = 5 * 10 ** Math.floor(Math.log10(among / ROUNDS_FROM));
  return Math.round(guess / step) * step;
}

function chooseGuess(search: Search, roll: Roll): number {
  const { runs, truthful } = candidatesOf(search);
  // A searcher who simply believed would be quick against an honest player and hopeless against a liar. Doubt that
  // grows as the truthful run shrinks makes this level about as easy for both.
  const trust = Math.min(MAX_TRUST, sizeOf(truthful) / 5);
  const weighted = runs.map((run) => ({ ...run, weight: contains(truthful, run.min) ? trust : 1 }));
  const guess = drawNearMedian(weighted, SPREAD, roll);
  const round = rounded(guess, sizeOf(truthful));
  return isAmong(runs, round) ? round : guess;
}

export const easy: Strategy = {
  chooseNumber: (max, roll) => 1 + roll(max),
  chooseGuess,
  choosesToLie: (miss: UnansweredMiss, roll) => !isLieObvious(miss) && happens(LIE_CHANCE, roll),
};
