// Normalises typed text in any language, by removing what makes no difference to its meaning.
import { memoized } from '../memoized.ts';

const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const CUSTOM_EMOJI = /<a?:\w+:\d+>/g;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
const EMOTICON = /(?<!\S)(?:[:;=]'?-?[()dpo3/]+|<3+|\^\^+)(?!\S)/gi;
const MARKDOWN = /[*_~|`\\]|^\s*-?#+/g;

/** A longer text is not read at all. No answer is that long, and reading takes time. */
export const MAX_TEXT_LENGTH = 500;

const isDigit = (codePoint: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Unicode keeps every script's digits in runs of ten from zero, so a digit's value is its place in the run. */
const digitValue = memoized((digit: string): string => {
  const codePoint = digit.codePointAt(0) ?? 0;
  let place = 0;
  while (isDigit(codePoint - place - 1)) place++;
  return String(place % 10);
});

/** Writes the digits of any script and of keycap emoji in ASCII, and unifies dashes and thousands separators. */
export const withPlainDigits = (text: string): string =>
  text
    .replace(INVISIBLE, '')
    .replace(/\u20e3 ?(?=\d\u20e3)|\u20e3/g, '') // Discord's emoji picker puts a space between keycaps
    .replaceAll('🔟', '10')
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/\p{No}/gu, '^0') // 5² and 1½ would otherwise be normalised into other whole numbers
    .replace(/[\u2010-\u2015\u2212➖]/g, '-')
    .replace(/(?<=\d)[\u00a0\u2009\u202f\u066c’_](?=\d)/g, "'");

/**
 * The text in lower case, with a space for each emoji, emoticon and sign of markdown. Leaving those out instead would
 * turn `5*10` into 510.
 */
export const withoutDecoration = (text: string): string =>
  text
    .replace(/(?<=\p{L})['’´`](?=\p{L})/gu, '') // an apostrophe, or what a keyboard has in its place
    .normalize('NFKC')
    .replace(CUSTOM_EMOJI, ' ')
    .replace(EMOJI, ' ')
    .replace(EMOTICON, ' ')
    .replace(MARKDOWN, ' ')
    .toLowerCase();

/** The text in lower case and without accents. Going through upper case makes `ß` and `ss` the same. */
export const folded = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.toLowerCase() : text.toUpperCase().toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
