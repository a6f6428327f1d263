// Tracks each channel's rate limit buckets from the X-RateLimit headers, so that the outbox can plan its requests and
// does not have to run into a 429. A bucket allows some requests until its reset, and is then full again.
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../platform/clock.ts';
import type { ResponseHeaders } from './response.ts';

/** A bucket matters for a few seconds, and the global rate limit lets far fewer than this be used in that time. */
const MAX_BUCKETS = 5000;
/** Added to the time until a reset, which Discord rounds. */
export const RESET_MARGIN_MS = 50;
/** The time before a reset in which the remaining requests are about to lapse, but can still reach Discord. */
const ABOUT_TO_LAPSE_MS = { from: 900, until: 250 };
/** A channel is quiet when its bucket has been used for nothing but low-priority requests for this long. */
const QUIET_MS = 2500;

type Action = 'send' | 'edit' | 'react';

/** The times are monotonic. */
interface Bucket {
  remaining: number;
  resetAt: number;
  /** When the bucket was last used for a request that was not low priority. */
  busyAt: number;
}

/** Discord does not document whether sends and edits share a bucket, so that is learnt from `X-RateLimit-Bucket`. */
export interface Buckets {
  /** Records the rate limit headers of a response. */
  note(channelId: string, action: Action, headers: ResponseHeaders, isLowPriority?: boolean): void;
  /** How long until the bucket allows this request. With `hideMs` it must also allow an edit that much later. */
  waitMs(channelId: string, action: Action, hideMs?: number): number;
  /** Whether a low-priority edit would delay no card: the request would lapse unused, or the channel is quiet. */
  hasSpareEdit(channelId: string): boolean;
  /** The gap that spreads the remaining sends evenly until the reset, so that none of them has to wait long. */
  evenGapMs(channelId: string): number;
}

export function createBuckets(clock: Pick<Clock, 'monotonic'>): Buckets {
  /** Discord's name for each action's bucket, which is the same in every channel. */
  const hashes: Partial<Record<Action, string>> = {};
  const buckets = new LRUCache<string, Bucket>({ max: MAX_BUCKETS });

  // Until Discord has named the bucket of edits, they are taken to share that of sends.
  const keyOf = (channelId: string, action: Action): string =>
    `${channelId}:${hashes[action] ?? (action === 'edit' ? hashes.send : undefined) ?? action}`;

  const msUntilReset = ({ resetAt }: Bucket): number => Math.max(resetAt - clock.monotonic(), 0);

  function msUntilAllowed(requests: number, channelId: string, action: Action): number {
    const bucket = buckets.get(keyOf(channelId, action));
    return bucket && bucket.remaining < requests ? msUntilReset(bucket) : 0;
  }

  return {
    note(channelId, action, headers, isLowPriority) {
      const [remaining, resetAfter] = [headers.get('x-ratelimit-remaining'), headers.get('x-ratelimit-reset-after')];
      if (remaining === null || resetAfter === null) return;
      hashes[action] = headers.get('x-ratelimit-bucket') ?? action;
      const key = keyOf(channelId, action);
      buckets.set(key, {
        remaining: Number(remaining),
        resetAt: clock.monotonic() + Number(resetAfter) * 1000 + RESET_MARGIN_MS,
        busyAt: isLowPriority ? (buckets.get(key)?.busyAt ?? -Infinity) : clock.monotonic(),
      });
    },

    waitMs(channelId, action, hideMs) {
      const forRequest = msUntilAllowed(1, channelId, action);
      if (hideMs === undefined) return forRequest;
      // The edit is safe if the bucket has a request left for it, or resets before the edit is due.
      const forEdit = Math.max(msUntilAllowed(2, channelId, action), msUntilAllowed(1, channelId, 'edit'));
      return Math.max(forRequest, forEdit - hideMs);
    },

    hasSpareEdit(channelId) {
      const bucket = buckets.get(keyOf(channelId, 'edit'));
      if (!bucket) return true;
      const leftMs = msUntilReset(bucket);
      if (leftMs === 0) return clock.monotonic() - bucket.busyAt > QUIET_MS;
      // The last request is kept for a card or a hide that comes just before the reset.
      return bucket.remaining > 1 && leftMs < ABOUT_TO_LAPSE_MS.from && leftMs > ABOUT_TO_LAPSE_MS.until;
    },

    evenGapMs(channelId) {
      const bucket = buckets.get(keyOf(channelId, 'send'));
      return bucket ? msUntilReset(bucket) / (bucket.remaining + 1) : 0;
    },
  };
}
