// `hunch restore`: puts a backup in the place of the SQLite database. The backup is copied and checked first, so a
// restore that fails leaves the database as it was. The backup itself is only read.
import { chmodSync, chownSync, closeSync, copyFileSync, existsSync, fsyncSync, mkdirSync, openSync } from 'node:fs';
import { renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { codeOf, describeError, HostError } from '../platform/host-error.ts';
import { inspectVersion } from './migrations/migrate.ts';
import { MIGRATIONS } from './migrations/migrations.ts';
import { foreignJournals, JOURNAL_SUFFIXES, realPathOf, timeForFileName } from './drivers/sqlite-journals.ts';
import { isDamage, sqliteDialect } from './drivers/sqlite.ts';
import { dialectFor, isPostgres, unusableDatabaseError } from './store.ts';

const FOR_POSTGRES =
  'hunch restore replaces a SQLite file, but DATABASE_URL names PostgreSQL. Create an empty database there, set DATABASE_URL to the backup, and run hunch copy-data postgres://user@host/new-database. Then set DATABASE_URL to the new database.';

const OWNER_ONLY = 0o600;
/** A bot that has just been told to stop may need this long to close the database. */
const LOCK_TIMEOUT_MS = 1000;

export interface Restored {
  from: string;
  to: string;
  /** Where the replaced database is now, if there was one. */
  kept?: string;
}

function removeWithJournals(path: string): void {
  for (const suffix of ['', '-shm', ...JOURNAL_SUFFIXES]) rmSync(path + suffix, { force: true });
}

function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return first?.ino === second?.ino && first?.dev === second?.dev;
}

/** Copies the backup together with its own journal, which has its newest moves if it was taken from a killed bot. */
function copyWithOwnJournals(backup: string, copy: string): void {
  const source = realPathOf(backup);
  const foreign = foreignJournals(source);
  for (const suffix of ['', ...JOURNAL_SUFFIXES]) {
    if (!existsSync(source + suffix) || foreign.includes(source + suffix)) continue;
    copyFileSync(source + suffix, copy + suffix);
    // A backup may be read-only, and a copy gets the same permissions.
    chmodSync(copy + suffix, OWNER_ONLY);
  }
}

/** Merges the copy's journal into it, and returns whether the result is a sound SQLite file. */
function consolidate(copy: string): boolean {
  const database = new Database(copy);
  try {
    database.pragma('journal_mode = delete');
    return database.pragma('integrity_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

async function prepareCopy(backup: string, copy: string): Promise<void> {
  try {
    copyWithOwnJournals(backup, copy);
  } catch (error) {
    throw new HostError(
      `${backup} cannot be copied to ${dirname(copy)} (${describeError(error)}), so nothing was restored.`,
    );
  }
  if (!consolidate(copy))
    throw new HostError(`${backup} is damaged or is not a SQLite file, so nothing was restored: use another backup.`);
  const version = await inspectVersion({ ...sqliteDialect(copy), name: backup }, MIGRATIONS.length);
  if (version === 0) throw new HostError(`${backup} has no Hunch data, so nothing was restored: use another backup.`);

  const file = openSync(copy, 'r+');
  fsyncSync(file);
  closeSync(file);
}

/** Every connection to a file in WAL mode holds a shared lock, even while it is idle, and so refuses an exclusive one. */
function isInUse(path: string): boolean {
  const database = new Database(path, { timeout: LOCK_TIMEOUT_MS });
  try {
    database.exec('pragma locking_mode = exclusive; begin exclusive');
    return false;
  } catch (error) {
    if (codeOf(error).startsWith('SQLITE_BUSY')) return true;
    // A damaged database is the usual reason for a restore.
    if (isDamage(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

/** Gives the copy the permissions and the owner of the database, so that a restore by root does not lock the bot out. */
function copyAccess(path: string, copy: string): void {
  const replaced = statSync(path, { throwIfNoEntry: false });
  if (replaced) chmodSync(copy, replaced.mode);
  const { uid, gid } = replaced ?? statSync(dirname(path));
  if (process.getuid?.() === 0) chownSync(copy, uid, gid);
}

/** Renames the database and its journals, and returns its new path. Journals may be there without a database. */
function moveAway(path: string): string | undefined {
  const kept = `${path}.replaced-${timeForFileName()}.bak`;
  for (const suffix of ['', ...JOURNAL_SUFFIXES])
    if (existsSync(path + suffix)) renameSync(path + suffix, kept + suffix);
  // This is only an index of the write-ahead log, which SQLite builds again.
  rmSync(`${path}-shm`, { force: true });
  return existsSync(kept) ? kept : undefined;
}

/** `warn` is told of each foreign journal that is set aside. */
export async function restore(databaseUrl: string, file: string, warn: (message: string) => void): Promise<Restored> {
  if (isPostgres(databaseUrl)) throw new HostError(FOR_POSTGRES);
  // The address is not repeated, since it may have a password.
  if (file.includes('://')) throw new HostError('hunch restore takes a file: make one with hunch copy-data backup.db.');
  const dialect = await dialectFor(databaseUrl);
  const [backup, path] = [resolve(file), realPathOf(dialect.name)];
  if (!existsSync(backup) || !statSync(backup).isFile())
    throw new HostError(`There is no file ${backup}, so nothing was restored.`);

  const copy = `${path}.restoring-${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (isSameFile(backup, path))
      throw new HostError(`${backup} is the database itself, so nothing was restored: name a backup.`);
    await prepareCopy(backup, copy);
    copyAccess(path, copy);
    dialect.setAsideForeignJournals?.(warn);
    if (existsSync(path) && isInUse(path)) {
      throw new HostError(
        `The database at ${dialect.name} is in use, so nothing was restored: stop the bot and any other program that has it open.`,
      );
    }
    const kept = moveAway(path);
    renameSync(copy, path);
    return { from: backup, to: dialect.name, kept };
  } catch (error) {
    throw unusableDatabaseError(dialect, error);
  } finally {
    if (existsSync(copy)) removeWithJournals(copy);
  }
}
