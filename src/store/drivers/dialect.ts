import type { WaitPolicy } from './locks.ts';
import type { Sql } from '../tables.ts';

/** All that differs between SQLite and PostgreSQL. */
export interface Dialect {
  /** The database's name in a form that is safe to log: a full path, or a URL without its password. */
  name: string;
  /** What the host can do about an error, if it is a known one. */
  cureFor(error: unknown): string | undefined;
  /**
   * The paths of SQLite's journals that were written for a file that has since been replaced. Opening would apply them.
   */
  foreignJournals?(): string[];
  /** Renames the foreign journals, and tells the host with `warn`. Call this before any other use of the database. */
  setAsideForeignJournals?(warn: (message: string) => void): void;
  /**
   * Opens a connection. A `maintenance` one waits for long queries. An `interactive` one gives up, so that the player can be
   * told.
   */
  connect(waitPolicy: WaitPolicy): Sql;
  /** Whether reads need a transaction too, because the database's own timeouts are set for each transaction. */
  readsInTransaction?: boolean;
  /** Whether writes may share a transaction. That is only safe if a commit that has failed has surely written nothing. */
  groupsCommits?: boolean;
  /** Runs `work` without changing anything, and throws if the database is damaged. Undefined if there is none yet. */
  inspect<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value | undefined>;
  tableNames(sql: Sql): Promise<string[]>;
  /** The statements that open a transaction which no other process can have at the same time. */
  beginExclusive: string[];
  /** The statements that open a transaction which sees a snapshot of the data. */
  beginSnapshot: string[];
  /** Gets rid of the copies of deleted rows that the database keeps for itself, where that is up to its client. */
  scrub?(sql: Sql): Promise<unknown>;
  /** Makes a backup before a migration from `version`, and returns its path. Only SQLite has one. */
  backUp?(version: number): string;
}
