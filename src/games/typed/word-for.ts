import { folded, LONGEST_TEXT, withoutDecoration, wordsIn } from './text.ts';
import { listedByAny } from './vocabulary.ts';

/** Whether the whole text says this in some language, whatever its case, its accents and the punctuation around it. */
export function isWordFor(meaning: 'hide' | 'forever' | 'stop', text: string): boolean {
  if (text.length > LONGEST_TEXT) return false;
  const typed = folded(wordsIn(withoutDecoration(text)).join(' '));
  return [...listedByAny(meaning)].some((phrase) => folded(phrase) === typed);
}
