// Who has played a day's daily for a server. A player's own row in `dailies` cannot say: their next game replaces it.
import { sql } from 'kysely';
import type { Sql, Tables } from '../../store/tables.ts';

export type ServerDaily = Tables['server_dailies'];

/** Returns false if nothing was saved, because the player's win is there already. */
export async function saveServerDaily(db: Sql, row: ServerDaily): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('server_dailies')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(['day', 'guild_id', 'player_id']).doUpdateSet(row).where('server_dailies.solved', '=', 0),
    )
    .executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}

/** Notes that someone has solved this day's daily for the server. */
export async function extendStreak(db: Sql, guild_id: string, day: number): Promise<void> {
  await db
    .insertInto('server_streaks')
    .values({ guild_id, streak: 1, last_day: day })
    .onConflict((conflict) =>
      conflict
        .column('guild_id')
        .doUpdateSet({
          streak: sql`case when server_streaks.last_day = ${day - 1} then server_streaks.streak + 1 else 1 end`,
          last_day: day,
        })
        .where('server_streaks.last_day', '<', day),
    )
    .execute();
}

/** Makes the server's streak agree with who is on its boards now, after a moderator has changed that on this day. */
export async function recountStreak(db: Sql, guild_id: string, day: number): Promise<void> {
  const { best } = await playersOfDay(db, guild_id, day, 1);
  if (best[0]?.solved) return extendStreak(db, guild_id, day);
  await db
    .updateTable('server_streaks')
    .set({ streak: sql`streak - 1`, last_day: day - 1 })
    .where((row) => row.and({ guild_id, last_day: day }))
    .execute();
}

/** The server's streak as it stood when this day ended, whatever has been solved since. */
export async function serverStreakOn(db: Sql, guildId: string, day: number): Promise<number> {
  const row = await db.selectFrom('server_streaks').selectAll().where('guild_id', '=', guildId).executeTakeFirst();
  return row && row.last_day >= day ? Math.max(row.streak - (row.last_day - day), 0) : 0;
}

/** The best `limit` of the day's players, and how many there were. Those whom a moderator has removed are left out. */
export async function playersOfDay(
  db: Sql,
  guild_id: string,
  day: number,
  limit: number,
): Promise<{ best: ServerDaily[]; count: number }> {
  const players = db
    .selectFrom('server_dailies')
    .where((row) => row.and({ day, guild_id }))
    .where('player_id', 'not in', db.selectFrom('bans').select('player_id').where('guild_id', '=', guild_id));
  const inOrder = players.selectAll().orderBy('solved', 'desc').orderBy('tries').orderBy('played_at');
  const { count } = await players.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  return { best: await inOrder.limit(limit).execute(), count };
}
