import type { Sql, Tables } from '../tables.ts';

/** The last card of a game that ended when its message could not be edited. The next button press shows it. */
export type EndingRow = Tables['endings'];

export async function keepEnding(db: Sql, row: EndingRow): Promise<void> {
  await db
    .insertInto('endings')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const storedEndingOf = (db: Sql, gameId: string): Promise<EndingRow | undefined> =>
  db.selectFrom('endings').selectAll().where('game_id', '=', gameId).executeTakeFirst();

export async function deleteEnding(db: Sql, gameId: string): Promise<void> {
  await db.deleteFrom('endings').where('game_id', '=', gameId).execute();
}
