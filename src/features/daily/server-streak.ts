// A server's streak: the days in a row on which someone who is on its boards has solved the daily. Each such day has a
// row, because wins do not come in the order of their days: one may be late, or be shared from another time zone.
import { sql } from 'kysely';
import { dayOf, endOfDay } from '../../platform/calendar.ts';
import { serverDayOf } from '../../store/queries/settings.ts';
import type { Sql } from '../../store/tables.ts';
import { playersOfDay } from './server-queries.ts';

export async function markSolved(db: Sql, guild_id: string, day: number): Promise<void> {
  await db
    .insertInto('streak_days')
    .values({ guild_id, day, is_solved: 1 })
    .onConflict((conflict) => conflict.columns(['guild_id', 'day']).doUpdateSet({ is_solved: 1 }))
    .execute();
}

/** Keeps the streak alive when a server changes to a zone further east, which cuts today short or skips a date. */
export async function bridgeDays(
  db: Sql,
  guild_id: string,
  zones: { from: string; to: string },
  now: number,
): Promise<void> {
  const today = dayOf(now, zones.from);
  if (endOfDay(today, zones.to) >= endOfDay(today, zones.from)) return;
  for (let day = today; day <= dayOf(now, zones.to); day++) {
    await db
      .insertInto('streak_days')
      .values({ guild_id, day, is_solved: 0 })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/**
 * Updates the streak after a moderator has removed a player from the boards, or restored them. Each day around today
 * that this player has solved stays in the streak only if someone on the boards has solved it. Older days are left
 * alone.
 */
export async function recountStreak(db: Sql, guild_id: string, player_id: string, now: number): Promise<void> {
  const today = await serverDayOf(db, guild_id, now);
  const solved = db
    .selectFrom('server_dailies')
    .select('day')
    .where('day', 'in', [today - 1, today, today + 1]);
  for (const { day } of await solved.where((row) => row.and({ guild_id, player_id })).execute()) {
    const { count } = await playersOfDay(db, guild_id, day, 1);
    if (count > 0) await markSolved(db, guild_id, day);
    else
      await db
        .deleteFrom('streak_days')
        .where((row) => row.and({ guild_id, day }))
        .execute();
  }
}

/** The length of the streak that ends on this day. Somebody must have solved that day. */
export async function serverStreakOn(db: Sql, guildId: string, day: number): Promise<number> {
  const days = db.selectFrom('streak_days').where('guild_id', '=', guildId).where('day', '<=', day);
  // The streak begins at the latest day that has no row for the day before it.
  const first = await days
    .select('day')
    .where(
      sql<boolean>`not exists (select 1 from streak_days as earlier
        where earlier.guild_id = streak_days.guild_id and earlier.day = streak_days.day - 1)`,
    )
    .orderBy('day', 'desc')
    .limit(1)
    .executeTakeFirst();
  const solved = days.where('day', '>=', first?.day ?? day).where('is_solved', '=', 1);
  return (await solved.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
}
