// Dates and weeks in any time zone. A `day` is a date, counted from 1 January 1970. It is the same number in every zone,
// though each zone reaches it at another time. A `week` runs from Monday to Sunday, and is counted likewise.
import { Temporal } from 'temporal-polyfill';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
/** The length of a day in UTC. Where the clocks change, a day can be shorter or longer. */
export const DAY_MS = 86_400_000;

/** The zone of whatever has none of its own. */
export const UTC = 'UTC';
/** The zone in which each date ends last. The sign in its name is reversed: it is twelve hours behind UTC. */
export const LAST_ZONE = 'Etc/GMT+12';

const zoned = (time: number, zone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);

/** The date that it is in a zone at this time. */
export const dayOf = (time: number, zone = UTC): number =>
  Math.floor((time + zoned(time, zone).offsetNanoseconds / 1e6) / DAY_MS);

/**
 * The time at which the zone's clocks show `minute`, counted from midnight, on this day. If the clocks jump from 02:00
 * to 03:00, then 02:30 means 03:30. If they go back and show a time twice, the first is meant.
 */
export const timeOn = (day: number, minute: number, zone = UTC): number =>
  zoned(day * DAY_MS + minute * MINUTE_MS, UTC)
    .toPlainDateTime()
    .toZonedDateTime(zone).epochMilliseconds;

/** The midnight that ends this day in a zone. */
export const endOfDay = (day: number, zone = UTC): number => timeOn(day + 1, 0, zone);

/** What the zone's clocks show at this time, as in 20:05. */
export const clockTimeAt = (time: number, zone: string): string =>
  zoned(time, zone).toPlainTime().toString({ smallestUnit: 'minute' });

/** From 0 for Monday to 6 for Sunday. Day 0 was a Thursday. */
export const weekdayOf = (day: number): number => (day + 3) % 7;
export const weekOf = (day: number): number => Math.floor((day + 3) / 7);
export const sundayOf = (week: number): number => week * 7 + 3;
