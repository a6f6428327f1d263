import { LRUCache } from 'lru-cache';

/** With this many messages below it, a card has left a phone's screen. */
const BURIED_BY = 5;
const PRIVATE_KEPT = 50;
/** The quietest are forgotten, and their cards count as in view. */
const CHANNELS_KEPT = 20_000;

interface Tail {
  open: bigint[];
  private: { id: bigint; viewer: string }[];
}

/** The ids of the last few messages of each channel. */
export interface Tails {
  /** `viewer` is the only one who sees it, if it is private. */
  note(channelId: string, messageId: string, viewer?: string): void;
  /** For this `viewer`, or else for anyone. */
  isScrolledAway(channelId: string, messageId: string, viewer?: string): boolean;
}

export function createTails(): Tails {
  const tails = new LRUCache<string, Tail>({ max: CHANNELS_KEPT });
  return {
    note(channelId, messageId, viewer) {
      const tail = tails.get(channelId) ?? { open: [], private: [] };
      const id = BigInt(messageId);
      if (viewer !== undefined) tail.private = [...tail.private, { id, viewer }].slice(-PRIVATE_KEPT);
      else if (!tail.open.includes(id)) tail.open = [...tail.open, id].slice(-BURIED_BY);
      tails.set(channelId, tail);
    },

    isScrolledAway(channelId, messageId, viewer) {
      const [tail, card] = [tails.get(channelId), BigInt(messageId)];
      if (!tail) return false;
      const open = tail.open.filter((id) => id > card).length;
      const viewers = tail.private.filter(({ id }) => id > card).map((message) => message.viewer);
      const seenBy = (one?: string): number => open + viewers.filter((other) => other === one).length;
      return (viewer === undefined ? [undefined, ...viewers] : [viewer]).some((one) => seenBy(one) >= BURIED_BY);
    },
  };
}
