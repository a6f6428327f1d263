// How far an event has got with reading its channel's history, and what it does when that fails.
import { pauseMs } from '../platform/retry.ts';
import type { HistoryFailure } from './ports/channel.ts';
import type { Session } from './session.ts';

/** How far back a last look goes. Anything older would have been delivered by then, or shown up as a gap. */
export const LAST_LOOK_MS = 60_000;
/** How far a catch-up reads beyond the end of a gap, since the bot's idea of Discord's time can be a little behind. */
export const BEYOND_GAP_MS = 3000;
/** How long an event that is due to end waits to be allowed to read a gap. */
const BARRED_PATIENCE_MS = 24 * 3_600_000;

/** A few seconds, and about a minute. */
const TRIES_AT_LAST_LOOK = { noHistoryAccess: 5, unanswered: 12 };

export interface Reading {
  /** The last message that has been dealt with. */
  readonly after?: string;
  readonly failed?: 'noHistoryAccess' | 'unanswered';
  /** Since when it has failed in that way. */
  readonly failedAt?: number;
  readonly failures: number;
  /** Guesses keep coming meanwhile, and must not each cost a request. */
  readonly retryAt: number;
}

export const readUpTo = (after?: string): Reading => ({ after, failures: 0, retryAt: 0 });

export function setBack(reading: Reading, { failed, retryMs = 0 }: HistoryFailure, now: number): Reading {
  if (failed === 'held' || failed === 'gone') return { ...reading, retryAt: now + retryMs };
  const retryAt = now + Math.max(retryMs, pauseMs('ordinary', reading.failures));
  const failedAt = failed === reading.failed ? reading.failedAt : now;
  return { ...reading, failed, failedAt, failures: reading.failures + 1, retryAt };
}

/** With no gap every guess has been heard already, so a history that stays shut need not hold up the result. */
export const isLastLookHopeless = (reading?: Reading): boolean =>
  reading?.failed !== undefined && reading.failures >= TRIES_AT_LAST_LOOK[reading.failed];

export const isBarredForGood = (reading: Reading | undefined, now: number): boolean =>
  reading?.failed === 'noHistoryAccess' && now - (reading.failedAt ?? now) > BARRED_PATIENCE_MS;

/** Far longer than it takes to save that a catch-up is done. */
const READ_AGAIN_MS = 10 * 60_000;

/** Otherwise an endless event that nobody guesses in would read more of its channel's chat at each restart. */
export const unreadSince = ({ caughtUpAt }: Session): number | undefined =>
  caughtUpAt === undefined ? undefined : caughtUpAt - READ_AGAIN_MS;
