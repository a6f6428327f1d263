// The rules behind the answers to a failure, which have no clock or network in them.
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { classify } from '../../../src/discord/rest/failure.ts';
import { loginWaitMs } from '../../../src/discord/gateway/logins.ts';
import { pauseMs, retry } from '../../../src/platform/retry.ts';

afterEach(() => vi.restoreAllMocks());

test.each([
  [404, { code: 10003 }, {}, 'gone'],
  [401, { code: 50027 }, {}, 'gone'],
  [400, { code: 50035 }, {}, 'rejected'],
  [403, { code: 50278 }, {}, 'rejected'],
  [403, { code: 50013 }, {}, 'blocked'],
  [401, { code: 0 }, {}, 'unauthorised'],
  [429, { retry_after: 1, global: false }, { 'x-ratelimit-scope': 'shared' }, 'limited'],
  [429, { retry_after: 1, global: true }, {}, 'limited'],
  [429, { code: 0 }, {}, 'banned'],
  [429, undefined, { 'retry-after': '3600' }, 'banned'],
  [403, undefined, {}, 'banned'],
  [403, { code: 40333 }, {}, 'banned'],
  [400, { code: 99999 }, {}, 'unsure'],
  [404, undefined, {}, 'unsure'],
  [401, undefined, {}, 'unsure'],
  [200, undefined, {}, 'unsure'],
  [500, { code: 10003 }, {}, 'unsure'],
])('status %i with the body %j and the headers %j is %s', (status, body, headers, meaning) => {
  expect(classify({ status, headers: new Headers(headers) }, body).failed).toBe(meaning);
});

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

  test('leave room for no seventh login in the first minute', () => {
    expect(pauses('login', 1, 6).reduce((sum, ms) => sum + ms)).toBeGreaterThan(60_000);
  });

  test('give way to a longer wait that Discord names', async () => {
    const waits = [];
    const tries = [{ failed: 'limited', retryMs: 3_600_000 }, {}];
    await retry(async () => tries.shift(), { repeats: () => true, wait: async (ms) => waits.push(ms) });
    expect(waits).toEqual([3_600_000]);
  });
});

test("no crash loop uses up the day's logins", () => {
  const DAY_MS = 86_400_000;
  const loop = fc.property(fc.integer({ min: 0, max: 1000 }), fc.integer({ min: 1, max: 120_000 }), (left, lifeMs) => {
    for (let now = 0; ; left--) {
      now += lifeMs + loginWaitMs({ total: 1000, remaining: left, reset_after: DAY_MS - now });
      if (now >= DAY_MS) return;
      expect(left).toBeGreaterThan(0);
    }
  });
  fc.assert(loop, { seed: 1, numRuns: 50 });
});
