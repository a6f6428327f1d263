// Virtual time: every clock and timer in the process is vitest's fake one, and time skips to the next timer whenever
// nothing else is left to do. Work takes no time and waiting takes no work, so a busy machine changes no result.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises, { setImmediate as nextTurn } from 'node:timers/promises';
import { vi } from 'vitest';
import { isBusy, isThreadBusy, watchActivity } from './activity.ts';
import { currentOwner, separateConnections } from './owner.ts';

const realSleep = timerPromises.setTimeout;

/** Makes a fake timer behave like Node's, which waits 1 ms at least and keeps its caller's context. */
const owned =
  (setTimer, repeats) =>
  (callback, ms, ...values) => {
    const owner = currentOwner.getStore();
    function fire() {
      if (!repeats) owner?.timers.delete(timer);
      if (!owner?.isKilled) currentOwner.run(owner, callback, ...values);
    }
    const timer = setTimer(fire, Math.ceil(ms) || 1);
    if (owner?.isKilled) clearTimeout(timer);
    else owner?.timers.add(timer);
    return timer;
  };

function sleep(ms, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    function abort() {
      clearTimeout(timer);
      reject(new DOMException('The operation was aborted', 'AbortError'));
    }
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, ms);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
  });
}

/** Lasts as long as the process, since libraries keep the timer functions that they find when they load. */
export function installVirtualTime() {
  if (vi.isFakeTimers()) return;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'] });
  const functions = {
    setTimeout: owned(setTimeout, false),
    setInterval: owned(setInterval, true),
    clearTimeout,
    clearInterval,
  };
  for (const holder of [globalThis, timers]) Object.assign(holder, functions);
  timerPromises.setTimeout = sleep;
  syncBuiltinESMExports();
  // The sandbox adds this to `performance.now()`, and has to follow `jumpTo`.
  Object.defineProperty(performance, 'timeOrigin', { get: () => Date.now() - performance.now() });
  separateConnections();
  watchActivity();
}

/** Moves the time of day forward, and runs no timer. A bot learns of the jump from the next id that it receives. */
export const jumpTo = (time) => vi.setSystemTime(time);

let waiting = 0;
let isRunning = false;

async function run() {
  isRunning = true;
  for (await nextTurn(); waiting > 0; await nextTurn()) {
    if (isThreadBusy()) await realSleep(2);
    else if (!isBusy()) await vi.advanceTimersToNextTimerAsync();
  }
  isRunning = false;
}

/** Lets time pass until `work` is done. Between tests it stands still. */
export async function withTimePassing(work) {
  waiting++;
  if (!isRunning) void run();
  try {
    return await work();
  } finally {
    waiting--;
  }
}
