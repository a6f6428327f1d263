import {
  DefaultRestOptions,
  DiscordAPIError,
  parseResponse,
  RateLimitError,
  REST,
  RESTJSONErrorCodes,
} from 'discord.js';
import type { RawFile, RequestMethod, ResponseLike, RouteLike } from 'discord.js';
import type { Monitor } from '../monitor.ts';
import type { Echo } from './echoes.ts';

const TIMEOUT_MS = 5000;
/** Once the gateway has shown that a request worked, its response is only wanted for the rate-limit headers. */
const GRACE_MS = 300;

const { UnknownChannel, UnknownMessage, UnknownWebhook, UnknownInteraction, InvalidWebhookToken } = RESTJSONErrorCodes;
const GONE: unknown[] = [UnknownChannel, UnknownMessage, UnknownWebhook, UnknownInteraction, InvalidWebhookToken];
const { MissingAccess, MissingPermissions, InvalidActionOnArchivedThread, ThreadLocked } = RESTJSONErrorCodes;
const BLOCKED: unknown[] = [MissingAccess, MissingPermissions, InvalidActionOnArchivedThread, ThreadLocked];

export interface Call {
  method: RequestMethod;
  route: RouteLike;
  body?: unknown;
  files?: RawFile[];
  query?: Record<string, string>;
  timeoutMs?: number;
  echo?: Echo;
}

export type Failure =
  | { failed: 'limited'; retryMs: number }
  /** It may have worked. */
  | { failed: 'unsure'; error: unknown }
  /** `blocked` can change, when a permission is given back. The others cannot. */
  | { failed: 'gone' | 'blocked' | 'rejected'; error: DiscordAPIError };

export type Outcome<Body> = { failed?: undefined; body: Body; headers: ResponseLike['headers'] } | Failure;

/**
 * One try at a request. discord.js would retry and wait on its own, but it cannot know which request has a deadline
 * or is safe to repeat, so those decisions are left to the callers.
 */
export interface Api {
  /** Counts towards the global limit: take a slot from the budget first. */
  asBot<Body>(call: Call): Promise<Outcome<Body>>;
  /** For routes that an interaction's token authorises, which Discord exempts from the global limit. */
  byToken<Body>(call: Call): Promise<Outcome<Body>>;
}

export const hasCode = (failure: Failure, code: RESTJSONErrorCodes): boolean =>
  failure.failed !== 'limited' && failure.failed !== 'unsure' && failure.error.code === (code as number);

/** Asking again may still bring one. */
export const hasNoAnswer = ({ failed }: Outcome<unknown>): boolean => failed === 'unsure' || failed === 'limited';

export const backoffMs = (failure: Failure, failures: number): number =>
  failure.failed === 'limited'
    ? failure.retryMs
    : // Discord bans an address for too many 403s, so those wait longer.
      Math.min(
        (failure.failed === 'blocked' ? 1000 : 100) * 2 ** failures,
        failure.failed === 'blocked' ? 30_000 : 5000,
      );

function classify(error: unknown): Failure {
  if (error instanceof RateLimitError) return { failed: 'limited', retryMs: Math.max(error.retryAfter, 50) };
  if (!(error instanceof DiscordAPIError)) return { failed: 'unsure', error };
  if (GONE.includes(error.code)) return { failed: 'gone', error };
  return { failed: BLOCKED.includes(error.code) ? 'blocked' : 'rejected', error };
}

async function attempt<Body>(rest: REST, auth: boolean, call: Call): Promise<Outcome<Body>> {
  const { method, route, body, files, query, timeoutMs = TIMEOUT_MS, echo } = call;
  const abort = new AbortController();
  const giveUp = (): void => abort.abort(new Error('Discord did not answer in time'));
  let timer = setTimeout(giveUp, timeoutMs);
  echo?.whenSeen(() => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, GRACE_MS);
  });
  try {
    const request = {
      method,
      fullRoute: route,
      body,
      files,
      auth,
      query: new URLSearchParams(query),
      signal: abort.signal,
    };
    const response = await rest.queueRequest(request);
    return { body: (await parseResponse(response)) as Body, headers: response.headers };
  } catch (error) {
    return classify(error);
  } finally {
    echo?.whenSeen(undefined);
    clearTimeout(timer);
  }
}

export function createApi(token: string, apiUrl: string | undefined, monitor: Monitor): Api {
  const createRest = (): REST =>
    new REST({
      ...(apiUrl !== undefined && { api: apiUrl }),
      retries: 0,
      rejectOnRateLimit: () => true,
      globalRequestsPerSecond: Infinity,
      // Every channel and token leaves a handler behind, which by default stays for an hour.
      handlerSweepInterval: 10_000,
      async makeRequest(url, init) {
        const response = await DefaultRestOptions.makeRequest(url, init);
        if (response.status === 429)
          monitor.rateLimited.inc({ scope: response.headers.get('x-ratelimit-scope') ?? 'user' });
        return response;
      },
    });
  // Two instances, so that a global 429 on the bot's requests does not hold up a hide by token.
  const [bot, tokens] = [createRest().setToken(token), createRest()];
  return { asBot: (call) => attempt(bot, true, call), byToken: (call) => attempt(tokens, false, call) };
}
