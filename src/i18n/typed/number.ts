import type { Language } from '../languages.ts';
import type { List } from '../words.ts';
import { clausesOf, FEW_WORDS, isFigure, isQuestion, wordsOf, type Clause } from './clauses.ts';
import { isUnit } from './duration.ts';
import { readInOneLanguage, type Grammar, type Phrase } from './phrases.ts';
import { SOLO_IN_ENGLISH, type Reading, type Setting } from './setting.ts';
import { withPlainDigits } from './text.ts';
import { asListed, isListed, listed } from './vocabulary.ts';

const FILLERS: List[] = ['around', 'aroundNumbers', 'beforeNumbers', 'recalled', 'anywhere'];
const GRAMMAR: Grammar = {
  lists: ['minus', 'vagueNumbers', 'around', 'aroundNumbers', 'beforeNumbers', 'not', 'otherNumbers'],
  doubts: ['talk', 'not', 'otherNumbers'],
  hasNumberWords: true,
};
const SOLO_GRAMMAR: Grammar = { ...GRAMMAR, lists: [...GRAMMAR.lists, 'recalled'] };

const hasDigit = (text: string): boolean => /\d/.test(text);
const isNumber = ({ kind, text }: Phrase): boolean => kind === 'spelled' || (kind === 'figure' && hasDigit(text));
const isFiller = ({ kind }: Phrase): boolean => FILLERS.some((list) => list === kind);

/** "No, 50" and "wait, 50" take back what came before, and "50, no?" asks. Any other "no" may say that it is not 50. */
function withoutHarmlessNo(clauses: Clause[], text: string): Clause[] {
  const [first = [], ...rest] = clauses;
  const opener = first.filter((word) => !isListed(word, ['anywhere'])).join(' ');
  if (isListed(opener, ['no', 'openers'])) return rest;
  const last = clauses.at(-1) ?? [];
  return isQuestion(text) && isListed(last.at(-1) ?? '', ['no']) ? clauses.with(-1, last.slice(0, -1)) : clauses;
}

/** "Die 2. Zahl" is the second number. */
function hasOrdinal(text: string): boolean {
  const [, word] = /\d\. *(\p{L}+)/u.exec(text.toLowerCase()) ?? [];
  return word !== undefined && !isListed(asListed(word), ['anywhere']);
}

/** A number with one stray word, or with small words from two languages. */
function looksLikeAnswer(clauses: Clause[]): boolean {
  const tokens = clauses.flat();
  const at = tokens.findIndex((token) => isFigure(token) && hasDigit(token));
  const words = wordsOf(clauses);
  if (at < 0 || words.length > FEW_WORDS || isUnit(tokens[at + 1] ?? '')) return false;
  // A single letter is a unit only after the number: not in `j: 77`.
  if (words.some((word) => isListed(word, GRAMMAR.doubts) || (word.length > 1 && isUnit(word)))) return false;
  return words.filter((word) => !isListed(word, FILLERS)).length <= 1;
}

/** Sets talk and small words aside, and leaves the figures, number words and minus signs to `valueOf`. */
function read<Value>(text: string, setting: Setting, valueOf: (phrases: Phrase[]) => Reading<Value>): Reading<Value> {
  const clauses = clausesOf(text, !setting.range || setting.range.min < 0);
  if (!clauses) return 'chat';
  const judge = (phrases: Phrase[], language: Language): Reading<Value> => {
    const has = (list: List): boolean => phrases.some(({ kind }) => kind === list);
    if (!phrases.some(isNumber) || has('otherNumbers')) return 'chat';
    if (phrases.findLastIndex(({ kind }) => kind === 'beforeNumbers') > phrases.findIndex(isNumber)) return 'chat';
    // "Ça serait pas 50 ?" suggests what it seems to deny.
    if (has('not')) return isQuestion(text) ? 'unclear' : 'chat';
    const isArticle = ({ text }: Phrase): boolean => listed('articles', language).has(text);
    const mayBeArticle = phrases.some(isFiller) && phrases.some(isArticle);
    if (mayBeArticle || has('vagueNumbers') || hasOrdinal(text)) return 'unclear';
    return valueOf(phrases.filter((phrase) => !isFiller(phrase)));
  };
  const grammar = setting.isCrowd ? GRAMMAR : SOLO_GRAMMAR;
  const reading = readInOneLanguage(withoutHarmlessNo(clauses, text), grammar, setting, judge);
  if (reading === undefined) return !setting.isCrowd && looksLikeAnswer(clauses) ? 'unclear' : 'chat';
  return reading === 'unclear' && setting.isCrowd && wordsOf(clauses).length > 0 ? 'chat' : reading;
}

// Thousands in threes, or in twos before the last three as in India; then at most a fraction of zero.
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

function numberOf(phrases: Phrase[], text: string, { range }: Setting): Reading<number> {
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

/** Reads one whole number. One too long to hold comes back as the largest safe one, which is outside every range. */
export function readNumber(text: string, setting: Setting = SOLO_IN_ENGLISH): Reading<number> {
  // An event hears every message of its channel, and most are this.
  if (/^\d{1,15}$/.test(text)) return Number(text);
  return read(text, setting, (phrases) => numberOf(phrases, text, setting));
}

/** Reads a row of digits of any length, however the player grouped them. */
export function readDigits(text: string, setting: Setting = SOLO_IN_ENGLISH): Reading<{ digits: string }> {
  const reading = read(text, setting, (phrases) => {
    const figure = phrases.map((phrase) => phrase.text).join(' ');
    return /^\d[\d ,.'-]*$/.test(figure) ? figure.replace(/\D/g, '') : 'unclear';
  });
  return reading === 'unclear' || reading === 'chat' ? reading : { digits: reading };
}
