// What the psychic learns from: how often each number has been picked. The counts name nobody.
import { sql } from 'kysely';
import { claimMarker } from '../../store/queries/markers.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { dayOf, endOfDay } from '../../platform/calendar.ts';
import type { PsychicRecord } from './game/record.ts';

/** Only games with this `max` are learnt from, and have counts to go by. */
const LEARNT_MAX = 100;
/** The most picks of one player that are counted in a day, so that nobody can skew the counts by playing a lot. */
const PICKS_A_DAY = 3;

/** How often each number from 1 to `max` has been picked. Undefined for a range that is not learnt from. */
export async function pickCountsFor(db: Sql, max: number): Promise<number[] | undefined> {
  if (max !== LEARNT_MAX) return undefined;
  const counts = new Map((await db.selectFrom('picks').selectAll().execute()).map((row) => [row.number, row.count]));
  return Array.from({ length: max }, (_, index) => counts.get(index + 1) ?? 0);
}

/** The markers of a player's picks on this day. They are pseudonyms, so a deletion of data resets no limit. */
export const pickPseudonyms = (store: Store, player: string, now: number): string[] =>
  Array.from({ length: PICKS_A_DAY }, (_, pick) => store.pseudonym(`pick.${dayOf(now)}.${pick}`, player));

/** Counts the game's number, unless the player has used up the day's picks. */
export async function learn(db: Sql, store: Store, player: string, record: PsychicRecord, now: number): Promise<void> {
  const { max, number } = record;
  if (max !== LEARNT_MAX || number === undefined) return;
  for (const pseudonym of pickPseudonyms(store, player, now)) {
    if (!(await claimMarker(db, { pseudonym, expires_at: endOfDay(dayOf(now)) }))) continue;
    await db
      .insertInto('picks')
      .values({ number, count: 1 })
      .onConflict((conflict) => conflict.column('number').doUpdateSet({ count: sql`picks.count + 1` }))
      .execute();
    return;
  }
}
