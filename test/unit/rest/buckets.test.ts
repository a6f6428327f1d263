import { expect, test } from 'vitest';
import { createBuckets } from '../../../src/discord/rest/buckets.ts';
import { manualClock } from './support.ts';

/** With the margin for rounding, the bucket resets in five seconds. */
const headers = (remaining, bucket = 'messages') =>
  new Headers({ 'x-ratelimit-remaining': remaining, 'x-ratelimit-reset-after': '4.95', 'x-ratelimit-bucket': bucket });

function afterSend(remaining) {
  const clock = manualClock();
  const buckets = createBuckets(clock);
  buckets.note('1', 'send', headers(remaining));
  return { clock, buckets };
}

test('an empty bucket makes its own channel wait until the reset', async () => {
  const { clock, buckets } = afterSend(0);
  await clock.advance(1000);
  expect([buckets.waitMs('1', 'send'), buckets.waitMs('2', 'send'), buckets.waitMs('1', 'react')]).toEqual([
    4000, 0, 0,
  ]);
  await clock.advance(60_000);
  expect(buckets.waitMs('1', 'send')).toBe(0);
});

test('a response without rate limit headers changes nothing', () => {
  const { buckets } = afterSend(0);
  buckets.note('1', 'send', new Headers());
  expect(buckets.waitMs('1', 'send')).toBe(5000);
});

test('edits are taken to share the bucket of sends until Discord names another', () => {
  const { buckets } = afterSend(0);
  expect(buckets.waitMs('1', 'edit')).toBe(5000);
  buckets.note('2', 'edit', headers(4, 'edits'));
  expect(buckets.waitMs('1', 'edit')).toBe(0);
});

test.each([
  [2, 0],
  [1, 2000],
  [0, 5000],
])('with %i requests left, a message that is to be hidden after 3 s waits %i ms', (remaining, waitMs) =>
  expect(afterSend(remaining).buckets.waitMs('1', 'send', 3000)).toBe(waitMs),
);

test('such a message also waits for a separate bucket of edits', () => {
  const { buckets } = afterSend(4);
  buckets.note('1', 'edit', headers(0, 'edits'));
  expect(buckets.waitMs('1', 'send', 3000)).toBe(2000);
});

test.each([
  [4, 1000, false],
  [4, 4500, true],
  [1, 4500, false],
  [4, 4900, false],
  [0, 5000, true],
])('with %i requests left, an edit after %i ms is spare: %s', async (remaining, ms, isSpare) => {
  const { clock, buckets } = afterSend(remaining);
  await clock.advance(ms);
  expect(buckets.hasSpareEdit('1')).toBe(isSpare);
});

test.each([
  [false, false],
  [true, true],
])(
  'if the last edit before the reset had low priority: %s, the channel is quiet after it: %s',
  async (isLow, isQuiet) => {
    const { clock, buckets } = afterSend(4);
    await clock.advance(4500);
    const late = headers(3);
    late.set('x-ratelimit-reset-after', '0.45');
    buckets.note('1', 'edit', late, isLow);
    await clock.advance(500);
    expect(buckets.hasSpareEdit('1')).toBe(isQuiet);
  },
);

test('the remaining sends are spread evenly until the reset', () => {
  const { buckets } = afterSend(4);
  expect([buckets.evenGapMs('1'), buckets.evenGapMs('2')]).toEqual([1000, 0]);
});
