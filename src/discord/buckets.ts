import type { ResponseLike } from 'discord.js';

/** Discord rounds the time to a reset, and its clock is not ours. */
const MARGIN_MS = 50;

type Action = 'send' | 'edit';

interface Bucket {
  remaining: number;
  resetAt: number;
}

/** What Discord's headers last said of each channel's own limits. Sends and edits may or may not share one. */
export interface Buckets {
  note(channelId: string, action: Action, headers: ResponseLike['headers']): void;
  /** How long until a send has room, and with `hideMs` also an edit that much later. */
  waitMs(channelId: string, hideMs?: number): number;
  /** The gap that spreads the remaining sends evenly, so that none has to wait long for a reset. */
  evenGapMs(channelId: string): number;
}

export function createBuckets(): Buckets {
  const names: Record<Action, string> = { send: 'send', edit: 'edit' };
  const buckets = new Map<string, Bucket>();
  const keyOf = (channelId: string, action: Action): string => `${channelId}:${names[action]}`;

  function msUntilRoomFor(requests: number, channelId: string, action: Action): number {
    const bucket = buckets.get(keyOf(channelId, action));
    return bucket && bucket.remaining < requests ? bucket.resetAt - performance.now() : 0;
  }

  setInterval(() => {
    for (const [key, { resetAt }] of buckets) if (resetAt < performance.now()) buckets.delete(key);
  }, 10_000).unref();

  return {
    note(channelId, action, headers) {
      const [remaining, resetAfter] = [headers.get('x-ratelimit-remaining'), headers.get('x-ratelimit-reset-after')];
      if (remaining === null || resetAfter === null) return;
      names[action] = headers.get('x-ratelimit-bucket') ?? action;
      buckets.set(keyOf(channelId, action), {
        remaining: Number(remaining),
        resetAt: performance.now() + Number(resetAfter) * 1000 + MARGIN_MS,
      });
    },

    waitMs(channelId, hideMs) {
      const forSend = msUntilRoomFor(1, channelId, 'send');
      if (hideMs === undefined) return forSend;
      return Math.max(
        forSend,
        msUntilRoomFor(2, channelId, 'send') - hideMs,
        msUntilRoomFor(1, channelId, 'edit') - hideMs,
      );
    },

    evenGapMs(channelId) {
      const bucket = buckets.get(keyOf(channelId, 'send'));
      return bucket ? (bucket.resetAt - performance.now()) / (bucket.remaining + 1) : 0;
    },
  };
}
