import type { Card, Line, Worded } from '../view/card.ts';
import type { Game, Move, Presence } from '../games/game.ts';
import type { QuestionRef } from './buttons.ts';
import type { Placement, Session, Token } from './session.ts';

// What passes between the sessions and the world, which src/discord provides.

export interface Sent {
  messageId?: string;
  /** Discord shows it to one player alone. */
  isPrivate?: boolean;
  /** It filled in a deferred reply. That is an edit, so it notified nobody. */
  wasDeferred?: boolean;
  /** When it was confirmed, by `performance.now()`. */
  at: number;
}

/** Where a card is on screen. `token` is of an interaction that made its message, or updated it. */
export interface Spot {
  messageId?: string;
  token?: Token;
}

/** The message whose button led to an interaction. */
export interface Source {
  messageId: string;
  seenBy: Placement['seenBy'];
  /** So much has come below it that it has left a phone's screen. */
  isBuried: boolean;
  /** The button that was pressed is still on it. */
  showsButton: boolean;
}

/** The one answer that a command or click is owed. No method throws: what could not be sent comes back undefined. */
export interface Reply {
  token: Token;
  player: string;
  channelId: string;
  /** Its player's. A card that has no language yet gets this one, unless the channel sees it. */
  language: string;
  source?: Source;
  /** Discord would make any new message of it private, as it does where its player may not use their own apps. */
  isMuted: boolean;
  /** Whether it can still carry a card to its player. */
  isOpen(): boolean;
  /** Whether it can still carry one to the whole channel, or onto its `source`. */
  isFresh(): boolean;
  show(card: Card, to: 'channel' | 'player'): Promise<Sent | undefined>;
  /** It is `taken` if another copy of the bot answered first, and `unsure` if what failed may have shown all the same. */
  status(): 'unanswered' | 'acknowledged' | 'taken' | 'unsure';
  /**
   * Puts `card` in place of its `source`, and returns Discord's time of the edit. If that message cannot be edited,
   * the card goes to `orElse` as a new one.
   */
  replace(card: Card, orElse?: 'channel' | 'player'): Promise<(Sent & { editedAt: number }) | undefined>;
  /** Rewrites what it has shown, for as long as its token lives. */
  amend(card: Card): void;
  /** Ends it without a card, because the real answer went another way. */
  close(): void;
  /** Leaves it unanswered, because it has been answered before. */
  drop(): void;
}

/** A game that is ready to start. */
export interface Launch {
  game: Game;
  options: unknown;
  seed?: string;
  /** The player has set some of its options. */
  hasOptions?: boolean;
}

export interface Start extends Launch, Pick<Origin, 'watch'> {
  /** The command or click that starts it. */
  interactionId: string;
  /** The game's id. Most games take that of their interaction. */
  id: string;
  guildId: string;
  isGuest?: boolean;
  channelId: string;
  owner: string;
  language: string;
  placement: Placement;
  /** Carries the first card. Without it the card is posted to the channel. */
  reply?: Reply;
  /** Answers a start that has no `reply`, once it is saved. If that fails, the game is dropped before any card shows. */
  acknowledge?: () => Promise<boolean>;
}

/** What brought an input about. */
export interface Origin {
  reply?: Reply;
  /** Set if it came by one of the game's buttons, or their answer box. */
  ref?: QuestionRef;
  /** Goes on its card, below the game's own lines. */
  remark?: Line;
  /** The member whose share of Discord's limits its cards take. It is the game's starter unless set. */
  by?: string;
  /** When the typed move was heard, by `performance.now()`. */
  heardAt?: number;
  /** Is told what becomes of its cards. */
  watch?: (delivery: Delivery) => void;
  /** Nobody is waiting for it, so other channels' cards go first. */
  unhurried?: boolean;
  /** The channel is gone, so there is nowhere to show anything. */
  isGone?: boolean;
}

/** A card on its way. */
export interface Outgoing
  extends Omit<Origin, 'isGone' | 'ref' | 'remark'>, Pick<Placement, 'holds' | 'seenBy' | 'reach'> {
  /** Also the nonce of its message. */
  id: string;
  card: Worded;
  /** What its `reply` says in private, if the card has to wait for a crowd's summary. */
  receipt?: Card;
  sessionId: string;
  channelId: string;
  /** The card's message, if there is one, is newer than this id. */
  after: string;
  token?: Token;
  /** The message that it takes the place of. Without this it is a new one. */
  onto?: Spot;
  /** The typed move that gets the card's `reaction`. */
  reactTo?: string;
  /** It ends its game. */
  isLast?: boolean;
  /** How long it is tried, counted from `since` by `performance.now()`. */
  patienceMs: number;
  since: number;
  /** The game that follows what becomes of it, and at which revision it was made. */
  from?: Pick<Session, 'key' | 'revision'>;
  /** It may have gone out before a restart. */
  leftover?: { messageId?: string };
}

/** What has become of a card. */
export type Delivery =
  | { kind: 'stalled' } // a try has failed, and another will follow
  | { kind: 'sent'; messageId?: string; isEdit?: boolean; isPrivate?: boolean }
  | { kind: 'hiding' }
  | { kind: 'hidden'; at: number; messageId?: string } // the flash has become its question
  | { kind: 'lost' } // its message was deleted before its question could be seen
  | { kind: 'withdrawn' } // overtaken by events, and nothing of it shows
  | { kind: 'disowned' } // a first card whose start was answered by another copy of the bot, or not at all
  | { kind: 'failed'; mayShow?: boolean; channelGone?: boolean }; // given up on

/** The screen's one way back into the sessions. */
export type OnDelivery = (outgoing: Outgoing, delivery: Delivery) => void;

/** Part of what was typed in a channel, oldest first. There is more after `next`. */
export interface Page {
  moves: Move[];
  next?: string;
}

/** A history that could not be read. It is `barred` until someone changes a permission, and `held` if not even tried. */
export interface Unread {
  failed: 'gone' | 'barred' | 'unanswered' | 'held';
  retryMs?: number;
}

export interface Screen {
  post(outgoing: Outgoing): void;
  /** Where the game's newest card is, since when by Discord's clock, and whether the bot may post another there. */
  spotOf(session: Session): (Spot & { isBuried: boolean; mayPost: boolean; shownAt: number }) | undefined;
  /** Goes by what is saved of that, since another process has shown the card. */
  adopt(session: Session): void;
  /** Turns the session's flash into its question now. False if there is none waiting. */
  lift(session: Session, reply?: Reply): boolean;
  /** Drops the session's unsent cards, and takes down its flash without asking the question. */
  withdraw(session: Session): void;
  /**
   * One try at what was typed since the session's last move, but not before the time `since`, and up to the time `until`.
   * `after` is a message's id.
   */
  missedMoves(
    session: Session,
    from: { since?: number; until: number; after?: string; isRetry: boolean },
  ): Promise<Page | Unread>;
  /** For a move from the history, which comes without them. It rejects if Discord does not say. */
  rolesOf(session: Session, player: string): Promise<string[]>;
  /** Whether a player could take part in the game now. Undefined if Discord does not answer. */
  presenceOf(session: Session, player: string): Promise<Presence | undefined>;
  /** False when it is known that the session's players cannot be heard. */
  isListening(session: Session): boolean;
  /** The time up to which they surely could be. A connection can die without a sign. */
  heardUntil(session: Session): number;
  /** Asks for a sign of life, which moves `heardUntil` on. */
  ping(session: Session): void;
}
