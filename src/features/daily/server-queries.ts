// Who has played a day's daily for a server. A player's own row in `dailies` cannot say: their next game replaces it.
import { sql, type SelectQueryBuilder } from 'kysely';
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

/** The day's players, less those whom a moderator has removed. */
const listedPlayers = (db: Sql, guild_id: string, day: number): SelectQueryBuilder<Tables, 'server_dailies', object> =>
  db
    .selectFrom('server_dailies')
    .where((row) => row.and({ day, guild_id }))
    .where('player_id', 'not in', db.selectFrom('bans').select('player_id').where('guild_id', '=', guild_id));

/** A day is ranked by this, the highest first, and then by tries. A daily that has no skill comes after any that has. */
const SKILL = sql<number>`coalesce(skill, -1)`;

/** The best `limit` of the day's players, and how many there were. */
export async function playersOfDay(
  db: Sql,
  guild_id: string,
  day: number,
  limit: number,
): Promise<{ best: ServerDaily[]; count: number }> {
  const players = listedPlayers(db, guild_id, day);
  const inOrder = players
    .selectAll()
    .orderBy('solved', 'desc')
    .orderBy(SKILL, 'desc')
    .orderBy('tries')
    .orderBy('played_at');
  const { count } = await players.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  return { best: await inOrder.limit(limit).execute(), count };
}

/** The place of a win among those who have solved the daily, whether or not that win has been saved yet. */
export async function placeAmongOthers(
  db: Sql,
  { day, guild_id, player_id, tries, skill }: Omit<ServerDaily, 'solved' | 'played_at'>,
): Promise<{ place: number; players: number }> {
  const own = skill ?? -1;
  const isAhead = sql`${SKILL} > ${own} or (${SKILL} = ${own} and tries < ${tries})`;
  const { others, ahead } = await listedPlayers(db, guild_id, day)
    .where('solved', '=', 1)
    .where('player_id', '<>', player_id)
    .select(({ fn }) => [
      fn.countAll<number>().as('others'),
      sql<number>`count(case when ${isAhead} then 1 end)`.as('ahead'),
    ])
    .executeTakeFirstOrThrow();
  return { place: ahead + 1, players: others + 1 };
}
