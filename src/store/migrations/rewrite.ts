// Lets a migration change the JSON that is stored in a table's rows, which SQL alone cannot do in both databases.
import { sql } from 'kysely';
import * as z from 'zod';
import { parseStored } from '../json.ts';
import { pagesOf, type Row } from '../pages.ts';
import type { Sql } from '../tables.ts';
import { primaryKeyIn } from './former-tables.ts';

const JSON_COLUMNS = {
  sessions: 'data',
  dailies: 'data',
  deliveries: 'data',
  endings: 'data',
  results: 'detail',
} as const;

const anyObject = z.custom<Record<string, unknown>>((json) => typeof json === 'object' && json !== null);

/**
 * A step of a migration that passes the JSON of each row through `change`, which returns the new value, or nothing to
 * leave the row alone. A row whose JSON is damaged is left alone too, since it must not keep the bot from starting.
 */
export function rewriteJson(
  table: keyof typeof JSON_COLUMNS,
  change: (json: Record<string, unknown>, row: Row) => object | undefined,
): (db: Sql) => Promise<void> {
  const [column, keyColumns] = [JSON_COLUMNS[table], primaryKeyIn(Infinity, table)];
  return async (db) => {
    for await (const page of pagesOf(db, table, keyColumns)) {
      for (const row of page) {
        const json = parseStored(anyObject, String(row[column]));
        const changed = json && change(json, row);
        if (!changed) continue;
        const key = keyColumns.map((name) => sql`${sql.ref(name)} = ${row[name]}`);
        await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${JSON.stringify(changed)}
          where ${sql.join(key, sql` and `)}`.execute(db);
      }
    }
  };
}
