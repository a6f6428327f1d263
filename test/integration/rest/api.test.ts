// The API client with the real discord.js and the sandbox, on a clock that the tests move.
import { describe, expect, test } from 'vitest';
import { fetchApplication } from '../../../src/discord/rest/application.ts';
import { letSocketsSettle, openDiscord, until } from '../gateway/support.ts';

const failing = (discord, fault) => discord.inject({ match: () => true, times: Infinity, fault });
const post = ({ id }) => ({ method: 'POST', route: `/channels/${id}/messages`, body: { content: 'Hello' } });
const readOriginal = ({ botId }) => ({ method: 'GET', route: `/webhooks/${botId}/token/messages/@original` });

describe('the first request of a start', () => {
  test('is repeated after growing pauses while there is no network, and the host is told once', async () => {
    const { discord, api, host, clock, monitor, logged } = await openDiscord();
    discord.inject({ match: () => true, times: 6, fault: { kind: 'reset' } });
    const application = fetchApplication(api, monitor, clock);
    for (let count = 0; count < 6; count++) {
      // Any longer timer is the timeout of a request in flight.
      await until(() => host.nextInMs() < 4000);
      await host.advance(host.nextInMs());
    }
    expect(await application).toMatchObject({ botId: discord.botId });
    expect(host.monotonic()).toBeGreaterThan(4700);
    const complaints = logged.filter((line) => line.startsWith('Discord cannot be reached'));
    expect([discord.requests.length, complaints.length]).toEqual([7, 1]);
  });

  test.each([
    ["Discord's own", { kind: 'rateLimit' }, /trying again in 360\d s/],
    ["Cloudflare's", { kind: 'page', status: 429 }, /holding them back until 20/],
  ])('reports %s 429 of an hour at once, and is not repeated in that hour', async (_whose, fault, words) => {
    const { discord, api, host, clock, monitor, logged } = await openDiscord();
    failing(discord, { ...fault, retryAfterMs: 3_600_000 });
    void fetchApplication(api, monitor, clock);
    await until(() => logged.length > 0);
    await host.advance(3_599_000);
    await letSocketsSettle();
    expect([discord.requests.length, logged]).toEqual([1, [expect.stringMatching(words)]]);
  });
});

test.each(['asBot', 'byToken'])(
  'a request %s that hangs is given up after five seconds, and may have worked',
  async (how) => {
    const { discord, api, host } = await openDiscord();
    failing(discord, { kind: 'hang' });
    const outcome = api[how](how === 'asBot' ? post(discord.addChannel(discord.addGuild())) : readOriginal(discord));
    await until(() => discord.requests.length > 0);
    expect(host.nextInMs()).toBe(5000);
    await host.advance(5000);
    expect(await outcome).toMatchObject({ failed: 'unsure', error: { message: 'Discord did not answer in time' } });
  },
);

test('a low-priority request that hangs does not delay another in its bucket', async () => {
  const { discord, api } = await openDiscord();
  const call = post(discord.addChannel(discord.addGuild()));
  discord.inject({ match: () => true, fault: { kind: 'hang' } });
  void api.asBot({ ...call, isLowPriority: true });
  await until(() => discord.requests.length > 0);
  expect(await api.asBot(call)).toMatchObject({ body: { content: 'Hello' } });
});

test("the bot's global rate limit does not hold back a request with an interaction's token", async () => {
  const { discord, api } = await openDiscord();
  const call = post(discord.addChannel(discord.addGuild()));
  discord.inject({ match: () => true, fault: { kind: 'rateLimit', scope: 'global', retryAfterMs: 60_000 } });
  expect([(await api.asBot(call)).failed, (await api.asBot(call)).failed]).toEqual(['limited', 'held']);
  await api.byToken(readOriginal(discord));
  expect([discord.requests.length, api.isBanned()]).toEqual([2, true]);
});

test("discord.js's buckets are forgotten when the host's clock is set back", async () => {
  const { discord, api, host } = await openDiscord({ rateLimits: { channel: { limit: 1, windowMs: 3_600_000 } } });
  const call = post(discord.addChannel(discord.addGuild()));
  const outcomes = [];
  // discord.js learns the bucket's name from a response in another channel.
  await api.asBot(post(discord.addChannel(discord.addGuild())));
  for (const shiftMs of [0, 0, 60_000, -60_000]) {
    host.shift(shiftMs);
    outcomes.push((await api.asBot(call)).failed);
  }
  expect(outcomes).toEqual([undefined, 'held', 'held', 'limited']);
});
