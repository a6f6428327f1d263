// The second stage of reading an answer: matches a message's tokens against the word lists. All of them have to come
// from one language, since the filler words of all languages together would match almost any chat.
import { languageOf, LANGUAGES, type Language } from '../languages.ts';
import type { WordList } from '../words.ts';
import { isFigure, type Clause } from './clauses.ts';
import { isNumberWord, spelledNumber } from './number-words.ts';
import { memoized } from '../memoized.ts';
import type { Reading, ReadingContext } from './reading.ts';
import { folded } from './text.ts';
import { isKnown, isListed, listed, listedByAny } from './vocabulary.ts';

const MAX_PHRASE_WORDS = 6;

/** A part of a message: an entry of a word list, a figure, or a number that is spelled in words. */
export interface TypedPhrase {
  kind: WordList | 'figure' | 'spelled';
  text: string;
  clause: Clause;
  /** The number, if the phrase is `spelled`. */
  value?: number;
}

/** The words that a kind of answer is made of. */
export interface Grammar {
  /** The lists to match against. A phrase that is in two of them belongs to the first. */
  lists: WordList[];
  /** A phrase that any language has in these lists is no evidence that a message is an answer in another language. */
  ambiguousLists: WordList[];
  hasNumberWords?: boolean;
}

type Found = { start: number; phrase: TypedPhrase } | undefined;
type Dictionary = Map<string, WordList>;

const dictionariesOf = memoized(({ lists }: Grammar) =>
  memoized((language: Language): Dictionary => {
    const entries = (kind: WordList, phrases: Iterable<string>): [string, WordList][] =>
      [...phrases].flatMap((phrase) => [phrase, folded(phrase)]).map((phrase) => [phrase, kind]);
    const sayings = [...listedByAny('talk')].filter((phrase) => phrase.includes(' '));
    return new Map([
      ...entries('anywhere', listedByAny('anywhere')),
      ...entries('talk', [...sayings, ...listed('talk', language), ...listed('homonyms', language)]),
      ...lists.toReversed().flatMap((list) => entries(list, listed(list, language))),
    ]);
  }),
);

/** The longest phrase that ends at `end`, and where it starts. */
function phraseBefore(end: number, clause: Clause, grammar: Grammar, language: Language, maySpell: boolean): Found {
  const last = clause[end - 1] ?? '';
  if (isFigure(last)) return { start: end - 1, phrase: { kind: 'figure', text: last, clause } };
  const dictionary = dictionariesOf(grammar)(language);
  for (let start = Math.max(0, end - MAX_PHRASE_WORDS); start < end; start++) {
    const words = clause.slice(start, end);
    const text = words.join(' ');
    const value = maySpell ? spelledNumber(words, language) : undefined;
    const kind = value === undefined ? dictionary.get(text) : 'spelled';
    if (kind) return { start, phrase: { kind, text, clause, value } };
  }
  return undefined;
}

/**
 * Splits the clauses into phrases of one language, or returns nothing if a word is not in its lists. Matching starts
 * from the end, so that "non plus haut" is "non" and "plus haut", and not "non plus" and "haut".
 */
function phrasesOf(
  clauses: Clause[],
  grammar: Grammar,
  language: Language,
  maySpell: boolean,
): TypedPhrase[] | undefined {
  const phrases: TypedPhrase[] = [];
  for (const clause of clauses.toReversed())
    for (let end = clause.length; end > 0;) {
      const found = phraseBefore(end, clause, grammar, language, maySpell);
      if (!found) return undefined;
      phrases.push(found.phrase);
      end = found.start;
    }
  return phrases.reverse();
}

/** The message as one phrase, if all of it spells a number in one of the languages. */
function loneNumberWord([clause, other]: Clause[]): TypedPhrase | undefined {
  if (!clause || other) return undefined;
  const value = LANGUAGES.map((language) => spelledNumber(clause, language)).find((one) => one !== undefined);
  return value === undefined ? undefined : { kind: 'spelled', text: clause.join(' '), clause, value };
}

/**
 * Has `judge` read the message in the game's language, or failing that in each of the others. If those find different
 * answers, the message is unclear. Returns nothing if no language has all of its words.
 */
export function readInOneLanguage<Value>(
  clauses: Clause[],
  grammar: Grammar,
  context: ReadingContext,
  judge: (phrases: TypedPhrase[], language: Language) => Reading<Value>,
): Reading<Value> | undefined {
  const { ambiguousLists, hasNumberWords = false } = grammar;
  const read = (phrases: TypedPhrase[], language: Language): Reading<Value> =>
    phrases.some(({ kind }) => kind === 'talk') ? 'chat' : judge(phrases, language);
  const showsLanguage = ({ kind, text }: TypedPhrase, language: Language): boolean =>
    kind !== 'figure' && !isListed(text, ['anywhere', ...ambiguousLists]) && !listed('homonyms', language).has(text);

  const own = languageOf(context.language);
  // A number word by itself counts in every game, unless the game's language lists it as some other word.
  const lone = hasNumberWords ? loneNumberWord(clauses) : undefined;
  if (lone && !phrasesOf(clauses, grammar, own, false)) return judge([lone], own);

  // Most chat ends here, at the first word that is in no list and no number.
  const spellers = !hasNumberWords ? [] : context.isCrowd ? [own] : LANGUAGES;
  const mayBeRead = (token: string): boolean =>
    isKnown(token) || isFigure(token) || spellers.some((language) => isNumberWord(token, language));
  if (!clauses.every((clause) => clause.every(mayBeRead))) return undefined;

  const inOwn = phrasesOf(clauses, grammar, own, hasNumberWords);
  if (inOwn) return read(inOwn, own);

  // "Creo que once" is plainly Spanish, yet a word that is chat in the game's language is never taken for a number.
  const isOwnTalk = ({ kind, text }: TypedPhrase): boolean =>
    kind === 'spelled' && (listed('talk', own).has(text) || listed('homonyms', own).has(text));
  const readings = new Set<Reading<Value>>();
  for (const language of LANGUAGES) {
    const phrases = language !== own && phrasesOf(clauses, grammar, language, spellers.includes(language));
    if (!phrases) continue;
    const reading = read(phrases, language);
    if (phrases.some((phrase) => showsLanguage(phrase, language)))
      readings.add(reading !== 'chat' && phrases.some(isOwnTalk) ? 'unclear' : reading);
    else {
      // "50 né" is a guess in one language and chat in another, and neither is the game's.
      const isGuess = reading !== 'chat' && reading !== 'unclear' && phrases.some(({ kind }) => kind === 'figure');
      readings.add(isGuess ? 'unclear' : 'chat');
    }
  }
  if (readings.size > 1) readings.delete('chat');
  return readings.size > 1 ? 'unclear' : [...readings][0];
}
