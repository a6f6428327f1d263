import { Kysely, PostgresDialect, sql, type PostgresPool, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { ServiceError } from '../service-error.ts';
import type { Dialect } from './dialect.ts';
import type { Manner } from './locks.ts';
import { postgresCure } from './postgres-cures.ts';
import { safeName, withPlainSslMode } from './postgres-url.ts';
import { TABLE_NAMES, type Sql } from './tables.ts';

const TIMEOUT_MS = 5000;
/**
 * Without the first limit, a statement that waits for a lock keeps its connection long after the bot has given up on it.
 * Without the second, a machine that dies in a transaction keeps its game locked until TCP notices, hours later.
 * They are set for each transaction, since a pooler hands the connection to someone else after it.
 */
const BEGIN_PROMPT = `begin;
  set local statement_timeout = ${TIMEOUT_MS - 500};
  set local idle_in_transaction_session_timeout = ${2 * TIMEOUT_MS}`;
/** Any number will do, as long as every process of the bot uses the same. */
const MIGRATION_LOCK = 0x68756e63;

// Ids are stored as text, so every bigint and sum here fits a JavaScript number.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** A connection that timed out may be in the middle of a transaction, so it is closed rather than used again. */
function discardingBroken(pool: pg.Pool, begin: string): PostgresPool {
  const connect = async (): Promise<PostgresPoolClient> => {
    const client = await pool.connect().catch((error: unknown) => Promise.reject(new ServiceError('database', error)));
    let broken: Error | undefined;
    const query = async (text: string, values: unknown[]): Promise<unknown> => {
      if (broken) throw broken;
      return client.query(text === 'begin' ? begin : text, values).catch((error: unknown) => {
        const failure = new ServiceError('database', error);
        if (!(error instanceof pg.DatabaseError)) broken = failure;
        throw failure;
      });
    };
    return { query, release: () => client.release(broken) } as PostgresPoolClient;
  };
  return { connect, end: () => pool.end() };
}

export function postgresDialect(url: string): Dialect {
  function connect(manner: Manner): Sql {
    const pool = new pg.Pool({
      connectionString: withPlainSslMode(url),
      types,
      keepAlive: true,
      connectionTimeoutMillis: TIMEOUT_MS,
      ...(manner === 'prompt' && { query_timeout: TIMEOUT_MS }),
    });
    // A dropped connection fails its query, which is reported. Unheard, the event would end the process.
    const ignore = (): undefined => undefined;
    pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    const begin = manner === 'prompt' ? BEGIN_PROMPT : 'begin';
    return new Kysely({ dialect: new PostgresDialect({ pool: discardingBroken(pool, begin) }) });
  }

  return {
    name: safeName(url),
    cureFor: postgresCure,
    connect,
    readsInTransaction: true,
    beginAlone: ['begin', `select pg_advisory_xact_lock(${MIGRATION_LOCK})`],
    beginSnapshot: ['begin isolation level repeatable read read only'],

    async inspect(work) {
      const db = connect('patient');
      return work(db).finally(() => db.destroy());
    },

    // Other applications' tables may share the schema, so only names that Hunch uses are of interest.
    async tableNames(db) {
      const { rows } = await sql<{ name: string }>`
        select tablename as name from pg_tables where schemaname = current_schema()`.execute(db);
      return rows.map(({ name }) => name).filter((name) => TABLE_NAMES.some((ours) => ours === name));
    },
  };
}
