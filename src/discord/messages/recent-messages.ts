// Remembers the ids of each channel's last few messages, to tell whether a card has scrolled out of view.
import { LRUCache } from 'lru-cache';

/** With this many messages below it, a card has left a phone's screen. */
const MESSAGES_ON_SCREEN = 5;
const MAX_EPHEMERAL = 50;
/** The quietest channels beyond this are forgotten, and their cards count as in view. */
const MAX_CHANNELS = 20_000;

interface Recent {
  public: bigint[];
  ephemeral: { id: bigint; viewer: string }[];
}

export interface RecentMessages {
  /** Adds a new message. An ephemeral one has a `viewer`, who alone sees it. */
  add(channelId: string, messageId: string, viewer?: string): void;
  /** Whether the message has left this `viewer`'s screen, or without a `viewer`, anyone's. */
  isScrolledAway(channelId: string, messageId: string, viewer?: string): boolean;
}

export function createRecentMessages(): RecentMessages {
  const channels = new LRUCache<string, Recent>({ max: MAX_CHANNELS });
  return {
    add(channelId, messageId, viewer) {
      const recent = channels.get(channelId) ?? { public: [], ephemeral: [] };
      const id = BigInt(messageId);
      if (viewer !== undefined) recent.ephemeral = [...recent.ephemeral, { id, viewer }].slice(-MAX_EPHEMERAL);
      else if (!recent.public.includes(id)) recent.public = [...recent.public, id].slice(-MESSAGES_ON_SCREEN);
      channels.set(channelId, recent);
    },

    isScrolledAway(channelId, messageId, viewer) {
      const [recent, card] = [channels.get(channelId), BigInt(messageId)];
      if (!recent) return false;
      const publicBelow = recent.public.filter((id) => id > card).length;
      const viewers = recent.ephemeral.filter(({ id }) => id > card).map((message) => message.viewer);
      const isAwayFor = (player?: string): boolean =>
        publicBelow + viewers.filter((other) => other === player).length >= MESSAGES_ON_SCREEN;
      return isAwayFor(viewer) || (viewer === undefined && viewers.some(isAwayFor));
    },
  };
}
