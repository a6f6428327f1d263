import { isoDate } from '../../../view/text.ts';

/** A daily that was begun before midnight can be finished for this long after. */
export const GRACE_MS = 3_600_000;

/** A day, which is counted from 1970, as in 2030-01-31. */
export const dateOf = (day: number): string => isoDate(day * 86_400_000);
