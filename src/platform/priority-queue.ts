import type { Clock } from './clock.ts';

/** Work that waits its turn: by priority, and within one priority in the order of its arrival. */
export interface PriorityQueue<Priority> {
  add(priority: Priority, work: () => void): void;
  /** Takes the next work out of the queue and runs it. Returns false if there was none. */
  runNext(): boolean;
  size(): number;
  /** How long the oldest work has been waiting. It is zero if the queue is empty. */
  waitedMs(): number;
}

/** `priorities` has the highest first. */
export function createPriorityQueue<Priority>(
  priorities: readonly Priority[],
  clock: Pick<Clock, 'monotonic'>,
): PriorityQueue<Priority> {
  const lists = priorities.map((): { work: () => void; since: number }[] => []);
  return {
    add: (priority, work) => void lists[priorities.indexOf(priority)]?.push({ work, since: clock.monotonic() }),
    size: () => lists.reduce((sum, list) => sum + list.length, 0),
    waitedMs: () => Math.max(...lists.map(([oldest]) => (oldest ? clock.monotonic() - oldest.since : 0))),

    runNext() {
      const next = lists.find((list) => list.length > 0)?.shift();
      next?.work();
      return next !== undefined;
    },
  };
}
