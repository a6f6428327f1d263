import type { Language } from '../languages.ts';
import { spellingsOf } from '../spellers.ts';
import { remembered } from './remembered.ts';
import { folded } from './text.ts';
import { typings } from './vocabulary.ts';

const LARGEST_SPELLED = 1000;
const NUMBERS_A_STEP = 10;

interface Table {
  /** By spellings without their spaces and hyphens, which everyone puts somewhere else. */
  values: Map<string, number>;
  words: Set<string>;
  /** The first number that is not in it yet. */
  next: number;
}

function variantsOf(value: number, language: Language): string[] {
  const spellings = new Set(spellingsOf(value, language));
  for (const [part, others] of Object.entries(language.words.numberVariants ?? {}))
    for (const spelling of [...spellings]) for (const other of others) spellings.add(spelling.replaceAll(part, other));
  return [...new Set([...spellings].flatMap((spelling) => typings(spelling, language)))];
}

const tableSoFar = remembered<Language, Table>(() => ({ values: new Map(), words: new Set(), next: 0 }));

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

/** A table takes tens of milliseconds to fill, which the first typed word would pay. This does it in short steps. */
export function* learnNumberWords(language: Language): Generator<void> {
  for (let last = 0; last <= LARGEST_SPELLED; last += NUMBERS_A_STEP) {
    tableOf(language, last);
    yield;
  }
}

/** Whether the word is a number, or one of the words of a number. */
export function isNumberWord(word: string, language: Language): boolean {
  const { values, words } = tableOf(language);
  return values.has(word) || words.has(word);
}

/** The number that these words spell together. Other words do so only by chance: "u no" is not `uno`. */
export function spelledNumber(words: string[], language: Language): number | undefined {
  return words.every((word) => isNumberWord(word, language)) ? tableOf(language).values.get(words.join('')) : undefined;
}
