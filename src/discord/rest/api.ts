import { DefaultRestOptions, parseResponse, RateLimitError, RequestMethod, REST, Routes } from 'discord.js';
import type { RawFile, ResponseLike, RouteLike } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { DiscordClock } from '../clock.ts';
import type { Echo } from '../messages/echoes.ts';
import { createBan, type Ban } from './ban.ts';
import { createBurstLimit } from './burst.ts';
import { classify, held, type Failure } from './failure.ts';
import { traceRequests } from './trace.ts';
import { watchTurnedAway } from './turned-away.ts';

export const TIMEOUT_MS = 5000;
/** Once the gateway has shown that a request worked, its response is only wanted for the rate-limit headers. */
const GRACE_MS = 300;
/** For so long a refused token has to stay refused. */
const TOKEN_CHECK_MS = 2000;
/** It changes nothing, and needs nothing but the token. */
const PROBE: Call = { method: RequestMethod.Get, route: Routes.currentApplication() };
const FIRST_PROBE_MS = 1000;

export interface Call {
  method: RequestMethod;
  route: RouteLike;
  body?: unknown;
  files?: RawFile[];
  query?: Record<string, string>;
  timeoutMs?: number;
  echo?: Echo;
  /** Nobody is waiting for it. */
  isLowPriority?: boolean;
}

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
  isBanned(): boolean;
  /** Resolves once it is certain that the bot's token is no good. */
  tokenRejected: Promise<void>;
}

/** Carries a failure past discord.js, which would forget the token at a 401, and cannot read a ban. */
class Refused extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.error.message);
    this.failure = failure;
  }
}

const makeRequest: typeof DefaultRestOptions.makeRequest = async (url, init) => {
  const response = await DefaultRestOptions.makeRequest(url, init);
  const isJson = response.headers.get('content-type')?.startsWith('application/json') === true;
  // A page in place of JSON comes from something in between, whatever its status.
  if (response.ok && (isJson || response.status === 204)) return response;
  const body = await parseResponse(response).catch(() => undefined);
  throw new Refused(classify(response, isJson ? body : undefined));
};

function failureOf(error: unknown): Failure {
  if (error instanceof Refused) return error.failure;
  if (error instanceof RateLimitError) return held(Math.max(error.retryAfter, 50));
  return { failed: 'unsure', error: error instanceof Error ? error : new Error(String(error)) };
}

export function createApi(token: string, apiUrl: string | undefined, clock: DiscordClock, monitor: Monitor): Api {
  const connect = (): REST =>
    new REST({
      ...(apiUrl !== undefined && { api: apiUrl }),
      retries: 0,
      rejectOnRateLimit: () => true,
      globalRequestsPerSecond: Infinity,
      // Every channel and token leaves a handler behind, which by default stays for an hour.
      handlerSweepInterval: 10_000,
      makeRequest,
    }).setToken(token);
  // discord.js sends one request at a time on a route, so a chore that hangs would hold up a hide.
  const [forCards, forChores] = [connect(), connect()];

  const trace = traceRequests(monitor);

  let hostOffset = Date.now() - performance.now();
  /** discord.js times each route's limit by the host's clock, so one that is set back would hold that route for as long. */
  function forgetLimitsIfClockWasSet(): void {
    const before = hostOffset;
    hostOffset = Date.now() - performance.now();
    if (hostOffset < before - 1000) for (const rest of [forCards, forChores]) rest.handlers.clear();
  }

  async function send<Body>(auth: boolean, call: Call): Promise<Outcome<Body>> {
    const { method, route, body, files, query, timeoutMs = TIMEOUT_MS, echo } = call;
    const abort = new AbortController();
    const giveUp = (): void => abort.abort(new Error('Discord did not answer in time'));
    let timer = setTimeout(giveUp, timeoutMs);
    echo?.whenSeen(() => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, GRACE_MS);
    });
    forgetLimitsIfClockWasSet();
    const sentAt = performance.now();
    try {
      const request = { method, fullRoute: route, body, files, auth, query: new URLSearchParams(query) };
      const response = await (call.isLowPriority ? forChores : forCards).queueRequest({
        ...request,
        signal: abort.signal,
      });
      clock.noteHeader(response.headers.get('date'), sentAt);
      const answer = (await parseResponse(response)) as Body;
      trace?.(call, sentAt, response.status);
      return { body: answer, headers: response.headers };
    } catch (error) {
      const failure = failureOf(abort.signal.aborted ? abort.signal.reason : error);
      if (failure.scope) monitor.rateLimited.inc({ scope: failure.scope });
      trace?.(call, sentAt, failure);
      return failure;
    } finally {
      echo?.whenSeen(undefined);
      clearTimeout(timer);
    }
  }

  // Everything waits for the first probe, so that one is brief.
  const turnedAway = watchTurnedAway(
    (isBanned) => send(true, { ...PROBE, timeoutMs: isBanned ? TIMEOUT_MS : FIRST_PROBE_MS }),
    clock,
    monitor,
  );
  // Apart, so that the global limit on the bot's requests does not hold up a hide by token.
  const botLimit = createBan({ what: "Discord's global rate limit refuses the bot's requests", clock, monitor });
  const tokenLimit = createBan({ what: "Discord's global rate limit refuses interactions' replies", clock, monitor });
  const inBurst = createBurstLimit();

  const attempt = <Body>(auth: boolean, limit: Ban, call: Call): Promise<Outcome<Body>> =>
    inBurst(async () => {
      const outcome = turnedAway.holds(call) ?? limit.holds() ?? (await send<Body>(auth, call));
      if (!outcome.failed) {
        limit.passed();
        turnedAway.passed(call);
      }
      // An upload may be stopped for what it holds. If it is a ban, the text that takes its place finds that out.
      if (outcome.failed === 'banned' && !call.files) turnedAway.refused(call, outcome);
      if (outcome.failed === 'limited' && outcome.scope === 'global') limit.refused(outcome);
      if (outcome.failed === 'unauthorised' && auth) void checkToken();
      return outcome;
    });

  let rejectToken = (): void => undefined;
  let isCheckingToken = false;
  async function checkToken(): Promise<void> {
    if (isCheckingToken) return;
    isCheckingToken = true;
    const { failed } = await retry(() => attempt(true, botLimit, PROBE), {
      repeats: (failure) => failure.failed === 'unauthorised',
      giveUpAfterMs: TOKEN_CHECK_MS,
    });
    if (failed === 'unauthorised') rejectToken();
    else isCheckingToken = false;
  }

  return {
    asBot: (call) => attempt(true, botLimit, call),
    byToken: (call) => attempt(false, tokenLimit, call),
    isBanned: () => turnedAway.isBanned() || botLimit.isOn() || tokenLimit.isOn(),
    tokenRejected: new Promise((resolve) => (rejectToken = resolve)),
  };
}
