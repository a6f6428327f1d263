// How far a backfill has got, and when it is tried again or given up. `backfill.ts` does the reading.
import type { Move } from '../../games/game.ts';
import { pauseMs } from '../../platform/retry.ts';
import type { HistoryFailure } from '../ports/channel.ts';

/** How long a game that is due to end waits for permission to read a gap. */
const WAIT_FOR_ACCESS_MS = 24 * 3_600_000;

/** How often the read before a result is tried. These take a few seconds, and about a minute. */
const TRIES_AT_FINAL_READ = { noHistoryAccess: 5, unanswered: 12 };

/** A read of the history that has failed, and will go on where it stopped. */
export interface Cursor {
  /** The id of the last message that has been dealt with. */
  readonly after?: string;
  readonly failed?: 'noHistoryAccess' | 'unanswered';
  /** Since when the read has been failing in that way. */
  readonly failedAt?: number;
  readonly failures: number;
  /** No request is made before this time. Moves keep coming meanwhile, and must not each cause one. */
  readonly retryAt: number;
}

export interface BackfillState {
  cursor?: Cursor;
  /** When the last gap ended. The history is read up to this time, and the gateway brings whatever is newer. */
  gapEndedAt: number;
  /** Typed moves that could not be played when they came. They are played after the history, in their order. */
  postponed: Move[];
}

export const cursorAfter = (after?: string): Cursor => ({ after, failures: 0, retryAt: 0 });

export function withFailure(cursor: Cursor, { failed, retryMs = 0 }: HistoryFailure, now: number): Cursor {
  if (failed === 'held' || failed === 'gone') return { ...cursor, retryAt: now + retryMs };
  const retryAt = now + Math.max(retryMs, pauseMs('ordinary', cursor.failures));
  const failedAt = failed === cursor.failed ? cursor.failedAt : now;
  return { ...cursor, failed, failedAt, failures: cursor.failures + 1, retryAt };
}

export const lacksHistoryAccess = ({ cursor }: BackfillState): boolean => cursor?.failed === 'noHistoryAccess';

export const hasWaitedTooLongForAccess = (state: BackfillState, now: number): boolean =>
  lacksHistoryAccess(state) && now - (state.cursor?.failedAt ?? now) > WAIT_FOR_ACCESS_MS;

/** Without a known gap every move has arrived already, so a history that cannot be read need not delay a result for long. */
export const hasGivenUpFinalRead = ({ cursor }: BackfillState): boolean =>
  cursor?.failed !== undefined && cursor.failures >= TRIES_AT_FINAL_READ[cursor.failed];
