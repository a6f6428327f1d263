// Takes from a text what makes no difference to its meaning, in any language.
import { remembered } from './remembered.ts';

const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const CUSTOM_EMOJI = /<a?:\w+:\d+>/g;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
const EMOTICON = /(?<!\S)(?:[:;=]'?-?[()dpo3/]+|<3+|\^\^+)(?!\S)/gi;
const MARKDOWN = /[*_~|`\\]|^\s*-?#+/g;

/** No answer is longer, and a longer text is not worth the time that it takes to read. */
export const LONGEST_TEXT = 500;

const isDigit = (codePoint: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Unicode keeps every script's digits in runs of ten from zero, so a digit's value is its place in the run. */
const digitValue = remembered((digit: string): string => {
  const codePoint = digit.codePointAt(0) ?? 0;
  let place = 0;
  while (isDigit(codePoint - place - 1)) place++;
  return String(place % 10);
});

export const withPlainDigits = (text: string): string =>
  text
    .replace(INVISIBLE, '')
    .replace(/\u20e3 ?(?=\d\u20e3)|\u20e3/g, '') // Discord's emoji picker puts a space between keycaps
    .replaceAll('🔟', '10')
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/\p{No}/gu, '^0') // 5² and 1½ would otherwise be normalised into other whole numbers
    .replace(/[\u2010-\u2015\u2212➖]/g, '-')
    .replace(/(?<=\d)[\u00a0\u2009\u202f\u066c’_](?=\d)/g, "'");

/** Decoration becomes a space, never nothing: `5*10` must not turn into 510. */
export const withoutDecoration = (text: string): string =>
  text
    .replace(/(?<=\p{L})['’´`](?=\p{L})/gu, '') // an apostrophe, or what a keyboard has in its place
    .normalize('NFKC')
    .replace(CUSTOM_EMOJI, ' ')
    .replace(EMOJI, ' ')
    .replace(EMOTICON, ' ')
    .replace(MARKDOWN, ' ')
    .toLowerCase();

/** In lower case and without accents. The way through upper case makes `ß` and `ss` the same. */
export const folded = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.toLowerCase() : text.toUpperCase().toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
