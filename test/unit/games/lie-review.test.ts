// The review of the game with one lie, against a brute force that gets every answer from the game's real rules.
import { setImmediate } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { guessLiar } from '../../../src/games/guess/liar.ts';
import { createLieReviewer, MAX_REVIEWED_SIZE } from '../../../src/features/skill/reviewer.ts';
import { upTo } from './match.ts';

const reviewer = createLieReviewer();
const USUAL = { min: 1, max: 200 };
const CONTEXT = { now: 0, seeded: true, language: 'en', isCrowd: false };

const numbersIn = ({ min, max }) => upTo(max - min + 1).map((place) => min + place - 1);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const tooLow = (guess) => ({ guess, tooLow: true });
const tooHigh = (guess) => ({ guess, tooLow: false });

/** The game's first state for each way in which its two rolls can fall. All are equally likely. */
function everyStart(range) {
  const bounds = [];
  guessLiar.start(range, { ...CONTEXT, roll: (bound) => (bounds.push(bound), 0) });
  return upTo(bounds[0]).flatMap((first) =>
    upTo(bounds[1]).map((second) => {
      const rolls = [first - 1, second - 1];
      return guessLiar.start(range, { ...CONTEXT, roll: () => rolls.shift() }).state;
    }),
  );
}

/** The state after a guess, or undefined after a hit. */
const after = (state, guess) =>
  guessLiar.step(
    state,
    { kind: 'move', id: '1', player: 'a', text: `${guess}`, sentAt: 0, via: 'interaction' },
    CONTEXT,
  ).state;

/** Solves a range by trying every number of it on every state that the player cannot tell from the real one. */
function bruteForce(range) {
  const memo = new Map();
  const keyOf = (states) => states.map(({ secret }) => [secret.target, Math.max(secret.missesBeforeLie, -1)]).join(' ');
  const answered = (states, guess) => {
    const missed = states.map((state) => after(state, guess)).filter(Boolean);
    return [false, true].map((said) => missed.filter(({ answers }) => answers.at(-1).tooLow === said));
  };
  const withGuess = (states, guess) => states.length + sum(answered(states, guess).map(least));

  function least(states) {
    if (states.length === 0) return 0;
    const key = keyOf(states);
    if (!memo.has(key)) {
      // A guess that changes nothing leads back here, and must not be chosen.
      memo.set(key, Infinity);
      memo.set(key, Math.min(...numbersIn(range).map((guess) => withGuess(states, guess))));
    }
    return memo.get(key);
  }
  return { answered, least, costOf: (states, guess) => (withGuess(states, guess) - least(states)) / states.length };
}

test.each([1, 2, 3, 4, 5, 7, 8])('a review of any guesses among %i numbers matches the brute force', async (size) => {
  const range = { min: -2, max: size - 3 };
  const { answered, least, costOf } = bruteForce(range);
  const starts = everyStart(range);
  const random = seedrandom(`${size}`);
  // These include repeated and impossible guesses, and one past each end of the range.
  const anyGuess = () => range.min - 1 + Math.floor(random() * (size + 2));

  for (const start of [...starts, ...starts]) {
    const misses = [];
    for (let state = after(start, anyGuess()); state; state = after(state, anyGuess()))
      misses.push(state.answers.at(-1));
    const review = await reviewer.review({ ...range, misses, hit: start.secret.target });
    expect(review.ideal).toBe(least(starts) / starts.length);
    expect(review.guesses).toHaveLength(misses.length + 1);

    let states = starts;
    for (const [index, { guess, possible, best, cost }] of review.guesses.entries()) {
      expect(cost).toBe(costOf(states, guess));
      expect(possible.flatMap(numbersIn)).toEqual([...new Set(states.map(({ secret }) => secret.target))]);
      const optimal = numbersIn({ min: best.min - 1, max: best.max + 1 }).filter((one) => costOf(states, one) === 0);
      expect(optimal).toEqual(numbersIn(best));
      expect(optimal.includes(guess)).toBe(cost === 0);
      states = answered(states, guess)[Number(misses[index]?.tooLow)];
    }
  }
});

