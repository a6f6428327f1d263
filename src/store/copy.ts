// `hunch copy-data`: copies all data into an empty database, as a backup or to move between SQLite and PostgreSQL.
import { createHash } from 'node:crypto';
import { HostError } from '../platform/host-error.ts';
import type { Dialect } from './drivers/dialect.ts';
import { applyMigrations, inspectVersion, withTransaction } from './migrations/migrate.ts';
import { primaryKeyIn, TABLES_OF_ANY_FORMAT, type AnyTableName } from './migrations/former-tables.ts';
import { MIGRATIONS } from './migrations/migrations.ts';
import { pagesOf, type Row } from './pages.ts';
import { dialectFor, unusableDatabaseError } from './store.ts';
import type { Sql } from './tables.ts';

/** The sum of the rows' hashes. A sum ignores order, and two databases may sort the same rows differently. */
const checksum = (rows: Row[]): bigint =>
  rows.reduce((sum, row) => sum + createHash('sha256').update(JSON.stringify(row)).digest().readBigUInt64BE(), 0n);

/** Copies a table, checks the copy against its source, and returns the number of rows. */
async function copyTable(source: Sql, target: Sql, table: AnyTableName, version: number): Promise<number> {
  const key = primaryKeyIn(version, table);
  let [rows, difference] = [0, 0n];
  for await (const page of pagesOf(source, table, key)) {
    await target.withTables<Record<AnyTableName, Row>>().insertInto(table).values(page).execute();
    rows += page.length;
    difference += checksum(page);
  }
  for await (const page of pagesOf(target, table, key)) difference -= checksum(page);
  if (difference !== 0n)
    throw new HostError(`The copy of the table "${table}" differs from its source, so nothing was kept.`);
  return rows;
}

/** The database's format version, which is 0 if it has no Hunch data. */
async function inspect(dialect: Dialect, warn: (message: string) => void): Promise<number> {
  try {
    dialect.setAsideForeignJournals?.(warn);
    return await inspectVersion(dialect, MIGRATIONS.length);
  } catch (error) {
    throw unusableDatabaseError(dialect, error);
  }
}

/**
 * Copies a snapshot of the source, so the bot may go on running meanwhile. The copy keeps the source's format version,
 * and the target gets all of it or nothing.
 */
export async function copyData(
  sourceUrl: string,
  targetUrl: string,
  warn: (message: string) => void = console.warn,
): Promise<{ from: string; to: string; rows: number }> {
  const [from, to] = [await dialectFor(sourceUrl), await dialectFor(targetUrl)];
  const version = await inspect(from, warn);
  if (version === 0)
    throw new HostError(`There is no Hunch data at ${from.name}: set DATABASE_URL to the database to copy.`);
  if ((await inspect(to, warn)) > 0)
    throw new HostError(`The database at ${to.name} is not empty: name a new file or an empty database.`);

  const rows = await withTransaction(from, from.beginSnapshot, (source) =>
    withTransaction(to, to.beginExclusive, async (target) => {
      await applyMigrations(target, MIGRATIONS.slice(0, version), 0);
      await target.deleteFrom('meta').execute();
      let copied = 0;
      const tables = await to.tableNames(target);
      for (const table of TABLES_OF_ANY_FORMAT.filter((name) => tables.includes(name)))
        copied += await copyTable(source, target, table, version);
      return copied;
    }),
  ).catch((error: unknown) => Promise.reject(unusableDatabaseError(to, error)));
  return { from: from.name, to: to.name, rows };
}
