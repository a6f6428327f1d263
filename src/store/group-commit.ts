// Lets writes that nobody is waiting for share a transaction. A commit costs SQLite several times as much as the
// statement in it, and two of the three steps in a round of flashes are made by a timer and not by a player.
import type { Sql } from './tables.ts';

/** The longest that a write waits for others to share a transaction with. */
const MAX_WAIT_MS = 25;
/** Most writes in one transaction. SQLite blocks the event loop for as long as a transaction takes. */
const MAX_GROUP = 20;

export type Write = <Value>(work: (db: Sql) => Promise<Value>) => Promise<Value>;

interface Waiting {
  work: (db: Sql) => Promise<unknown>;
  resolve(value: unknown): void;
}

export interface GroupCommit {
  /** Runs `work` now, after the writes that are waiting and in their transaction. */
  now: Write;
  /** Has `work` wait briefly, and then share the next transaction. */
  soon: Write;
}

/**
 * `tryOnce` makes a single try at a transaction, and `writeAlone` runs one with all its retries. A failed commit has
 * to mean that nothing was written, since each write of its group is then run again, alone. So one write's error never
 * fails another.
 */
export function groupCommits(tryOnce: Write, writeAlone: Write): GroupCommit {
  let waiting: Waiting[] = [];
  let timer: NodeJS.Timeout | undefined;

  async function commitWaiting(): Promise<void> {
    const group = waiting;
    waiting = [];
    clearTimeout(timer);
    const values: unknown[] = [];
    try {
      await tryOnce(async (db) => {
        for (const { work } of group) values.push(await work(db));
      });
      group.forEach((write, index) => write.resolve(values[index]));
    } catch {
      for (const write of group) write.resolve(writeAlone(write.work));
    }
  }

  const join = <Value>(work: (db: Sql) => Promise<Value>, isUrgent: boolean): Promise<Value> =>
    new Promise((resolve) => {
      const count = waiting.push({ work, resolve });
      if (isUrgent || count === MAX_GROUP) void commitWaiting();
      else if (count === 1) timer = setTimeout(() => void commitWaiting(), MAX_WAIT_MS);
    });

  return {
    now: (work) => (waiting.length === 0 ? writeAlone(work) : join(work, true)),
    soon: (work) => join(work, false),
  };
}
