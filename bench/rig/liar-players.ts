// Scripted players of the game with one lie, and a way to let them play its real rules.
import assert from 'node:assert/strict';
import type { Move } from '../../src/games/game.ts';
import { guessLiar, liarState } from '../../src/games/guess/liar.ts';
import { judge } from '../../src/games/guess/lie/judge.ts';
import { numbersOf, situationAfter } from '../../src/games/guess/lie/position.ts';
import type { LieGame } from '../../src/features/skill/reviewer.ts';
import { createSolver, weightedMedian } from '../../src/games/guess/lie/solver.ts';
import { numberButtons } from '../../src/games/guess/possible.ts';
import { USUAL_RANGE, type Miss } from '../../src/games/guess/rules.ts';
import { possibleAfter, withMiss } from '../../src/games/guess/with-lie.ts';
import { fittingEveryClaim, knowNothing, type Knowledge } from '../../src/games/one-lie.ts';
import { advance, begin } from '../../src/games/play.ts';
import { sizeOf } from '../../src/games/range.ts';

/** Chooses the next guess from the bot's answers so far. `random` draws a fraction from 0 up to 1. */
export type LiarPlayer = (misses: Miss[], random: () => number) => number;

const knownAfter = (misses: Miss[]): Knowledge => misses.reduce(withMiss, knowNothing(USUAL_RANGE));

function at(numbers: number[], index: number): number {
  const number = numbers[Math.floor(index)];
  assert(number !== undefined, 'There is no such number to guess.');
  return number;
}

/** Guesses the weighted median, which is close to optimal play. */
export const expert: LiarPlayer = (misses) => {
  const { position, possible } = situationAfter(USUAL_RANGE, misses);
  return at(numbersOf(possible), weightedMedian(position));
};

/** Believes the bot until its answers contradict each other, and splits what is left anywhere from 20 to 80%. */
export const sloppy: LiarPlayer = (misses, random) => {
  const known = knownAfter(misses);
  const believed = fittingEveryClaim(known);
  const numbers = numbersOf(sizeOf(believed) > 0 ? [believed] : possibleAfter(known, misses));
  return at(numbers, (0.2 + 0.6 * random()) * numbers.length);
};

/** Guesses any number that is still possible. */
export const randomGuesser: LiarPlayer = (misses, random) => {
  const numbers = numbersOf(situationAfter(USUAL_RANGE, misses).possible);
  return at(numbers, random() * numbers.length);
};

/** A player who only taps the number buttons, and always the one that costs least. */
export function createTapper(): LiarPlayer {
  const solver = createSolver();
  return (misses) => {
    const situation = situationAfter(USUAL_RANGE, misses);
    const offered = numberButtons(possibleAfter(knownAfter(misses), misses)).map(({ label }) => Number(label));
    let costs: number[] | undefined;
    while (!costs) {
      costs = solver.attempt((totals) => offered.map((guess) => judge(totals, USUAL_RANGE, situation, guess).cost));
    }
    return at(offered, costs.indexOf(Math.min(...costs)));
  };
}

/** Plays one game of `guessLiar` in the usual range until it is won. `seed` decides the number and the lie. */
export function playLiar(player: LiarPlayer, seed: string, random: () => number): LieGame {
  const misses: Miss[] = [];
  let { position } = begin(guessLiar, USUAL_RANGE, seed, 0, 'en');
  for (;;) {
    const guess = player(misses, random);
    const id = String(misses.length);
    const move: Move = { kind: 'move', id, player: 'player', text: String(guess), sentAt: 0, via: 'interaction' };
    const next = advance(guessLiar, position, move, 0);
    assert('step' in next, 'A guess was rejected.');
    if ('over' in next.step) return { ...USUAL_RANGE, misses, hit: guess };
    position = next.position;
    misses.push(...liarState.parse(position.state).answers.slice(-1));
  }
}
