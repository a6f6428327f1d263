import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { botAt, expert, expertWith, halver, playDuel, searchFor, sloppy } from '../../../bench/rig/duel-players.ts';
import { duel } from '../../../src/features/duel/game/duel.ts';
import { LARGEST_MAX } from '../../../src/features/duel/game/state.ts';
import { candidatesOf } from '../../../src/features/duel/game/strategy/candidates.ts';
import { drawNearMedian, reweighted } from '../../../src/features/duel/game/strategy/draw.ts';
import {
  chooseGuess,
  chooseNumber,
  choosesToLie,
  LEVEL_RATINGS,
  LEVELS,
} from '../../../src/features/duel/game/strategy/strategy.ts';
import { restoreRng } from '../../../src/games/random.ts';
import { countOf, sizeOf } from '../../../src/games/range.ts';
import { startMatch, upTo } from './match.ts';

const seeded = (seed) => restoreRng({ seed: `seed ${seed}`, draws: 0 }).roll;
const lowest = () => 0;
const highest = (bound) => bound - 1;
const times = (count, make) => Array.from({ length: count }, () => make());
const shareOf = (values, fits) => values.filter(fits).length / values.length;
const liesAt = (index) => ({ choosesToLie: ({ misses }) => misses.length === index });
const anyMax = fc.oneof(fc.integer({ min: 2, max: 60 }), fc.integer({ min: 2, max: LARGEST_MAX }));

describe.each(LEVELS)('%s', (level) => {
  const bot = botAt(level);

  test.each([2, 3, 7, 50])('can hide every number from 1 to %i, and no other', (max) => {
    const roll = seeded(max);
    expect(new Set(times(3000, () => chooseNumber(level, max, roll)))).toEqual(new Set(upTo(max)));
  });

  test('finds any number whenever the lie comes, and guesses only what is still possible', () => {
    const duels = fc.property(anyMax, fc.nat(), fc.nat(30), fc.nat(), (max, offset, lie, seed) => {
      const number = 1 + (offset % max);
      const { misses, guesses } = searchFor(number, bot, liesAt(lie), max, seeded(seed));
      expect(guesses).toBeLessThanOrEqual(Math.min(max, 42));
      expect(new Set(misses.map(({ guess }) => guess)).size).toBe(misses.length);
      for (const [index, { guess }] of misses.entries()) {
        const contradicted = misses.slice(0, index).filter((miss) => miss.tooLow !== miss.guess < guess);
        expect(Number.isInteger(guess) && guess >= 1 && guess <= max && contradicted.length <= 1).toBe(true);
      }
    });
    fc.assert(duels, { seed: 1, numRuns: 300 });
  });

  test.each([1, 2, 5, 20])('ends well within 50 guesses when every draw and answer goes against it (%i)', (trust) => {
    const left = (misses) => {
      const { runs, truthful } = candidatesOf({ max: LARGEST_MAX, misses });
      return countOf(runs) + (trust - 1) * sizeOf(truthful);
    };
    let misses = [];
    while (left(misses) > 0 && misses.length < 50)
      [misses] = [lowest, highest]
        .map((roll) => chooseGuess(level, { max: LARGEST_MAX, misses }, roll))
        .flatMap((guess) => [true, false].map((tooLow) => [...misses, { guess, tooLow }]))
        .sort((a, b) => left(b) - left(a));
    expect(misses.length).toBeLessThanOrEqual(42);
  });

  test('has no fixed opening', () => {
    const roll = seeded(level);
    const openings = times(1000, () => chooseGuess(level, { max: 50, misses: [] }, roll));
    for (const opening of new Set(openings)) expect(shareOf(openings, (guess) => guess === opening)).toBeLessThan(0.25);
  });

  test('has no fixed time for its lie', () => {
    const roll = seeded(level);
    const lies = times(1000, () => {
      const { number, misses } = searchFor(chooseNumber(level, 50, roll), halver, bot, 50, roll);
      return misses.findIndex(({ guess, tooLow }) => tooLow !== guess < number);
    });
    for (const index of [0, 1, 2, 3]) {
      const share = shareOf(lies, (lie) => lie === index);
      expect(share).toBeGreaterThan(0.02);
      expect(share).toBeLessThan(0.5);
    }
  });

  test('tells no lie that would give itself away', () => {
    const lies = (guess, misses = []) => choosesToLie(level, { max: 50, number: 30, guess, misses }, lowest);
    const twiceTooLow = [10, 20].map((guess) => ({ guess, tooLow: true }));
    expect([lies(1), lies(50), lies(11, twiceTooLow)]).toEqual([false, false, false]);
    expect([lies(25), lies(25, twiceTooLow)]).toEqual([true, true]);
  });
});

