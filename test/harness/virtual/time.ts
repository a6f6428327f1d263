// Virtual time: every clock and timer in the process is fake, and time skips to the next timer whenever nothing else
// is left to do. Work takes no time and waiting takes no work, so a busy machine changes no result.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises, { setImmediate as nextTurn } from 'node:timers/promises';
import { vi } from 'vitest';
import { isBusy, isThreadBusy, watchActivity } from './activity.ts';
import { separateConnections } from './owner.ts';
import { fireDueTimers, nextDueAt, sleep, timeoutSignal, TIMER_FUNCTIONS } from './timers.ts';

const realSleep = timerPromises.setTimeout;

/** Lasts as long as the process, since libraries keep the timer functions that they find when they load. */
export function installVirtualTime() {
  if (vi.isFakeTimers()) return;
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  for (const holder of [globalThis, timers]) Object.assign(holder, TIMER_FUNCTIONS);
  timerPromises.setTimeout = sleep;
  syncBuiltinESMExports();
  AbortSignal.timeout = timeoutSignal;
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
    const dueAt = nextDueAt();
    if (dueAt === undefined || isThreadBusy()) await realSleep(2);
    else if (!isBusy()) {
      vi.advanceTimersByTime(dueAt - performance.now());
      await fireDueTimers();
    }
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
