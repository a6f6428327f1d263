// Takes up what another process has saved. Two processes run the same game during a deploy, and after a restart the
// other process is simply the one before.
import { policyOf } from '../policy.ts';
import type { Session } from '../session.ts';
import { backfills, noteGap, setSession, type Match } from './match.ts';
import { INITIAL_STATUS } from './status.ts';

/** Takes over a saved game. It stands still until the `resume` that it is now owed has been applied. */
export function adopt(match: Match, session: Session): void {
  setSession(match, session);
  match.runtime.outbox.adopt(session);
  match.status = INITIAL_STATUS;
  noteGap(match);
}

/** Replaces the match's game by whatever is saved under its key. Call it within a task. */
export async function reload(match: Match): Promise<void> {
  const { persistence, outbox, clock } = match.runtime;
  const saved = await persistence.load(match.key);
  const { session: before, status } = match;
  const isOtherGame = before?.id !== saved?.id;

  if (before && isOtherGame) outbox.withdraw(before);
  // An on-demand game is new to its match each time, and has no route to its card saved.
  if (saved && (isOtherGame ? !match.isOnDemand : saved.revision !== before?.revision)) outbox.adopt(saved);
  const hasRunOut = saved && policyOf(saved.game).deadline === 'none' && saved.wakeAt <= clock.now();
  setSession(match, hasRunOut ? undefined : saved);
  // Another process has started this game, so this one may have missed some of its moves.
  if (match.session && isOtherGame && (status.pending?.kind === 'resume' || backfills(match))) noteGap(match);
}

/** Call this when a save has met a newer revision. From then on, the game is reloaded before each task. */
export async function yieldToOtherProcess(match: Match): Promise<'conflict'> {
  await reload(match);
  match.isContested = true;
  return 'conflict';
}
