// Answers to typed messages that were no move. Discord has no private answer to a message, so a notice stands in the
// channel for all to see. That is why most are given at most once a minute.
import { LRUCache } from 'lru-cache';
import type { Move } from '../../games/game.ts';
import { ephemeralCard, withDelivery, type Card } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t, type Span } from '../../view/text.ts';
import type { Needs } from '../services.ts';

const REPEAT_AFTER_MS = 60_000;
const GIVE_UP_AFTER_MS = 60_000;

/** The typed message that a notice answers. */
export interface NoticeAddress {
  move: Move;
  channelId: string;
  language: string;
  /** When the message arrived, by the monotonic clock. */
  receivedAt: number;
}

export interface ChatNotices {
  post(to: NoticeAddress, card: Card): void;
  /**
   * Within a minute, someone who addresses the bot gets each `topic` once, and a reaction that points to it if they ask
   * again. Anyone else gets one notice in all.
   */
  postSparingly(to: NoticeAddress, topic: string, card: Card): void;
}

/** A notice of one line, which begins with a mention of `player` if one is given. */
export function noticeCard(words: Span | Span[], player?: string): Card {
  const summary: Span[] = [...(player === undefined ? [] : [{ player }, ' ']), words].flat();
  return withDelivery(ephemeralCard(summary), { summary });
}

export function createChatNotices({ outbox, channels, clock }: Needs<'outbox' | 'channels' | 'clock'>): ChatNotices {
  const postedAt = new LRUCache<string, number>({ max: 5000 });

  const post: ChatNotices['post'] = ({ move, channelId, language, receivedAt }, card) => {
    // Each request that Discord refuses counts towards an IP ban.
    if (channels.mayPost(channelId) === false) return;
    outbox.post({
      id: `note.${BigInt(move.id).toString(36)}`,
      card: localize(card, language),
      sessionId: '',
      channelId,
      placement: 'channel',
      after: move.id,
      reactTo: move.id,
      by: move.player,
      since: clock.monotonic(),
      giveUpAfterMs: GIVE_UP_AFTER_MS,
      receivedAt,
    });
  };

  return {
    post,
    postSparingly(to, topic, card) {
      const { player, via } = to.move;
      const key = via === 'chat' ? player : `${player} ${to.channelId} ${topic}`;
      if (clock.monotonic() - (postedAt.get(key) ?? -Infinity) >= REPEAT_AFTER_MS) {
        postedAt.set(key, clock.monotonic());
        post(to, card);
      } else if (via !== 'chat') post(to, withDelivery(noticeCard(t('chat.again'), player), { reaction: '👆' }));
    },
  };
}
