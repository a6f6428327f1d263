import { say } from '../view/card.ts';
import type { Input, Move, Refusal, Step } from '../games/game.ts';
import { advance } from '../games/play.ts';
import { asksToStop } from '../games/answers.ts';
import { policyOf } from './policy.ts';
import type { Played, Session } from './session.ts';

/** Gives an input to the session's game. An answer that says "stop" is given as a stop, if its player may do that. */
export function advanceSession(session: Session, input: Input, now: number): Played | Refusal {
  const { game, owner, language } = session;
  // In a crowd, a plain "stop" is more likely said to one of the others.
  const isStop =
    input.kind === 'move' && (input.via !== 'chat' || game.audience === 'solo') && asksToStop(input, language);
  if (!isStop) return advance(game, session, input, now);
  const refused = policyOf(game).ifAskedToStop ?? (input.player === owner ? undefined : say('stop.starterOnly'));
  return refused ? { refused } : advance(game, session, { kind: 'stop', why: 'player' }, now);
}

/** What the game would do, which changes nothing. If it throws, that is dealt with when the input is applied. */
export function foresee(session: Session | undefined, input: Input, now: number): Step<unknown> | Refusal | undefined {
  try {
    const played = session && advanceSession(session, input, now);
    return played && 'step' in played ? played.step : played;
  } catch {
    return undefined;
  }
}

export function isTalk(session: Session | undefined, move: Move, now: number): boolean {
  const step = move.via === 'chat' ? foresee(session, move, now) : undefined;
  return step !== undefined && 'refused' in step && step.refused === null;
}
