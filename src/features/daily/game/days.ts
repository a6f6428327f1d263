// The daily's days. They are counted from 1970, and turn at midnight UTC.
import { isoDate } from '../../../view/text.ts';

const DAY_MS = 86_400_000;

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const endOfDay = (day: number): number => (day + 1) * DAY_MS;
export const dateOf = (day: number): string => isoDate(day * DAY_MS);
