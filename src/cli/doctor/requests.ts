// The doctor's requests to Discord. They go through the same client as the bot's, but fail where the bot would keep
// trying.
import { RequestMethod, type RouteLike } from 'discord.js';
import { createDiscordClock } from '../../discord/clock.ts';
import { createApi, type Outcome } from '../../discord/rest/api.ts';
import type { Call } from '../../discord/rest/call.ts';
import { BAD_TOKEN } from '../../discord/rest/application.ts';
import type { Failure } from '../../discord/rest/failure.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Config } from '../../platform/config/config.ts';
import { describeError, HostError } from '../../platform/host-error.ts';
import { createMonitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';

/** How long a rate limit is waited for. A channel's bucket resets within five seconds. */
const GIVE_UP_AFTER_MS = 6000;

/** An outcome with the time that its last try took. */
export type Timed<Body> = Outcome<Body> & { ms: number };
/** The outcome of a request that succeeded. */
export type Answer<Body> = Extract<Timed<Body>, { failed?: undefined }>;

/** Sends a request with the bot's token, and repeats it only after a short rate limit. */
export type Ask = <Body>(call: Call) => Promise<Timed<Body>>;

export function createAsk(token: string, { apiUrl, logLevel }: Config, clock: Clock): Ask {
  const monitor = createMonitor(logLevel === 'debug' ? 'debug' : 'silent', true);
  const api = createApi(
    token,
    apiUrl,
    createDiscordClock(clock, monitor, () => undefined),
    monitor,
  );
  return <Body>(call: Call) =>
    retry(
      async (): Promise<Timed<Body>> => {
        const sentAt = clock.monotonic();
        return { ...(await api.asBot<Body>(call)), ms: clock.monotonic() - sentAt };
      },
      { clock, repeats: ({ failed }) => failed === 'limited' || failed === 'held', giveUpAfterMs: GIVE_UP_AFTER_MS },
    );
}

/** Tells the host what a failure means and what to do about it. */
export function explain({ failed, error, retryMs }: Failure): string {
  const wait = retryMs === undefined ? 'later' : `in ${Math.ceil(retryMs / 1000)} s`;
  const cause = describeError(error);
  if (failed === 'unauthorised') return BAD_TOKEN;
  if (failed === 'limited' || failed === 'held') return `Discord is rate limiting the bot: try again ${wait}.`;
  if (failed === 'banned')
    return `Discord turns this address away (${cause}): try again ${wait}. On a shared host, another bot may have caused that, so ask for another address.`;
  if (failed === 'unsure')
    return `Discord cannot be reached (${cause}): check the network, HTTPS_PROXY and DISCORD_API_URL if they are set, and discordstatus.com.`;
  return `Discord refused (${cause}).`;
}

/** Returns a success and throws on a failure, for a check that cannot go on without the answer. */
export function answered<Body>(outcome: Timed<Body>): Answer<Body> {
  if (outcome.failed) throw new HostError(explain(outcome));
  return outcome;
}

/** The time that a request took and the state of its rate limit bucket, in brackets. */
export function measures({ headers, ms }: Answer<unknown>): string {
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset-after'].map((name) =>
    headers.get(`x-ratelimit-${name}`),
  );
  const bucket =
    limit && remaining && reset
      ? `${remaining} of ${limit} left for ${Number(reset).toFixed(2)} s`
      : 'no rate-limit headers';
  return `(${Math.round(ms)} ms, ${bucket})`;
}

export const get = async <Body>(ask: Ask, route: RouteLike): Promise<Body> =>
  answered(await ask<Body>({ method: RequestMethod.Get, route })).body;
