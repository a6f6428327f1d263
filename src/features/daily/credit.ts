// Counts a daily for a server: for its recap, its streak, its daily board and its week's champion.
import * as z from 'zod';
import { enrol } from '../../engine/persistence/credit.ts';
import type { HookNeeds, Session } from '../../engine/session.ts';
import { weekOf } from '../../platform/calendar.ts';
import { parseStored } from '../../store/json.ts';
import { isRemovedFromBoards } from '../../store/queries/board-removals.ts';
import { settingsOf } from '../../store/queries/settings.ts';
import { ALL_TIME, changeStanding } from '../../store/queries/standings.ts';
import type { Sql } from '../../store/tables.ts';
import { daily, type DailyStep, type DailyWin } from './game/daily.ts';
import { DAYS_A_WEEK, pointsFor, rankedSkill } from './game/points.ts';
import { planRecap } from './recap/plan.ts';
import { mayCountFor, saveServerDaily, type ServerDaily } from './server-queries.ts';
import { markSolved } from './server-streak.ts';
import { planTitle } from './titles.ts';

/** Whose daily it is, for which server and day, and when it was played. */
type Playing = Pick<ServerDaily, 'day' | 'guild_id' | 'player_id' | 'played_at'>;

/** The days that count for a week, each as its points and its tries. */
const countedDays = z.array(z.tuple([z.int(), z.int()]));

/** The all-time board adds up every win, and a week's board only the best few. On both, fewer tries break a tie. */
async function addToBoards(db: Sql, { day, guild_id, player_id, played_at }: Playing, win: DailyWin): Promise<void> {
  const row = { guild_id, player_id, board: daily.kind };
  await changeStanding(db, { ...row, period: ALL_TIME }, played_at, (before) => {
    const points = (before?.points ?? 0) + pointsFor(win);
    const [games, tiebreak] = [(before?.games ?? 0) + 1, (before?.tiebreak ?? 0) + win.tries];
    return { games, points, score: points, tiebreak, counted: null };
  });
  await changeStanding(db, { ...row, period: weekOf(day) }, played_at, (before) => {
    const earlierDays = parseStored(countedDays, before?.counted ?? '') ?? [];
    const days = [...earlierDays, [pointsFor(win), win.tries] as const]
      .sort(([pointsA, triesA], [pointsB, triesB]) => pointsB - pointsA || triesA - triesB)
      .slice(0, DAYS_A_WEEK);
    const points = days.reduce((sum, [dayPoints]) => sum + dayPoints, 0);
    const tiebreak = days.reduce((sum, [, tries]) => sum + tries, 0);
    return { games: days.length, points, score: points, tiebreak, counted: JSON.stringify(days) };
  });
}

/** Counts a win for a server, and plans its recap and the close of its week. A second call does nothing. */
export async function creditWin(db: Sql, needs: HookNeeds, playing: Playing, win: DailyWin): Promise<void> {
  const { guild_id, player_id, day } = playing;
  if (!(await saveServerDaily(db, { ...playing, tries: win.tries, skill: rankedSkill(win) }))) return;
  await enrol(db, needs, playing);
  if (!(await isRemovedFromBoards(db, { guild_id, player_id }))) await markSolved(db, guild_id, day);
  await addToBoards(db, playing, win);
  const settings = await settingsOf(db, guild_id);
  await planRecap(db, settings, day);
  await planTitle(db, settings, weekOf(day));
}

/** Counts a winning step for the daily's server. Any other step only stores the player's name there. */
export async function creditStep(db: Sql, step: DailyStep, session: Session, needs: HookNeeds): Promise<void> {
  const { day, server } = daily.state.parse(session.state);
  if (!(await mayCountFor(db, server, day, session.savedAt))) return;
  const playing = { day, guild_id: server, player_id: session.owner, played_at: session.savedAt };
  if (step.report) return creditWin(db, needs, playing, step.report);
  // The player may make the winning move somewhere else, where their name in this server is not known.
  await enrol(db, needs, playing);
}
