// A fair queue for reports, which are the slow reads that players ask for: stats, leaderboards, reviews and charts.
import { setImmediate as yieldToTimers } from 'node:timers/promises';

const MAX_MEMBERS = 300;
const MAX_REPORTS_PER_MEMBER = 10;

/** Queues `work` for a member. Resolves to undefined, without running it, if their queue or the shared one is full. */
export type ReportQueue = <Value>(memberId: string, work: () => Promise<Value>) => Promise<Value | undefined>;

/**
 * Runs reports one at a time and lets timers run between them, so that a burst of reports never delays a hide. Each
 * member has one report in the shared queue at a time, so nobody can crowd out the others.
 */
export function createReportQueue(): ReportQueue {
  const members = new Map<string, { waiting: number; last: Promise<unknown> }>();
  let last: Promise<unknown> = Promise.resolve();

  function enqueue<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = last.then(() => yieldToTimers()).then(work);
    last = done.catch(() => undefined);
    return done;
  }

  return (memberId, work) => {
    const member = members.get(memberId) ?? { waiting: 0, last: Promise.resolve() };
    if (member.waiting === MAX_REPORTS_PER_MEMBER || (member.waiting === 0 && members.size === MAX_MEMBERS))
      return Promise.resolve(undefined);
    members.set(memberId, member);
    member.waiting++;
    const done = member.last.then(() => enqueue(work));
    member.last = done.catch(() => undefined).finally(() => --member.waiting > 0 || members.delete(memberId));
    return done;
  };
}
