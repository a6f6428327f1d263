// Sends requests through discord.js's REST client, which is set up to make exactly one try at each. By default it retries
// and waits by itself, but it cannot know which request has a deadline or is safe to repeat.
import { DefaultRestOptions, RateLimitError, REST } from 'discord.js';
import type { DiscordClock } from '../clock.ts';
import type { Call } from './call.ts';
import { held, type Failure } from './failure.ts';
import { readResponse, type Exchange, type Success } from './response.ts';

/** A host clock that goes back by more than this has been set, and has not just drifted. */
const SET_BACK_MS = 1000;
/** The shortest wait for a request that discord.js held back because its rate limit bucket was empty. */
const MIN_HOLD_MS = 50;

/** Carries a failure past discord.js, which would forget the token at a 401, and cannot read Cloudflare's pages. */
class FailedResponse extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.error.message);
    this.failure = failure;
  }
}

const makeRequest: typeof DefaultRestOptions.makeRequest = async (url, init) => {
  const response = await DefaultRestOptions.makeRequest(url, init);
  const outcome = readResponse(response.status, response.headers, await response.text());
  if (outcome.failed) throw new FailedResponse(outcome);
  return { ...response, json: () => Promise.resolve(outcome.body) };
};

/**
 * Returns a function that gives the client to use for the next request. discord.js times each rate limit bucket by the
 * host's clock, so a clock that is set back would block a bucket for as long. The client is then replaced by one that
 * has no buckets.
 */
function keepClient(token: string, apiUrl: string | undefined, clock: DiscordClock): () => REST {
  const create = (): REST =>
    new REST({
      ...(apiUrl !== undefined && { api: apiUrl }),
      retries: 0,
      rejectOnRateLimit: () => true,
      // The global rate limit is kept by `budget.ts`, which knows priorities.
      globalRequestsPerSecond: Infinity,
      // Every channel and interaction token leaves a handler behind, which by default stays for an hour.
      handlerSweepInterval: 10_000,
      makeRequest,
    }).setToken(token);

  let client = create();
  let hostOffset = clock.hostNow() - clock.monotonic();
  return () => {
    const before = hostOffset;
    hostOffset = clock.hostNow() - clock.monotonic();
    if (hostOffset < before - SET_BACK_MS) {
      client.clearHashSweeper();
      client.clearHandlerSweeper();
      client = create();
    }
    return client;
  };
}

/** Returns a function that sends a request. It sends one at a time in each rate limit bucket. */
export function sendThroughClient(
  token: string,
  apiUrl: string | undefined,
  clock: DiscordClock,
): (call: Call, hasBotToken: boolean) => Exchange {
  const client = keepClient(token, apiUrl, clock);

  async function send(call: Call, auth: boolean, signal: AbortSignal): Promise<Success | Failure> {
    const { method, route: fullRoute, body, files } = call;
    const query = new URLSearchParams(call.query);
    try {
      const response = await client().queueRequest({ method, fullRoute, body, files, query, auth, signal });
      return { status: response.status, headers: response.headers, body: await response.json() };
    } catch (error) {
      if (error instanceof FailedResponse) return error.failure;
      if (error instanceof RateLimitError) return held(Math.max(error.retryAfter, MIN_HOLD_MS));
      throw signal.aborted ? signal.reason : error;
    }
  }

  return (call, hasBotToken) => {
    const controller = new AbortController();
    return { outcome: send(call, hasBotToken, controller.signal), abort: (reason) => controller.abort(reason) };
  };
}
