import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loginWaitMs } from '../../../src/discord/gateway/logins.ts';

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
