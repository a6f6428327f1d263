// The playground's clock, which both the sandbox and the bot go by. It runs at the normal speed, and can skip ahead. A
// skip fires the bot's timers in order and waits for the work that each starts, so the bot runs through the skipped
// time as it would through any other, and never sees its clock jump.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/**
 * The longest step of a skip. A repeating timer fires at most once in a step, or a poll at short intervals would make a
 * week take millions of steps.
 */
const MAX_STEP_MS = 60_000;

interface Timer {
  cancel(): void;
}

/** The first five members are those of the bot's `Clock`. */
export interface PlaygroundClock {
  now(): number;
  monotonic(): number;
  after(ms: number, callback: () => void): Timer;
  every(ms: number, callback: () => void): Timer;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** How far this clock is ahead of the machine's. */
  aheadMs: () => number;
  /** Moves the clock `ms` further ahead. While `isBusy`, it runs at the normal speed. Skips must not overlap. */
  skip(ms: number, isBusy: () => boolean): Promise<void>;
}

interface PendingTimer {
  /** By the monotonic time of this clock. */
  dueAt: number;
  callback: () => void;
  /** Set on a timer that repeats. */
  intervalMs?: number;
  /** Node's timer, which fires this one if its time comes without a skip. */
  timeout?: NodeJS.Timeout;
}

export function createPlaygroundClock(aheadAtStartMs: number): PlaygroundClock {
  let aheadMs = aheadAtStartMs;
  const timers = new Set<PendingTimer>();
  const monotonic = (): number => performance.now() + aheadMs;

  function arm(timer: PendingTimer): void {
    clearTimeout(timer.timeout);
    timer.timeout = setTimeout(fire, Math.max(Math.ceil(timer.dueAt - monotonic()), 0), timer);
    if (timer.intervalMs !== undefined) timer.timeout.unref();
  }

  function cancel(timer: PendingTimer): void {
    clearTimeout(timer.timeout);
    timers.delete(timer);
  }

  function fire(timer: PendingTimer): void {
    if (timer.intervalMs === undefined) cancel(timer);
    else arm(Object.assign(timer, { dueAt: monotonic() + timer.intervalMs }));
    timer.callback();
  }

  function start(ms: number, callback: () => void, intervalMs?: number): Timer {
    const timer = { dueAt: monotonic() + ms, callback, intervalMs };
    timers.add(timer);
    arm(timer);
    return { cancel: () => cancel(timer) };
  }

  /** Goes to the next timer that does not repeat, but no further than `maxMs`, and fires all that are then due. */
  function step(maxMs: number): void {
    const dueTimes = [...timers].filter(({ intervalMs }) => intervalMs === undefined).map(({ dueAt }) => dueAt);
    aheadMs += Math.max(Math.min(Math.ceil(Math.min(...dueTimes) - monotonic()), maxMs), 0);
    for (const timer of [...timers].sort((one, other) => one.dueAt - other.dueAt)) {
      // An earlier callback may have cancelled the timer.
      if (!timers.has(timer)) continue;
      if (timer.dueAt <= monotonic()) fire(timer);
      else arm(timer);
    }
  }

  return {
    now: () => Date.now() + aheadMs,
    monotonic,
    aheadMs: () => aheadMs,
    after: (ms, callback) => start(ms, callback),
    every: (ms, callback) => start(ms, callback, ms),

    sleep: (ms, signal) =>
      new Promise((resolve) => {
        if (signal?.aborted) return resolve();
        const timer = start(ms, wake);
        signal?.addEventListener('abort', wake);
        function wake(): void {
          timer.cancel();
          signal?.removeEventListener('abort', wake);
          resolve();
        }
      }),

    async skip(ms, isBusy) {
      const target = aheadMs + ms;
      await untilIdle(isBusy);
      while (aheadMs < target) {
        step(Math.min(target - aheadMs, MAX_STEP_MS));
        await untilIdle(isBusy);
      }
    },
  };
}

/** Waits out two turns of the event loop, in which whatever is on its way over loopback arrives, and then any work. */
async function untilIdle(isBusy: () => boolean): Promise<void> {
  for (;;) {
    await nextTurn();
    await nextTurn();
    if (!isBusy()) return;
    await sleep(1);
  }
}
