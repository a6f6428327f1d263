import type { Language } from '../../languages/index.ts';
import { spellingsOf } from '../../languages/spellers.ts';
import { remembered } from './remembered.ts';
import { folded } from './text.ts';
import { typings } from './vocabulary.ts';

const LARGEST_SPELLED = 1000;

interface Table {
  /** By spellings without their spaces and hyphens, which everyone puts somewhere else. */
  values: Map<string, number>;
  words: Set<string>;
}

function variantsOf(value: number, language: Language): string[] {
  const spellings = new Set(spellingsOf(value, language));
  for (const [part, others] of Object.entries(language.words.numberVariants ?? {}))
    for (const spelling of [...spellings]) for (const other of others) spellings.add(spelling.replaceAll(part, other));
  return [...new Set([...spellings].flatMap((spelling) => typings(spelling, language)))];
}

const tableOf = remembered((language: Language): Table => {
  const table: Table = { values: new Map(), words: new Set() };
  for (let value = 0; value <= LARGEST_SPELLED; value++)
    for (const spelling of variantsOf(value, language)) {
      const words = folded(spelling).replace(/['’]/g, '').split(/[\s-]/);
      table.values.set(words.join(''), value);
      for (const word of words) table.words.add(word);
    }
  return table;
});

/** A language's table takes tens of milliseconds to make, which is otherwise spent on the first word that is typed. */
export const learnNumberWords = (language: Language): void => void tableOf(language);

/** Whether the word is a number, or one of the words of a number. */
export function isNumberWord(word: string, language: Language): boolean {
  const { values, words } = tableOf(language);
  return values.has(word) || words.has(word);
}

/** The number that these words spell together. Other words do so only by chance: "u no" is not `uno`. */
export function spelledNumber(words: string[], language: Language): number | undefined {
  return words.every((word) => isNumberWord(word, language)) ? tableOf(language).values.get(words.join('')) : undefined;
}
