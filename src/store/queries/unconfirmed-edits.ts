import type { Sql, Tables } from '../tables.ts';

/** A message with an edit that Discord never answered. The edit may still arrive, and overwrite a newer card. */
export type UnconfirmedEditRow = Tables['unconfirmed_edits'];

export async function saveUnconfirmedEdit(db: Sql, row: UnconfirmedEditRow): Promise<void> {
  await db
    .insertInto('unconfirmed_edits')
    .values(row)
    .onConflict((conflict) => conflict.column('message_id').doUpdateSet(row))
    .execute();
}

/** The unconfirmed edits that have not expired by `now`. */
export const unconfirmedEditsAt = (db: Sql, now: number): Promise<UnconfirmedEditRow[]> =>
  db.selectFrom('unconfirmed_edits').selectAll().where('expires_at', '>', now).execute();
