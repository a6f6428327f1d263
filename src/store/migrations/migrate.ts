import { sql } from 'kysely';
import { HostError } from '../../platform/host-error.ts';
import type { Dialect } from '../drivers/dialect.ts';
import { retryWhileLocked } from '../drivers/locks.ts';
import type { Migration } from './migrations.ts';
import type { Sql } from '../tables.ts';

/** Runs `work` on a connection of its own, in a transaction that `begin` opens. It may be run more than once. */
export const withTransaction = <Value>(
  dialect: Dialect,
  begin: string[],
  work: (db: Sql) => Promise<Value>,
): Promise<Value> =>
  retryWhileLocked('maintenance', async () => {
    const pool = dialect.connect('maintenance');
    try {
      return await pool.connection().execute(async (db) => {
        for (const statement of begin) await sql.raw(statement).execute(db);
        const value = await work(db);
        await sql`commit`.execute(db);
        return value;
      });
    } finally {
      // Closing rolls back whatever was not committed.
      await pool.destroy();
    }
  });

/** The format version of the data, 0 for none. Throws for data that this release must not touch. */
async function formatVersion(dialect: Dialect, db: Sql, newest: number): Promise<number> {
  const tables = await dialect.tableNames(db);
  if (tables.length === 0) return 0;
  const meta = tables.includes('meta') ? await db.selectFrom('meta').selectAll().execute() : [];
  const version = Number(meta.find(({ name }) => name === 'version')?.value);
  if (!Number.isInteger(version)) {
    throw new HostError(
      `The database at ${dialect.name} holds tables that are not Hunch's, and was left untouched: name one that is Hunch's, or an empty one to start afresh.`,
    );
  }
  if (version > newest) {
    throw new HostError(
      `The database at ${dialect.name} is from a newer version of Hunch (format ${version}, while this one reads up to ${newest}), and was left untouched: upgrade Hunch.`,
    );
  }
  return version;
}

/** The same, for a database that is not open, without changing anything in it. */
export const inspectVersion = async (dialect: Dialect, newest: number): Promise<number> =>
  (await retryWhileLocked('maintenance', () => dialect.inspect((db) => formatVersion(dialect, db, newest)))) ?? 0;

export async function applyMigrations(db: Sql, migrations: Migration[], from: number): Promise<void> {
  for (const step of migrations.slice(from).flat())
    await (typeof step === 'string' ? sql.raw(step).execute(db) : step(db));
  const value = String(migrations.length);
  await db
    .insertInto('meta')
    .values({ name: 'version', value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** Brings the database up to date, and returns the path of the backup if one was made. */
export async function migrate(dialect: Dialect, migrations: Migration[]): Promise<string | undefined> {
  await inspectVersion(dialect, migrations.length);
  return withTransaction(dialect, dialect.beginExclusive, async (db) => {
    // Read again under the lock: another process may have migrated in the meantime.
    const version = await formatVersion(dialect, db, migrations.length);
    if (version === migrations.length) return undefined;
    const backup = version > 0 ? dialect.backUp?.(version) : undefined;
    await applyMigrations(db, migrations, version);
    return backup;
  });
}
