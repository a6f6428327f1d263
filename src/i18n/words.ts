// The names of the word lists with which each language's typed answers are read. The words are in the catalogues.
/** The name of a list. Each list is one string of words and phrases, with commas between them. */
export type WordList =
  | 'yes'
  | 'no'
  | 'higher'
  | 'lower'
  /** Negates what it stands beside. */
  | 'not'
  | 'minus'
  /** Number words that also mean "a", so that they are a number only by themselves. */
  | 'articles'
  /** Filler words, which may stand around any answer in this language without changing it. */
  | 'around'
  /**
   * Fillers around a number. A word that would turn a bare number into chat ("take 5", "ich 18") belongs here only
   * inside a longer phrase, such as "I'll take".
   */
  | 'aroundNumbers'
  /** Fillers that may only come before a number: "now 5" is a guess, and "5 now" is chat. */
  | 'beforeNumbers'
  /** Repeats a memory question: "the smallest was 12". A crowd answers those in secret, so there it is chat. */
  | 'recalled'
  /** May come before a number if punctuation sets it apart: "wait, 50". */
  | 'openers'
  /** Fillers around a yes, a no, a higher or a lower. */
  | 'aroundYesNo'
  /** These four count only beside the number of a yes/no question: "it is 62", "over 62", "under 62", "less than 62". */
  | 'isNumber'
  | 'overNumber'
  | 'underNumber'
  | 'aroundEcho'
  /** Marks a phrase of `higher` or `lower` that judges the guess, and so may follow it: "62 is too high". */
  | 'too'
  /** Fillers, such as laughter, that may stand around an answer in any language. */
  | 'anywhere'
  /** May be meant as an answer, but cannot be taken as one: "more than 50", "high", or "higher than my number". */
  | 'vagueNumbers'
  | 'vagueYesNo'
  /** Shows that a number is about something else: "in 5". */
  | 'otherNumbers'
  /**
   * Looks like an answer in some language, but is everyday chat in this one, such as "once" or "no way". Such a phrase
   * is an answer only in a game whose own language lists it as one.
   */
  | 'talk'
  /** Like `talk`, but seldom said alone, so it counts as chat only in this language's games. */
  | 'homonyms'
  /** What other bots' commands begin with. */
  | 'commands'
  | 'hide'
  | 'forever'
  /** Switches an event's hints off. */
  | 'never'
  | 'stop'
  | 'seconds'
  | 'minutes'
  | 'hours'
  | 'days'
  | 'weeks'
  /** Joins the parts of a duration. */
  | 'and'
  /** May come before a time of day: "at 8". */
  | 'beforeTime'
  /** Follows the hour of a time of day: "20 Uhr", "20h30". */
  | 'oClock'
  /** These six follow a time and tell which half of the day is meant: "8 pm", "8 de la noche". */
  | 'am'
  | 'pm'
  | 'morning'
  | 'afternoon'
  | 'evening'
  | 'night'
  /** These two are a time of day by themselves. */
  | 'noon'
  | 'midnight';

/** What players type in one language. Any list may be left out. */
export interface Words extends Partial<Record<WordList, string>> {
  /** The modules of n2words that spell the language's numbers. */
  spelledBy?: string[];
  /** Parts of those spellings, each with the other ways to write it. They are applied in order. */
  numberVariants?: Record<string, string[]>;
  /** What is typed for a letter that the keyboard lacks, other than the letter without its accent. */
  letters?: Record<string, string>;
}
