import type { Manner } from './locks.ts';
import type { Sql } from '../tables.ts';

/** All that differs between SQLite and PostgreSQL. */
export interface Dialect {
  /** Safe to log: a full path, or a URL without its password. */
  name: string;
  /** What the host can do about an error, if it is a known one. */
  cureFor(error: unknown): string | undefined;
  /** SQLite's `-wal` or `-journal`, if it was written for a file that has since been replaced. Opening would apply it. */
  foreignJournals?(): string[];
  /** Renames those files, and tells the host with `warn`. It has to come before any other use of the database. */
  setAsideForeignJournals?(warn: (message: string) => void): void;
  /** A `patient` connection sits out long queries. The bot's own gives up, so that it can tell the player. */
  connect(manner: Manner): Sql;
  /** Set if only a transaction puts a limit on how long the database itself waits. */
  readsInTransaction?: boolean;
  /** Looks without changing anything, and throws if the database is damaged. Undefined if there is none yet. */
  inspect<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value | undefined>;
  tableNames(sql: Sql): Promise<string[]>;
  /** Opens a transaction that no other process can have at the same time. */
  beginAlone: string[];
  /** Opens a transaction that sees one moment of the data. */
  beginSnapshot: string[];
  /** Gets rid of the copies of deleted rows that the database keeps for itself, where that is up to its client. */
  scrub?(sql: Sql): Promise<unknown>;
  /** Returns where the backup went. PostgreSQL has none here: its migrations roll back. */
  backUp?(version: number): string;
}
