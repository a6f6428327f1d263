// The dialect for SQLite. Its driver is synchronous, so every wait in here blocks the timers of all games.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { Kysely, sql, SqliteDialect, SqliteDriver } from 'kysely';
import type { DatabaseConnection, Driver, SqliteDatabase } from 'kysely';
import { codeOf, HostError } from '../../platform/host-error.ts';
import type { Dialect } from './dialect.ts';
import { sqliteCure } from './sqlite-cures.ts';
import { foreignJournals, setAsideForeignJournals } from './sqlite-journals.ts';
import { stampWriter } from './sqlite-stamp.ts';
import type { Sql } from '../tables.ts';

/** How long SQLite itself waits for a lock, at a start or in a copy. `retryWhileLocked` does the rest of the waiting. */
const BUSY_TIMEOUT_MS = 250;

const MAX_STATEMENTS = 200;

/**
 * Caches prepared statements. Kysely prepares each query anew, which costs more than running it, and leaves the garbage
 * collector a native object each time.
 */
function reusingStatements(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, Database.Statement>();
  return {
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
    prepare(text) {
      // The cache is bounded, since queries with lists of values make many texts that are used only once.
      if (statements.size === MAX_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? database.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** Kysely over `database`. Each of its transactions ends with a new stamp, which ties the `-wal` to this file. */
function kyselyOver(database: Database.Database): Sql {
  const config = { database: reusingStatements(database) };
  const writeStamp = stampWriter(database);
  class StampingDriver extends SqliteDriver {
    override async commitTransaction(connection: DatabaseConnection): Promise<void> {
      writeStamp();
      await super.commitTransaction(connection);
    }
  }
  class StampingDialect extends SqliteDialect {
    override createDriver = (): Driver => new StampingDriver(config);
  }
  return new Kysely({ dialect: new StampingDialect(config) });
}

function tuneForGames(database: Database.Database): void {
  database.pragma('journal_mode = wal');
  // A commit survives any crash of the process, and only a checkpoint blocks to flush the disk.
  database.pragma('synchronous = normal');
  // The file itself gets a new stamp, so that no copy from before this start matches the `-wal` that the bot writes.
  database.transaction(stampWriter(database)).immediate();
  database.pragma('wal_checkpoint(truncate)');
  // A lock fails a query at once, so that `retryWhileLocked` can wait without blocking.
  database.pragma('busy_timeout = 0');
  // Deleted players are overwritten, not just unlinked.
  database.pragma('secure_delete = on');
}

export const isDamage = (error: unknown): boolean => /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error));

export function sqliteDialect(location: string): Dialect {
  const path = resolve(location);
  const damaged = (): HostError =>
    new HostError(
      `The database at ${path} is damaged or is not a SQLite file, and was left untouched: restore a backup with hunch restore FILE, or move it away to start afresh.`,
    );

  return {
    name: path,
    cureFor: (error) => sqliteCure(path, error),
    groupsCommits: true,
    beginExclusive: ['begin immediate'],
    beginSnapshot: ['begin'],
    foreignJournals: () => foreignJournals(path),
    setAsideForeignJournals: (warn) => setAsideForeignJournals(path, warn),

    connect(waitPolicy) {
      mkdirSync(dirname(path), { recursive: true });
      const database = new Database(path, { timeout: BUSY_TIMEOUT_MS });
      try {
        if (waitPolicy === 'interactive') tuneForGames(database);
        return kyselyOver(database);
      } catch (error) {
        database.close();
        throw error;
      }
    },

    async inspect(work) {
      if (!existsSync(path)) return undefined;
      const database = new Database(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
      try {
        if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged();
        return await work(kyselyOver(database));
      } catch (error) {
        // The process that made this file was killed in a write. Only a writer can roll that back.
        if (codeOf(error) === 'SQLITE_READONLY_ROLLBACK') return undefined;
        throw isDamage(error) ? damaged() : error;
      } finally {
        database.close();
      }
    },

    async tableNames(db) {
      const { rows } = await sql<{ name: string }>`select name from sqlite_master where type = 'table'`.execute(db);
      return rows.map(({ name }) => name);
    },

    scrub: (db) => sql`pragma wal_checkpoint(truncate)`.execute(db),

    backUp(version) {
      const backup = `${path}.v${version}.bak`;
      const partial = `${backup}.partial`;
      rmSync(partial, { force: true });
      const source = new Database(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
      try {
        source.prepare('vacuum into ?').run(partial);
      } finally {
        source.close();
      }
      renameSync(partial, backup);
      return backup;
    },
  };
}
