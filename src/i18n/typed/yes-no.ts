// Reads a typed message as the answer to "Is it N?" or "Is it less than N?".
import type { Language } from '../languages.ts';
import type { WordList } from '../words.ts';
import { clausesOf, FEW_WORDS, isQuestion, wordsOf, type Clause } from './clauses.ts';
import { readInOneLanguage, type Grammar, type TypedPhrase } from './phrases.ts';
import { SOLO_IN_ENGLISH, type Reading, type ReadingContext } from './reading.ts';
import { isKnown, isListed, listed } from './vocabulary.ts';

/** `higher` and `lower` say where the player's number lies, so "too high" means `lower`. */
export type YesNo = 'yes' | 'no' | 'higher' | 'lower';

/** Whether the question was "Is it N?" or "Is it less than N?". */
export type Asking = 'equal' | 'less';

const MEANINGS: YesNo[] = ['yes', 'no', 'higher', 'lower'];
const EMOJI: Record<YesNo, RegExp> = {
  yes: /[👍✅✔☑👌]/u,
  no: /[👎❌✖❎🚫⛔]/u,
  higher: /[⬆🔼👆☝]/u,
  lower: /[⬇🔽👇]/u,
};
const GRAMMAR: Grammar = {
  lists: [...MEANINGS, 'vagueYesNo', 'around', 'aroundYesNo', 'not'],
  ambiguousLists: ['talk'],
};
/** The grammar of an answer that repeats the question's number. */
const ECHO_GRAMMAR: Grammar = {
  ...GRAMMAR,
  lists: ['overNumber', 'underNumber', 'isNumber', ...GRAMMAR.lists, 'aroundEcho'],
};
const DIRECTIONS: Partial<Record<TypedPhrase['kind'], YesNo>> = {
  higher: 'higher',
  lower: 'lower',
  overNumber: 'higher',
  underNumber: 'lower',
};

/** The single answer that the `stated` meanings add up to. Meanings that contradict each other are unclear. */
function oneOf(stated: YesNo[], asking: Asking): Reading<YesNo> {
  const meanings = new Set(stated);
  // "No, higher" is one answer to either question. What goes with "lower" depends on which was asked.
  if (meanings.has('higher')) meanings.delete('no');
  if (meanings.has('lower')) meanings.delete(asking === 'less' ? 'yes' : 'no');
  const [only] = meanings;
  return meanings.size > 1 ? 'unclear' : (only ?? 'chat');
}

/** Whether a direction describes the question's number, as in "62 is higher", and so is the opposite of "higher". */
function isReversed(phrases: TypedPhrase[], number: TypedPhrase, language: Language): boolean {
  const judgesGuess = ({ text }: TypedPhrase): boolean =>
    text.split(' ').some((word) => listed('too', language).has(word));
  return phrases
    .slice(phrases.indexOf(number))
    .some((phrase) => phrase.clause === number.clause && phrase.kind in DIRECTIONS && !judgesGuess(phrase));
}

function answerOf(
  phrases: TypedPhrase[],
  language: Language,
  text: string,
  asking: Asking,
  asked?: number,
): Reading<YesNo> {
  const has = (list: WordList): boolean => phrases.some(({ kind }) => kind === list);
  const isNegated = ({ clause }: TypedPhrase): boolean => clause.some((word) => listed('not', language).has(word));
  const stated = MEANINGS.filter((meaning) => phrases.some(({ kind }) => (DIRECTIONS[kind] ?? kind) === meaning));
  const [number, secondNumber] = phrases.filter((phrase) => phrase.kind === 'figure' && /\d/.test(phrase.text));
  const isEcho = number?.text === String(asked) && !secondNumber && !isReversed(phrases, number, language);

  // "Is it true?" asks, and does not answer.
  if ((stated.length > 0 || isEcho) && phrases.length > 1 && isQuestion(text)) return 'chat';
  if (phrases.some((phrase) => phrase.kind in DIRECTIONS && isNegated(phrase))) {
    // "Not less" is a no to "Is it less?". Any other negated direction leaves two answers open.
    const negatesQuestion = asking === 'less' && stated.every((meaning) => meaning === 'lower' || meaning === 'no');
    return negatesQuestion && !has('vagueYesNo') && (isEcho || !number) ? 'no' : 'unclear';
  }
  if (has('not') && !isEcho) return 'chat';
  if (has('vagueYesNo')) return 'unclear';
  if (!number)
    return oneOf(stated.length > 0 ? stated : MEANINGS.filter((meaning) => EMOJI[meaning].test(text)), asking);
  if (!isEcho) return stated.length > 0 ? 'unclear' : 'chat';
  if (has('not')) return asking === 'equal' && isNegated(number) ? oneOf([...stated, 'no'], asking) : 'unclear';
  if (stated.length > 0) return oneOf(stated, asking);
  return asking === 'equal' && has('isNumber') ? 'yes' : 'unclear';
}

/** Whether an unreadable message deserves a hint: it is an answer in mixed languages, or with a letter typed twice. */
function looksLikeAnswer(clauses: Clause[]): boolean {
  const words = wordsOf(clauses).map((word) => (isKnown(word) ? word : word.replace(/(.)\1/gu, '$1')));
  return (
    words.length <= FEW_WORDS &&
    words.some((word) => isListed(word, MEANINGS)) &&
    words.every((word) => isListed(word, [...GRAMMAR.lists, 'anywhere']) && !isListed(word, GRAMMAR.ambiguousLists))
  );
}

export function readYesNo(
  text: string,
  asking: Asking = 'equal',
  context: ReadingContext = SOLO_IN_ENGLISH,
): Reading<YesNo> {
  // The buttons send these English words, whatever those may mean in the game's language.
  const pressed = MEANINGS.find((meaning) => meaning === text);
  if (pressed) return pressed;
  const clauses = clausesOf(text);
  if (!clauses) return 'chat';
  const judge = (phrases: TypedPhrase[], language: Language): Reading<YesNo> =>
    answerOf(phrases, language, text, asking, context.asked);
  const grammar = clauses.flat().includes(String(context.asked)) ? ECHO_GRAMMAR : GRAMMAR;
  return readInOneLanguage(clauses, grammar, context, judge) ?? (looksLikeAnswer(clauses) ? 'unclear' : 'chat');
}
