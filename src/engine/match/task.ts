// Runs work in a match's queue, on a game that is known to be up to date.
import { reportFailure, type TaskFailure } from './failures.ts';
import { setSession, setTimer, updateStatus, type Commit, type Match } from './match.ts';
import { enqueue, isEmpty, type TaskOptions } from './queue.ts';
import { afterSave } from './step.ts';
import { reload, yieldToOtherProcess } from './takeover.ts';

/** Finds out whether an unconfirmed commit has worked, and goes on from there. It throws while the database is away. */
async function confirmCommit(match: Match, change: Commit): Promise<void> {
  const isSaved = (await match.runtime.persistence.saveAgain(change)) === 'saved';
  match.unconfirmed = undefined;
  await (isSaved ? afterSave(match, change, {}) : yieldToOtherProcess(match));
  // The player was told that their move is being checked. An ephemeral verdict takes the place of that message.
  for (const { card, reply } of change.outgoing) if (isSaved && card.delivery.ephemeral) reply?.editOriginal(card);
  updateStatus(match, { kind: 'interrupted' });
}

/** Queues a task, and sets the match's timer after it. It never rejects. */
export function runTask<Value>(
  match: Match,
  task: () => Promise<Value>,
  options?: TaskOptions,
): Promise<Value | TaskFailure> {
  async function work(): Promise<Value | TaskFailure> {
    try {
      if (match.unconfirmed) await confirmCommit(match, match.unconfirmed);
      if (match.isOnDemand) await reload(match);
      // A move that an outdated state rejects is never saved, and so would meet no conflict. If this read fails, the
      // task's own write will fail too.
      else if (match.isContested) await reload(match).catch(() => undefined);
      return await task();
    } catch (error) {
      return reportFailure(match, 'A game task failed', error);
    } finally {
      if (match.isOnDemand) setSession(match, undefined);
      setTimer(match);
      if (!match.session && !match.unconfirmed && isEmpty(match.queue)) match.runtime.onIdle(match);
    }
  }
  return enqueue(match.queue, work, options);
}

/** Resolves when the tasks that are waiting have run. Once the engine is closing, no timer follows them. */
export async function finishTasks(match: Match): Promise<void> {
  match.timer?.cancel();
  if (match.queue.isRunning) await enqueue(match.queue, () => Promise.resolve());
}
