import type { Sql, Tables } from '../../store/tables.ts';

/** A player's latest daily game and their streak. */
export type DailyRow = Tables['dailies'];

export const dailyOf = (db: Sql, player: string): Promise<DailyRow | undefined> =>
  db.selectFrom('dailies').selectAll().where('player_id', '=', player).executeTakeFirst();

/** Saves `row` on top of the revision before its own. Returns false if another write got there first. */
export async function saveDaily(db: Sql, row: DailyRow): Promise<boolean> {
  if (row.revision === 1) {
    const inserted = await db
      .insertInto('dailies')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    return inserted.numInsertedOrUpdatedRows === 1n;
  }
  const before = { player_id: row.player_id, revision: row.revision - 1 };
  const updated = await db
    .updateTable('dailies')
    .set(row)
    .where((saved) => saved.and(before))
    .executeTakeFirst();
  return updated.numUpdatedRows === 1n;
}
