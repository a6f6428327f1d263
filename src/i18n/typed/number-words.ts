// Reads numbers that are written in words, by a table of all spellings from 0 to 1,000 in each language.
import type { Language } from '../languages.ts';
import { spellingsOf } from '../spellers.ts';
import { memoized } from '../memoized.ts';
import { folded } from './text.ts';
import { keyboardForms } from './vocabulary.ts';

const LARGEST_SPELLED = 1000;
const NUMBERS_PER_STEP = 10;

interface Table {
  /** Numbers by their spellings, without spaces and hyphens, since everyone puts those somewhere else. */
  values: Map<string, number>;
  /** Every word that occurs in a spelling. */
  words: Set<string>;
  /** The first number that is not in the table yet. */
  next: number;
}

function variantsOf(value: number, language: Language): string[] {
  const spellings = new Set(spellingsOf(value, language));
  for (const [part, others] of Object.entries(language.words.numberVariants ?? {}))
    for (const spelling of [...spellings]) for (const other of others) spellings.add(spelling.replaceAll(part, other));
  return [...new Set([...spellings].flatMap((spelling) => keyboardForms(spelling, language)))];
}

const tableSoFar = memoized<Language, Table>(() => ({ values: new Map(), words: new Set(), next: 0 }));

/** The language's table, filled at least as far as `last`. */
function tableOf(language: Language, last = LARGEST_SPELLED): Table {
  const table = tableSoFar(language);
  for (; table.next <= last; table.next++)
    for (const spelling of variantsOf(table.next, language)) {
      const words = folded(spelling).replace(/['’]/g, '').split(/[\s-]/);
      table.values.set(words.join(''), table.next);
      for (const word of words) table.words.add(word);
    }
  return table;
}

/**
 * Fills a language's table ahead of time, in short steps. Otherwise the first typed word would block the process for
 * tens of milliseconds.
 */
export function* preloadNumberWords(language: Language): Generator<void> {
  for (let last = 0; last <= LARGEST_SPELLED; last += NUMBERS_PER_STEP) {
    tableOf(language, last);
    yield;
  }
}

/** Whether the word is a number, or one of the words of a number. */
export function isNumberWord(word: string, language: Language): boolean {
  const { values, words } = tableOf(language);
  return values.has(word) || words.has(word);
}

/** The number that these words spell together. Each has to be a number word, so that "u no" is not `uno`. */
export function spelledNumber(words: string[], language: Language): number | undefined {
  return words.every((word) => isNumberWord(word, language)) ? tableOf(language).values.get(words.join('')) : undefined;
}
