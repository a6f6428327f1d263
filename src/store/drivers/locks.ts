import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../platform/host-error.ts';

const DEADLOCK = '40P01';

/** A player is waiting for a `prompt` answer. A start or a copy can be `patient`. */
export type Manner = 'patient' | 'prompt';

const RETRY_FOR_MS: Record<Manner, number> = { patient: 60_000, prompt: 1500 };

/**
 * Tries again while the database is locked. Anything else is for the caller to report. SQLite's own waiting would
 * block the thread that hides the numbers and hears SIGTERM.
 */
export async function outlastingLocks<Value>(manner: Manner, attempt: () => Promise<Value> | Value): Promise<Value> {
  const giveUpAt = performance.now() + RETRY_FOR_MS[manner];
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
