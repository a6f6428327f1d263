import { expect, test } from 'vitest';
import { createQueue, enqueue, holdMoves } from '../../../src/engine/match/queue.ts';

function recording() {
  const [queue, ran] = [createQueue(), []];
  return { queue, ran, add: (name, turn = {}) => enqueue(queue, async () => ran.push(name), turn) };
}

test('held moves let other tasks pass, and come after one that goes first', async () => {
  const { queue, ran, add } = recording();
  holdMoves(queue, true);
  const moves = [add('ada', { player: 'ada' }), add('bob', { player: 'bob' })];
  await add('wake');
  expect(ran).toEqual(['wake']);
  const shown = add('shown', { isFirst: true });
  holdMoves(queue, false);
  await Promise.all([shown, ...moves]);
  expect(ran).toEqual(['wake', 'shown', 'ada', 'bob']);
});

test('a task that fails holds up no other', async () => {
  const { queue, add } = recording();
  const failing = enqueue(queue, () => Promise.reject(new Error('no')));
  const next = add('next');
  await expect(failing).rejects.toThrow('no');
  expect(await next).toBe(1);
});

test('a long queue gives the event loop a turn between tasks', async () => {
  const { ran, add } = recording();
  setImmediate(() => ran.push('other work'));
  await Promise.all([add('first'), add('second')]);
  expect(ran).toEqual(['first', 'other work', 'second']);
});
