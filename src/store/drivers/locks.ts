import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../platform/host-error.ts';

/** PostgreSQL's error code for a transaction that it aborted to break a deadlock. */
const DEADLOCK = '40P01';

/** How long to wait for the database: `interactive` while a player is waiting, and `maintenance` for a start or a copy. */
export type WaitPolicy = 'maintenance' | 'interactive';

const RETRY_FOR_MS: Record<WaitPolicy, number> = { maintenance: 60_000, interactive: 1500 };

/**
 * Runs `attempt`, and retries it for a while if the database is locked or deadlocked. Any other error is thrown at
 * once. SQLite's own waiting is not used for this, since it would block the event loop, and with it timers and SIGTERM.
 */
export async function retryWhileLocked<Value>(
  waitPolicy: WaitPolicy,
  attempt: () => Promise<Value> | Value,
): Promise<Value> {
  const giveUpAt = performance.now() + RETRY_FOR_MS[waitPolicy];
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 2, 100)) {
    try {
      return await attempt();
    } catch (error) {
      const isContention = codeOf(error).startsWith('SQLITE_BUSY') || codeOf(error) === DEADLOCK;
      if (!isContention || performance.now() > giveUpAt) throw error;
      await sleep(pauseMs);
    }
  }
}
