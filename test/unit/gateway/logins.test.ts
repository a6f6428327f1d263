import { expect, test } from 'vitest';
import { createLogins } from '../../../src/discord/gateway/logins.ts';
import { manualClock, recordingMonitor } from '../rest/support.ts';

const HOUR = 3_600_000;

/** Discord has `remaining` logins left, and resets its count after 20 hours. */
async function open(remaining) {
  const [clock, { monitor, logged }] = [manualClock(), recordingMonitor()];
  const discord = { remaining, fetches: 0, loginTimes: [] };
  async function fetchInfo() {
    discord.fetches++;
    const resetAfter = 20 * HOUR - clock.monotonic();
    const limit = resetAfter > 0 ? { remaining: discord.remaining, reset_after: resetAfter } : { remaining: 1000 };
    return { session_start_limit: { total: 1000, ...limit } };
  }
  const logins = await createLogins(fetchInfo, monitor, clock);
  async function logIn() {
    await logins.take();
    discord.remaining--;
    discord.loginTimes.push(clock.monotonic());
  }
  return { clock, logged, discord, logIn };
}

test("the shards of a start share one request for Discord's count, and a later login asks again", async () => {
  const { clock, discord, logged, logIn } = await open(1000);
  await Promise.all([logIn(), logIn(), logIn()]);
  expect([discord.fetches, logged]).toEqual([1, []]);
  await clock.advance(3001);
  await logIn();
  expect(discord.fetches).toBe(2);
});

test("logins are spread over the day once half of the day's are gone", async () => {
  const { clock, discord, logged, logIn } = await open(501);
  for (let shard = 0; shard < 3; shard++) void logIn();
  await clock.advance(HOUR);
  expect(discord.loginTimes.map((at) => Math.round(at / 1000))).toEqual([0, 144, 289]);
  expect(logged[0]).toMatch(/^Discord allows 500 more of the day's 1000 logins, so this one waits 145 s/);
});

test.each([0, 2])('with %i left, a login waits for the reset', async (remaining) => {
  const { clock, discord, logIn } = await open(remaining);
  void logIn();
  await clock.advance(24 * HOUR);
  expect(discord.loginTimes).toEqual([20 * HOUR + 1000]);
});

test('a login waits for the reset if another process has used up the rest during its wait', async () => {
  const { clock, discord, logIn } = await open(100);
  void logIn();
  await clock.advance(1000);
  discord.remaining = 1;
  await clock.advance(24 * HOUR);
  expect(discord.loginTimes.map(Math.round)).toEqual([20 * HOUR + 1000]);
});
