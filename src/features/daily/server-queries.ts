// Who has solved a day's daily for a server.
import { sql, type SelectQueryBuilder } from 'kysely';
import { serverDayOf } from '../../store/queries/settings.ts';
import type { Sql, Tables } from '../../store/tables.ts';
import { GRACE_MS } from './game/days.ts';

export type ServerDaily = Tables['server_dailies'];

/** Whether a win of this day can still count for a server, as it can for an hour after the day ends there. */
export const mayCountFor = async (db: Sql, guildId: string, day: number, now: number): Promise<boolean> =>
  guildId !== '' && day >= (await serverDayOf(db, guildId, now - GRACE_MS));

/** Returns false if nothing was saved, because the player's win is there already. */
export async function saveServerDaily(db: Sql, row: ServerDaily): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('server_dailies')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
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
  const inOrder = players.selectAll().orderBy(SKILL, 'desc').orderBy('tries').orderBy('played_at');
  const { count } = await players.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  return { best: await inOrder.limit(limit).execute(), count };
}

/** The rank of a win among those who have solved the daily, whether or not that win has been saved yet. */
export async function rankAmongOthers(
  db: Sql,
  { day, guild_id, player_id, tries, skill }: Omit<ServerDaily, 'played_at'>,
): Promise<{ place: number; players: number }> {
  const own = skill ?? -1;
  const isAhead = sql`${SKILL} > ${own} or (${SKILL} = ${own} and tries < ${tries})`;
  const { others, ahead } = await listedPlayers(db, guild_id, day)
    .where('player_id', '<>', player_id)
    .select(({ fn }) => [
      fn.countAll<number>().as('others'),
      sql<number>`count(case when ${isAhead} then 1 end)`.as('ahead'),
    ])
    .executeTakeFirstOrThrow();
  return { place: ahead + 1, players: others + 1 };
}
