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

/** Keeps the streak alive over the days that a change of zone cuts short or skips, as a move to the east does. */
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

/** Makes the days whose recaps may be still to come agree with who is on the boards, after a moderator has changed that. */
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

/** The streak up to this day, which somebody has solved. */
export async function serverStreakOn(db: Sql, guildId: string, day: number): Promise<number> {
  const days = db.selectFrom('streak_days').where('guild_id', '=', guildId).where('day', '<=', day);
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
