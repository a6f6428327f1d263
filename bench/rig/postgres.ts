import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { defer } from './cleanup.ts';
import { withDatabase } from './records.ts';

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
