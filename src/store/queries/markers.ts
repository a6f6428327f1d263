// A marker says that something holds until a time, under a hash that names nobody.
import type { Sql, Tables } from '../tables.ts';

export const markerOf = (db: Sql, mark: string): Promise<Tables['markers'] | undefined> =>
  db.selectFrom('markers').selectAll().where('mark', '=', mark).executeTakeFirst();

export async function setMarker(db: Sql, marker: Tables['markers']): Promise<void> {
  await db
    .insertInto('markers')
    .values(marker)
    .onConflict((conflict) => conflict.column('mark').doUpdateSet(marker))
    .execute();
}

export async function deleteMarkers(db: Sql, marks: string[]): Promise<void> {
  await db.deleteFrom('markers').where('mark', 'in', marks).execute();
}
