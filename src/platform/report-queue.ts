import { setImmediate as yieldToTimers } from 'node:timers/promises';

const MAX_WAITING = 300;
const MAX_WAITING_EACH = 10;

/** `by` is the member who asks. Undefined when too many are waiting already, theirs or everyone's. */
export type ReportQueue = <Value>(by: string, work: () => Promise<Value>) => Promise<Value | undefined>;

/**
 * Runs reports one at a time, with a turn for timers in between, so that a burst of them never delays a hide. A member
 * has one place in the line, and their next report goes to its end.
 */
export function createReportQueue(): ReportQueue {
  const members = new Map<string, { waiting: number; last: Promise<unknown> }>();
  let last: Promise<unknown> = Promise.resolve();

  function inLine<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = last.then(() => yieldToTimers()).then(work);
    last = done.catch(() => undefined);
    return done;
  }

  return (by, work) => {
    const member = members.get(by) ?? { waiting: 0, last: Promise.resolve() };
    if (member.waiting === MAX_WAITING_EACH || (member.waiting === 0 && members.size === MAX_WAITING))
      return Promise.resolve(undefined);
    members.set(by, member);
    member.waiting++;
    const done = member.last.then(() => inLine(work));
    member.last = done.catch(() => undefined).finally(() => --member.waiting > 0 || members.delete(by));
    return done;
  };
}