/** Reviews the game from each start. `choose` picks every guess from the `possible` and `best` of a trial review. */
async function everyGame(range, choose) {
  const reviews = [];
  for (let state of everyStart(range)) {
    const misses = [];
    for (;;) {
      const guess = choose((await reviewer.review({ ...range, misses, hit: range.max + 1 })).guesses.at(-1));
      state = after(state, guess);
      if (state) misses.push(state.answers.at(-1));
      else {
        reviews.push(await reviewer.review({ ...range, misses, hit: guess }));
        break;
      }
    }
  }
  return reviews;
}

test('optimal play averages 8.852 tries for 200 numbers', async () => {
  const review = await reviewer.review({ ...USUAL, misses: [] });
  expect(review).toEqual({ guesses: [], ideal: 15_934 / 1800, deserved: 15_934 / 1800, skill: 100 });
  expect(review.ideal).toBeCloseTo(8.852, 3);
});

test('playing the best guesses always has skill 100, and takes the ideal tries on average', async () => {
  const reviews = await everyGame({ min: 1, max: 40 }, ({ best }) => best.max);
  expect(new Set(reviews.map(({ skill }) => skill))).toEqual(new Set([100]));
  expect(sum(reviews.map(({ guesses }) => guesses.length)) / reviews.length).toBe(reviews[0].ideal);
});

test('luck averages out to nothing, however badly one plays', async () => {
  const reviews = await everyGame({ min: 1, max: 16 }, ({ possible }) => possible[0].min);
  expect(Math.max(...reviews.map(({ skill }) => skill))).toBeLessThan(100);
  expect(sum(reviews.map(({ deserved, guesses }) => deserved - guesses.length))).toBeCloseTo(0, 6);
});

test('a guess outside the range costs a whole try, and a repeated one less, as it may expose the lie', async () => {
  const { guesses } = await reviewer.review({ ...USUAL, misses: [tooLow(100), tooHigh(999), tooLow(100)] });
  expect(guesses[1].cost).toBe(1);
  expect(guesses[2].cost).toBeGreaterThan(0);
  expect(guesses[2].cost).toBeLessThan(1);
});

test('after nine misses that agree, one of them was the lie', async () => {
  const misses = [tooLow(20), ...upTo(8).map((place) => tooHigh(22 + place))];
  const { guesses } = await reviewer.review({ ...USUAL, misses, hit: 5 });
  expect(guesses.at(-1).possible).toEqual([{ min: 1, max: 19 }]);
});

test('there is no review of too wide a range, or of answers that no number fits', async () => {
  expect(await reviewer.review({ min: 0, max: MAX_REVIEWED_SIZE, misses: [], hit: 7 })).toBeUndefined();
  const misses = [tooLow(100), tooLow(100), tooHigh(100), tooHigh(100)];
  expect(await reviewer.review({ ...USUAL, misses, hit: 7 })).toBeUndefined();
});

const GAMES = [30, 100, 170].map((first) => ({ ...USUAL, misses: [tooLow(first), tooHigh(190)], hit: 180 }));

test('a review is the same whatever was solved before it or beside it', async () => {
  const inTurn = [];
  for (const game of GAMES.toReversed()) inTurn.unshift(await reviewer.review(game));
  const fresh = createLieReviewer();
  expect(await Promise.all(GAMES.map((game) => fresh.review(game)))).toEqual(inTurn);
});

test('a short review overtakes a long one', async () => {
  const fresh = createLieReviewer();
  const finished = [];
  const games = [GAMES[0], { min: 1, max: 10, misses: [tooLow(5)], hit: 8 }];
  await Promise.all(games.map((game) => fresh.review(game).then(() => finished.push(game.max))));
  expect(finished).toEqual([10, 200]);
});

test('reviews that run at once do not share a turn of the event loop', async () => {
  let pending = 50;
  let turns = 0;
  for (const hit of upTo(pending)) void reviewer.review({ min: 1, max: 50, misses: [], hit }).then(() => pending--);
  for (; pending > 0; turns++) await setImmediate();
  expect(turns).toBeGreaterThanOrEqual(50);
});
