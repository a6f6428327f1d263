// What the engine is given along with an input, or with the start of a game.
import type { Sql } from '../store/tables.ts';
import type { Line } from '../view/text.ts';
import type { QuestionRef } from './buttons.ts';
import type { Outgoing } from './ports/outbox.ts';
import type { Reply } from './ports/reply.ts';
import type { GamePlugin, Session } from './session.ts';

/** Where an input came from, which decides how its cards are sent. A timer's input has none of this. */
export interface Origin extends Pick<Outgoing, 'by' | 'receivedAt' | 'isLowPriority' | 'watch'> {
  /** The interaction that the input came by. The first card answers it. */
  reply?: Reply;
  /** Set if the input came by one of the game's buttons, or by the modal that such a button opened. */
  ref?: QuestionRef;
  /** A line to add to the cards, below the game's own. */
  remark?: Line;
  /** The game's channel is gone, so no card is sent. */
  isChannelGone?: boolean;
}

/** A game with options that have been checked. */
export interface Launch {
  game: GamePlugin;
  options: unknown;
  seed?: string;
  /** The player has set some of the options themselves. */
  hasOptions?: boolean;
}

/** A request to start a game. Its `id` is that of the interaction, unless its feature has ids of its own. */
export interface Start
  extends
    Launch,
    Pick<Session, 'id' | 'guildId' | 'isUserInstall' | 'channelId' | 'placement' | 'owner' | 'language'>,
    Pick<Origin, 'reply' | 'watch'> {
  /** The id of the command or the press that asks for the game. Without one, it is a snowflake of the present time. */
  interactionId: string;
  /**
   * Answers the interaction if the first card does not, because there is no `reply`. It is called once the game is
   * saved. If it returns false, the game is dropped before any card shows.
   */
  acknowledge?: () => Promise<boolean>;
  /** The game starts by a schedule, so its owner is not the one who is playing or acting just now. */
  isScheduled?: boolean;
  /** Writes in the transaction that saves the new game. If it throws, no game starts. */
  alsoSave?: (db: Sql) => Promise<void>;
}
