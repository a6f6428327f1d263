// When a daily's day ends, and how its date is written.
import { isoDate } from '../../../view/text.ts';

/** A daily that was begun before midnight can be finished for this long after. */
export const GRACE_MS = 3_600_000;

/** Writes a day, which is a count of days since 1970, as a date such as 2030-01-31. */
export const dateOf = (day: number): string => isoDate(day * 86_400_000);
