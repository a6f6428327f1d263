import type { Game } from '../games/game.ts';
import type { Line } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import type { Placement } from './placement.ts';
import type { ChannelReader, Connection } from './ports/channel.ts';
import type { CardSender, DeliveryEvent } from './ports/outbox.ts';
import type { Reply } from './ports/reply.ts';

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
  isUserInstall?: boolean;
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
  receivedAt?: number;
  /** Is told what becomes of its cards. */
  watch?: (delivery: DeliveryEvent) => void;
  /** Nobody is waiting for it, so other channels' cards go first. */
  isLowPriority?: boolean;
  /** The channel is gone, so there is nowhere to show anything. */
  isGone?: boolean;
}

export type Screen = CardSender & ChannelReader & Connection;
