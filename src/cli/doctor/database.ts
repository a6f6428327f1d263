// Checks that the database can be opened and written, without changing it.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import { systemClock, type Clock } from '../../platform/clock.ts';
import { describeError } from '../../platform/host-error.ts';
import type { Dialect } from '../../store/drivers/dialect.ts';
import { inspectVersion } from '../../store/migrations/migrate.ts';
import { MIGRATIONS } from '../../store/migrations/migrations.ts';
import { dialectFor, isPostgres, unusableDatabaseError } from '../../store/store.ts';
import { fail, ok, skip, warn, type Finding } from './finding.ts';

/** How long the check may take. This is longer than the timeout for connecting, whose own error says more. */
const GIVE_UP_AFTER_MS = 8000;

export async function checkSqlite(url: string): Promise<Finding> {
  try {
    const { default: Database } = await import('better-sqlite3');
    // better-sqlite3 loads its native module when the first database is opened.
    const database = new Database(':memory:');
    const version = String(database.prepare('select sqlite_version()').pluck().get());
    database.close();
    return ok(`The module loads, with SQLite ${version}.`);
  } catch (error) {
    if (!isPostgres(url)) return fail(unusableDatabaseError(await dialectFor(url), error).message);
    return warn(
      'The module does not load. Only the playground and backups to a file need it: run npm rebuild better-sqlite3 --ignore-scripts=false.',
    );
  }
}

/** Checks the nearest existing folder too, since SQLite makes files beside the database and a start makes folders. */
function whyFileIsReadOnly(path: string): string | undefined {
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  if (!statSync(folder).isDirectory()) return `${folder} is not a folder. Correct DATABASE_URL.`;
  try {
    for (const one of [folder, path, `${path}-wal`, `${path}-shm`].filter(existsSync)) accessSync(one, constants.W_OK);
    return undefined;
  } catch (error) {
    return `${describeError(error)}. Let the bot's user write there, or set DATABASE_URL to a place where it may.`;
  }
}

async function whyServerIsReadOnly(dialect: Dialect, mustMigrate: boolean): Promise<string | undefined> {
  const query = sql<{ frozen: boolean; creates: boolean | null; writes: boolean | null }>`
    select current_setting('transaction_read_only') = 'on' as frozen,
      has_schema_privilege(current_schema(), 'create') as creates,
      has_table_privilege(to_regclass('meta'), 'insert') as writes`;
  const rights = (await dialect.inspect((db) => query.execute(db)))?.rows[0];
  if (rights?.frozen) return 'it is read-only. Point DATABASE_URL at the primary server, with a user that may write.';
  if (mustMigrate && !rights?.creates) return 'this user may not create tables. Grant it CREATE on the schema.';
  return rights?.writes === false ? "this user may not write to Hunch's tables. Connect as their owner." : undefined;
}

async function inspect(dialect: Dialect, url: string): Promise<Finding> {
  const { name } = dialect;
  const newest = MIGRATIONS.length;
  const readOnly = (why: string): Finding => fail(`The database at ${name} cannot be written: ${why}`);
  // This comes before opening the file. Even a reader makes the -wal and -shm files, and another user's would lock the
  // bot out.
  const fileProblem = !isPostgres(url) && whyFileIsReadOnly(name);
  if (fileProblem) return readOnly(fileProblem);
  // Opening the file would apply these journals. A start renames them first, but the doctor changes nothing.
  const foreign = dialect.foreignJournals?.() ?? [];
  if (foreign.length > 0) {
    return warn(
      `${foreign.join(' and ')} was written for a database that has since been replaced. The next start sets it aside, and ${name} can be checked after that.`,
    );
  }
  const version = await inspectVersion(dialect, newest);
  const serverProblem = isPostgres(url) && (await whyServerIsReadOnly(dialect, version < newest));
  if (serverProblem) return readOnly(serverProblem);
  if (version === 0) return ok(`${name} has no data yet. The first start sets it up.`);
  if (version < newest) return ok(`${name} is at format ${version}. The next start migrates it to ${newest}.`);
  return ok(`${name} is at format ${version}, and may be written.`);
}

export async function checkDatabase(url: string, hasSqlite: boolean, clock: Clock = systemClock): Promise<Finding> {
  if (!hasSqlite && !isPostgres(url)) return skip('It needs the SQLite module.');
  const dialect = await dialectFor(url);
  const timedOut = fail(
    `The database at ${dialect.name} is locked or does not answer: close any other program that has it open, and try again.`,
  );
  const done = new AbortController();
  return Promise.race([
    inspect(dialect, url).catch((error: unknown) => fail(unusableDatabaseError(dialect, error).message)),
    clock.sleep(GIVE_UP_AFTER_MS, done.signal).then(() => timedOut),
  ]).finally(() => done.abort());
}
