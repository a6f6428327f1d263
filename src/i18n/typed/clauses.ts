// Cuts a message into words and figures, unless its shape alone shows that it is not for the game.
import { LONGEST_TEXT, withoutDecoration, withPlainDigits, wordsIn } from './text.ts';
import { asListed, isListed } from './vocabulary.ts';

/** What stands between two marks of punctuation, which is all that tells "no, es mayor" from "no es mayor". */
export type Clause = string[];

/** No answer has more. */
const MAX_WORDS = 16;
/** With more words than this, a message that cannot be read does not look like an answer. */
export const FEW_WORDS = 3;

const LINK_OR_MENTION = /https?:\/\/|<(?:@[!&]?|#|t:)\d/i;
/** `!bet`, `.daily` and `m!play`, but not `-1`, `...maybe` or `~~struck out~~`. */
const COMMAND = /^\s*(?:[!$?;%&]{1,2} |[-+>/=!$?;%&,~^*_#\\|]+|\.|:(?=\p{L}{2})|\p{L}{1,2}[!$?>]|\p{L}\.)\p{L}/u;
/** Marks that are closed again, unlike the star of `*bet`. */
const OPENING_MARKDOWN = /^\s*(?:([*_~|`])(?=.*\1))*/s;
/** A dash beside a word is a pause, but one between a word and a figure may be a sign. */
const DASH = /(?<=\p{L} ?)(?:—|–(?!\d))|(?<=\p{L})–|(?:[–—]| -+ )(?= *\p{L})/gu;
const DASH_OR_MINUS = /(?<=\p{L} ?)(?:–|-+ )/gu;
const PAUSE = /\.{2,}|[!?¡¿؟。()[\]]|[.,:;](?!\d)|(?<=\p{L})[.,:;=]/u;
const NOTATION = /^[+-]?(?:\d[\d.,]*(?:e[+-]?\d+|[kmb])|0[xbo][\da-f]+)$/;
const CLOCK_TIME = /^\d\d?:\d\d$/;

/** Digits and signs, as opposed to a word. */
export const isFigure = (token: string): boolean =>
  /\p{L}/u.test(token) ? NOTATION.test(token) : !CLOCK_TIME.test(token);

export const isQuestion = (text: string): boolean => /\?[^\p{L}\d?]*$/u.test(text);

export const wordsOf = (clauses: Clause[]): string[] => clauses.flat().filter((token) => !isFigure(token));

function tokensOf(chunk: string): string[] {
  if (/^\p{L}+$/u.test(chunk)) return [asListed(chunk)];
  const token = chunk.replace(/^['=]|['’]+$/g, '');
  if (token === '') return [];
  // Laughter may touch the number, but `50kk` and `5mm` are amounts.
  const [, digits, letters = ''] = /^(\d+)(\p{L}{3,})$/u.exec(token) ?? [];
  if (digits && isListed(asListed(letters), ['anywhere'])) return [digits, asListed(letters)];
  if (/\d/.test(token) || isFigure(token)) return [token];
  return [...(token.startsWith('-') ? ['-'] : []), ...wordsIn(token).map(asListed)];
}

const isWordy = (text: string): boolean => (text.match(/\p{L}[\p{L}\p{M}]*/gu)?.length ?? 0) > MAX_WORDS;

function isCommand(text: string): boolean {
  const bare = withPlainDigits(text).replace(OPENING_MARKDOWN, '');
  // In `um?maybe 50` only a space is missing.
  const [, word = ''] = /^(\p{L}{2})[!?]/u.exec(bare) ?? [];
  return COMMAND.test(bare) && !isListed(asListed(word.toLowerCase()), ['around', 'anywhere', 'no']);
}

/** Nothing for a long message, another bot's command, or one with a link or a mention, whatever else is in it. */
export function clausesOf(text: string, mayBeNegative = true): Clause[] | undefined {
  if (text.length > LONGEST_TEXT || LINK_OR_MENTION.test(text)) return undefined;
  const paused = text.replace(DASH, ', ').replace(DASH_OR_MINUS, mayBeNegative ? '$&' : ', ');
  const plain = withoutDecoration(withPlainDigits(paused));
  if (isWordy(plain) || isCommand(paused)) return undefined;
  const clauses = plain
    .split(PAUSE)
    .map((clause) => clause.split(/[\s"“”„‘«»]+/).flatMap(tokensOf))
    .filter((clause) => clause.length > 0);
  const [first = '', second = ''] = clauses[0] ?? [];
  if (!isListed(first, ['commands']) || isFigure(second)) return clauses;
  return isListed(`${first} ${second}`, ['aroundNumbers', 'vagueNumbers']) ? clauses : undefined;
}
