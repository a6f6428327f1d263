// Reads a typed message as a number or as a row of digits, allowing for filler words such as "is it 50?".
import type { Language } from '../languages.ts';
import type { WordList } from '../words.ts';
import { clausesOf, FEW_WORDS, isFigure, isQuestion, wordsOf, type Clause } from './clauses.ts';
import { isUnit } from './duration.ts';
import { readInOneLanguage, type Grammar, type TypedPhrase } from './phrases.ts';
import { SOLO_IN_ENGLISH, type Reading, type ReadingContext } from './reading.ts';
import { withPlainDigits } from './text.ts';
import { asListed, isListed, listed } from './vocabulary.ts';

const FILLERS: WordList[] = ['around', 'aroundNumbers', 'beforeNumbers', 'recalled', 'anywhere'];
const GRAMMAR: Grammar = {
  lists: ['minus', 'vagueNumbers', 'around', 'aroundNumbers', 'beforeNumbers', 'not', 'otherNumbers'],
  ambiguousLists: ['talk', 'not', 'otherNumbers'],
  hasNumberWords: true,
};
const SOLO_GRAMMAR: Grammar = { ...GRAMMAR, lists: [...GRAMMAR.lists, 'recalled'] };

const hasDigit = (text: string): boolean => /\d/.test(text);
const isNumber = ({ kind, text }: TypedPhrase): boolean => kind === 'spelled' || (kind === 'figure' && hasDigit(text));
const isFiller = ({ kind }: TypedPhrase): boolean => FILLERS.some((list) => list === kind);

/**
 * Drops a "no" or an opener that leaves the guess as it is. "No, 50" and "wait, 50" take back what came before, and
 * "50, no?" asks. Any other "no" stays, since it may say that the number is not 50.
 */
function withoutHarmlessNo(clauses: Clause[], text: string): Clause[] {
  const [first = [], ...rest] = clauses;
  const opener = first.filter((word) => !isListed(word, ['anywhere'])).join(' ');
  if (isListed(opener, ['no', 'openers'])) return rest;
  const last = clauses.at(-1) ?? [];
  return isQuestion(text) && isListed(last.at(-1) ?? '', ['no']) ? clauses.with(-1, last.slice(0, -1)) : clauses;
}

/** Whether a full stop and a word follow a digit, as in "die 2. Zahl", which means the second number. */
function hasOrdinal(text: string): boolean {
  const [, word] = /\d\. *(\p{L}+)/u.exec(text.toLowerCase()) ?? [];
  return word !== undefined && !isListed(asListed(word), ['anywhere']);
}

/** Whether an unreadable message deserves a hint: it has a number, and at most one word that is no filler. */
function looksLikeAnswer(clauses: Clause[]): boolean {
  const tokens = clauses.flat();
  const at = tokens.findIndex((token) => isFigure(token) && hasDigit(token));
  const words = wordsOf(clauses);
  if (at < 0 || words.length > FEW_WORDS || isUnit(tokens[at + 1] ?? '')) return false;
  // A single letter is a unit only after the number: not in `j: 77`.
  if (words.some((word) => isListed(word, GRAMMAR.ambiguousLists) || (word.length > 1 && isUnit(word)))) return false;
  return words.filter((word) => !isListed(word, FILLERS)).length <= 1;
}

