import type { Line } from '../view/text.ts';
import { endingOf, resumeLine, type Ending } from './endings.ts';
import {
  IGNORED,
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Step,
} from './game.ts';

interface Turns<State> {
  /** Applies a player's answer. */
  play: (game: State, move: Move, context: GameContext) => Step<State> | Rejection;
  /** Shows the open question, below `lines`. */
  ask: (game: State, lines: Line[], context: GameContext) => Ongoing<State>;
  /** Ends the game early, because it was stopped or went idle. */
  giveUp: (game: State, ending: Ending, context: GameContext) => Over;
}

/** Builds `Game.step` for a game that only ever waits for an answer, and so has no timed phases. */
export function takingTurns<State>({ play, ask, giveUp }: Turns<State>): Game<unknown, State>['step'] {
  return (game, input, context) => {
    switch (input.kind) {
      case 'move':
        return play(game, input, context);
      case 'resume':
        return ask(game, [resumeLine(input)], context);
      case 'wake':
      case 'stop':
        return giveUp(game, endingOf(input), context);
      default:
        return IGNORED;
    }
  };
}
