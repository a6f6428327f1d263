// The number buttons, which have to be enough to play well, and must tell nothing that the card does not.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guessLiar } from '../../../src/games/guess/liar.ts';
import { numberButtons } from '../../../src/games/guess/possible.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { startMatch, upTo } from './match.ts';

const numbersOn = (buttons) => buttons.filter(({ action }) => action[0] === 'say').map(({ label }) => Number(label));
const offered = (match) => numbersOn(match.step.cards[0].buttons);

function hiding(game, target, options = {}, secret = {}) {
  const match = startMatch(game, options);
  const state = match.state();
  match.position = { ...match.position, state: { ...state, secret: { ...state.secret, target, ...secret } } };
  return match;
}

function tapTheMiddle(match) {
  const numbers = offered(match);
  return match.say(numbers[Math.floor(numbers.length / 2)], { via: 'interaction' });
}

test.each([
  [[[26, 49]], [27, 29, 32, 35, 37, 40, 43, 45, 48]],
  [[[1, 9]], upTo(9)],
  [[[-1, -1]], [-1]],
  [
    [
      [1, 2],
      [7, 8],
    ],
    [1, 2, 7, 8],
  ],
])('%j is offered as %j', (runs, numbers) =>
  expect(numbersOn(numberButtons(runs.map(([min, max]) => ({ min, max }))))).toEqual(numbers),
);

test('tapping the middle button is perfect play for every number, and takes under seven taps on average', () => {
  const results = upTo(200).map((target) => {
    const match = hiding(guess, target);
    while (!match.isOver()) tapTheMiddle(match);
    return match.results[0];
  });
  expect(new Set(results.map(({ percent }) => percent))).toEqual(new Set([100]));
  expect(results.reduce((sum, { score }) => sum + score, 0) / 200).toBeCloseTo(6.765);
});

test('so it is in any range', () =>
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 0 }), fc.integer({ min: 0, max: 1e9 - 1 }), fc.nat(), (min, span, at) => {
      const match = hiding(guess, min + (at % (span + 1)), { min, max: min + span });
      while (!match.isOver()) tapTheMiddle(match);
      expect(match.results[0].percent).toBe(100);
    }),
    { seed: 7, numRuns: 40 },
  ));

test('against a liar, the buttons and the count are exactly what fits all answers but one', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.nat(6), fc.infiniteStream(fc.nat()), (target, lieAt, taps) => {
      const match = hiding(guessLiar, target, { max: 40 }, { missesBeforeLie: lieAt });
      const answers = [];
      for (;;) {
        const tapped = offered(match)[taps.next().value % offered(match).length];
        const said = match.say(tapped);
        if (match.isOver()) return;
        answers.push({ tapped, isLow: said.includes('too low') });
        const possible = upTo(40).filter(
          (number) =>
            answers.every((answer) => answer.tapped !== number) &&
            answers.filter((answer) => answer.tapped < number !== answer.isLow).length <= 1,
        );
        expect(said).toContain(`\n${possible.length} left`);
        expect(new Set(offered(match)).size).toBe(Math.min(possible.length, 9));
        expect(possible).toEqual(expect.arrayContaining(offered(match)));
      }
    }),
    { seed: 7, numRuns: 100 },
  ));
