import { asksToStop } from '../games/answers.ts';
import type { Input, Move, Rejection, Step } from '../games/game.ts';
import { advance } from '../games/play.ts';
import { t } from '../view/text.ts';
import { policyOf } from './policy.ts';
import type { Played, Session } from './session.ts';

/** Gives an input to the session's game. An answer that says "stop" is given as a stop, if its player may do that. */
export function advanceSession(session: Session, input: Input, now: number): Played | Rejection {
  const { game, owner, language } = session;
  // In a crowd, a plain "stop" is more likely said to one of the others.
  const isStop =
    input.kind === 'move' && (input.via !== 'chat' || game.audience === 'solo') && asksToStop(input, language);
  if (!isStop) return advance(game, session, input, now);
  const rejected = policyOf(game).ifAskedToStop ?? (input.player === owner ? undefined : t('stop.starterOnly'));
  return rejected ? { rejected } : advance(game, session, { kind: 'stop', why: 'player' }, now);
}

/** What the game would do, which changes nothing. If it throws, that is dealt with when the input is applied. */
export function dryRun(session: Session | undefined, input: Input, now: number): Step<unknown> | Rejection | undefined {
  try {
    const played = session && advanceSession(session, input, now);
    return played && 'step' in played ? played.step : played;
  } catch {
    return undefined;
  }
}

export function isTalk(session: Session | undefined, move: Move, now: number): boolean {
  const step = move.via === 'chat' ? dryRun(session, move, now) : undefined;
  return step !== undefined && 'rejected' in step && step.rejected === null;
}
