import { sql } from 'kysely';
import type { Sql } from './tables.ts';

const PAGE_SIZE = 1000;

export type Row = Record<string, string | number | null>;

/** Every row of a table, in the order of its key, without ever holding all of them. */
export async function* pagesOf(db: Sql, table: string, keyColumns: string[]): AsyncGenerator<Row[]> {
  const key = sql.join(keyColumns.map((column) => sql.ref(column)));
  let after = sql``;
  for (;;) {
    const { rows } =
      await sql<Row>`select * from ${sql.table(table)} ${after} order by ${key} limit ${sql.lit(PAGE_SIZE)}`.execute(
        db,
      );
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = sql`where (${key}) > (${sql.join(keyColumns.map((column) => last[column]))})`;
  }
}
