import { sql } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

export type SessionRow = Tables['sessions'];
export type EntryRow = Tables['entries'];
type Version = Pick<SessionRow, 'key' | 'id' | 'revision'>;

export const allSessions = (db: Sql): Promise<SessionRow[]> => db.selectFrom('sessions').selectAll().execute();

export const allSessionIds = (db: Sql): Promise<(Version & Pick<SessionRow, 'guild_id'>)[]> =>
  db.selectFrom('sessions').select(['key', 'id', 'revision', 'guild_id']).execute();

export const sessionAt = (db: Sql, key: string): Promise<SessionRow | undefined> =>
  db.selectFrom('sessions').selectAll().where('key', '=', key).executeTakeFirst();

// Each of the next three returns false when another process got there first, and has then changed nothing.

export async function insertSession(db: Sql, row: SessionRow): Promise<boolean> {
  const insert = db.insertInto('sessions').values(row);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}

/** Replaces the revision before `row`'s. */
export async function updateSession(db: Sql, { key, id, revision, data }: SessionRow): Promise<boolean> {
  // Written out, since every move comes here and the builder costs more than the query.
  const { numAffectedRows } = await sql`update sessions set revision = ${revision}, data = ${data}
    where key = ${key} and id = ${id} and revision = ${revision - 1}`.execute(db);
  return numAffectedRows === 1n;
}

export async function deleteSession(db: Sql, { key, id, revision }: Version): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('sessions')
    .where((row) => row.and({ key, id, revision }))
    .executeTakeFirst();
  if (numDeletedRows === 0n) return false;
  for (const table of ['entries', 'event_tallies'] as const)
    await db.deleteFrom(table).where('session_id', '=', id).execute();
  return true;
}

export const SET_ASIDE = 'unreadable:';

/** Frees the channel of a game that cannot be read, and keeps the row for whoever wants to know why. */
export async function setAside(db: Sql, { key, id }: Version): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ key: `${SET_ASIDE}${key}:${id}` })
    .where((row) => row.and({ key, id }))
    .execute();
}

export const entryOf = (db: Sql, sessionId: string, pseudonym: string): Promise<EntryRow | undefined> =>
  db
    .selectFrom('entries')
    .selectAll()
    .where((row) => row.and({ session_id: sessionId, pseudonym }))
    .executeTakeFirst();

export async function saveEntry(db: Sql, entry: EntryRow): Promise<void> {
  const insert = db.insertInto('entries').values(entry);
  await insert.onConflict((conflict) => conflict.columns(['session_id', 'pseudonym']).doUpdateSet(entry)).execute();
}
