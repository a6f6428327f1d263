// A marker says that something holds until a time, under a hash that names nobody.
import type { Sql, Tables } from './tables.ts';

export const markerOf = (db: Sql, mark: string): Promise<Tables['markers'] | undefined> =>
  db.selectFrom('markers').selectAll().where('mark', '=', mark).executeTakeFirst();

export async function setMarker(db: Sql, marker: Tables['markers']): Promise<void> {
  await db
    .insertInto('markers')
    .values(marker)
    .onConflict((conflict) => conflict.column('mark').doUpdateSet(marker))
    .execute();
}

/** True for the first caller alone. */
export async function claimMarker(db: Sql, marker: Tables['markers']): Promise<boolean> {
  const insert = db.insertInto('markers').values(marker);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}
