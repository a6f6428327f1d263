// What players and features ask of a running game. Each function here queues a task of its own.
import type { Input, Move, Question } from '../../games/game.ts';
import type { Text } from '../../view/text.ts';
import { isSmallTalk } from '../advance.ts';
import type { QuestionRef } from '../buttons.ts';
import type { Origin } from '../origin.ts';
import type { Reply } from '../ports/reply.ts';
import { isRejection, whyNotAllowed, type Outcome } from '../rejections.ts';
import { lacksHistoryAccess } from './backfill-state.ts';
import { postpone } from './backfill.ts';
import { retryOnConflict, type Applied } from './failures.ts';
import { hasLostCard, showAgain, waitsForToken } from './lost-card.ts';
import { backfills, noteGap, type Match } from './match.ts';
import { applyPending, hasReadUpTo } from './pending.ts';
import { isFullFor } from './queue.ts';
import { apply, playMove } from './step.ts';
import { runTask } from './task.ts';

/** The outcomes of a move that the rules have not judged, for a reason that will pass. */
const NOT_JUDGED: Outcome[] = ['notSaved', 'broken', 'catchingUp', 'noHistoryAccess'];

function queueMove(match: Match, move: Move, origin: Origin): Promise<Outcome> | Outcome {
  if (match.runtime.isClosing) return 'closing';
  if (isFullFor(match.queue, move.player)) return 'flooded';
  const { reply, ref } = origin;

  async function task(): Promise<Outcome> {
    if (reply && hasLostCard(match, move.player, reply, ref)) return showAgain(match, { reply, ref });
    // A game with an unfinished backfill must not let a newer move win.
    if (!(await applyPending(match)) && backfills(match))
      return lacksHistoryAccess(match.backfill) ? 'noHistoryAccess' : 'catchingUp';
    return playMove(match, move, origin);
  }
  return runTask(match, task, { player: move.player });
}

/** A backfill would find a typed move again. So its player must never be told that it did not count. */
async function queueMoveOrPostpone(match: Match, move: Move, origin: Origin): Promise<Outcome> {
  const queued = queueMove(match, move, origin);
  // Older moves are still in the queue, so this one is left to the history, which is then read once more.
  if (queued === 'flooded') noteGap(match);
  if (queued === 'flooded' || queued === 'closing') return 'postponed';
  const outcome = await queued;
  if (!NOT_JUDGED.includes(outcome)) return outcome;
  postpone(match, move);
  return outcome === 'noHistoryAccess' ? outcome : 'postponed';
}

/** Plays a move. A typed message that is only small talk comes back as `stale`, which nobody is told of. */
export async function requestMove(match: Match, move: Move, origin: Origin): Promise<Outcome> {
  const isTalk = (): boolean => isSmallTalk(match.session, move, match.runtime.clock.now());
  const isTyped = !origin.reply;
  // What other people type beside a solo game never enters its queue.
  const rejection = isTyped && match.session && whyNotAllowed(match.session, move.player);
  if (rejection) return rejection;
  if (isTyped && backfills(match)) return isTalk() ? 'stale' : queueMoveOrPostpone(match, move, origin);
  const outcome = await queueMove(match, move, origin);
  return typeof outcome === 'string' && isRejection(outcome) && isTalk() ? 'stale' : outcome;
}

/** Gives the game with this id an input that is no move. With a `reply`, the game's next card answers that. */
export async function requestInput(match: Match, sessionId: string, input: Input, origin?: Origin): Promise<Outcome> {
  if (match.runtime.isClosing) return 'closing';
  const isStop = input.kind === 'stop';
  // If the game were stopped with moves still unread, one of them might have been the winner.
  const hasReadAll = async (): Promise<boolean> =>
    (await applyPending(match)) && (!isStop || !match.session || hasReadUpTo(match, match.runtime.clock.now()));

  async function attempt(): Promise<Applied> {
    if (backfills(match) && !(await hasReadAll())) {
      if (!lacksHistoryAccess(match.backfill)) return 'catchingUp';
      // A stop goes ahead without the history, since nothing else would free the channel.
      if (!isStop) return 'noHistoryAccess';
    }
    return match.session?.id === sessionId ? apply(match, input, origin) : 'over';
  }
  const applied = await runTask(match, () => retryOnConflict(match, attempt));
  return applied === 'ignored' ? 'over' : applied;
}

/** Answers a press that makes no move with the game's card, if that has been lost. Otherwise it resolves to undefined. */
export function requestRepair(
  match: Match,
  player: string,
  ref: QuestionRef,
  reply: Reply,
): Promise<Outcome | undefined> {
  function isLost({ session }: Match): boolean {
    const mayPlay = session?.id === ref.sessionId && whyNotAllowed(session, player) === undefined;
    return mayPlay && (waitsForToken(match) || hasLostCard(match, player, reply, ref));
  }
  return runTask(match, async () => (isLost(match) ? showAgain(match, { reply, ref }) : undefined));
}

/** What the Answer modal shows. */
export type ModalQuestion = Question & { title: Text };

/** The question behind an Answer button, if this player may answer it. */
export async function requestQuestion(
  match: Match,
  player: string,
  ref: QuestionRef,
  reply: Reply,
): Promise<ModalQuestion | Outcome> {
  function look(): ModalQuestion | Outcome {
    const { session } = match;
    if (!session) return 'over';
    const { rejected, ...question } = session.game.question(session.state, player, session.language);
    return whyNotAllowed(session, player, ref) ?? (rejected ? { rejected } : { title: session.game.name, ...question });
  }

  function isStuck(): boolean {
    const { session, status } = match;
    // A crowd's button may stay valid from round to round, and no round begins while there is no route to its card.
    const isCrowdWaiting =
      status.question === 'noRoute' && session?.id === ref.sessionId && session.game.audience === 'crowd';
    return isCrowdWaiting || hasLostCard(match, player, reply, ref);
  }

  // A modal cannot be deferred, so this waits for the queue only if it has to.
  if (match.session && !match.isOnDemand && !isStuck()) return look();
  return runTask(match, async () => (isStuck() ? showAgain(match, { reply, ref }) : look()));
}
