// Small steps that `api.ts` stacks around every request. Each may delay the request, hold it back, or look at its
// outcome.
import type { Clock, Timer } from '../../platform/clock.ts';
import { createPriorityQueue } from '../../platform/priority-queue.ts';
import { retry } from '../../platform/retry.ts';
import type { CircuitBreaker } from './circuit-breaker.ts';
import type { Failure, Try } from './failure.ts';

/** Most requests in flight. It bounds how many an unnoticed IP ban can refuse, and is twice what 600 games need. */
const MAX_IN_FLIGHT = 60;
/** This many queued requests are let go every `QUEUE_STEP_MS`, so that requests that hang do not stop the rest. */
const QUEUE_STEP = 30;
const QUEUE_STEP_MS = 300;
/** How long Discord has to keep rejecting the bot's token before that is believed. */
const TOKEN_CHECK_MS = 2000;

/** Highest first: the edit that hides a flash, the first response to an interaction, and everything else. */
const URGENCIES = ['hide', 'response', 'other'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** What a transformer may know of a request. */
export interface RequestInfo {
  method: string;
  route: string;
  files?: unknown[];
  urgency?: Urgency;
}

/** Wraps one try at a request. It calls `next` to go on, or returns a failure without the request being sent. */
export type Transformer = <Result extends Try>(
  request: RequestInfo,
  next: () => Promise<Result | Failure>,
) => Promise<Result | Failure>;

/** Combines transformers into one. The first is the outermost. */
export const stack = (...transformers: Transformer[]): Transformer =>
  transformers.reduce((outer, inner) => (request, next) => outer(request, () => inner(request, next)));

/** Queues requests while many are in flight, so that they cannot all run into a ban before the first is refused. */
export function limitInFlight(clock: Clock): { transformer: Transformer; waitedMs: () => number } {
  const queue = createPriorityQueue(URGENCIES, clock);
  let inFlight = 0;
  let timer: Timer | undefined;

  function letMoreGo(): void {
    for (let released = 0; released < QUEUE_STEP && queue.runNext(); released++) inFlight++;
    timer = queue.size() > 0 ? clock.after(QUEUE_STEP_MS, letMoreGo) : undefined;
  }

  const transformer: Transformer = async ({ urgency = 'other' }, next) => {
    if (inFlight < MAX_IN_FLIGHT) inFlight++;
    else {
      timer ??= clock.after(QUEUE_STEP_MS, letMoreGo);
      await new Promise<void>((start) => queue.add(urgency, start));
    }
    try {
      return await next();
    } finally {
      if (!queue.runNext()) inFlight--;
    }
  };
  return { transformer, waitedMs: () => queue.waitedMs() };
}

/** Holds every request back after a 429 from the global rate limit, for as long as that asks. */
export const obeyGlobalLimit =
  (breaker: CircuitBreaker): Transformer =>
  async (_request, next) => {
    const outcome = breaker.hold() ?? (await next());
    if (!outcome.failed) breaker.recordSuccess();
    else if (outcome.failed === 'limited' && outcome.scope === 'global') breaker.recordRefusal(outcome);
    return outcome;
  };

/** A single 401 can be a glitch, so this repeats `probe` after one, and calls `onRejected` if the 401s go on. */
export function detectRejectedToken(probe: () => Promise<Try>, onRejected: () => void, clock: Clock): Transformer {
  let isChecking = false;

  async function check(): Promise<void> {
    isChecking = true;
    const repeats = ({ failed }: Try): boolean => failed === 'unauthorised';
    if (repeats(await retry(probe, { clock, repeats, giveUpAfterMs: TOKEN_CHECK_MS }))) onRejected();
    else isChecking = false;
  }

  return async (_request, next) => {
    const outcome = await next();
    if (outcome.failed === 'unauthorised' && !isChecking) void check();
    return outcome;
  };
}
