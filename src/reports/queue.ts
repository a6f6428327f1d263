import { setImmediate as yieldToTimers } from 'node:timers/promises';

const MOST_REPORTS_WAITING = 300;

/** Undefined when too many are waiting already. */
export type ReportQueue = <Value>(work: () => Promise<Value>) => Promise<Value | undefined>;

/** Runs reports one at a time, with a turn for timers in between, so that a burst of them never delays a hide. */
export function createReportQueue(): ReportQueue {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (work) => {
    if (waiting === MOST_REPORTS_WAITING) return Promise.resolve(undefined);
    waiting++;
    const done = last.then(() => yieldToTimers()).then(work);
    last = done.catch(() => undefined).finally(() => waiting--);
    return done;
  };
}
