import { dialectFor } from '../../src/store/store.ts';
import type { Sql } from '../../src/store/tables.ts';

export async function withDatabase<Value>(url: string, work: (db: Sql) => Promise<Value>): Promise<Value> {
  const db = (await dialectFor(url)).connect('maintenance');
  return work(db).finally(() => db.destroy());
}

export const countRows = (url: string, table: 'sessions' | 'results' | 'entries'): Promise<number> =>
  withDatabase(url, async (db) => {
    const counting = db.selectFrom(table).select(({ fn }) => fn.countAll<number>().as('count'));
    return (await counting.executeTakeFirstOrThrow()).count;
  });

/** Each saved move raises its game's revision, which starts at 1. */
export const countSavedMoves = (url: string): Promise<number> =>
  withDatabase(url, async (db) => {
    const games = await db.selectFrom('sessions').select('revision').execute();
    return games.reduce((moves, { revision }) => moves + revision - 1, 0);
  });
