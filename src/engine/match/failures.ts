// The ways in which applying an input can fail without the player being at fault.
import { serviceOf } from '../../platform/service-error.ts';
import type { Outcome } from '../rejections.ts';
import type { Match } from './match.ts';

const MAX_CONFLICTS = 3;

/**
 * What has come of an input, as the files of this folder see it.
 * - `conflict`: another process saved a step first. The match now has that step's session.
 * - `ignored`: the rules rejected the input without giving a reason.
 */
export type Applied = Outcome | 'conflict' | 'ignored';

/** The database has failed, or Hunch's own code has. */
export type TaskFailure = 'notSaved' | 'broken';

export const hasFailed = (applied: Applied): boolean =>
  applied === 'notSaved' || applied === 'unconfirmed' || applied === 'broken';

/** Logs an exception, and returns the outcome that it stands for. */
export function reportFailure({ runtime, session }: Match, what: string, error: unknown): TaskFailure {
  runtime.monitor.caught(what, error, session && { channel: session.channelId });
  return serviceOf(error) === 'database' ? 'notSaved' : 'broken';
}

/** Repeats `attempt` a few times if another process saves first. It never rejects. */
export async function retryOnConflict<Value>(
  match: Match,
  attempt: () => Promise<Value | 'conflict'>,
): Promise<Exclude<Value, 'conflict'> | TaskFailure> {
  try {
    for (let tries = 0; tries < MAX_CONFLICTS; tries++) {
      const value = await attempt();
      if (value !== 'conflict') return value as Exclude<Value, 'conflict'>;
    }
    return 'notSaved';
  } catch (error) {
    return reportFailure(match, 'A game task failed', error);
  }
}
