// The saved state of running games, and the entries of their players.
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

/** Saves a new game. Returns false, and changes nothing, if another game has its key. */
export async function insertSession(db: Sql, row: SessionRow): Promise<boolean> {
  const insert = db.insertInto('sessions').values(row);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}

/** Replaces the previous revision. Returns false, and changes nothing, if another process has saved a step first. */
export async function updateSession(db: Sql, { key, id, revision, data }: SessionRow): Promise<boolean> {
  // This is raw SQL, since every move comes here and Kysely's builder costs more than the query.
  const { numAffectedRows } = await sql`update sessions set revision = ${revision}, data = ${data}
    where key = ${key} and id = ${id} and revision = ${revision - 1}`.execute(db);
  return numAffectedRows === 1n;
}

/** Deletes a game with its entries and tally. Returns false, and changes nothing, unless it is at this revision. */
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

/** The prefix that `quarantineSession` gives a game's key. */
export const QUARANTINE_PREFIX = 'unreadable:';

/** Changes the key of a game that cannot be read. That frees its channel, and keeps the row for a diagnosis. */
export async function quarantineSession(db: Sql, { key, id }: Version): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ key: `${QUARANTINE_PREFIX}${key}:${id}` })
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
