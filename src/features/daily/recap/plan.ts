// Works out when a server's recap of a day is due, and plans its job. That is always on the following day.
import { dayOf, endOfDay, timeOn, UTC } from '../../../platform/calendar.ts';
import { planJobOnce } from '../../../store/queries/jobs.ts';
import type { Settings } from '../../../store/queries/settings.ts';
import type { Sql } from '../../../store/tables.ts';
import { GRACE_MS } from '../game/days.ts';

export const RECAP_JOB = 'recap';

/** The earliest hour for a recap. Until then, a daily of the day before can still be finished. */
export const EARLIEST_HOUR = 1;
const MORNING_HOUR = 9;
/** How long a recap waits after the last moment for a win, which may still be on its way into the database. */
const LAST_WIN_MS = 3000;

/** Without a zone the bot cannot know when a server's morning is, so its recap comes as soon as it can. */
export const recapHourOf = ({ recap_hour, zone }: Settings): number =>
  recap_hour ?? (zone === null ? EARLIEST_HOUR : MORNING_HOUR);

export function recapTimeOf(settings: Settings, day: number): number {
  const zone = settings.zone ?? UTC;
  return Math.max(timeOn(day + 1, 60 * recapHourOf(settings), zone), endOfDay(day, zone) + GRACE_MS + LAST_WIN_MS);
}

/** Plans a day's recap even in a server without a recap channel, since its owner may choose one in time. */
export const planRecap = (db: Sql, settings: Settings, day: number): Promise<void> =>
  planJobOnce(db, { guild_id: settings.guild_id, kind: RECAP_JOB, key: String(day) }, recapTimeOf(settings, day));

/** Plans the recaps of yesterday and today, unless their time has passed under these settings. */
export async function planComingRecaps(db: Sql, settings: Settings, now: number): Promise<void> {
  const today = dayOf(now, settings.zone ?? UTC);
  for (const day of [today - 1, today]) if (recapTimeOf(settings, day) > now) await planRecap(db, settings, day);
}
