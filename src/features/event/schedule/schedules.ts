// A server's scheduled events, and when each starts next. Every schedule has a job, which `worker.ts` runs.
import * as z from 'zod';
import { DAY_MS, dayOf, timeOn, weekdayOf } from '../../../platform/calendar.ts';
import { parseStored } from '../../../store/json.ts';
import { planJob } from '../../../store/queries/jobs.ts';
import type { Sql, Tables } from '../../../store/tables.ts';
import { eventOptions } from '../game/state.ts';

export const SCHEDULE_JOB = 'event';

/** The most schedules that one server can have. All of them fit one message. */
export const MAX_SCHEDULES = 10;

/** The values of the `day` option. A weekday's place in this list is its number. */
export const DAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
  'every-day',
] as const;

export type Schedule = Tables['event_schedules'];

/** The JSON in a schedule's row. */
const storedEvent = z.object({
  options: eventOptions,
  /** The host's language, which is used if the server has none. */
  language: z.string(),
  /** Set if the event's channel is a thread: the channel that it is in. */
  parentId: z.string().optional(),
  mayBePrivateThread: z.boolean(),
});
export type StoredEvent = z.infer<typeof storedEvent>;

/** Undefined if the row is damaged. */
export const eventOf = ({ data }: Schedule): StoredEvent | undefined => parseStored(storedEvent, data);

/** The first start after this time. It is after the day of the last start, so no change of zone repeats that one. */
export function nextStart(
  { weekday, minute, last_day }: Pick<Schedule, 'weekday' | 'minute' | 'last_day'>,
  zone: string,
  after: number,
): Pick<Schedule, 'day' | 'starts_at'> {
  for (let day = Math.max(dayOf(after, zone), last_day + 1); ; day++) {
    const starts_at = timeOn(day, minute, zone);
    if (starts_at > after && (weekday === null || weekday === weekdayOf(day))) return { day, starts_at };
  }
}

export const scheduleOf = (db: Sql, id: string): Promise<Schedule | undefined> =>
  db.selectFrom('event_schedules').selectAll().where('id', '=', id).executeTakeFirst();

/** A server's schedules, in the order of their next starts. */
export const schedulesIn = (db: Sql, guildId: string): Promise<Schedule[]> =>
  db
    .selectFrom('event_schedules')
    .selectAll()
    .where('guild_id', '=', guildId)
    .orderBy('starts_at')
    .orderBy('id')
    .execute();

/** Saves a schedule, and plans its job for its next start. */
export async function saveSchedule(db: Sql, schedule: Schedule): Promise<void> {
  await db
    .insertInto('event_schedules')
    .values(schedule)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(schedule))
    .execute();
  await planJob(db, { guild_id: schedule.guild_id, kind: SCHEDULE_JOB, key: schedule.id }, schedule.starts_at);
}

/**
 * Deletes a schedule, unless its next start has changed since it was read. Returns whether it was deleted. The job is
 * left in place, and finishes when it finds no schedule.
 */
export async function deleteSchedule(db: Sql, { id, starts_at }: Schedule): Promise<boolean> {
  const deleted = db.deleteFrom('event_schedules').where((row) => row.and({ id, starts_at }));
  return (await deleted.executeTakeFirst()).numDeletedRows === 1n;
}

/**
 * Moves a schedule on to its following start, or deletes it if it does not repeat. Call this as its event starts or is
 * skipped. Of all callers that have read the same start, in any process, only one gets true.
 */
export async function advanceSchedule(db: Sql, schedule: Schedule, zone: string): Promise<boolean> {
  if (!(await deleteSchedule(db, schedule))) return false;
  const passed = { ...schedule, last_day: schedule.day };
  if (!schedule.is_once) await saveSchedule(db, { ...passed, ...nextStart(passed, zone, schedule.starts_at) });
  return true;
}

/**
 * Moves a server's schedules to the same time of day in its new zone. If that time has passed there, the event starts
 * late or is skipped, like any other that was missed. A start that is due already is left as it is.
 */
export async function moveSchedulesTo(db: Sql, guildId: string, zone: string, now: number): Promise<void> {
  for (const schedule of (await schedulesIn(db, guildId)).filter(({ starts_at }) => starts_at > now)) {
    // The start keeps its day, unless an earlier day's is still to come in the new zone.
    const day = Math.min(schedule.day, nextStart(schedule, zone, now).day);
    await saveSchedule(db, { ...schedule, day, starts_at: timeOn(day, schedule.minute, zone) });
  }
}

/**
 * How long the event that starts now runs. An event that is meant to fit between two starts is cut short at the next
 * one. Otherwise it would delay that start after starting late itself, or when the clocks go forward.
 */
export function durationFor(schedule: Schedule, askedMs: number, zone: string, now: number): number {
  const fitsBetween = !schedule.is_once && askedMs <= (schedule.weekday === null ? 1 : 7) * DAY_MS;
  const next = nextStart({ ...schedule, last_day: schedule.day }, zone, now);
  return fitsBetween ? Math.min(askedMs, next.starts_at - now) : askedMs;
}
