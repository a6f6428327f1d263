// Keeps `score_bands`, the number of listed players with each whole score on a leaderboard. A player's rank then takes
// a sum of one row for each score, and never a count of the whole board.
import { sql } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

/** Names one leaderboard of one server, for one period. */
export type BoardKey = Pick<Tables['standings'], 'guild_id' | 'board' | 'period'>;
type BoardPosition = BoardKey & { sort_key: number };

/** A band is one whole score wide, and a `sort_key` is in hundredths. */
const BAND_WIDTH = 100;

/** The lowest `sort_key` of the band that holds this one. */
export const bandOf = (sortKey: number): number => Math.floor(sortKey / BAND_WIDTH) * BAND_WIDTH;

/**
 * Takes the `removed` rows out of their bands and puts the `added` rows in. Call this in the transaction that changes
 * the standings, with listed rows only.
 */
export async function updateBands(db: Sql, removed: BoardPosition[], added: BoardPosition[]): Promise<void> {
  const changes = new Map<string, Tables['score_bands']>();
  for (const [positions, players] of [[removed, -1] as const, [added, 1] as const]) {
    for (const { guild_id, board, period, sort_key } of positions) {
      const band = { guild_id, board, period, band: bandOf(sort_key) };
      const key = JSON.stringify(band);
      changes.set(key, { ...band, players: players + (changes.get(key)?.players ?? 0) });
    }
  }
  // The rows are always written in the same order, so that two players who swap bands do not deadlock.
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

/** How many listed players are in better bands than `band`. */
export async function playersAbove(db: Sql, board: BoardKey, band: number): Promise<number> {
  const { players } = await db
    .selectFrom('score_bands')
    .select(({ fn }) => fn.sum<number | null>('players').as('players'))
    .where((row) => row.and(board))
    .where('band', '<', band)
    .executeTakeFirstOrThrow();
  return players ?? 0;
}
