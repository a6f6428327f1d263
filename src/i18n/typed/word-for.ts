import { LANGUAGES } from '../languages.ts';
import { folded, MAX_TEXT_LENGTH, withoutDecoration, wordsIn } from './text.ts';
import { listed } from './vocabulary.ts';

/** Whether the whole text has this meaning in one of the `languages`. Case, accents and punctuation are ignored. */
export function isWordFor(
  meaning: 'hide' | 'forever' | 'never' | 'stop',
  text: string,
  languages = LANGUAGES,
): boolean {
  if (text.length > MAX_TEXT_LENGTH) return false;
  const typed = folded(wordsIn(withoutDecoration(text)).join(' '));
  return languages.some((language) => [...listed(meaning, language)].some((phrase) => folded(phrase) === typed));
}
