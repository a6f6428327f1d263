// The dialect for PostgreSQL: a pool of connections with timeouts, which replaces those that died while idle.
import { Kysely, PostgresDialect, sql, type PostgresPool, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { ServiceError } from '../../platform/service-error.ts';
import type { Dialect } from './dialect.ts';
import type { WaitPolicy } from './locks.ts';
import { postgresCure } from './postgres-cures.ts';
import { safeName, withPlainSslMode } from './postgres-url.ts';
import { TABLES_OF_ANY_FORMAT } from '../migrations/former-tables.ts';
import type { Sql } from '../tables.ts';

const TIMEOUT_MS = 5000;
/** How long a connection that was idle has to answer `begin`, before it is taken for dead. */
const IDLE_CONNECTION_TIMEOUT_MS = 1000;
/** How long a connection is idle before TCP sends keep-alive packets. Some NATs forget one after four minutes. */
const KEEP_ALIVE_MS = 60_000;
/**
 * Begins a transaction with two timeouts. Without the first, a statement that waits for a lock keeps its connection
 * long after the bot has given up on it. Without the second, a machine that dies in a transaction keeps its game locked
 * until TCP notices, hours later. They are set for each transaction, since a pooler hands the connection to someone
 * else after it.
 */
const BEGIN_INTERACTIVE = `begin;
  set local statement_timeout = ${TIMEOUT_MS - 500};
  set local idle_in_transaction_session_timeout = ${2 * TIMEOUT_MS}`;
/**
 * The key of the advisory lock for migrations. Any number will do, as long as every process of the bot uses the same.
 */
const MIGRATION_LOCK = 0x68756e63;

// Ids are stored as text, so every bigint and sum here fits a JavaScript number.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** A connection taken from the pool. Every error of its `query` is a `ServiceError`. */
interface Connection {
  query(text: string, values: unknown[]): Promise<unknown>;
  /** Gives the connection back to the pool, which closes it if `isBroken`. */
  release(isBroken?: boolean): void;
}

/**
 * Takes a connection from the pool, which sends `begin` in place of Kysely's plain "begin". A connection that timed out
 * may be in the middle of a transaction, so it is closed rather than used again.
 */
async function checkOut(pool: pg.Pool, begin: string): Promise<Connection> {
  const client = await pool.connect().catch((error: unknown) => Promise.reject(new ServiceError('database', error)));
  let broken: Error | undefined;
  return {
    async query(text, values) {
      if (broken) throw broken;
      return client.query(text === 'begin' ? begin : text, values).catch((error: unknown) => {
        const failure = new ServiceError('database', error);
        if (!(error instanceof pg.DatabaseError)) broken = failure;
        throw failure;
      });
    },
    release: (isBroken) => client.release(broken ?? isBroken),
  };
}

/** Resolves with the query's result, or with undefined if it fails or takes too long. */
async function resultInTime(query: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((resolve) => (timer = setTimeout(resolve, IDLE_CONNECTION_TIMEOUT_MS)));
  return Promise.race([query.catch(() => undefined), timeout]).finally(() => clearTimeout(timer));
}

/**
 * Wraps the pool so that it replaces an idle connection which the server or a NAT has dropped unnoticed. A transaction
 * finds that out at its `begin`, when nothing can have been saved yet, so it is safe to begin again on another.
 */
function replacingDeadConnections(pool: pg.Pool, begin: string): PostgresPool {
  async function connect(): Promise<PostgresPoolClient> {
    const wasIdle = pool.idleCount > 0;
    let connection: Connection | undefined = await checkOut(pool, begin);
    async function query(text: string, values: unknown[]): Promise<unknown> {
      if (connection && wasIdle && text === 'begin') {
        const result = await resultInTime(connection.query(text, values));
        if (result !== undefined) return result;
        connection.release(true);
        // If no other connection can be made, there is none left to release.
        connection = undefined;
      }
      connection ??= await checkOut(pool, begin);
      return connection.query(text, values);
    }
    return { query, release: () => connection?.release() } as PostgresPoolClient;
  }
  return { connect, end: () => pool.end() };
}

export function postgresDialect(url: string): Dialect {
  function connect(waitPolicy: WaitPolicy): Sql {
    const pool = new pg.Pool({
      connectionString: withPlainSslMode(url),
      types,
      // One connection stays open, so that a quiet bot does not connect anew for each move.
      min: 1,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      connectionTimeoutMillis: TIMEOUT_MS,
      ...(waitPolicy === 'interactive' && { query_timeout: TIMEOUT_MS }),
    });
    // A dropped connection fails its query, which is reported. Without a listener, its event would end the process.
    const ignore = (): undefined => undefined;
    pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    const begin = waitPolicy === 'interactive' ? BEGIN_INTERACTIVE : 'begin';
    return new Kysely({ dialect: new PostgresDialect({ pool: replacingDeadConnections(pool, begin) }) });
  }

  return {
    name: safeName(url),
    cureFor: postgresCure,
    connect,
    readsInTransaction: true,
    beginExclusive: ['begin', `select pg_advisory_xact_lock(${MIGRATION_LOCK})`],
    beginSnapshot: ['begin isolation level repeatable read read only'],

    async inspect(work) {
      const db = connect('maintenance');
      return work(db).finally(() => db.destroy());
    },

    // Other applications' tables may share the schema, so only names that Hunch uses are of interest.
    async tableNames(db) {
      const { rows } = await sql<{ name: string }>`
        select tablename as name from pg_tables where schemaname = current_schema()`.execute(db);
      return rows.map(({ name }) => name).filter((name) => TABLES_OF_ANY_FORMAT.some((ours) => ours === name));
    },
  };
}
