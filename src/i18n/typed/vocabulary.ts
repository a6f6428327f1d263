// Looks up typed words in the languages' word lists. Both are brought into one form first, so that they can be
// compared.
import { LANGUAGES, type Language } from '../languages.ts';
import type { WordList } from '../words.ts';
import { memoized } from '../memoized.ts';
import { folded, withoutDecoration, wordsIn } from './text.ts';

/** A phrase as it is written, and as it is typed on a keyboard without the language's letters. */
export const keyboardForms = (phrase: string, { words }: Language): string[] => [
  phrase,
  Object.entries(words.letters ?? {}).reduce((text, [letter, typed]) => text.replaceAll(letter, typed), phrase),
];

const phrasesIn = (list: string, language: Language): string[][] =>
  keyboardForms(withoutDecoration(list), language)
    .flatMap((typing) => typing.split(','))
    .map(wordsIn)
    .filter((phrase) => phrase.length > 0);

const EVERY_WORD = LANGUAGES.flatMap((language) =>
  Object.values(language.words).flatMap((list) => (typeof list === 'string' ? phrasesIn(list, language).flat() : [])),
);
const KNOWN = new Set(EVERY_WORD.map(folded));

const TALK = new Set(LANGUAGES.flatMap((language) => phrasesIn(language.words.talk ?? '', language).map(String)));
/** The words that keep their accents, because those tell chat from an answer: `très` is not `tres`. */
const ACCENTED = new Set(EVERY_WORD.filter((word) => TALK.has(word) || TALK.has(folded(word))));

/** Whether the word is part of any language's lists. */
export const isKnown = (word: string): boolean => KNOWN.has(word) || ACCENTED.has(word);

const plain = (word: string): string => (ACCENTED.has(word) ? word : folded(word));

/** A repeated letter, as in `yesss`. A mere double counts only at the end of a word, or `noon` would be `non`. */
const STRETCH = /(.)\1{2,}|(.)\2$/gu;

/** A typed word as the lists have it, even if it was stretched (`yesss`, `jajajaja`). */
export function asListed(typed: string): string {
  const word = plain(typed);
  if (KNOWN.has(word) || !/(..?)\1/u.test(word)) return word;
  const shorter = [
    word.replace(STRETCH, '$1$1$2$2'),
    word.replace(STRETCH, '$1$2'),
    word.replace(/(..)\1{2,}/u, '$1$1'),
  ];
  return shorter.find((form) => KNOWN.has(form)) ?? word.replace(/(.)\1{2,}/gu, '$1');
}

const listsOf = memoized((language: Language) =>
  memoized(
    (list: WordList) =>
      new Set(phrasesIn(language.words[list] ?? '', language).map((phrase) => phrase.map(plain).join(' '))),
  ),
);

/** The phrases in one list of one language. */
export const listed = (list: WordList, language: Language): Set<string> => listsOf(language)(list);

/** The phrases that any language has in a list. */
export const listedByAny = memoized(
  (list: WordList) => new Set(LANGUAGES.flatMap((language) => [...listed(list, language)])),
);

/** Whether any language has the phrase in one of these lists. */
export const isListed = (phrase: string, lists: WordList[]): boolean =>
  lists.some((list) => listedByAny(list).has(phrase));
