import { z } from 'zod';
import type { Line } from '../card.ts';
import type { World } from './game.ts';

/** Both ends included. */
export const range = z.object({ min: z.int(), max: z.int() });
export type Range = z.infer<typeof range>;

export const LARGEST = 1_000_000_000;
/** With its words, the bar fits one line of a phone. */
const BAR_CELLS = 12;

export const sizeOf = ({ min, max }: Range): number => Math.max(0, max - min + 1);
export const holds = ({ min, max }: Range, value: number): boolean => min <= value && value <= max;
export const middleOf = ({ min, max }: Range): number => Math.floor((min + max) / 2);
export const pickFrom = (from: Range, world: World): number => from.min + world.roll(sizeOf(from));

/** What is left of `open` once `guess` has turned out too low or too high. */
export const narrowed = (open: Range, guess: number, tooLow: boolean): Range =>
  tooLow
    ? { min: Math.max(open.min, guess + 1), max: open.max }
    : { min: open.min, max: Math.min(open.max, guess - 1) };

export function rangeOptions(defaults: Range): z.ZodObject<Record<keyof Range, z.ZodDefault<z.ZodInt>>> {
  const end = z.int().min(-LARGEST).max(LARGEST);
  return z.object({ min: end.default(defaults.min), max: end.default(defaults.max) }).check(({ value, issues }) => {
    const refuse = (message: string): unknown => issues.push({ code: 'custom', input: value, message });
    if (value.min > value.max) refuse(`min (${value.min}) is above max (${value.max}), so there is no number to pick.`);
    else if (sizeOf(value) > LARGEST) refuse('min and max are too far apart: a range holds up to a billion numbers.');
  });
}

export const inWords = ({ min, max }: Range): string => (min === max ? `${min}` : `${min} to ${max}`);

/** The parts of `whole` that are still open, as a bar and in words. It is the line of a card that stands out. */
export function openBar(whole: Range, open: Range[], proviso = ''): Line {
  const cellOf = (offset: number): number => (offset * BAR_CELLS) / sizeOf(whole);
  const isOpen = (cell: number): boolean =>
    open.some(({ min, max }) => cellOf(min - whole.min) < cell + 1 && cell < cellOf(max + 1 - whole.min));
  const bar = Array.from({ length: BAR_CELLS }, (_, cell) => (isOpen(cell) ? '▰' : '▱')).join('');
  return [`${bar} Still open: `, { bold: open.map(inWords).join(' and ') }, proviso];
}
