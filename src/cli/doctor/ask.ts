// The doctor's requests go the same way as the bot's, but it gives up where the bot would keep trying.
import { RequestMethod, type RouteLike } from 'discord.js';
import { createDiscordClock } from '../../discord/clock.ts';
import { createApi, type Call, type Outcome } from '../../discord/rest/api.ts';
import { BAD_TOKEN } from '../../discord/rest/application.ts';
import type { Failure } from '../../discord/rest/failure.ts';
import { systemClock } from '../../platform/clock.ts';
import type { Config } from '../../platform/config/config.ts';
import { describeError, HostError } from '../../platform/host-error.ts';
import { createMonitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';

/** A channel's limit is over within five seconds. */
const GIVE_UP_AFTER_MS = 6000;

/** `ms` is how long the last try took. */
export type Timed<Body> = Outcome<Body> & { ms: number };
export type Answer<Body> = Extract<Timed<Body>, { failed?: undefined }>;

export type Ask = <Body>(call: Call) => Promise<Timed<Body>>;

export function createAsk(token: string, { apiUrl, logLevel }: Config): Ask {
  const monitor = createMonitor(logLevel === 'debug' ? 'debug' : 'silent', true);
  const api = createApi(
    token,
    apiUrl,
    createDiscordClock(systemClock, monitor, () => undefined),
    monitor,
  );
  return <Body>(call: Call) =>
    retry(
      async (): Promise<Timed<Body>> => {
        const sentAt = performance.now();
        return { ...(await api.asBot<Body>(call)), ms: performance.now() - sentAt };
      },
      { repeats: ({ failed }) => failed === 'limited' || failed === 'held', giveUpAfterMs: GIVE_UP_AFTER_MS },
    );
}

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

/** For a check that cannot go on without the answer. */
export function answered<Body>(outcome: Timed<Body>): Answer<Body> {
  if (outcome.failed) throw new HostError(explain(outcome));
  return outcome;
}

export const get = async <Body>(ask: Ask, route: RouteLike): Promise<Body> =>
  answered(await ask<Body>({ method: RequestMethod.Get, route })).body;
