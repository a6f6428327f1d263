// The first stage of reading an answer: splits a message into clauses of tokens. A token is a word or a figure, which
// is a run of digits and signs.
import { MAX_TEXT_LENGTH, withoutDecoration, withPlainDigits, wordsIn } from './text.ts';
import { asListed, isListed } from './vocabulary.ts';

/** The tokens between two punctuation marks. Only punctuation tells "no, es mayor" from "no es mayor". */
export type Clause = string[];

/** A message with more words than this is chat. */
const MAX_WORDS = 16;
/** With more words than this, a message that cannot be read does not look like an answer. */
export const FEW_WORDS = 3;

const LINK_OR_MENTION = /https?:\/\/|<(?:@[!&]?|#|t:)\d/i;
/** Another bot's command: `!bet`, `.daily` and `m!play`, but not `-1`, `...maybe` or `~~struck out~~`. */
const COMMAND = /^\s*(?:[!$?;%&]{1,2} |[-+>/=!$?;%&,~^*_#\\|]+|\.|:(?=\p{L}{2})|\p{L}{1,2}[!$?>]|\p{L}\.)\p{L}/u;
/** Markdown at the start of a message that is closed again later, unlike the star of `*bet`. */
const OPENING_MARKDOWN = /^\s*(?:([*_~|`])(?=.*\1))*/s;
/** A dash beside a word that is certainly punctuation. */
const DASH = /(?<=\p{L} ?)(?:—|–(?!\d))|(?<=\p{L})–|(?:[–—]| -+ )(?= *\p{L})/gu;
/** A dash after a word that may be a minus sign, if the answer can be negative. */
const DASH_OR_MINUS = /(?<=\p{L} ?)(?:–|-+ )/gu;
const CLAUSE_BREAK = /\.{2,}|[!?¡¿؟。()[\]]|[.,:;](?!\d)|(?<=\p{L})[.,:;=]/u;
/** Figures that have letters in them, such as `1e3`, `5k` and `0xff`. */
const NOTATION = /^[+-]?(?:\d[\d.,]*(?:e[+-]?\d+|[kmb])|0[xbo][\da-f]+)$/;
const CLOCK_TIME = /^\d\d?:\d\d$/;

/** Whether a token is digits or signs, as opposed to a word. A time of day counts as a word. */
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

const hasTooManyWords = (text: string): boolean => (text.match(/\p{L}[\p{L}\p{M}]*/gu)?.length ?? 0) > MAX_WORDS;

function isCommand(text: string): boolean {
  const bare = withPlainDigits(text).replace(OPENING_MARKDOWN, '');
  // In `um?maybe 50` only a space is missing.
  const [, word = ''] = /^(\p{L}{2})[!?]/u.exec(bare) ?? [];
  return COMMAND.test(bare) && !isListed(asListed(word.toLowerCase()), ['around', 'anywhere', 'no']);
}

/**
 * Splits a message into clauses. Returns nothing if its shape alone shows that it is not for the game: it is long, is
 * another bot's command, or has a link or a mention.
 */
export function clausesOf(text: string, mayBeNegative = true): Clause[] | undefined {
  if (text.length > MAX_TEXT_LENGTH || LINK_OR_MENTION.test(text)) return undefined;
  const punctuated = text.replace(DASH, ', ').replace(DASH_OR_MINUS, mayBeNegative ? '$&' : ', ');
  const plain = withoutDecoration(withPlainDigits(punctuated));
  if (hasTooManyWords(plain) || isCommand(punctuated)) return undefined;
  const clauses = plain
    .split(CLAUSE_BREAK)
    .map((clause) => clause.split(/[\s"“”„‘«»]+/).flatMap(tokensOf))
    .filter((clause) => clause.length > 0);
  const [first = '', second = ''] = clauses[0] ?? [];
  if (!isListed(first, ['commands']) || isFigure(second)) return clauses;
  return isListed(`${first} ${second}`, ['aroundNumbers', 'vagueNumbers']) ? clauses : undefined;
}
