/** What the game knows that bears on how a message is read. */
export interface Setting {
  /** A code such as `pt-BR`. */
  language: string;
  /** A party or an event, where most of what is said is not meant for the game. */
  isCrowd?: boolean;
  /** Both ends are included. */
  range?: { min: number; max: number };
  /** The number in a yes/no question, which an answer may repeat. */
  asked?: number;
}

export const SOLO_IN_ENGLISH: Setting = { language: 'en' };

/** `unclear` was meant as an answer and earns a hint; `chat` was not. */
export type Reading<Value> = Value | 'unclear' | 'chat';
