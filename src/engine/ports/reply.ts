// The answer to an interaction, as the engine sees it. `src/discord/interactions/reply.ts` implements it.
import * as z from 'zod';
import type { Card } from '../../view/card.ts';
import type { Visibility } from '../placement.ts';

/** An interaction's token, with which the answer to it can be edited for 15 minutes. */
export const token = z.object({ value: z.string(), issuedAt: z.number() });
export type Token = z.infer<typeof token>;

/** The ways to reach a message: by its id, or by the token of an interaction that created or updated it. */
export const messageRef = z.object({ messageId: z.string().optional(), token: token.optional() });
export type MessageRef = z.infer<typeof messageRef>;

/** The message whose button was pressed. */
export interface Source {
  messageId: string;
  visibility: Visibility;
  /** So many messages have come below it that it has left a phone's screen. */
  isScrolledAway: boolean;
  /** The button that was pressed is still on the message. It is not if the message was edited just after the press. */
  showsButton: boolean;
}

/** A card that Discord has confirmed. */
export interface Sent {
  messageId?: string;
  /** Discord shows the message to one player alone. */
  isPrivate?: boolean;
  /** The card filled in a deferred answer. That is an edit, so it notified nobody. */
  wasDeferred?: boolean;
  /** When it was confirmed, by the monotonic clock. */
  at: number;
}

/**
 * What is known of an interaction's first response.
 * - `taken`: another instance of the bot answered first.
 * - `unsure`: a request failed in such a way that its card may be showing all the same.
 */
export type ReplyStatus = 'unanswered' | 'acknowledged' | 'taken' | 'unsure';

/** The one answer that a command or a press is owed. No method throws: one that could not send returns undefined. */
export interface Reply {
  token: Token;
  player: string;
  /** Empty outside a server. */
  guildId: string;
  channelId: string;
  /** The player's language. An ephemeral card that has no language yet is localized into it. */
  language: string;
  /** Set for a press, or for a modal that a press opened. */
  source?: Source;
  /** Discord would make any new message ephemeral, as it does where the player may not use their own apps. */
  isForcedEphemeral: boolean;
  /** Whether nothing has answered the interaction yet, so that it can still show a card to its player. */
  isOpen(): boolean;
  /** Whether it can still show a card to the whole channel, or update its `source`. An ephemeral deferral ends that. */
  canBePublic(): boolean;
  status(): ReplyStatus;
  /** Answers with a new message. */
  show(card: Card, visibility: Visibility): Promise<Sent | undefined>;
  /**
   * Answers by putting `card` in place of the `source`. `editedAt` is Discord's time of the edit. If that message
   * cannot be edited and `orElse` is given, the card is shown as a new message.
   */
  updateSource(card: Card, orElse?: Visibility): Promise<(Sent & { editedAt: number }) | undefined>;
  /** Rewrites the message that has answered the interaction, for as long as its token lives. */
  editOriginal(card: Card): void;
  /** Acknowledges the interaction without a card, because the real answer went another way. */
  dismiss(): void;
  /** Sends nothing, because Discord has replayed an interaction that was answered before. */
  drop(): void;
}
