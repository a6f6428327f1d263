// Sets up discord.js's REST client to make exactly one try at a request. By default it retries and waits by itself, but
// it cannot know which request has a deadline or is safe to repeat.
import { DefaultRestOptions, parseResponse, RateLimitError, REST } from 'discord.js';
import type { DiscordClock } from '../clock.ts';
import { classify, held, type Failure } from './failure.ts';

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
  const isJson = response.headers.get('content-type')?.startsWith('application/json') === true;
  // A page in place of JSON comes from something between the bot and Discord, whatever its status.
  if (response.ok && (isJson || response.status === 204)) return response;
  const body = await parseResponse(response).catch(() => undefined);
  throw new FailedResponse(classify(response, isJson ? body : undefined));
};

/** Turns whatever a client threw into a failure. */
export function failureOf(error: unknown): Failure {
  if (error instanceof FailedResponse) return error.failure;
  if (error instanceof RateLimitError) return held(Math.max(error.retryAfter, MIN_HOLD_MS));
  return { failed: 'unsure', error: error instanceof Error ? error : new Error(String(error)) };
}

/**
 * Returns a function that gives the client to use for the next request. discord.js times each rate limit bucket by the
 * host's clock, so a clock that is set back would block a bucket for as long. The client is then replaced by one that
 * has no buckets.
 */
export function keepClient(token: string, apiUrl: string | undefined, clock: DiscordClock): () => REST {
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
