// Opens the database, SQLite or PostgreSQL, and gives the rest of the bot one way to read and write either.
import { createHmac, randomBytes } from 'node:crypto';
import { codeOf, describeError, HostError } from '../platform/host-error.ts';
import { ServiceError } from '../platform/service-error.ts';
import type { Dialect } from './drivers/dialect.ts';
import { retryWhileLocked } from './drivers/locks.ts';
import { groupCommits, type Write } from './group-commit.ts';
import { migrate } from './migrations/migrate.ts';
import { MIGRATIONS } from './migrations/migrations.ts';
import type { Sql } from './tables.ts';

export const isPostgres = (url: string): boolean => /^postgres(ql)?:\/\//i.test(url);

export interface Store {
  /** The database's path or address, in a form that is safe to log. */
  name: string;
  /** The path of the backup that was made before a migration, if this start made one. */
  backup?: string;
  /**
   * Runs queries that change nothing. If the database fails, this and `write` reject with a `ServiceError`. An error
   * that `work` itself throws passes through.
   */
  read<Value>(work: (db: Sql) => Promise<Value>): Promise<Value>;
  /** Runs `work` in one transaction. If that is rolled back, as at a lock, `work` may be run again. */
  write: Write;
  /** Like `write`, for when no player is waiting. It may take a moment longer, in order to share a transaction. */
  writeSoon: Write;
  /** A keyed hash that stands in for a player within `scope`, and cannot be linked across scopes. */
  pseudonym(scope: string, player: string): string;
  /**
   * Purges the copies of deleted rows that the database keeps. Call this after deleting a person's data. Never rejects.
   */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/**
 * Common mistakes in DATABASE_URL. Taken for a file's path, each would start an empty database, and some would put a
 * password into the file's name and the log.
 */
const MISTAKEN_LOCATIONS: [shape: RegExp, what: string][] = [
  [/\w\w:\/\//, 'a URL with other text before it'],
  [/(^|[\s;])(host|server|dbname|password)=/i, 'a list such as host=… password=…'],
  [/^[^/\\]{2,}:.*@[\w.-]+(:\d+)?\//, 'an address that lacks its postgres://'],
  [/^(\$\{.*\}|\{\{.*\}\}|\$\w+|%\w+%)$/, 'the name of a variable that nothing has filled in'],
  [/^(<.*>|\{.*\}|\[.*\])$/, 'something in brackets'],
  [/^DATABASE_URL=/, 'a whole line with DATABASE_URL= in it'],
];

/** The dialect for a file's path or a PostgreSQL URL. Only the driver that it needs is loaded. */
export async function dialectFor(url: string): Promise<Dialect> {
  if (isPostgres(url)) return (await import('./drivers/postgres.ts')).postgresDialect(url);
  const scheme = /^[a-z][a-z\d+.-]+:/i.exec(url)?.[0];
  const mistake = scheme ? `"${scheme}"` : MISTAKEN_LOCATIONS.find(([shape]) => shape.test(url))?.[1];
  if (mistake === undefined) return (await import('./drivers/sqlite.ts')).sqliteDialect(url);
  throw new HostError(
    `A database is named by a file path or a postgres:// URL, not by ${mistake}: correct DATABASE_URL or the target.`,
  );
}

/** The key from which pseudonyms are made. The first start creates it. */
async function secretKey(db: Sql): Promise<string> {
  const fresh = { name: 'secret', value: randomBytes(32).toString('hex') };
  await db
    .insertInto('meta')
    .values(fresh)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const { value } = await db.selectFrom('meta').select('value').where('name', '=', 'secret').executeTakeFirstOrThrow();
  return value;
}

/** Turns an error from the database into one that tells the host what is wrong and how to mend it. */
export function unusableDatabaseError(dialect: Dialect, error: unknown): HostError {
  if (error instanceof HostError) return error;
  // A native module that does not load explains itself over many lines, of which the first sentence will do.
  const [firstSentence = ''] = describeError(error).replace(/\s+/g, ' ').split('. ');
  const cure = dialect.cureFor(error) ?? 'check that it is reachable and writable';
  return new HostError(`The database at ${dialect.name} cannot be used (${firstSentence.trim()}): ${cure}.`, {
    cause: error,
  });
}

const isFromSqlite = (error: unknown): boolean => codeOf(error).startsWith('SQLITE_');

/**
 * Whether a commit that failed with this error may have worked all the same. PostgreSQL's confirmation can be lost on
 * the network, while SQLite's cannot.
 */
export const mayHaveCommitted = (error: unknown): boolean => !isFromSqlite(error);

/**
 * Opens the database and migrates it to the current format. `warn` is told of each SQLite journal that is renamed
 * because it belongs to another file, also if the database then turns out to be unusable.
 */
export async function openStore(
  url: string,
  migrations = MIGRATIONS,
  warn: (message: string) => void = console.warn,
): Promise<Store> {
  const dialect = await dialectFor(url);
  try {
    dialect.setAsideForeignJournals?.(warn);
    const backup = await migrate(dialect, migrations);
    const db = await retryWhileLocked('maintenance', () => dialect.connect('interactive'));
    const secret = await retryWhileLocked('maintenance', () => db.transaction().execute(secretKey));
    let isClosed = false;
    // SQLite's errors become a `ServiceError` here. PostgreSQL's have no common code, so its driver wraps them.
    const attempt = <Value>(work: () => Promise<Value>): Promise<Value> =>
      retryWhileLocked('interactive', work).catch((error: unknown) => {
        throw isClosed || isFromSqlite(error) ? new ServiceError('database', error) : error;
      });
    const tryOnce: Write = (work) => db.transaction().execute(work);
    const writeAlone: Write = (work) => attempt(() => tryOnce(work));
    const grouped = dialect.groupsCommits ? groupCommits(tryOnce, writeAlone) : undefined;
    return {
      name: dialect.name,
      backup,
      read: (work) => attempt(() => (dialect.readsInTransaction ? tryOnce(work) : work(db))),
      write: grouped?.now ?? writeAlone,
      writeSoon: grouped?.soon ?? writeAlone,
      pseudonym: (scope, player) =>
        createHmac('sha256', secret).update(`${scope}:${player}`).digest('base64url').slice(0, 22),
      async scrub() {
        await dialect.scrub?.(db).catch(() => undefined);
      },
      close() {
        isClosed = true;
        return db.destroy();
      },
    };
  } catch (error) {
    throw unusableDatabaseError(dialect, error);
  }
}

/** Rejects unless the database works. The check is a write, since a locked, full or read-only database still reads. */
export async function probe(store: Store): Promise<void> {
  const row = { name: 'probed_at', value: String(Date.now()) };
  await store.write((db) =>
    db
      .insertInto('meta')
      .values(row)
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute(),
  );
}
