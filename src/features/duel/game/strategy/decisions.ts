// What the bot is told when it has to move in a duel. The player's number, and whether they have lied, are not in it.
import type { Miss } from '../../../../games/guess/rules.ts';

/** Draws a whole number below `bound`, which is at most 2 ** 30. It is the strategy's only source of chance. */
export type Roll = (bound: number) => number;

/** A player's or the bot's search for a number from 1 to `max`: its misses so far, each with the answer that it got. */
export interface Search {
  max: number;
  misses: Miss[];
}

/** A miss of the player's that the bot has to answer. `number` is the bot's own, and `misses` are the earlier ones. */
export interface UnansweredMiss extends Search {
  number: number;
  guess: number;
}

/** The three decisions of a duel. `choosesToLie` is asked only until it has returned true. */
export interface Strategy {
  chooseNumber: (max: number, roll: Roll) => number;
  chooseGuess: (search: Search, roll: Roll) => number;
  choosesToLie: (miss: UnansweredMiss, roll: Roll) => boolean;
}
