// Ranges of whole numbers: their arithmetic, the `min` and `max` options, and how a card shows them.
import * as z from 'zod';
import { t, type Phrase, type Text } from '../view/text.ts';
import { because, type GameContext } from './game.ts';

/** The whole numbers from `min` to `max`, both included. A range is empty if `min` is above `max`. */
export const range = z.object({ min: z.int(), max: z.int() });
export type Range = z.infer<typeof range>;

/** The limit on how far from zero a range's ends may be, and also on its size. */
export const RANGE_LIMIT = 1_000_000_000;

export const sizeOf = ({ min, max }: Range): number => Math.max(0, max - min + 1);
export const contains = ({ min, max }: Range, value: number): boolean => min <= value && value <= max;
export const middleOf = ({ min, max }: Range): number => Math.floor((min + max) / 2);
/** How many numbers there are in these ranges, which must not overlap. */
export const countOf = (runs: Range[]): number => runs.reduce((sum, run) => sum + sizeOf(run), 0);
export const pickFrom = (from: Range, context: GameContext): number => from.min + context.roll(sizeOf(from));

/** What is left of `open`, the numbers that are still possible, once `guess` has turned out too low or too high. */
export const narrowed = (open: Range, guess: number, tooLow: boolean): Range =>
  tooLow
    ? { min: Math.max(open.min, guess + 1), max: open.max }
    : { min: open.min, max: Math.min(open.max, guess - 1) };

/** The schema of a game's `min` and `max` options. */
export function rangeOptions(defaults: Range): z.ZodObject<Record<keyof Range, z.ZodDefault<z.ZodInt>>> {
  const end = z.int().min(-RANGE_LIMIT).max(RANGE_LIMIT);
  return z.object({ min: end.default(defaults.min), max: end.default(defaults.max) }).check(({ value, issues }) => {
    const { min, max } = value;
    const reject = (why: Phrase): unknown => issues.push({ code: 'custom', input: value, ...because(why) });
    if (min > max) reject(t('options.minAboveMax', { min, max }));
    else if (sizeOf(value) > RANGE_LIMIT) reject(t('options.tooWide'));
  });
}

export const rangeText = ({ min, max }: Range): Text => (min === max ? `${min}` : t('range.fromTo', { min, max }));

/** A range with a dash, as in "26–49". A dash beside a minus sign would be hard to read, so such a range has words. */
export const shortRangeText = (given: Range): Text =>
  given.min < 0 || sizeOf(given) === 1 ? rangeText(given) : `${given.min}–${given.max}`;