/** Rules out chat, drops the fillers, and passes the remaining figures, number words and minus signs to `valueOf`. */
function read<Value>(
  text: string,
  context: ReadingContext,
  valueOf: (phrases: TypedPhrase[]) => Reading<Value>,
): Reading<Value> {
  const clauses = clausesOf(text, !context.range || context.range.min < 0);
  if (!clauses) return 'chat';
  const judge = (phrases: TypedPhrase[], language: Language): Reading<Value> => {
    const has = (list: WordList): boolean => phrases.some(({ kind }) => kind === list);
    if (!phrases.some(isNumber) || has('otherNumbers')) return 'chat';
    if (phrases.findLastIndex(({ kind }) => kind === 'beforeNumbers') > phrases.findIndex(isNumber)) return 'chat';
    // "Ça serait pas 50 ?" suggests what it seems to deny.
    if (has('not')) return isQuestion(text) ? 'unclear' : 'chat';
    const isArticle = ({ text }: TypedPhrase): boolean => listed('articles', language).has(text);
    const mayBeArticle = phrases.some(isFiller) && phrases.some(isArticle);
    if (mayBeArticle || has('vagueNumbers') || hasOrdinal(text)) return 'unclear';
    return valueOf(phrases.filter((phrase) => !isFiller(phrase)));
  };
  const grammar = context.isCrowd ? GRAMMAR : SOLO_GRAMMAR;
  const reading = readInOneLanguage(withoutHarmlessNo(clauses, text), grammar, context, judge);
  if (reading === undefined) return !context.isCrowd && looksLikeAnswer(clauses) ? 'unclear' : 'chat';
  return reading === 'unclear' && context.isCrowd && wordsOf(clauses).length > 0 ? 'chat' : reading;
}

/** Digits in groups of three, or of two before the last three as in India, and then at most a fraction of zero. */
const GROUPED = /^([+-]?)([1-9]\d{0,2}([,.'])(?:(?:\d{3}\3)*|(?:\d{2}\3)+)\d{3})(?:(?!\3)[.,]00?)?$/;
const PLAIN = /^([+-]?)(\d+)(?:[.,]0+)?$/;
const SPACED = /^([+-]?)([1-9]\d{0,2}(?: \d{3})+)$/;

const negative = (size: number): number => (size > 0 ? -size : 0);

function figureValue(figure: string): number | undefined {
  const [, sign, digits] = GROUPED.exec(figure) ?? PLAIN.exec(figure) ?? SPACED.exec(figure) ?? [];
  if (digits === undefined) return undefined;
  const size = Math.min(Number(digits.replace(/\D/g, '')), Number.MAX_SAFE_INTEGER);
  return sign === '-' ? negative(size) : size;
}

function numberOf(phrases: TypedPhrase[], text: string, { range }: ReadingContext): Reading<number> {
  const isMinus = phrases[0]?.kind === 'minus';
  const parts = phrases.slice(isMinus ? 1 : 0);
  const figure = parts.map((part) => part.text).join(' ');
  const size = parts.length === 1 ? (parts[0]?.value ?? figureValue(figure)) : figureValue(figure);
  if (size === undefined || (isMinus && size < 0)) return 'unclear';
  const value = isMinus ? negative(size) : size;
  // "Menos 50" may mean "less than 50", and `50 100` may be two guesses. The range tells which.
  if ((isMinus || parts.length > 1) && range && (value < range.min || value > range.max)) return 'unclear';
  if (parts.length === 1) return value;
  // Only a space groups digits: not the comma of `50, 100`. With no range to go by, `1 000` cannot be two guesses.
  return withPlainDigits(text).includes(figure) && (range || figure.includes(' 0')) ? value : 'unclear';
}

/** Reads one whole number. A number beyond the safe integers is read as the largest, which is outside every range. */
export function readNumber(text: string, context: ReadingContext = SOLO_IN_ENGLISH): Reading<number> {
  // This is the fast path, since an event reads every message in its channel, and most are bare digits.
  if (/^\d{1,15}$/.test(text)) return Number(text);
  return read(text, context, (phrases) => numberOf(phrases, text, context));
}

/** Reads a row of digits of any length, however the player grouped them. */
export function readDigits(text: string, context: ReadingContext = SOLO_IN_ENGLISH): Reading<{ digits: string }> {
  const reading = read(text, context, (phrases) => {
    const figure = phrases.map((phrase) => phrase.text).join(' ');
    return /^\d[\d ,.'-]*$/.test(figure) ? figure.replace(/\D/g, '') : 'unclear';
  });
  return reading === 'unclear' || reading === 'chat' ? reading : { digits: reading };
}
