import { FILLER, oneOf, pointsElsewhere, withoutDecoration, withoutInvisibles } from './words.ts';

/** `unclear` was meant as an answer and earns a hint; `chat` was not. */
export type Reading<Value> = Value | 'unclear' | 'chat';

const isDigit = (codePoint: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Unicode keeps every script's digits in runs of ten from zero, so a digit's value is its place in the run. */
function digitValue(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let place = 0;
  while (isDigit(codePoint - place - 1)) place++;
  return String(place % 10);
}

function withPlainDigits(text: string): string {
  return withoutInvisibles(text)
    .replace(/\u20e3 ?(?=\d\u20e3)|\u20e3/g, '') // Discord's emoji picker puts a space between keycaps
    .replaceAll('🔟', '10')
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/\p{No}/gu, '^0') // 5² and 1½ would otherwise be normalised into other whole numbers
    .replace(/[\u2010-\u2015\u2212➖]/g, '-')
    .replace(/(?<=\d)[\u00a0\u2009\u202f\u066c’_](?=\d)/g, "'");
}

const isFiller = oneOf(`${FILLER}
  about alright and answer be bet could final go going gonna guessing how id ill largest let lets me mean meant median
  might must no pick say smallest sum total try ur was what will with your
`);

const isClockTime = (token: string): boolean => /^\d\d?:\d\d$/.test(token);
const hasLetters = (token: string): boolean => /\p{L}/u.test(token);
const isNotation = (token: string): boolean => /^[+-]?(?:\d[\d.,]*(?:e[+-]?\d+|[kmb])|0[xbo][\da-f]+)$/.test(token);

/** The parts of a message that have to do with numbers, or nothing when the rest of it is conversation. */
function numericTokens(text: string): string[] {
  if (pointsElsewhere(text)) return [];
  const tokens = withoutDecoration(withPlainDigits(text))
    .replace(/\bi['’]?m (?=go|guess|think)/, '') // but "I'm 12" is chat
    .replace(/\.{2,}|[!?¡¿؟。"“”‘«»()[\]]/g, ' ')
    .split(/\s+/)
    .map((token) => token.replace(/^['=]|[.,:;'’]{1,3}$/g, ''))
    .filter((token) => token !== '' && !isFiller(token));
  const isConversation = tokens.some((token) => isClockTime(token) || (hasLetters(token) && !isNotation(token)));
  return isConversation || !tokens.some((token) => /\d/.test(token)) ? [] : tokens;
}

// Thousands in threes, or in twos before the last three as in India; then at most a fraction of zero.
const GROUPED = /^([+-]?)([1-9]\d{0,2}([,.'])(?:(?:\d{3}\3)*|(?:\d{2}\3)+)\d{3})(?:(?!\3)[.,]00?)?$/;
const PLAIN = /^([+-]?)(\d+)(?:[.,]0+)?$/;
// `1 000` cannot be two guesses, as `50 100` can.
const SPACED = /^([+-]?)([1-9]\d{0,2}(?=.* 0)(?: \d{3})+)$/;

/** Reads one whole number. One too long to hold comes back as the largest safe one, which is outside every range. */
export function readNumber(text: string): Reading<number> {
  const candidate = numericTokens(text).join(' ');
  if (candidate === '') return 'chat';
  const [, sign, digits] = GROUPED.exec(candidate) ?? PLAIN.exec(candidate) ?? SPACED.exec(candidate) ?? [];
  if (digits === undefined) return 'unclear';
  const size = Math.min(Number(digits.replace(/\D/g, '')), Number.MAX_SAFE_INTEGER);
  return sign === '-' && size > 0 ? -size : size;
}

/** Reads a row of digits of any length, however the player grouped them. */
export function readDigits(text: string): Reading<{ digits: string }> {
  const candidate = numericTokens(text).join(' ');
  if (candidate === '') return 'chat';
  return /^\d[\d ,.'-]*$/.test(candidate) ? { digits: candidate.replace(/\D/g, '') } : 'unclear';
}
