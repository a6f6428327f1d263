// Who has won in events: a channel's record, and the tally of an event that repeats.
import { sql } from 'kysely';
import type { Sql, Tables } from '../../store/tables.ts';

export type RoundRow = Tables['event_rounds'];
type TallyRow = Tables['event_tallies'];

export async function addRound(db: Sql, row: RoundRow): Promise<void> {
  await db
    .insertInto('event_rounds')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A channel's rounds that ended before `time`, newest first. */
export const roundsBefore = (db: Sql, channelId: string, time: number, limit: number): Promise<RoundRow[]> =>
  db
    .selectFrom('event_rounds')
    .selectAll()
    .where('channel_id', '=', channelId)
    .where('ended_at', '<', time)
    .orderBy('ended_at', 'desc')
    .limit(limit)
    .execute();

export async function addToTally(db: Sql, session_id: string, player_id: string): Promise<void> {
  await db
    .insertInto('event_tallies')
    .values({ session_id, player_id, wins: 1 })
    .onConflict((conflict) =>
      conflict.columns(['session_id', 'player_id']).doUpdateSet({ wins: sql`event_tallies.wins + 1` }),
    )
    .execute();
}

/** An event's winners, with the most wins first. */
export const topOfTally = (db: Sql, sessionId: string, limit: number): Promise<TallyRow[]> =>
  db
    .selectFrom('event_tallies')
    .selectAll()
    .where('session_id', '=', sessionId)
    .orderBy('wins', 'desc')
    .orderBy('player_id', 'desc')
    .limit(limit)
    .execute();

export async function winsInTally(db: Sql, session_id: string, player_id: string): Promise<number> {
  const own = db.selectFrom('event_tallies').select('wins');
  return (await own.where((row) => row.and({ session_id, player_id })).executeTakeFirst())?.wins ?? 0;
}
