import { parseResponse, RequestMethod, Routes, type RawFile, type ResponseLike, type RouteLike } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import type { DiscordClock } from '../clock.ts';
import type { Echo } from '../messages/echoes.ts';
import { createCircuitBreaker } from './circuit-breaker.ts';
import { failureOf, keepClient } from './client.ts';
import { guardAgainstCloudflare } from './cloudflare.ts';
import type { Failure } from './failure.ts';
import { traceRequests } from './trace.ts';
import { detectRejectedToken, limitInFlight, obeyGlobalLimit, stack } from './transformers.ts';

/** How long a request may take, unless its `timeoutMs` says otherwise. */
export const TIMEOUT_MS = 5000;
/** Once the gateway shows that a request worked, its response is awaited only this long, for the rate limit headers. */
const AFTER_ECHO_TIMEOUT_MS = 300;
/** A request that changes nothing and needs nothing but the token. It shows whether Discord takes requests at all. */
const PROBE: Call = { method: RequestMethod.Get, route: Routes.currentApplication() };
/** The timeout of the probe for a ban that is only suspected. It is short because every request waits for it. */
const FIRST_PROBE_TIMEOUT_MS = 1000;

/** A request to Discord's HTTP API. */
export interface Call {
  method: RequestMethod;
  route: RouteLike;
  body?: unknown;
  files?: RawFile[];
  query?: Record<string, string>;
  timeoutMs?: number;
  /** The gateway event that will show that the request worked, even if its response is lost. */
  echo?: Pick<Echo, 'whenSeen'>;
  /** Set if no player is waiting for the request. It then never delays one that a player is waiting for. */
  isLowPriority?: boolean;
}

export type Outcome<Body> = { failed?: undefined; body: Body; headers: ResponseLike['headers'] } | Failure;

/** Makes single tries at requests. A failure is returned, never thrown, and the caller decides whether to retry. */
export interface Api {
  /** Sends a request with the bot's token. The global rate limit counts it, so take a slot from the budget first. */
  asBot<Body>(call: Call): Promise<Outcome<Body>>;
  /** Sends a request whose route has an interaction's token. Discord exempts those from the bot's global rate limit. */
  byToken<Body>(call: Call): Promise<Outcome<Body>>;
  /** Whether a circuit breaker has found an IP ban, a filter, or a global rate limit that lets nothing through. */
  isBanned(): boolean;
  /** Resolves once it is certain that Discord rejects the bot's token. */
  tokenRejected: Promise<void>;
}

type Send = <Body>(auth: 'bot' | 'interaction', call: Call) => Promise<Outcome<Body>>;

/** The innermost step, which sends a request through discord.js and waits for its response until the timeout. */
function createSend(token: string, apiUrl: string | undefined, clock: DiscordClock, monitor: Monitor): Send {
  // A client sends one request at a time in each bucket, so a low-priority request that hangs would delay an urgent
  // one.
  const [mainClient, lowPriorityClient] = [keepClient(token, apiUrl, clock), keepClient(token, apiUrl, clock)];
  const trace = traceRequests(monitor);

  return async <Body>(auth: 'bot' | 'interaction', call: Call): Promise<Outcome<Body>> => {
    const { method, route, body, files, query, timeoutMs = TIMEOUT_MS, echo } = call;
    const abort = new AbortController();
    const giveUp = (): void => abort.abort(new Error('Discord did not answer in time'));
    let timeout = clock.after(timeoutMs, giveUp);
    echo?.whenSeen(() => {
      timeout.cancel();
      timeout = clock.after(AFTER_ECHO_TIMEOUT_MS, giveUp);
    });
    const client = call.isLowPriority ? lowPriorityClient() : mainClient();
    const sentAt = clock.monotonic();
    try {
      const response = await client.queueRequest({
        method,
        fullRoute: route,
        body,
        files,
        auth: auth === 'bot',
        query: new URLSearchParams(query),
        signal: abort.signal,
      });
      clock.noteHeader(response.headers.get('date'), sentAt);
      const answer = (await parseResponse(response)) as Body;
      trace?.(call, clock.monotonic() - sentAt, response.status);
      return { body: answer, headers: response.headers };
    } catch (error) {
      const failure = failureOf(abort.signal.aborted ? abort.signal.reason : error);
      if (failure.scope) monitor.rateLimited.inc({ scope: failure.scope });
      trace?.(call, clock.monotonic() - sentAt, failure);
      return failure;
    } finally {
      echo?.whenSeen(undefined);
      timeout.cancel();
    }
  };
}

export function createApi(token: string, apiUrl: string | undefined, clock: DiscordClock, monitor: Monitor): Api {
  const send = createSend(token, apiUrl, clock, monitor);
  let onTokenRejected!: () => void;
  const tokenRejected = new Promise<void>((resolve) => (onTokenRejected = resolve));

  const cloudflare = guardAgainstCloudflare(
    (isBanned) => send('bot', { ...PROBE, timeoutMs: isBanned ? TIMEOUT_MS : FIRST_PROBE_TIMEOUT_MS }),
    clock,
    monitor,
  );
  // Each kind of request has its own breaker, so that the bot's global rate limit does not delay interactions' replies.
  const refuses = "Discord's global rate limit refuses";
  const botLimit = createCircuitBreaker({ problem: `${refuses} the bot's requests`, clock, monitor });
  const interactionLimit = createCircuitBreaker({ problem: `${refuses} interactions' replies`, clock, monitor });

  const shared = stack(limitInFlight(clock), cloudflare.transformer);
  const tokenCheck = detectRejectedToken(() => api.asBot(PROBE), onTokenRejected, clock);
  const forBot = stack(shared, obeyGlobalLimit(botLimit), tokenCheck);
  const forInteraction = stack(shared, obeyGlobalLimit(interactionLimit));

  const api: Api = {
    asBot: (call) => forBot(call, () => send('bot', call)),
    byToken: (call) => forInteraction(call, () => send('interaction', call)),
    isBanned: () => [cloudflare, botLimit, interactionLimit].some((breaker) => breaker.isInOutage()),
    tokenRejected,
  };
  return api;
}
