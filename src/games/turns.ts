import type { Line } from '../view/card.ts';
import { endingOf, resumeLine, type Ending } from './endings.ts';
import { IGNORED, type Game, type Move, type Ongoing, type Over, type Refusal, type Step, type World } from './game.ts';

interface Turns<State> {
  play: (game: State, move: Move, world: World) => Step<State> | Refusal;
  /** Puts the open question, below `lines`. */
  ask: (game: State, lines: Line[], world: World) => Ongoing<State>;
  giveUp: (game: State, ending: Ending, world: World) => Over;
}

/** The `step` of a game that only ever waits for an answer. */
export function takingTurns<State>({ play, ask, giveUp }: Turns<State>): Game<unknown, State>['step'] {
  return (game, input, world) => {
    switch (input.kind) {
      case 'move':
        return play(game, input, world);
      case 'resume':
        return ask(game, [resumeLine(input)], world);
      case 'wake':
      case 'stop':
        return giveUp(game, endingOf(input), world);
      default:
        return IGNORED;
    }
  };
}