test('a draw near the median follows the weights, and a preference does not move it', () => {
  const runs = [
    { min: 1, max: 40, weight: 1 },
    { min: 51, max: 70, weight: 3, preference: 4 },
  ];
  expect([lowest, highest].map((roll) => drawNearMedian(runs, 0.25, roll))).toEqual([26, 62]);
  const roll = seeded('median');
  const draws = times(2000, () => drawNearMedian(runs, 0.25, roll));
  expect(shareOf(draws, (number) => number <= 40)).toBeCloseTo(15 / (15 + 4 * 35), 1);
});

test('a reweighted number gets a run of its own, and one outside the runs is ignored', () => {
  const runs = [{ min: 1, max: 9, weight: 2, preference: 4 }];
  expect(reweighted(runs, [1, 5, 5, 12], 3)).toEqual([
    { min: 1, max: 1, weight: 6, preference: 4 },
    { min: 2, max: 4, weight: 2, preference: 4 },
    { min: 5, max: 5, weight: 18, preference: 4 },
    { min: 6, max: 9, weight: 2, preference: 4 },
  ]);
  expect(runs).toHaveLength(1);
});

describe('in simulated duels', () => {
  function botsShare(level, player) {
    const roll = seeded(level);
    const winners = times(1000, () => playDuel([botAt(level), player], 50, roll).winner).filter(Boolean);
    return shareOf(winners, (winner) => winner === 'first');
  }

  test('the levels are as strong as their ratings say, and a sloppy player beats easy', () => {
    const [easy, medium, hard] = LEVELS.map((level) => botsShare(level, sloppy));
    expect(easy).toBeLessThan(0.4);
    expect(Math.min(medium - easy, hard - medium)).toBeGreaterThan(0.1);
    expect(LEVELS.toSorted((a, b) => LEVEL_RATINGS[a] - LEVEL_RATINGS[b])).toEqual(LEVELS);
  });

  test.each([1, 2, 13, 25, 50])('hard beats an expert who always hides %i', (number) => {
    expect(botsShare('hard', { ...expert, chooseNumber: () => number })).toBeGreaterThan(0.5);
  });

  // A thousand duels measure a share to within about 3 points, and these habits are close to even.
  test.each([
    [2, 1],
    [1, 4],
    [6, undefined],
  ])('hard holds its own against an expert who always hides %i and lies at miss %s', (number, liesAtMiss) => {
    expect(botsShare('hard', expertWith({ number, liesAtMiss }))).toBeGreaterThan(0.45);
  });

  /** Plays the referee's two searches through the real rules, move by move, and returns who won there. */
  function replay(searches, max, opponentGoesFirst) {
    const match = startMatch(duel, { challenger: 'Ada', opponent: 'Ben', max, opponentGoesFirst });
    const say = (player, text) => match.say(text, { player, via: 'interaction' });
    const players = opponentGoesFirst ? ['Ben', 'Ada'] : ['Ada', 'Ben'];
    say('Ben', 'accept');
    for (const side of [0, 1]) say(players[1 - side], searches[side].number);
    for (let turn = 0; turn < 100 && !match.isOver(); turn++) {
      const [side, round] = [turn % 2, Math.floor(turn / 2)];
      const { number, misses } = searches[side];
      const miss = misses[round];
      say(players[side], miss?.guess ?? number);
      // Once the first player has hit, the second's miss ends the duel without an answer.
      if (!miss || match.isOver()) continue;
      say(players[1 - side], miss.tooLow === miss.guess < number ? 'truth' : 'lie');
      expect(match.state().players[players[side]].misses).toEqual(misses.slice(0, round + 1));
    }
    expect(match.results).toHaveLength(2);
    const winner = match.results.find(({ outcome }) => outcome === 'won');
    return winner && (winner.player === players[0] ? 'first' : 'second');
  }

  test("the benchmark's referee agrees with the duel's rules", () => {
    const roll = seeded('referee');
    const players = [...LEVELS.map(botAt), halver, sloppy, expert];
    const winners = players.flatMap((first) =>
      players.map((second) => {
        const max = [5, 50, 1000][roll(3)];
        const { winner, searches } = playDuel([first, second], max, roll);
        expect(replay(searches, max, roll(2) === 0)).toBe(winner);
        return winner;
      }),
    );
    expect(new Set(winners)).toEqual(new Set(['first', 'second', undefined]));
  });
});
