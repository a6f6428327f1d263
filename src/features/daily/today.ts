// Which daily /daily opens. A daily belongs to a date, and a player has each date once, wherever they open it.
import { dayOf, endOfDay, LAST_ZONE, UTC } from '../../platform/calendar.ts';
import { markerOf, setMarker } from '../../store/queries/markers.ts';
import { zoneOf } from '../../store/queries/settings.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { GRACE_MS } from './game/days.ts';
import { dailiesOf, dailyPlayerOf, saveStreak, type DailyRow } from './queries.ts';
import { isUnfinished, moveDaily, winIn, type StoredWin } from './saved-game.ts';
import { streakAfterVisit } from './streak.ts';

/** The key of the marker which says that a player has had this day's game, and then deleted their data. */
export const dailyPseudonym = (store: Store, player: string, day: number): string =>
  store.pseudonym(`daily.${day}`, player);

/** Whether the player has had this day's game and then deleted their data, and so may not play it again. */
export const isSpent = async (db: Sql, store: Store, player: string, day: number): Promise<boolean> =>
  (await markerOf(db, dailyPseudonym(store, player, day))) !== undefined;

/** Call this before a player's dailies are deleted. It leaves a marker for each whose date is not yet over everywhere. */
export async function markAsSpent(db: Sql, store: Store, player: string, now: number): Promise<void> {
  for (const { day } of await dailiesOf(db, player)) {
    const expires_at = endOfDay(day, LAST_ZONE);
    if (expires_at > now) await setMarker(db, { pseudonym: dailyPseudonym(store, player, day), expires_at });
  }
}

/** Where a player stands with the daily that /daily opens for them. */
export interface Today {
  day: number;
  zone: string;
  /** When the next daily begins that the player has not had. */
  nextAt: number;
  solved?: StoredWin;
  /** They have had this day's game, and then deleted their data. */
  isSpent: boolean;
  /** Set if they have left this day's game unfinished in a zone where the day ends sooner. */
  leftBehind?: DailyRow;
}

const midnightOf = ({ day, zone }: DailyRow): number => endOfDay(day, zone);

/**
 * Finds the daily that /daily would open, and changes nothing. The date is that of the `server`'s zone. Outside the
 * bot's servers `server` is empty, and the date is that of the zone in which the player last played.
 */
export const todayFor = (store: Store, player: string, server: string, now: number): Promise<Today> =>
  store.read(async (db) => {
    const zone = server === '' ? ((await dailyPlayerOf(db, player))?.zone ?? UTC) : await zoneOf(db, server);
    const day = dayOf(now, zone);
    const rows = await dailiesOf(db, player);
    const rowOf = (wanted: number): DailyRow | undefined => rows.find((row) => row.day === wanted);
    const unfinished = rows.filter(isUnfinished);

    // For an hour after its midnight, an unfinished daily of an earlier day comes before today's.
    const late = unfinished.find((row) => row.day < day && midnightOf(row) <= now && now < midnightOf(row) + GRACE_MS);
    if (late) return { day: late.day, zone: late.zone, nextAt: now, isSpent: false };

    // The player may have won tomorrow's daily already, in a zone further east.
    let nextDay = day + 1;
    while (winIn(rowOf(nextDay))) nextDay++;
    return {
      day,
      zone,
      nextAt: endOfDay(nextDay - 1, zone),
      solved: winIn(rowOf(day)),
      isSpent: await isSpent(db, store, player, day),
      leftBehind: unfinished.find((row) => row.day === day && midnightOf(row) < endOfDay(day, zone)),
    };
  });

/** Like `todayFor`, for a player who is opening the daily. Their game and their streak may move to this zone. */
export async function openToday(store: Store, player: string, server: string, now: number): Promise<Today> {
  const today = await todayFor(store, player, server, now);
  const { zone, leftBehind, solved } = today;
  if (leftBehind) await store.write((db) => moveDaily(db, leftBehind, { zone, server }, now));
  const saved = solved && (await store.read((db) => dailyPlayerOf(db, player)));
  if (saved && streakAfterVisit(saved, zone) !== saved)
    await store.write((db) => saveStreak(db, player, { won_zone: zone }));
  return today;
}
