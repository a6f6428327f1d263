// The solver skips guesses that are far worse than others. This compares it with a search that skips none.
import { expect, test } from 'vitest';
import { createSolver } from '../../../src/games/guess/lie/solver.ts';

/** `LIE_SOLVER_SIZE=200` checks every position that a review can meet, which takes about a minute. */
const SIZE = Number(process.env.LIE_SOLVER_SIZE ?? 64);
const SIDE = SIZE + 1;
const placeOf = (below, truthful, above) => (above * SIDE + below + truthful) * SIDE + below;

const HALVING = [0];
for (let size = 1; size <= SIZE; size++)
  HALVING[size] = Math.min(...HALVING.map((lower, index) => size + lower + HALVING[size - 1 - index]));

function forEachPosition(visit) {
  for (let above = 0; above <= SIZE; above++)
    for (let truthful = 0; truthful + above <= SIZE; truthful++)
      for (let below = 0; below <= above && below + truthful + above <= SIZE; below++) visit(below, truthful, above);
}

/** A table of `total` for every position. A position and its mirror image have the same. */
function tableOf(total) {
  const table = new Int32Array(SIDE ** 3);
  forEachPosition((below, truthful, above) => {
    table[placeOf(below, truthful, above)] = table[placeOf(above, truthful, below)] = total(below, truthful, above);
  });
  return table;
}

/** Tries every possible number. `next` is the table for one lie slot less. */
function fullSearch(next, below, truthful, above, lieSlots) {
  let best = below + truthful + above === 0 ? 0 : Infinity;
  for (let kept = 0; kept < below; kept++)
    best = Math.min(best, next[placeOf(kept, truthful, above)] + HALVING[below - 1 - kept + truthful]);
  for (let kept = 0; kept < above; kept++)
    best = Math.min(best, next[placeOf(kept, truthful, below)] + HALVING[above - 1 - kept + truthful]);
  for (let lower = 0, higher = truthful - 1; higher >= 0; lower++, higher--)
    best = Math.min(best, next[placeOf(lower, higher, above)] + next[placeOf(higher, lower, below)]);
  return below + truthful * lieSlots + above + best;
}

test(`the solver equals a full search in every position of up to ${SIZE} numbers`, { timeout: 600_000 }, () => {
  const solver = createSolver();
  let table = tableOf((below, _, above) => HALVING[below + above]);
  const wrong = [];
  for (let lieSlots = 1; lieSlots <= 9; lieSlots++) {
    const next = table;
    table = tableOf((below, truthful, above) => {
      const position = { below, truthful, above, lieSlots };
      const expected = fullSearch(next, below, truthful, above, lieSlots);
      let total;
      while (total === undefined) total = solver.attempt((totals) => totals.least(position));
      if (total !== expected && wrong.length < 10) wrong.push(position);
      return expected;
    });
  }
  expect(wrong).toEqual([]);
});

test('an error in an attempt is not taken for an interruption', () => {
  const failing = () => {
    throw new RangeError('broken');
  };
  expect(() => createSolver().attempt(failing)).toThrow('broken');
});
