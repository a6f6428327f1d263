import { LANGUAGES } from '../languages.ts';
import type { WordList } from '../words.ts';
import { folded, MAX_TEXT_LENGTH } from './text.ts';
import { isListed, listed } from './vocabulary.ts';

const MINUTE = 60_000;
const HOUR = 3_600_000;
const LENGTHS: [WordList, number][] = [
  ['seconds', 1000],
  ['minutes', MINUTE],
  ['hours', HOUR],
  ['days', 86_400_000],
  ['weeks', 604_800_000],
];

/** Milliseconds by the name of a unit. English is entered last, so it decides a name that two languages share. */
const UNITS = new Map(
  LANGUAGES.toReversed().flatMap((language) =>
    LENGTHS.flatMap(([list, ms]) => [...listed(list, language)].map((unit) => [folded(unit), ms] as const)),
  ),
);

export const isUnit = (word: string): boolean => UNITS.has(word);

/** Reads `90m`, `1h 30m`, `1.5 days`, `2 horas` and the like as milliseconds. A bare number is minutes. */
export function readDuration(text: string): number | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  const plain = folded(text.trim()).replace(/(?<=\p{L}\.?) +(\p{L}+) +(?=\d)/gu, (whole, word: string) =>
    isListed(word, ['and']) ? ' ' : whole,
  );
  // The comma of `1,5` is a decimal point, but that of `1,500` may not be.
  const parts = [...plain.matchAll(/(\d+(?:\.\d+|,\d\d?(?!\d))?) *(?:(\p{L}+)(?:\.(?!\d))?)? */guy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== plain) return undefined;
  const lengths = parts.map(([, figure = '', unit], at) => {
    const count = Number(figure.replace(',', '.'));
    if (unit !== undefined) return count * (UNITS.get(unit) ?? NaN);
    // In `1h30` the 30 is minutes, but in `1d12` or `10 20` a bare number could be anything.
    const isMinutes = at === parts.length - 1 && (at === 0 || UNITS.get(parts[at - 1]?.[2] ?? '') === HOUR);
    return isMinutes ? count * MINUTE : NaN;
  });
  const total = Math.round(lengths.reduce((sum, length) => sum + length));
  return Number.isNaN(total) ? undefined : Math.min(total, Number.MAX_SAFE_INTEGER);
}
