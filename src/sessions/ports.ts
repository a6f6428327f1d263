import type { Card } from '../card.ts';
import type { Move } from '../games/game.ts';
import type { Session, Token } from './session.ts';

// What the sessions need of the world. src/discord provides it.

export interface Sent {
  messageId?: string;
  /** When it was confirmed, by this machine's clock. */
  at: number;
}

export interface Attachment {
  name: string;
  description: string;
  data: Buffer;
}

/** The one answer that a command or click is owed. No method throws: what could not be sent comes back undefined. */
export interface Reply {
  token: Token;
  /** Whether it can still carry a card to the whole channel. */
  isFresh(): boolean;
  show(card: Card, to: 'channel' | 'player', attachment?: Attachment): Promise<Sent | undefined>;
  /** Puts `card` in place of the message that was clicked, and returns Discord's time of the edit. */
  replace(card: Card): Promise<{ editedAt: number } | undefined>;
  /** Ends it without a card, because the real answer went another way. */
  close(): void;
  /** Leaves it unanswered, because it has been answered before. */
  drop(): void;
}

export type Report =
  | { kind: 'stalled' } // a try has failed, and another will follow
  | { kind: 'sent'; messageId?: string }
  | { kind: 'hiding' }
  | { kind: 'hidden'; at: number; messageId?: string } // the flash has become its question
  | { kind: 'lost' } // the flash is gone, and its question never appeared
  | { kind: 'withdrawn' } // overtaken by events, and nothing of it shows
  | { kind: 'failed'; mayShow?: boolean; channelGone?: boolean }; // given up on

/** What a restart needs in order to find a card again. */
export interface Address {
  id: string;
  sessionId: string;
  channelId: string;
  isPrivate: boolean;
  /** The card's message, if there is one, is newer than this id. */
  after: string;
  token?: Token;
}

export interface Parcel extends Address {
  card: Card;
  reply?: Reply;
  /** When the typed move that it answers was heard. */
  heardAt?: number;
  /** Nobody is waiting for it, so other channels' cards go first. */
  unhurried?: boolean;
  /** It may have gone out before a restart. */
  leftover?: { messageId?: string };
  giveUpAt: number;
  report(report: Report): void;
}

export interface Screen {
  post(parcel: Parcel): void;
  /** Turns the session's flash into its question now. False if there is none waiting. */
  lift(session: Session, reply?: Reply): boolean;
  /** Drops the session's unsent cards, and takes down its flash without asking the question. */
  withdraw(session: Session): void;
  /** What was typed in the channel since the session's last move, oldest first. */
  missedMoves(session: Session): AsyncIterable<Move>;
  /** Whether the session's players can be heard just now. */
  isListening(session: Session): boolean;
}
