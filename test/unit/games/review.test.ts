import { expect, test } from 'vitest';
import { review } from '../../../src/games/guess/review.ts';
import { upTo } from './match.ts';

/** The least total of tries over all targets, by trying every first guess: a check on the closed form. */
const LEAST = [0];
for (const size of upTo(200))
  LEAST[size] = Math.min(...upTo(size).map((guess) => size + LEAST[guess - 1] + LEAST[size - guess]));

function playedWith(choose, target, max = 200) {
  const guesses = [];
  for (let [low, high] = [1, max]; guesses.at(-1) !== target;) {
    const guess = choose(low, high);
    guesses.push(guess);
    [low, high] = guess < target ? [guess + 1, high] : [low, guess - 1];
  }
  return review({ min: 1, max, target, guesses });
}

const halving = (low, high) => Math.floor((low + high) / 2);

test('costs and best guesses match an exhaustive search, for every guess in every size up to 200', () => {
  for (const max of upTo(200)) {
    const wrong = upTo(max).filter((guess) => {
      const [{ cost, best }] = review({ min: 1, max, target: guess, guesses: [guess] }).guesses;
      const extra = max + LEAST[guess - 1] + LEAST[max - guess] - LEAST[max];
      return cost !== extra / max || (best.min <= guess && guess <= best.max) !== (extra === 0);
    });
    expect(wrong).toEqual([]);
  }
});

test('any optimal play has skill 100 for every target, and averages 6.765 tries', () => {
  const lopsided = (low, high) => review({ min: low, max: high, target: low, guesses: [low] }).guesses[0].best.min;
  for (const choose of [halving, lopsided]) {
    const games = upTo(200).map((target) => playedWith(choose, target));
    expect(new Set(games.map(({ skill }) => skill))).toEqual(new Set([100]));
    expect(games.reduce((sum, { guesses }) => sum + guesses.length, 0) / 200).toBe(6.765);
    expect(games[0].ideal).toBe(6.765);
  }
});

test('luck averages out to nothing, however badly one plays', () => {
  const luck = upTo(200)
    .map((target) => playedWith((low) => low, target))
    .map(({ deserved, guesses }) => deserved - guesses.length);
  expect(luck.reduce((sum, one) => sum + one)).toBeCloseTo(0, 6);
});

test('a first-try hit is luck', () => {
  const { skill, deserved } = review({ min: 1, max: 200, target: 3, guesses: [3] });
  expect(skill).toBeLessThan(100);
  expect(deserved - 1).toBeGreaterThan(6);
});

test('a guess that was already ruled out costs a whole try', () => {
  expect(
    review({ min: 1, max: 200, target: 150, guesses: [100, 100, 999, 150] }).guesses.map(({ cost }) => cost),
  ).toEqual([0, 1, 1, 0]);
});

test('a billion numbers are reviewed exactly', () => {
  expect(playedWith(halving, 987_654_321, 1e9).skill).toBe(100);
  const [{ best }] = playedWith(halving, 1, 1e9).guesses;
  expect(review({ min: 1, max: 1e9, target: best.min - 1, guesses: [best.min - 1] }).skill).toBe(99);
});
