// A marker records a fact until it expires, such as that a player has had today's daily. Its key is a pseudonym, so it
// names nobody and can outlast a deletion of the player's data.
import type { Sql, Tables } from '../tables.ts';

/** The marker with this pseudonym. An expired marker is returned too, until the sweep has deleted it. */
export const markerOf = (db: Sql, pseudonym: string): Promise<Tables['markers'] | undefined> =>
  db.selectFrom('markers').selectAll().where('pseudonym', '=', pseudonym).executeTakeFirst();

export async function setMarker(db: Sql, marker: Tables['markers']): Promise<void> {
  await db
    .insertInto('markers')
    .values(marker)
    .onConflict((conflict) => conflict.column('pseudonym').doUpdateSet(marker))
    .execute();
}

/** Sets a marker unless it is there already. Returns whether it has. */
export async function claimMarker(db: Sql, marker: Tables['markers']): Promise<boolean> {
  const insert = db.insertInto('markers').values(marker);
  return (
    (await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst()).numInsertedOrUpdatedRows === 1n
  );
}

export async function deleteMarkers(db: Sql, pseudonyms: string[]): Promise<void> {
  await db.deleteFrom('markers').where('pseudonym', 'in', pseudonyms).execute();
}
