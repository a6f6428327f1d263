// A marker says that something holds until a time, under a hash that names nobody.
import type { Sql, Tables } from '../tables.ts';

export const markerOf = (db: Sql, pseudonym: string): Promise<Tables['markers'] | undefined> =>
  db.selectFrom('markers').selectAll().where('pseudonym', '=', pseudonym).executeTakeFirst();

export async function setMarker(db: Sql, marker: Tables['markers']): Promise<void> {
  await db
    .insertInto('markers')
    .values(marker)
    .onConflict((conflict) => conflict.column('pseudonym').doUpdateSet(marker))
    .execute();
}

export async function deleteMarkers(db: Sql, marks: string[]): Promise<void> {
  await db.deleteFrom('markers').where('pseudonym', 'in', marks).execute();
}
