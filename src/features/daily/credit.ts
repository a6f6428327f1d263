// Counts a daily for a server: for its recap, its streak and its daily board.
import { enrol } from '../../engine/persistence/credit.ts';
import type { HookNeeds, Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { isRemovedFromBoards } from '../../store/queries/board-removals.ts';
import { addToStandings, DAILY_BOARD } from '../../store/queries/standings.ts';
import type { Sql } from '../../store/tables.ts';
import { daily, pointsFor, winIn } from './game/daily.ts';
import { extendStreak, saveServerDaily, type ServerDaily } from './server-queries.ts';

/** A win counts only once for a server, however often this is called. */
export async function creditDaily(db: Sql, needs: HookNeeds, played: ServerDaily): Promise<void> {
  const { guild_id, player_id, day, tries, solved, played_at: since } = played;
  if (!(await saveServerDaily(db, played))) return;
  await enrol(db, needs, played);
  if (!solved) return;
  if (!(await isRemovedFromBoards(db, { guild_id, player_id }))) await extendStreak(db, guild_id, day);
  await addToStandings(db, { guild_id, player_id, board: DAILY_BOARD, points: pointsFor(tries), since }, 'total');
}

/** Counts each step for the server in which the daily was started. */
export async function creditStep(db: Sql, step: Step, session: Session, needs: HookNeeds): Promise<void> {
  const { day, server, tries: misses } = daily.state.parse(session.state);
  if (server === '') return;
  const member = { guild_id: server, player_id: session.owner };
  const win = winIn(step);
  const tries = win?.score ?? misses;
  // Someone who has only looked has not played. Their name is stored now, since they may go on to play elsewhere.
  if (tries === 0) return enrol(db, needs, member);
  await creditDaily(db, needs, {
    ...member,
    day,
    tries,
    solved: Number(win !== undefined),
    played_at: session.savedAt,
  });
}
