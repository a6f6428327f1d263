import { setTimeout as sleep } from 'node:timers/promises';

/** A callback that is waiting for its time. */
export interface Timer {
  cancel(): void;
}

/** The time, and waiting for it. The bot is given a clock, so that a test can give it one that it controls. */
export interface Clock {
  /** The time of day, in milliseconds since 1970. It can jump when it is corrected. */
  now(): number;
  /** Milliseconds since an arbitrary moment. It never jumps, so durations are measured with it. */
  monotonic(): number;
  after(ms: number, callback: () => void): Timer;
  /** Calls `callback` again and again. This timer does not keep the process alive. */
  every(ms: number, callback: () => void): Timer;
  /** Resolves after `ms`, or as soon as `signal` is aborted. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),

  after(ms, callback) {
    const timeout = setTimeout(callback, ms);
    return { cancel: () => clearTimeout(timeout) };
  },

  every(ms, callback) {
    const interval = setInterval(callback, ms).unref();
    return { cancel: () => clearInterval(interval) };
  },

  sleep: (ms, signal) => sleep(ms, undefined, { signal }).catch(() => undefined),
};
