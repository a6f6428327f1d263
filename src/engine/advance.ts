// Applies a game's rules to a session. Nothing here saves or shows anything.
import type { Input, Move, Rejection, Step } from '../games/game.ts';
import { asksToStop } from '../games/answers.ts';
import { advance, type Position } from '../games/play.ts';
import { t } from '../view/text.ts';
import { policyOf } from './policy.ts';
import type { Session } from './session.ts';

/** A step, and the position that it leads to. */
export interface Advanced {
  step: Step;
  position: Position;
}

/** Gives an input to the session's rules. An answer that says "stop" is given as a stop, if its player may do that. */
export function advanceSession(session: Session, input: Input, now: number): Advanced | Rejection {
  const { game, owner, language } = session;
  // In a crowd, a plain "stop" is more likely said to one of the other players.
  const isStop =
    input.kind === 'move' && (input.via !== 'chat' || game.audience === 'solo') && asksToStop(input, language);
  if (!isStop) return advance(game, session, input, now);
  const rejected =
    policyOf(game).ifAskedToStop?.(language) ?? (input.player === owner ? undefined : t('stop.starterOnly'));
  return rejected ? { rejected } : advance(game, session, { kind: 'stop', why: 'player' }, now);
}

/** The session as it is to be saved after a step. */
export function nextSession(before: Session, input: Input, { step, position }: Advanced, now: number): Session {
  const isRestart = input.kind === 'resume' && input.why === 'restart';
  return {
    ...before,
    ...position,
    revision: before.revision + 1,
    savedAt: now,
    wakeAt: 'over' in step ? now : step.wakeAt,
    heldSince: before.heldSince + (isRestart ? input.awayMs : 0),
    ...(isRestart && policyOf(before.game).backfills && { caughtUpAt: now }),
    lastMove: input.kind === 'move' && BigInt(input.id) > BigInt(before.lastMove) ? input.id : before.lastMove,
  };
}

/** What the rules would do with an input. It is undefined if they throw, which is dealt with once it is applied. */
export function dryRun(session: Session | undefined, input: Input, now: number): Step | Rejection | undefined {
  try {
    const advanced = session && advanceSession(session, input, now);
    return advanced && 'step' in advanced ? advanced.step : advanced;
  } catch {
    return undefined;
  }
}

/** Whether a typed message is conversation, which the game would ignore without a word. */
export function isSmallTalk(session: Session | undefined, move: Move, now: number): boolean {
  const step = move.via === 'chat' ? dryRun(session, move, now) : undefined;
  return step !== undefined && 'rejected' in step && step.rejected === null;
}
