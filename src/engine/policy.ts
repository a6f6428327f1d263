import type { Input } from '../games/game.ts';
import type { Phrase } from '../view/text.ts';

/** How long the bot tries to send a card, unless a policy says otherwise. */
export const GIVE_UP_AFTER_MS = 10 * 60_000;

/** How the engine treats a kind of game, as opposed to the game's rules. */
export interface Policy {
  /**
   * - `pausable`: the deadline stands still while the players cannot see the question, or cannot reach the bot.
   * - `fixed`: the deadline keeps to its time, whatever happens to the cards.
   * - `none`: there is no timer. A game whose time has run out is simply not found by the next move.
   */
  deadline: 'pausable' | 'fixed' | 'none';
  /** The game takes its channel from one without priority, and /stop does not end it. */
  hasPriority: boolean;
  /**
   * After a gap in the connection, the game counts what was typed meanwhile, by reading the channel's history. No newer
   * move counts before that. It also reads the last minute before it gives a result.
   */
  backfills: boolean;
  /** The game gets a `resume` input after each outage, so that it can move a `fixed` deadline itself. */
  isToldOfOutages: boolean;
  /**
   * Set if a player cannot stop the game in the usual ways. It is what they are told instead, and may quote a
   * button in the `language` of the game's cards.
   */
  ifAskedToStop?: (language: string) => Phrase;
  /** A question whose message is deleted is asked again, and a card that cannot be sent ends the game. */
  needsEveryCard: boolean;
  /** The game has one message, which is edited. Otherwise each card is a message of its own. */
  hasLiveCard: boolean;
  /** A card that has moved to a new message leaves its text in the old one, unless this line is to replace that. */
  outdatedLine?: Phrase;
  /** If the rules throw at one of these inputs, only that input is lost. At any other, the game is ended. */
  survivesThrow: Input['kind'][];
  /** How long the bot tries to send the game's `durable` cards. */
  durableMs: number;
  /** The game's last card is `durable`. */
  resendsEnding: boolean;
  /** The last card has a Play again button, and other buttons may start the game too. */
  playAgain: boolean;
}

/** The policy of a game that lasts for minutes, with its players watching. A feature's policy starts from this one. */
export const CASUAL: Policy = {
  deadline: 'pausable',
  hasPriority: false,
  backfills: false,
  isToldOfOutages: false,
  needsEveryCard: true,
  hasLiveCard: true,
  survivesThrow: [],
  durableMs: GIVE_UP_AFTER_MS,
  resendsEnding: true,
  playAgain: true,
};

export const policyOf = (game: { kind: string; policy?: Policy }): Policy => game.policy ?? CASUAL;
