import { LANGUAGES } from '../languages.ts';
import { folded, LONGEST_TEXT, withoutDecoration, wordsIn } from './text.ts';
import { listed } from './vocabulary.ts';

/** Whether the whole text says this in one of the `languages`, whatever its case, its accents and the punctuation around it. */
export function isWordFor(meaning: 'hide' | 'forever' | 'stop', text: string, languages = LANGUAGES): boolean {
  if (text.length > LONGEST_TEXT) return false;
  const typed = folded(wordsIn(withoutDecoration(text)).join(' '));
  return languages.some((language) => [...listed(meaning, language)].some((phrase) => folded(phrase) === typed));
}
