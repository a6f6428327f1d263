// What goes into the reading of a typed answer besides its text, and what comes out.
/** What the game knows that bears on how a message is read. */
export interface ReadingContext {
  /** The code of the language to try first, such as `pt-BR`. */
  language: string;
  /** Whether the message is chat beside a game for a crowd, where most of what is said is not meant for the game. */
  isCrowd?: boolean;
  /** The answers that would make sense, with both ends included. */
  range?: { min: number; max: number };
  /** The number in a yes/no question, which an answer may repeat. */
  asked?: number;
}

export const SOLO_IN_ENGLISH: ReadingContext = { language: 'en' };

/** An answer, or why there is none. `unclear` text was meant as an answer and gets a hint, and `chat` was not. */
export type Reading<Value> = Value | 'unclear' | 'chat';
