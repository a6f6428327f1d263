// The tables of every format, including those that a later one has dropped. A migration reads those, and so does a
// backup, which is made before an upgrade and keeps the old format.
import { PRIMARY_KEYS } from '../tables.ts';

const KEYS_OF_ANY_FORMAT = {
  ...PRIMARY_KEYS,
  dailies: ['player_id'],
  recap_channels: ['guild_id'],
  server_languages: ['guild_id'],
  server_streaks: ['guild_id'],
};

export type AnyTableName = keyof typeof KEYS_OF_ANY_FORMAT;

export const TABLES_OF_ANY_FORMAT = Object.keys(KEYS_OF_ANY_FORMAT) as AnyTableName[];

/** A table's primary key as a database of this format names it. */
export const primaryKeyIn = (version: number, table: AnyTableName): string[] =>
  KEYS_OF_ANY_FORMAT[table].map((column) => (column === 'pseudonym' && version < 4 ? 'mark' : column));
