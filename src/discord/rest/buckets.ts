import type { ResponseLike } from 'discord.js';

/** Discord rounds the time to a reset, and its clock is not ours. */
const MARGIN_MS = 50;

/** The last moments of a window, less the time for a request to get there. */
const LAST_CALL_MS = { from: 900, until: 250 };
const QUIET_MS = 2500;

type Action = 'send' | 'edit' | 'react';

interface Bucket {
  remaining: number;
  resetAt: number;
  /** When it was last used for anything but a chore. */
  busyAt: number;
}

/** What Discord's headers last said of each channel's own limits. Sends and edits may or may not share one. */
export interface Buckets {
  note(channelId: string, action: Action, headers: ResponseLike['headers'], isLowPriority?: boolean): void;
  /** How long until there is room, and with `hideMs` also for an edit that much later. */
  waitMs(channelId: string, action: Action, hideMs?: number): number;
  /** Whether an edit would take room that no card is likely to want: it is about to lapse, or the channel is quiet. */
  hasSpareEdit(channelId: string): boolean;
  /** The gap that spreads the remaining sends evenly, so that none has to wait long for a reset. */
  evenGapMs(channelId: string): number;
}

export function createBuckets(): Buckets {
  const names: Partial<Record<Action, string>> = {};
  const buckets = new Map<string, Bucket>();
  // Until Discord has named the edits' limit, it is taken to be that of the sends.
  const keyOf = (channelId: string, action: Action): string =>
    `${channelId}:${names[action] ?? (action === 'edit' ? names.send : undefined) ?? action}`;

  function msUntilRoomFor(requests: number, channelId: string, action: Action): number {
    const bucket = buckets.get(keyOf(channelId, action));
    return bucket && bucket.remaining < requests ? bucket.resetAt - performance.now() : 0;
  }

  setInterval(() => {
    for (const [key, { resetAt }] of buckets) if (resetAt + QUIET_MS < performance.now()) buckets.delete(key);
  }, 10_000).unref();

  return {
    note(channelId, action, headers, isLowPriority) {
      const [remaining, resetAfter] = [headers.get('x-ratelimit-remaining'), headers.get('x-ratelimit-reset-after')];
      if (remaining === null || resetAfter === null) return;
      names[action] = headers.get('x-ratelimit-bucket') ?? action;
      const key = keyOf(channelId, action);
      buckets.set(key, {
        remaining: Number(remaining),
        resetAt: performance.now() + Number(resetAfter) * 1000 + MARGIN_MS,
        busyAt: isLowPriority ? (buckets.get(key)?.busyAt ?? -Infinity) : performance.now(),
      });
    },

    waitMs(channelId, action, hideMs) {
      const forNow = msUntilRoomFor(1, channelId, action);
      if (hideMs === undefined) return forNow;
      return Math.max(
        forNow,
        msUntilRoomFor(2, channelId, action) - hideMs,
        msUntilRoomFor(1, channelId, 'edit') - hideMs,
      );
    },

    hasSpareEdit(channelId) {
      const bucket = buckets.get(keyOf(channelId, 'edit'));
      if (!bucket) return true;
      const leftMs = bucket.resetAt - performance.now();
      if (leftMs <= 0) return performance.now() - bucket.busyAt > QUIET_MS;
      // One stays for a card or a hide that comes in that very moment.
      return bucket.remaining > 1 && leftMs < LAST_CALL_MS.from && leftMs > LAST_CALL_MS.until;
    },

    evenGapMs(channelId) {
      const bucket = buckets.get(keyOf(channelId, 'send'));
      return bucket ? (bucket.resetAt - performance.now()) / (bucket.remaining + 1) : 0;
    },
  };
}
