// Applies the inputs that the engine owes a game: a `resume` after a gap or a deleted card, a `stop` when its cards
// cannot be sent, and word of what has become of a flash or a ping.
import type { Input } from '../../games/game.ts';
import type { Origin } from '../origin.ts';
import { readFinalMinute, readGap, type BackfillResult } from './backfill.ts';
import { hasFailed } from './failures.ts';
import { backfills, setPending, updateStatus, type Match } from './match.ts';
import { holdMoves } from './queue.ts';
import { UNREACHABLE, type Pending, type StatusEvent } from './status.ts';
import { apply, discard } from './step.ts';
import { runTask } from './task.ts';

/** Fills in how long a game that is being resumed has stood still. */
export const withTimeAway = ({ session, runtime }: Match, input: Input): Input =>
  input.kind === 'resume' && session ? { ...input, awayMs: runtime.clock.now() - session.savedAt } : input;

/** Clears `applied`, unless a newer input has become pending meanwhile. */
export function clearPending(match: Match, applied: Pending): void {
  if (match.status.pending === applied) setPending(match, undefined);
}

/** Applies the pending input, if there is one. Returns false if it is still pending. Call it within a task. */
export async function applyPending(match: Match, origin: Origin = {}): Promise<boolean> {
  const { pending } = match.status;
  if (!pending) return true;
  if (pending.kind === 'resume' && backfills(match) && !isDone(match, await readGap(match))) return false;
  const applied = await (pending.kind === 'discard'
    ? discard(match)
    : apply(match, withTimeAway(match, pending), origin));
  if (applied === 'conflict' || hasFailed(applied)) return match.status.pending === undefined;
  clearPending(match, pending);
  return true;
}

/** Returns whether every move that was typed in the minute before `time` has been played. Call it within a task. */
export const hasReadUpTo = async (match: Match, time: number): Promise<boolean> =>
  isDone(match, await readFinalMinute(match, time));

function isDone(match: Match, result: BackfillResult): boolean {
  if (result === 'channelGone') abandon(match);
  return result === 'done';
}

/** Ends a game whose channel or server is gone. */
export function abandon(match: Match): void {
  setPending(match, UNREACHABLE);
  void runTask(match, () => applyPending(match, { isChannelGone: true }));
}

/** Takes an event about the game's cards. It takes effect at once, so a hide waits for neither queue nor database. */
export function onCardEvent(match: Match, event: StatusEvent): void {
  if (!match.session) return;
  const input = updateStatus(match, event);
  // `shown` goes ahead of the moves that were held back, so that they find the game in its new phase.
  if (input?.kind === 'shown' || input?.kind === 'pinged')
    void runTask(match, () => apply(match, input), { isFirst: true });
  else if (input && !match.runtime.isClosing) void runTask(match, () => applyPending(match));
  holdMoves(match.queue, match.status.question === 'hiding');
}
