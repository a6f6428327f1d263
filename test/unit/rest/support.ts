import { setImmediate as settle } from 'node:timers/promises';
import { createMonitor } from '../../../src/platform/monitor.ts';

/** A clock that stands still until the test moves it. */
export function manualClock() {
  const timers = new Set<{ at: number; callback: () => void }>();
  let [elapsed, startedAt] = [0, Date.now()];
  const earliest = () => [...timers].sort((one, other) => one.at - other.at)[0];

  function after(ms, callback) {
    const timer = { at: elapsed + Math.max(ms, 0), callback };
    timers.add(timer);
    return { cancel: () => void timers.delete(timer) };
  }

  /** Moves the time on, and lets what each timer starts settle before the next timer. */
  async function advance(ms) {
    const end = elapsed + ms;
    await settle();
    for (let timer = earliest(); timer?.at <= end; timer = earliest()) {
      timers.delete(timer);
      elapsed = timer.at;
      timer.callback();
      await settle();
    }
    elapsed = end;
  }

  return {
    now: () => startedAt + elapsed,
    monotonic: () => elapsed,
    after,
    every: () => {
      throw new Error('Nothing that these tests run repeats');
    },
    sleep: (ms) => new Promise<void>((resolve) => after(ms, resolve)),
    advance,
    /** How long until the next timer, if there is one. */
    nextInMs: () => earliest() && earliest().at - elapsed,
    /** Sets the time of day forwards or back, as a host does. */
    shift: (ms) => void (startedAt += ms),
  };
}

/** A monitor whose `logged` has the message of each line from the level info up. */
export function recordingMonitor() {
  const [monitor, logged] = [createMonitor('silent'), []];
  for (const level of ['info', 'warn', 'error']) monitor.log[level] = (...parts) => logged.push(parts.at(-1));
  return { monitor, logged };
}
