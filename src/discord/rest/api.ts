import { RequestMethod, Routes } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import type { DiscordClock } from '../clock.ts';
import type { Call } from './call.ts';
import { createCircuitBreaker } from './circuit-breaker.ts';
import { sendThroughClient } from './client.ts';
import { guardAgainstCloudflare } from './cloudflare.ts';
import { sendDirectly } from './direct.ts';
import type { Failure } from './failure.ts';
import type { Exchange, Success } from './response.ts';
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

export type Outcome<Body> = Success<Body> | Failure;

/** Makes single tries at requests. A failure is returned, never thrown, and the caller decides whether to retry. */
export interface Api {
  /** Sends a request with the bot's token. The global rate limit counts it, so take a slot from the budget first. */
  asBot<Body>(call: Call): Promise<Outcome<Body>>;
  /** Sends a request whose route has an interaction's token. Discord exempts those from the bot's global rate limit. */
  byToken<Body>(call: Call): Promise<Outcome<Body>>;
  /** Whether a circuit breaker has found an IP ban, a filter, or a global rate limit that lets nothing through. */
  isBanned(): boolean;
  /** How long the oldest request has been waiting because too many others are in flight. */
  waitedMs(): number;
  /** Resolves once it is certain that Discord rejects the bot's token. */
  tokenRejected: Promise<void>;
}

type Send = <Body>(auth: 'bot' | 'interaction', call: Call) => Promise<Outcome<Body>>;

/** A request that got no response may have worked all the same. */
const unanswered = (error: unknown): Failure => ({
  failed: 'unsure',
  error: error instanceof Error ? error : new Error(String(error)),
});

/** The innermost step, which sends a request and waits for its response until the timeout. */
function createSend(token: string, apiUrl: string | undefined, clock: DiscordClock, monitor: Monitor): Send {
  const direct = sendDirectly(apiUrl, clock);
  // Low-priority requests have a client of their own, so that one which hangs delays no other in its bucket.
  const mainClient = sendThroughClient(token, apiUrl, clock);
  const lowPriorityClient = sendThroughClient(token, apiUrl, clock);
  const trace = traceRequests(monitor);

  function begin(auth: 'bot' | 'interaction', call: Call): Exchange {
    if (auth === 'interaction' && !call.files) return direct(call);
    return (call.isLowPriority ? lowPriorityClient : mainClient)(call, auth === 'bot');
  }

  return async <Body>(auth: 'bot' | 'interaction', call: Call): Promise<Outcome<Body>> => {
    const { timeoutMs = TIMEOUT_MS, echo } = call;
    const sentAt = clock.monotonic();
    const exchange = begin(auth, call);
    const giveUp = (): void => exchange.abort(new Error('Discord did not answer in time'));
    let timeout = clock.after(timeoutMs, giveUp);
    echo?.whenSeen(() => {
      timeout.cancel();
      timeout = clock.after(AFTER_ECHO_TIMEOUT_MS, giveUp);
    });

    const outcome = (await exchange.outcome.catch(unanswered)) as Outcome<Body>;
    echo?.whenSeen(undefined);
    timeout.cancel();
    if (!outcome.failed) clock.noteHeader(outcome.headers.get('date'), sentAt);
    else if (outcome.scope) monitor.rateLimited.inc({ scope: outcome.scope });
    trace?.(call, clock.monotonic() - sentAt, outcome.failed ? outcome : outcome.status);
    return outcome;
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

  const inFlight = limitInFlight(clock);
  const shared = stack(inFlight.transformer, cloudflare.transformer);
  const tokenCheck = detectRejectedToken(() => api.asBot(PROBE), onTokenRejected, clock);
  const forBot = stack(shared, obeyGlobalLimit(botLimit), tokenCheck);
  const forInteraction = stack(shared, obeyGlobalLimit(interactionLimit));

  const api: Api = {
    asBot: (call) => forBot(call, () => send('bot', call)),
    byToken: (call) => forInteraction(call, () => send('interaction', call)),
    isBanned: () => [cloudflare, botLimit, interactionLimit].some((breaker) => breaker.isInOutage()),
    waitedMs: inFlight.waitedMs,
    tokenRejected,
  };
  return api;
}
