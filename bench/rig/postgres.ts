import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { defer } from './cleanup.ts';
import { withDatabase } from './records.ts';
import type { Row } from './table.ts';
import { parentOf } from './usage.ts';

export const POSTGRES_URL = process.env.BENCH_POSTGRES_URL;
export const POSTGRES_SKIPPED: Row = { figure: 'PostgreSQL', hunch: 'skipped: set BENCH_POSTGRES_URL' };

/** The id of the server's main process, which is the parent of all its others. */
export const serverPid = (serverUrl: string): Promise<number> =>
  withDatabase(serverUrl, async (db) => {
    const { rows } = await sql<{ pid: number }>`select pg_backend_pid() as pid`.execute(db);
    return parentOf(rows[0]?.pid ?? NaN);
  });

/** Creates a database beside the one that `serverUrl` names, and drops it when the scenario ends. */
export async function scratchDatabase(serverUrl: string): Promise<string> {
  const url = new URL(serverUrl);
  // A `host` in the query would override the one before it.
  if (url.hostname !== '127.0.0.1' || url.searchParams.has('host'))
    throw new Error('BENCH_POSTGRES_URL must name a server on 127.0.0.1.');
  const name = `hunch_bench_${randomBytes(6).toString('hex')}`;
  await withDatabase(serverUrl, (db) => sql`create database ${sql.id(name)}`.execute(db));
  defer(() => withDatabase(serverUrl, (db) => sql`drop database ${sql.id(name)} with (force)`.execute(db)));
  url.pathname = name;
  return url.href;
}
