// SQLite applies any `-wal` file that it finds beside a database, since nothing in that file says which database it was
// written for. Hunch adds that link. Each commit writes a new random number, the stamp, into the database's header,
// together with the stamp that it replaces. The header is on page 1, so every commit in the `-wal` carries both numbers,
// and a `-wal` belongs to a file if it has the file's stamp.
import { randomInt } from 'node:crypto';
import type Database from 'better-sqlite3';

/** Where the header has `user_version` and `application_id`, the two fields that SQLite leaves to applications. */
const STAMP_OFFSET = 60;
const PREVIOUS_STAMP_OFFSET = 68;

/** Returns a function that writes a new stamp as part of the open transaction. */
export function stampWriter(database: Database.Database): () => void {
  const readStamp = database.prepare<[], number>('pragma user_version').pluck();
  return () =>
    void database.exec(
      `pragma application_id = ${readStamp.get() ?? 0}; pragma user_version = ${randomInt(1, 2 ** 31)}`,
    );
}

export const stampIn = (header: Buffer): number => header.readInt32BE(STAMP_OFFSET);

export const previousStampIn = (header: Buffer): number => header.readInt32BE(PREVIOUS_STAMP_OFFSET);
