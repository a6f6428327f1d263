// A player's own dailies, and their streak.
import type { Sql, Tables } from '../../store/tables.ts';
import { NO_STREAK, type Streak } from './streak.ts';

export type DailyRow = Tables['daily_games'];
export type DailyPlayer = Tables['daily_players'];

export const dailyOf = (db: Sql, player_id: string, day: number): Promise<DailyRow | undefined> =>
  db
    .selectFrom('daily_games')
    .selectAll()
    .where((row) => row.and({ player_id, day }))
    .executeTakeFirst();

/** The few dailies of a player that are still stored, oldest first. */
export const dailiesOf = (db: Sql, player: string): Promise<DailyRow[]> =>
  db.selectFrom('daily_games').selectAll().where('player_id', '=', player).orderBy('day').execute();

/** Saves `row` on top of the revision before its own. Returns false if another write got there first. */
export async function saveDaily(db: Sql, row: DailyRow): Promise<boolean> {
  if (row.revision === 1) {
    const inserted = await db
      .insertInto('daily_games')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    return inserted.numInsertedOrUpdatedRows === 1n;
  }
  const before = { player_id: row.player_id, day: row.day, revision: row.revision - 1 };
  const updated = await db
    .updateTable('daily_games')
    .set(row)
    .where((saved) => saved.and(before))
    .executeTakeFirst();
  return updated.numUpdatedRows === 1n;
}

export const dailyPlayerOf = (db: Sql, player: string): Promise<DailyPlayer | undefined> =>
  db.selectFrom('daily_players').selectAll().where('player_id', '=', player).executeTakeFirst();

/** Notes the zone in which a player has just played. Returns their row, which stays locked until the transaction ends. */
export const notePlayedIn = (db: Sql, player_id: string, zone: string): Promise<DailyPlayer> =>
  db
    .insertInto('daily_players')
    .values({ ...NO_STREAK, player_id, zone })
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet({ zone }))
    .returningAll()
    .executeTakeFirstOrThrow();

export async function saveStreak(db: Sql, player: string, streak: Partial<Streak>): Promise<void> {
  await db.updateTable('daily_players').set(streak).where('player_id', '=', player).execute();
}
