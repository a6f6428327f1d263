import { afterEach, describe, expect, test, vi } from 'vitest';
import { systemClock } from '../../../src/platform/clock.ts';
import { pauseMs, retry } from '../../../src/platform/retry.ts';

afterEach(() => vi.restoreAllMocks());

describe('pauses', () => {
  const pauses = (pace, random, count) => {
    vi.spyOn(Math, 'random').mockReturnValue(random);
    return Array.from({ length: count }, (_, failures) => pauseMs(pace, failures));
  };

  test.each([
    ['urgent', 2000],
    ['ordinary', 10_000],
    ['login', 60_000],
  ])('at the %s pace grow to %i ms, and are jittered', (pace, longestMs) => {
    const longest = pauses(pace, 0, 50);
    expect(longest).toEqual(longest.toSorted((a, b) => a - b));
    expect([longest[0] <= 500, longest.at(-1)]).toEqual([true, longestMs]);
    expect(pauses(pace, 0.99, 50).every((ms, place) => ms < longest[place])).toBe(true);
  });

  test('allow no seventh login in the first minute', () => {
    expect(pauses('login', 1, 6).reduce((sum, ms) => sum + ms)).toBeGreaterThan(60_000);
  });

  test('yield to a longer wait that Discord names', async () => {
    const waits = [];
    const tries = [{ failed: 'limited', retryMs: 3_600_000 }, {}];
    await retry(async () => tries.shift(), {
      clock: systemClock,
      repeats: () => true,
      wait: async (ms) => waits.push(ms),
    });
    expect(waits).toEqual([3_600_000]);
  });
});
