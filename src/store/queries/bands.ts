// How many listed players each whole score has, so that a rank adds up one row a score and never counts a whole board.
import { sql } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

export type Board = Pick<Tables['standings'], 'guild_id' | 'board' | 'period'>;
type Place = Board & { sort_key: number };

const BAND_WIDTH = 100;

/** The lowest `sort_key` of the band that holds this one. */
export const bandOf = (sortKey: number): number => Math.floor(sortKey / BAND_WIDTH) * BAND_WIDTH;

/** Call in the transaction that changes the standings, with the listed places that it takes away and adds. */
export async function recount(db: Sql, left: Place[], joined: Place[]): Promise<void> {
  const changes = new Map<string, Tables['score_bands']>();
  for (const [places, players] of [[left, -1] as const, [joined, 1] as const]) {
    for (const { guild_id, board, period, sort_key } of places) {
      const band = { guild_id, board, period, band: bandOf(sort_key) };
      const key = JSON.stringify(band);
      changes.set(key, { ...band, players: players + (changes.get(key)?.players ?? 0) });
    }
  }
  // In one order, so that two players who swap bands do not deadlock.
  const rows = [...changes].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, row]) => (row.players === 0 ? [] : row));
  if (rows.length === 0) return;
  await db
    .insertInto('score_bands')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['guild_id', 'board', 'period', 'band'])
        .doUpdateSet({ players: sql`score_bands.players + excluded.players` }),
    )
    .execute();
}

export async function playersAbove(db: Sql, board: Board, band: number): Promise<number> {
  const { players } = await db
    .selectFrom('score_bands')
    .select(({ fn }) => fn.sum<number | null>('players').as('players'))
    .where((row) => row.and(board))
    .where('band', '<', band)
    .executeTakeFirstOrThrow();
  return players ?? 0;
}
