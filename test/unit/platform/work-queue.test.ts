import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createWorkQueue } from '../../../src/platform/work-queue.ts';

function openQueue() {
  const [clock, done] = [{ elapsed: 0, monotonic: () => clock.elapsed }, []];
  const queue = createWorkQueue(clock);
  function add(how, name, count = 1) {
    for (let added = 0; added < count; added++) queue[how](() => done.push(name));
  }
  return { queue, clock, done, add };
}

test('eight tasks begin in one turn of the event loop, the first of them at once', async () => {
  const { done, add } = openQueue();
  add('addInput', 'input', 20);
  const counts = [done.length];
  for (let turn = 0; turn < 2; turn++) counts.push(await nextTurn().then(() => done.length));
  expect(counts).toEqual([8, 16, 20]);
});

test('a waiting deadline runs after every input, also after those that came later', async () => {
  const { done, add } = openQueue();
  add('addInput', 'early', 8);
  add('addDeadline', 'deadline');
  add('addInput', 'late', 2);
  await nextTurn();
  expect(done.slice(8)).toEqual(['late', 'late', 'deadline']);
});

test('the wait is that of the oldest task, and none once the queue is empty', async () => {
  const { queue, clock, add } = openQueue();
  add('addDeadline', 'deadline', 9);
  clock.elapsed = 700;
  add('addInput', 'input');
  clock.elapsed = 1000;
  expect(queue.waitedMs()).toBe(1000);
  await nextTurn();
  expect(queue.waitedMs()).toBe(0);
});

test('no more than 20,000 tasks wait, and none is dropped', async () => {
  const { done, add } = openQueue();
  add('addInput', 'input', 20_100);
  expect(done).toHaveLength(100);
  for (let turn = 0; turn < 20_000 / 8; turn++) await nextTurn();
  expect(done).toHaveLength(20_100);
});
