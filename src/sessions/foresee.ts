import type { Input, Move, Refusal, Step } from '../games/game.ts';
import { advance } from '../games/play.ts';
import type { Session } from './session.ts';

/** What the game would do, which changes nothing. If it throws, that is dealt with when the input is applied. */
export function foresee(session: Session | undefined, input: Input, now: number): Step<unknown> | Refusal | undefined {
  try {
    const played = session && advance(session.game, session, input, now);
    return played && 'step' in played ? played.step : played;
  } catch {
    return undefined;
  }
}

export function isTalk(session: Session | undefined, move: Move, now: number): boolean {
  const step = move.via === 'chat' ? foresee(session, move, now) : undefined;
  return step !== undefined && 'refused' in step && step.refused === null;
}
