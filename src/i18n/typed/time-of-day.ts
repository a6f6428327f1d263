// Reads a typed time of day. Text that could mean two times, or that names a day or a time zone, is not read.
import type { WordList } from '../words.ts';
import { folded, MAX_TEXT_LENGTH, withPlainDigits } from './text.ts';
import { listedByAny } from './vocabulary.ts';

/**
 * The first and the last hour of each part of the day, counting on past midnight. The morning begins at 1, because
 * "12 in the morning" is midnight to some people and noon to others.
 */
const PARTS_OF_DAY: [WordList, number, number][] = [
  ['am', 0, 11],
  ['pm', 12, 23],
  ['morning', 1, 11],
  ['afternoon', 12, 21],
  ['evening', 16, 24],
  ['night', 18, 28],
  ['noon', 12, 12],
  ['midnight', 24, 24],
];

/** The text without the spaces and punctuation in and around its words, so that `8 p. m.` is `8pm`. */
const compact = (text: string): string =>
  folded(text)
    .replace(/(?<=\p{L})[-'’`](?=\p{L})/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})[ .]+| (?=\p{L})|^ | $/gu, '');

/** A pattern for the phrases that any language has in a list. */
const patternFor = (list: WordList): string => `(?:${[...listedByAny(list)].map(compact).join('|')})`;

// A hyphen counts only in `20-00` and `20-30`, since `8-10` is a span of hours.
const SEPARATOR = '(?: ?: ?|[. ]|-(?=00|30))?';
const MINUTES = `${SEPARATOR}(?<minutes>\\d\\d)(?::00)?${patternFor('oClock')}?`;
const WORDED_MINUTES = `${patternFor('oClock')}(?:(?<wordedMinutes>\\d\\d)${patternFor('minutes')}?)?`;
const PART_OF_DAY = PARTS_OF_DAY.map(([list]) => `(?<${list}>${patternFor(list)})`).join('|');
const TIME = new RegExp(
  `^${patternFor('beforeTime')}?(?:(?<hour>\\d\\d?)(?:${MINUTES}|${WORDED_MINUTES})?)?(?:${PART_OF_DAY})?$`,
);

/** The hour from `first` to `last` that a clock shows as `hour`. Only 1 to 12 can be in either half of the day. */
function hourBetween(hour: number, first: number, last: number): number | undefined {
  const meanings = hour >= 1 && hour <= 12 ? [hour - 12, hour, hour + 12, hour + 24] : [hour, hour + 24];
  return meanings.find((meaning) => meaning >= first && meaning <= last);
}

/**
 * Reads `20:00`, `8pm`, `20h30`, `8 вечера` and the like as minutes since the day began. `midnight` and `24:00` are the
 * day's end, as in "Friday at midnight", and `0:00` and `12am` its beginning.
 */
export function readTimeOfDay(text: string): number | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  const found = TIME.exec(compact(withPlainDigits(text).replaceAll('´', "'").normalize('NFKC')))?.groups;
  if (!found) return undefined;
  const typedHour = Number(found.hour ?? (found.noon || found.midnight ? 12 : NaN));
  const minutes = Number(found.minutes ?? found.wordedMinutes ?? 0);
  const latestHour = found.am || found.pm ? 12 : minutes === 0 ? 24 : 23;
  if (Number.isNaN(typedHour) || typedHour > latestHour || minutes > 59) return undefined;
  const part = PARTS_OF_DAY.find(([list]) => found[list]);
  const hour = part ? hourBetween(typedHour, part[1], part[2]) : typedHour;
  if (hour === undefined) return undefined;
  return (hour === 24 && minutes === 0 ? hour : hour % 24) * 60 + minutes;
}
