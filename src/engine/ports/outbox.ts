// How the engine hands cards over to be sent, and learns what became of them. `src/discord/outbox/` implements it.
import type { Card, LocalizedCard } from '../../view/card.ts';
import type { Phrase } from '../../view/text.ts';
import type { Placement } from '../placement.ts';
import type { Session } from '../session.ts';
import type { MessageRef, Reply, Token } from './reply.ts';

/** A card with its address. */
export interface Outgoing {
  /** Also the nonce of its message. It is the same after a restart, so sending the card again cannot double it. */
  id: string;
  card: LocalizedCard;
  /** The id of its game. It is empty for a card that belongs to none. */
  sessionId: string;
  channelId: string;
  placement: Placement;
  /** A message id that is older than the card's own message. A search of the channel's history begins there. */
  after: string;
  /** The interaction that the card answers, if that is still possible when its turn comes. */
  reply?: Reply;
  /** What `reply` shows to its player if the card has to wait, and is merged with those of others in a crowd. */
  receipt?: Card;
  /** The token of `reply`, or for an ephemeral game that of its last interaction. */
  token?: Token;
  /** The message that the card takes the place of. Without this, the card is a new message. */
  editTarget?: MessageRef;
  /** The id of the typed move that gets the card's `reaction`. */
  reactTo?: string;
  /** What the game's last message is to say if this card goes into a new one. See `Policy.outdatedLine`. */
  outdatedLine?: Phrase;
  /** The card ends its game. */
  isLast?: boolean;
  /** When the card was made, by the monotonic clock. */
  since: number;
  /** How long after `since` sending is given up. */
  giveUpAfterMs: number;
  /** The running game that is told of the card's delivery events, and the revision that made the card. */
  from?: Pick<Session, 'key' | 'revision'>;
  /** Set if the card was read from the delivery log, and so may have been sent before a restart. */
  recovered?: { messageId?: string };
  /** The member whose share of Discord's rate limit the card uses. */
  by?: string;
  /** When the typed move that the card answers was received, by the monotonic clock. It is for the metrics. */
  receivedAt?: number;
  /** Nobody is waiting for the card, so those of other channels go first. */
  isLowPriority?: boolean;
  /** A further listener for the card's delivery events. */
  watch?: (event: DeliveryEvent) => void;
}

/** What has become of a card. */
export type DeliveryEvent =
  | { kind: 'stalled' } // a try has failed, and another will follow
  | { kind: 'sent'; messageId?: string; isEdit?: boolean; isPrivate?: boolean }
  | { kind: 'hiding' } // the edit that ends its flash has begun
  | { kind: 'hidden'; at: number; messageId?: string } // its flash has been replaced by the question
  | { kind: 'lost' } // its message was deleted before the question could be seen
  | { kind: 'withdrawn' } // it is no longer wanted, and nothing of it shows
  | { kind: 'unacknowledged' } // it is a first card, whose start was answered by another instance or not at all
  | { kind: 'failed'; mayShow?: boolean; channelGone?: boolean }; // it was given up

export type OnDelivery = (outgoing: Outgoing, event: DeliveryEvent) => void;

/** The message that shows a game's newest card. */
export interface LiveCard extends MessageRef {
  /** So many messages have come below it that it has left a phone's screen. */
  isScrolledAway: boolean;
  /** Whether the bot may post a new message in its channel. */
  mayPost: boolean;
  /** When the card was put there, by Discord's clock. */
  shownAt: number;
}

export interface CardSender {
  /** Queues a card. What becomes of it is reported as delivery events. */
  post(outgoing: Outgoing): void;
  liveCardOf(session: Session): LiveCard | undefined;
  /** Takes the session's word for where its newest card is, because another process has shown that card. */
  adopt(session: Session): void;
  /** Replaces the session's flash by its question now. Returns false if no flash is waiting for that. */
  endFlash(session: Session, reply?: Reply): boolean;
  /** Drops the session's unsent cards, and hides its flash without asking the question. */
  withdraw(session: Session): void;
}
