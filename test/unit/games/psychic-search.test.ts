// The psychic mode's estimate of what people pick, and its search over the likeliest numbers.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countsAfter, findRates, otherFavourites, reachedBy, shareFound } from '../../../bench/rig/pickers.ts';
import { shareOf } from '../../../src/features/psychic/game/prior.ts';
import { chooseGuess } from '../../../src/features/psychic/game/search.ts';
import { contains, narrowed, sizeOf } from '../../../src/games/range.ts';

const BILLION = 1_000_000_000;
const upTo = (max) => Array.from({ length: max }, (_, index) => index + 1);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const countsOf = (countOf) => upTo(100).map(countOf);
const likeliest = (crowd, howMany) =>
  upTo(crowd.max)
    .map((number) => ({ number, share: shareOf(crowd, number) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, howMany)
    .map(({ number }) => number);
const reached = (max, attempts, variation, counts?) =>
  reachedBy(
    (open, guessesLeft) => chooseGuess({ max, open, guessesLeft, counts, variation }),
    { min: 1, max },
    attempts,
  );

const anyVariation = fc.nat(2 ** 30 - 1);
const anyMax = fc.oneof(fc.integer({ min: 2, max: 130 }), fc.integer({ min: 2, max: BILLION }), fc.constant(1001));

describe('the estimate', () => {
  test.each([2, 10, 100, 250])('has shares that add up to 1 from 1 to %i', (max) => {
    expect(sum(upTo(max).map((number) => shareOf({ max }, number)))).toBeCloseTo(1, 9);
  });

  test('has shares that add up to 1 with counts, and in a range too large to list', () => {
    const counts = countsOf((number) => number / 7);
    expect(sum(upTo(100).map((number) => shareOf({ max: 100, counts }, number)))).toBeCloseTo(1, 9);
    expect(sum(upTo(1001).map((number) => shareOf({ max: 1001 }, number)))).toBeCloseTo(1, 9);
  });

  test('starts from the well-known habits', () => {
    expect(likeliest({ max: 100 }, 31)).toEqual(expect.arrayContaining([1, 7, 37, 42, 50, 69, 73, 77, 99, 100]));
    expect(likeliest({ max: 100 }, 90)).not.toContain(80);
    expect(likeliest({ max: 10 }, 2)).toEqual([7, 3]);
  });

  test.each([7, 69, 1_000_000, 123_456_789, 777_777_777, BILLION])('expects %i even out of a billion', (number) => {
    const plain = shareOf({ max: BILLION }, 582_940_316);
    expect(plain).toBeGreaterThan(0);
    expect(shareOf({ max: BILLION }, number)).toBeGreaterThan(1000 * plain);
  });

  test('changes little after three dozen picks, and follows a few hundred', () => {
    const unexpected = upTo(100).filter((number) => number > 30 && number % 6 === 2);
    const after = (each) => ({ max: 100, counts: countsOf((number) => (unexpected.includes(number) ? each : 0)) });
    const moved = sum(upTo(100).map((number) => Math.abs(shareOf(after(3), number) - shareOf(after(0), number)))) / 2;
    expect(moved).toBeLessThan(0.15);
    expect(likeliest(after(3), 31)).toEqual(expect.arrayContaining([1, 7, 37, 42, 69, 73, 77]));
    expect(likeliest(after(25), 12).toSorted((a, b) => a - b)).toEqual(unexpected);
  });

  test('learns a habit as a whole, so picks of other round numbers make 80 likelier', () => {
    const roundOnes = countsOf((number) => ([10, 20, 30, 40, 60].includes(number) ? 10 : 0));
    expect(shareOf({ max: 100, counts: roundOnes }, 80)).toBeGreaterThan(1.5 * shareOf({ max: 100 }, 80));
  });
});

describe('the search', () => {
  test('guesses a possible number, and the same one when it is asked again', () => {
    const guesses = fc.integer({ min: 1, max: 30 });
    const property = fc.property(
      anyMax,
      fc.nat(),
      fc.nat(),
      guesses,
      anyVariation,
      (max, a, b, guessesLeft, variation) => {
        const ends = [1 + (a % max), 1 + (b % max)];
        const position = { max, open: { min: Math.min(...ends), max: Math.max(...ends) }, guessesLeft, variation };
        const guess = chooseGuess(position);
        expect(Number.isInteger(guess) && contains(position.open, guess)).toBe(true);
        expect(chooseGuess(position)).toBe(guess);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('is sure with enough guesses, even if the number is always on the larger side', () => {
    const property = fc.property(anyMax, fc.nat(2), anyVariation, (max, spare, variation) => {
      let open = { min: 1, max };
      const attempts = Math.min(30, max.toString(2).length + spare);
      for (let guessesLeft = attempts; guessesLeft > 0 && sizeOf(open) > 0; guessesLeft--) {
        const guess = chooseGuess({ max, open, guessesLeft, variation });
        open = narrowed(open, guess, open.max - guess > guess - open.min);
      }
      expect(sizeOf(open)).toBe(0);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    [2, 1],
    [31, 5],
    [32, 5],
    [100, 1],
    [100, 5],
    [100, 6],
    [100, 7],
    [1001, 9],
    [BILLION, 5],
    [BILLION, 9],
  ])('wastes no guess from 1 to %i with %i guesses', (max, attempts) => {
    expect(new Set(reached(max, attempts, 7)).size).toBe(Math.min(max, 2 ** attempts - 1));
  });

  test('reaches the favourites in every game', () => {
    for (const variation of upTo(5)) {
      expect(reached(100, 5, variation)).toEqual(expect.arrayContaining([7, 37, 42, 69, 73, 77]));
      expect(reached(BILLION, 5, variation)).toEqual(expect.arrayContaining([69, 777_777_777, BILLION]));
    }
  });

  test.each([
    [100, 5],
    [100, 7],
    [10, 5],
    [BILLION, 5],
  ])('varies its first question from 1 to %i with %i guesses', (max, guessesLeft) => {
    const first = upTo(100).map((variation) => chooseGuess({ max, open: { min: 1, max }, guessesLeft, variation }));
    for (const guess of new Set(first)) expect(first.filter((other) => other === guess).length).toBeLessThan(60);
  });

  test('leaves no number safe after thousands of counts against it, and gives up little for that', () => {
    const rates = findRates(
      countsOf((number) => (number <= 31 ? 1000 : 0)),
      800,
    );
    expect(Math.min(...rates)).toBeGreaterThan(0);
    expect(sum(rates.slice(31)) / 69).toBeGreaterThan(0.012);
    expect(sum(rates.slice(0, 31)) / 31).toBeGreaterThan(0.95);
  }, 30_000);

  test('learns an invented crowd with other favourites in 300 games', () => {
    const crowd = otherFavourites('test');
    expect(shareFound(crowd, findRates([], 5))).toBeLessThan(0.4);
    expect(shareFound(crowd, findRates(countsAfter(crowd, { games: 300, seed: 'test' }), 5))).toBeGreaterThan(0.55);
  });
});
