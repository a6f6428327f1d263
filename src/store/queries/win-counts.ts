import { sql } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

/** Adds a win, and returns how many the player now has in this server on this day. */
export async function countWin(db: Sql, win: Omit<Tables['win_counts'], 'wins'>): Promise<number> {
  const { wins } = await db
    .insertInto('win_counts')
    .values({ ...win, wins: 1 })
    .onConflict((conflict) =>
      conflict.columns(['player_id', 'guild_id']).doUpdateSet({
        day: win.day,
        wins: sql`case when win_counts.day = excluded.day then win_counts.wins + 1 else 1 end`,
      }),
    )
    .returning('wins')
    .executeTakeFirstOrThrow();
  return wins;
}
