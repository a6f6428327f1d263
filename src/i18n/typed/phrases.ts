// Finds the language that a message is in. It has to be in one, since the small words of six would explain anything.
import { languageOf, LANGUAGES, type Language } from '../languages.ts';
import type { List } from '../words.ts';
import { isFigure, type Clause } from './clauses.ts';
import { isNumberWord, spelledNumber } from './number-words.ts';
import { remembered } from './remembered.ts';
import type { Reading, Setting } from './setting.ts';
import { folded } from './text.ts';
import { isKnown, isListed, listed, listedByAny } from './vocabulary.ts';

const LONGEST_PHRASE = 6;

export interface Phrase {
  kind: List | 'figure' | 'spelled';
  text: string;
  clause: Clause;
  /** Of one that is `spelled`. */
  value?: number;
}

/** The words that a kind of answer is made of. */
export interface Grammar {
  /** A phrase that is in two of them belongs to the first. */
  lists: List[];
  /** What any language has in these is no sign that a message is an answer in another. */
  doubts: List[];
  hasNumberWords?: boolean;
}

type Found = { start: number; phrase: Phrase } | undefined;
type Dictionary = Map<string, List>;

const dictionariesOf = remembered(({ lists }: Grammar) =>
  remembered((language: Language): Dictionary => {
    const entries = (kind: List, phrases: Iterable<string>): [string, List][] =>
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
  for (let start = Math.max(0, end - LONGEST_PHRASE); start < end; start++) {
    const words = clause.slice(start, end);
    const text = words.join(' ');
    const value = maySpell ? spelledNumber(words, language) : undefined;
    const kind = value === undefined ? dictionary.get(text) : 'spelled';
    if (kind) return { start, phrase: { kind, text, clause, value } };
  }
  return undefined;
}

/** Nothing if a word is not the language's. It works from the end, so that "non plus haut" is not "non plus". */
function phrasesOf(clauses: Clause[], grammar: Grammar, language: Language, maySpell: boolean): Phrase[] | undefined {
  const phrases: Phrase[] = [];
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
function loneNumberWord([clause, other]: Clause[]): Phrase | undefined {
  if (!clause || other) return undefined;
  const value = LANGUAGES.map((language) => spelledNumber(clause, language)).find((one) => one !== undefined);
  return value === undefined ? undefined : { kind: 'spelled', text: clause.join(' '), clause, value };
}

/**
 * What `judge` makes of the message in the game's language, or failing that in the others, if they agree. Nothing if no
 * language has all of its words.
 */
export function readInOneLanguage<Value>(
  clauses: Clause[],
  grammar: Grammar,
  setting: Setting,
  judge: (phrases: Phrase[], language: Language) => Reading<Value>,
): Reading<Value> | undefined {
  const { doubts, hasNumberWords = false } = grammar;
  const read = (phrases: Phrase[], language: Language): Reading<Value> =>
    phrases.some(({ kind }) => kind === 'talk') ? 'chat' : judge(phrases, language);
  const showsLanguage = ({ kind, text }: Phrase, language: Language): boolean =>
    kind !== 'figure' && !isListed(text, ['anywhere', ...doubts]) && !listed('homonyms', language).has(text);

  const own = languageOf(setting.language);
  // A number word by itself counts in every game, unless the game's language lists it as some other word.
  const lone = hasNumberWords ? loneNumberWord(clauses) : undefined;
  if (lone && !phrasesOf(clauses, grammar, own, false)) return judge([lone], own);

  // Most chat ends here, at the first word that is in no list and no number.
  const spellers = !hasNumberWords ? [] : setting.isCrowd ? [own] : LANGUAGES;
  const mayBeRead = (token: string): boolean =>
    isKnown(token) || isFigure(token) || spellers.some((language) => isNumberWord(token, language));
  if (!clauses.every((clause) => clause.every(mayBeRead))) return undefined;

  const inOwn = phrasesOf(clauses, grammar, own, hasNumberWords);
  if (inOwn) return read(inOwn, own);

  // "Creo que once" is plainly Spanish, yet what is talk in the game's language is never a number.
  const isOwnTalk = ({ kind, text }: Phrase): boolean =>
    kind === 'spelled' && (listed('talk', own).has(text) || listed('homonyms', own).has(text));
  const readings = new Set<Reading<Value>>();
  for (const language of LANGUAGES) {
    const phrases = language !== own && phrasesOf(clauses, grammar, language, spellers.includes(language));
    if (!phrases) continue;
    const reading = read(phrases, language);
    if (phrases.some((phrase) => showsLanguage(phrase, language)))
      readings.add(reading !== 'chat' && phrases.some(isOwnTalk) ? 'unclear' : reading);
    else {
      // "50 né" is a guess in one language and talk in another, and neither is the game's.
      const isGuess = reading !== 'chat' && reading !== 'unclear' && phrases.some(({ kind }) => kind === 'figure');
      readings.add(isGuess ? 'unclear' : 'chat');
    }
  }
  if (readings.size > 1) readings.delete('chat');
  return readings.size > 1 ? 'unclear' : [...readings][0];
}
