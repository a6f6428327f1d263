/** Each is a string of words and phrases with commas between them. */
export type List =
  | 'yes'
  | 'no'
  | 'higher'
  | 'lower'
  /** Turns round what it stands beside. */
  | 'not'
  | 'minus'
  /** Number words that also mean "a", so that they are a number only by themselves. */
  | 'articles'
  /** May stand around any answer in this language without changing it. */
  | 'around'
  /** A word that makes talk of a bare number ("take 5", "ich 18") belongs here only inside a phrase: "I'll take". */
  | 'aroundNumbers'
  /** Leads up to a guess, but makes talk of a number that it follows: "now 5" and "5 now". */
  | 'beforeNumbers'
  /** Repeats a memory question: "the smallest was 12". A crowd answers those in secret, so there it is talk. */
  | 'recalled'
  /** May come before a number if punctuation sets it apart: "wait, 50". */
  | 'openers'
  | 'aroundYesNo'
  /** These four count only beside the number of a yes/no question: "it is 62", "over 62", "under 62", "less than 62". */
  | 'isNumber'
  | 'overNumber'
  | 'underNumber'
  | 'aroundEcho'
  /** Marks a phrase of `higher` or `lower` that judges the guess, and so may follow it: "62 is too high". */
  | 'too'
  /** May stand around an answer in any language, as laughter does. */
  | 'anywhere'
  /** May be meant as an answer, but cannot be taken as one: "more than 50", "high", or "higher than my number". */
  | 'vagueNumbers'
  | 'vagueYesNo'
  /** Shows that a number is about something else: "in 5". */
  | 'otherNumbers'
  /** Looks like an answer, but is said all the time. It is one only in a game whose own language says so. */
  | 'talk'
  /** Like `talk`, but seldom said alone, so it is talk only in this language's games. */
  | 'homonyms'
  /** What other bots' commands begin with. */
  | 'commands'
  | 'hide'
  | 'forever'
  | 'stop'
  | 'seconds'
  | 'minutes'
  | 'hours'
  | 'days'
  | 'weeks'
  /** Joins the parts of a duration. */
  | 'and';

/** What players type. Anything may be left out. */
export interface Words extends Partial<Record<List, string>> {
  /** The modules of n2words that spell the language's numbers. */
  spelledBy?: string[];
  /** Parts of those spellings, each with the other ways to write it. They are applied in order. */
  numberVariants?: Record<string, string[]>;
  /** What is typed for a letter that the keyboard lacks, other than the letter without its accent. */
  letters?: Record<string, string>;
}
