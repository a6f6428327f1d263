// Recognises the few words that are commands by themselves, such as "stop".
import { LANGUAGES, type Language } from '../languages.ts';
import { memoized } from '../memoized.ts';
import { folded, MAX_TEXT_LENGTH, withoutDecoration, wordsIn } from './text.ts';
import { listed } from './vocabulary.ts';

type Meaning = 'hide' | 'forever' | 'never' | 'stop';

const foldedPhrases = memoized((language: Language) =>
  memoized((meaning: Meaning) => new Set([...listed(meaning, language)].map(folded))),
);

/** Whether the whole text has this meaning in one of the `languages`. Case, accents and punctuation are ignored. */
export function isWordFor(meaning: Meaning, text: string, languages = LANGUAGES): boolean {
  if (text.length > MAX_TEXT_LENGTH) return false;
  const typed = folded(wordsIn(withoutDecoration(text)).join(' '));
  return languages.some((language) => foldedPhrases(language)(meaning).has(typed));
}
