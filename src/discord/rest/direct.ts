// Sends the requests that go by an interaction's token straight to undici, the HTTP client that discord.js uses too.
// They are nearly all of a busy bot's requests, and need neither the bot's token nor a queue. Without the queue, the two
// abort signals and the stream that discord.js would make for each, they take half the CPU time.
import { stringify } from 'node:querystring';
import { DefaultRestOptions, DefaultUserAgent } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { getGlobalDispatcher } from 'undici';
import type { Clock } from '../../platform/clock.ts';
import type { Call } from './call.ts';
import { RESET_MARGIN_MS } from './buckets.ts';
import { held, type Failure } from './failure.ts';
import { readResponse, type Exchange, type ResponseHeaders, type Success } from './response.ts';

/** A token's bucket is empty for two seconds at most, and few tokens are ever used often enough to empty it. */
const MAX_EMPTY_BUCKETS = 1000;
const HEADERS = { 'user-agent': DefaultUserAgent };
const JSON_HEADERS = { 'content-type': 'application/json', ...HEADERS };

/** `raw` has each name followed by its value. Few of Discord's twenty headers are ever read, so none is decoded before. */
const headersFrom = (raw: Buffer[]): ResponseHeaders => ({
  get(name) {
    const at = raw.findIndex(
      (part, index) => index % 2 === 0 && part.length === name.length && part.toString().toLowerCase() === name,
    );
    return at < 0 ? null : String(raw[at + 1]);
  },
});

/** Makes one request with undici's low-level `dispatch`, which reports the response piece by piece. */
function dispatch(origin: string, path: string, { method, body }: Call): Exchange {
  let reject!: (reason: Error) => void;
  let abortedBy: Error | undefined;
  let abortRequest: ((reason: Error) => void) | undefined;

  const outcome = new Promise<Success | Failure>((resolve, onError) => {
    reject = onError;
    let status = 0;
    let rawHeaders: Buffer[] = [];
    const chunks: Buffer[] = [];
    const json = body === undefined ? undefined : JSON.stringify(body);
    getGlobalDispatcher().dispatch(
      { origin, path, method, body: json, headers: json === undefined ? HEADERS : JSON_HEADERS },
      {
        // undici can abort a request only once that has a connection.
        onConnect: (abort) => (abortedBy ? abort(abortedBy) : void (abortRequest = abort)),
        onHeaders(statusCode, headers) {
          [status, rawHeaders] = [statusCode, headers];
          return true;
        },
        onData: (chunk) => chunks.push(chunk) > 0,
        onComplete: () => resolve(readResponse(status, headersFrom(rawHeaders), Buffer.concat(chunks).toString())),
        onError,
      },
    );
  });

  return {
    outcome,
    abort(reason) {
      abortedBy = reason;
      reject(reason);
      abortRequest?.(reason);
    },
  };
}

/** Returns a function that sends a request without files. It holds back a request whose token's bucket is empty. */
export function sendDirectly(apiUrl: string | undefined, clock: Clock): (call: Call) => Exchange {
  const { origin, pathname } = new URL(`${apiUrl ?? DefaultRestOptions.api}/v${DefaultRestOptions.version}`);
  /** The monotonic time at which each empty bucket resets, by its route. */
  const resets = new LRUCache<string, number>({ max: MAX_EMPTY_BUCKETS });

  function noteBucket(route: string, outcome: Success | Failure): Success | Failure {
    if (!outcome.failed && outcome.headers.get('x-ratelimit-remaining') === '0') {
      const resetAfterMs = Number(outcome.headers.get('x-ratelimit-reset-after')) * 1000;
      resets.set(route, clock.monotonic() + resetAfterMs + RESET_MARGIN_MS);
    }
    return outcome;
  }

  return (call) => {
    const { route, query } = call;
    const waitMs = (resets.get(route) ?? 0) - clock.monotonic();
    if (waitMs > 0) return { outcome: Promise.resolve(held(waitMs)), abort: () => undefined };
    const { outcome, abort } = dispatch(origin, `${pathname}${route}${query ? `?${stringify(query)}` : ''}`, call);
    return { outcome: outcome.then((result) => noteBucket(route, result)), abort };
  };
}
