// A backfill plays the moves that were typed while the bot could not receive them, by reading the channel's history.
// Only games whose policy says so have one: those with a prize, where the first right answer must win.
import type { Move } from '../../games/game.ts';
import { isSmallTalk } from '../advance.ts';
import type { HistoryFailure } from '../ports/channel.ts';
import { cursorAfter, withFailure } from './backfill-state.ts';
import { hasFailed } from './failures.ts';
import { backfills, noteGap, setTimer, type Match } from './match.ts';
import { MAX_WAITING } from './queue.ts';
import { playMove, type KnownRoles } from './step.ts';

/** How far back the read before a result goes. Anything older would have arrived by then, or shown up as a gap. */
const FINAL_READ_MS = 60_000;
/** How far a backfill reads beyond the end of a gap, since the bot's idea of Discord's time can be a little behind. */
const BEYOND_GAP_MS = 3000;
/** How far a backfill reads back before the last one. It is far longer than it takes to save that one is done. */
const OVERLAP_MS = 10 * 60_000;

/** An `unfinished` read goes on at the next try. `channelGone` means that there will be none. */
export type BackfillResult = 'done' | 'unfinished' | 'channelGone';

/** Plays the moves in the history between two times, and then the postponed ones. No rejection is answered. */
async function playHistory(match: Match, since: number | undefined, until: number): Promise<BackfillResult> {
  const { session, runtime } = match;
  const { reader, connection, clock } = runtime;
  // During an outage the channel would look empty.
  if (!session || !connection.isConnected(session)) return 'unfinished';
  let cursor = match.backfill.cursor ?? cursorAfter();
  if (clock.now() < cursor.retryAt) return 'unfinished';

  const roles: KnownRoles = new Map();
  const isDealtWith = async (move: Move): Promise<boolean> =>
    !runtime.isClosing &&
    (isSmallTalk(match.session, move, clock.now()) || !hasFailed(await playMove(match, move, {}, roles)));

  function stopAt(failure: HistoryFailure): BackfillResult {
    match.backfill.cursor = withFailure(cursor, failure, clock.now());
    return failure.failed === 'gone' ? 'channelGone' : 'unfinished';
  }

  do {
    const page = await reader.missedMoves(session, { since, until, after: cursor.after, isRetry: cursor.failures > 0 });
    if ('failed' in page) return stopAt(page);
    for (const move of page.moves) {
      if (!(await isDealtWith(move))) return stopAt({ failed: 'unanswered' });
      // A rejected move leaves no record, so without the cursor it would cost its requests again at each try.
      cursor = cursorAfter(move.id);
    }
    cursor = cursorAfter(page.next);
  } while (cursor.after !== undefined);

  for (let [move] = match.backfill.postponed; move; [move] = match.backfill.postponed) {
    if (!(await isDealtWith(move))) return stopAt({ failed: 'unanswered' });
    match.backfill.postponed.shift();
  }
  match.backfill.cursor = undefined;
  return 'done';
}

/** Reads the last gap. It begins no earlier than the last backfill, or an idle game would read more at each restart. */
export function readGap(match: Match): Promise<BackfillResult> {
  const caughtUpAt = match.session?.caughtUpAt;
  const since = caughtUpAt === undefined ? undefined : caughtUpAt - OVERLAP_MS;
  return playHistory(match, since, match.backfill.gapEndedAt + BEYOND_GAP_MS);
}

/** Reads the minute before a result is given at `time`, in case the gateway has lost a move without any sign. */
export const readFinalMinute = (match: Match, time: number): Promise<BackfillResult> =>
  playHistory(match, time - FINAL_READ_MS, time);

/** Keeps a typed move for the next backfill. No newer move counts before then. */
export function postpone(match: Match, move: Move): void {
  if (!backfills(match)) return;
  const isFull = match.backfill.postponed.push(move) > MAX_WAITING;
  // If there are too many to keep, the history has them all.
  if (isFull) match.backfill.postponed = [];
  if (isFull || match.status.pending?.kind !== 'resume') noteGap(match);
  setTimer(match);
}
