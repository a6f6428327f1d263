// The contract between a game's rules and whatever runs them. `guess/solo.ts` is a good example of a game.
import type { ZodError, ZodType } from 'zod';
import type { Button, Card } from '../view/card.ts';
import type { Colour } from '../view/colours.ts';
import { t, type Line, type Phrase, type Span, type Text } from '../view/text.ts';

/**
 * A game's rules: a pure function from a state and an input to the next step. The state is plain JSON.
 *
 * Two keys of the state are reserved, so that privacy requests work for every game. `secret` holds what no player may
 * see yet, and `players` is the only place for anything that is keyed by a player's id.
 */
export interface Game<Options = unknown, State = unknown, Report = unknown> {
  /** Names this kind of game, as in `guess-party`. It is stored and written into buttons, so it never changes. */
  kind: string;
  name: Text;
  /** Stands before the name in the title of the game's cards. */
  emoji: string;
  /** The accent of the game's cards, until it is won or lost. */
  colour: Colour;
  listing: Listing;
  /** Who may answer: the starter, the two under `players`, or anyone. A game for a pair rejects other people itself. */
  audience: 'solo' | 'pair' | 'crowd';
  /** Answers must stay secret, so typed ones do not count. The game's cards say so, and get no hint on how to type. */
  secretAnswers?: boolean;
  /** An answer makes no sense unless its question has reached the player. A guess, by contrast, always does. */
  needsSeenQuestion?: boolean;
  /** The first card is a flash, so the player has to be looking before the game starts. */
  opensWithFlash?: boolean;
  /** Checks the options that a game is started with, and fills in their defaults. See `because`. */
  options: ZodType<Options>;
  /** Checks a state that is read from the database. */
  state: ZodType<State>;
  start(options: Options, context: GameContext): Ongoing<State, Report>;
  step(state: State, input: Input, context: GameContext): Step<State, Report> | Rejection;
  /** The open question, as it is put to `player`. Its id is the same for everyone. `language` is that of the cards. */
  question(state: State, player?: string, language?: string): Question;
  /**
   * What the Rules button shows: the rules, the keys and the small print, which the cards therefore leave out. They are
   * read in the player's own language, so they name a button by `quoted`, in the `language` of the cards. There is no
   * `state` if the game is not in memory.
   */
  rules(language: string, state?: State): Line[];
  /** What `player` is told in private when they press a `peekButton`. It changes nothing. */
  peek?(state: State, player: string): Line[];
  /**
   * A valid answer by `player` that leads towards the end, or undefined while they have to wait. It may read the
   * secret. The contract tests and the simulation play every game by it.
   */
  autoplay(state: State, player?: string): string | undefined;
  /** Gives the game a board in /leaderboard, which is filled by the `points` of its results. */
  board?: Board;
  /** Gives the game a personal best, which is shown in /stats and praised on the card that beats it. */
  best?: Best;
  /**
   * The card behind the Review button, which an ending has if it is `reviewable`. It is undefined if the result's
   * `detail` cannot be read.
   */
  review?(result: Reviewed): Card | undefined | Promise<Card | undefined>;
}

export interface Question {
  /** Changes with each new question. A button that was made for another id is stale, and does not count. */
  id: number;
  /** The label of the Answer modal's field, of up to 45 characters. It has to stand alone: the modal covers the card. */
  label: Text;
  /** A second line in the modal, of up to 100 characters. */
  detail?: Text;
  /** Why this player may not answer now. They are told that, and get no modal. */
  rejected?: Span | Span[];
}

/** Which command starts a game, and what /help says of it. A game is its command's usual one, or a `mode` of that. */
export type Listing = {
  command: string;
  about: Text;
} & ({ mode?: undefined } | { mode: string; modeName: Text });

export const modeNameOf = (listing: Listing): Text => (listing.mode === undefined ? '' : listing.modeName);

/** A leaderboard that ranks players by the average `points` of their results. */
export interface Board {
  /** The value of /leaderboard's `game` option. It is written into buttons, so it never changes. */
  name: string;
  /** What the score means, as in "Average digits recalled". */
  about: Text;
  /**
   * Set this if fewer points are better. It is the most points that a result may have, and what each of a newcomer's
   * missing games counts as.
   */
  worst?: number;
  /** The name of a running total that gets the same points as the board, so that /stats can show their average. */
  average?: string;
}

export interface Best {
  /** Which of the `measures` of the game's results it is the best of. */
  measure: string;
  of: 'min' | 'max';
  /** How the best is shown, as in "Guess in 4". */
  words(value: number): Text;
}

/** All that a game may know of the world outside its state. */
export interface GameContext {
  /** Discord's time, in milliseconds since 1970. */
  now: number;
  /** The player has given a seed, so the game can be replayed, and must not be ranked. */
  seeded: boolean;
  /** The language in which typed answers are read. What the game says is localized later, for whoever reads it. */
  language: string;
  /** Typed answers are read more strictly in a crowd, where most messages are not meant for the game. */
  isCrowd: boolean;
  /** A random whole number from 0 up to, but not including, `bound`. */
  roll: (bound: number) => number;
}

/** A player's answer, whether it was typed, pressed, or given by a command. */
export interface Move {
  kind: 'move';
  /** Discord's id for the message or the interaction. Ids grow with time, so they decide who was first. */
  id: string;
  player: string;
  text: string;
  /** When the move was sent. This is Discord's time, so that a host's wrong clock cannot make an answer early. */
  sentAt: number;
  /** When the text was given, if the bot then had to ask which game it is for. */
  writtenAt?: number;
  /**
   * How the move arrived. A `chat` message may not be meant for the bot at all, and a `mention` is. Only an
   * `interaction` can be answered in private.
   */
  via: 'chat' | 'mention' | 'interaction';
  /** The player's own language. Discord gives it with an interaction, and never with a message. */
  language?: string;
  /** The move came by a button on the card, or by the modal that such a button opened. */
  isPress?: boolean;
  /** The text was written into the modal, so it is not the text of a `moveButton`, even if it reads the same. */
  isFromModal?: boolean;
  /** The ids of the player's roles in the server. */
  roles?: string[];
  /** In a game for several players: the player's pseudonym, and the `entry` that the game last saved about them. */
  entrant?: { pseudonym: string; entry?: Entry };
}

/**
 * What a game saves about one player of a crowd. It is a database row of its own and no part of the state, so a move
 * costs the same in a crowd of any size.
 */
export interface Entry {
  round: number;
  /** How many guesses the player has used in that round. */
  used: number;
  /** When they last guessed. */
  lastAt: number;
}

export type StopReason =
  | 'player' // its starter stopped it
  | 'moderator'
  | 'overdue' // someone else stopped it, after it had occupied the channel for long
  | 'event' // a game with priority took its channel
  | 'unreachable' // its cards cannot be sent
  | 'outage' // its time ran out after answers may have been lost
  | 'broken' // its rules threw an exception
  | 'unseen'; // Discord showed its card to one player only, though it is for several

/** Asks a game to show where it stands, and to give its players time to answer. */
export interface Resume {
  kind: 'resume';
  /** The bot was restarted, the players could not move for a while, or a player has lost sight of the card. */
  why: 'restart' | 'outage' | 'lost';
  /** The time since the game was last saved. */
  awayMs: number;
}

/** A player who is `muted` is in the server, but may not write in the game's channel, and so cannot move. */
export type Presence = 'present' | 'muted' | 'left';

/** The presence of some players, by their ids. */
export type Presences = Record<string, Presence | undefined>;

/** Everything that can happen to a game. `takingTurns` in `turns.ts` handles all but moves in the usual way. */
export type Input =
  | Move
  | Resume
  | { kind: 'wake'; presences?: Presences } // the last step's `wakeAt` has passed
  | { kind: 'stop'; why: StopReason }
  | { kind: 'shown'; at: number } // a flash has been replaced by its question
  | { kind: 'pinged' } // a card's `pings` have been delivered
  | { kind: 'unpinged' } // a card's `pings` notified nobody
  | { kind: 'command'; name: string }; // the game's feature has a command of its own for it

/** How a game went for one player. Results fill /stats and the leaderboards. */
export interface Result {
  /** The id that the result is stored under, if not the game's own. A player has one result for each id. */
  id?: string;
  /** Whose result it is, if not the starter's. */
  player?: string;
  /** `quit` is the player's own doing, and `interrupted` is not. */
  outcome: 'won' | 'lost' | 'finished' | 'quit' | 'interrupted';
  /** In the game's own unit: tries, right answers, digits or questions. */
  score: number;
  /** How well the game was played, from 0 to 100, where that can be said. */
  percent?: number;
  /**
   * A whole number from 0 up, which puts the result on the game's `board`. Leave it out if the game was seeded, or had
   * unusual options. The points of a game that was quit count only if they make the player's average worse. So where
   * the points are tries, give a quit the board's `worst`, or giving up early would be free.
   */
  points?: number;
  /** The result goes on the wins board, unless the game was seeded or the player has reached the day's limit. */
  countsAsWin?: boolean;
  /** An earlier step has `entered` this player, so the game is already counted among theirs. */
  wasEntered?: boolean;
  /** Samples to add to the player's running totals, by the total's name, such as `guess.tries`. */
  measures?: Record<string, number[]>;
  /** Whatever `Game.review` will need. It is part of the player's data export. */
  detail?: object;
}

/** A result as it is read back from the database. */
export interface Reviewed {
  player: string;
  outcome: string;
  score: number;
  detail: unknown;
}

interface Effects<Report> {
  /** What to show, in order. */
  cards: Card[];
  results?: Result[];
  /** What to save about the player who moved. It comes back with their next move. */
  entry?: Entry;
  /** A player who has just made their first guess in a game that gives only its winner a result. */
  entered?: string;
  /** Ends the flash that is showing, which is how one without a time limit gives way to its question. */
  endsFlash?: boolean;
  /** Anything more that the game's own feature has to know. The engine hands it to that feature's hooks unread. */
  report?: Report;
}

/** A step after which the game goes on. If nothing else happens by `wakeAt`, the game gets a `wake` input. */
export type Ongoing<State, Report = unknown> = Effects<Report> & { state: State; wakeAt: number };

/** A game's last step. With `reviewable`, its card gets a Review button. */
export type Over<Report = unknown> = Effects<Report> & { over: true; reviewable?: boolean };

export type Step<State = unknown, Report = unknown> = Ongoing<State, Report> | Over<Report>;

/** A game's answer to an input that changes nothing. */
export interface Rejection {
  /** What the player is told. With null they are told nothing. */
  rejected: Span | Span[] | null;
  /** An emoji with which to react to a typed move, in place of the words. */
  reaction?: string;
  /** The move may have been meant for other people, so the words are said at most once a minute. */
  isUnasked?: boolean;
}

export const IGNORED: Rejection = { rejected: null };

/** The ids under a state's `players` key. */
export const playersIn = (state: unknown): string[] => Object.keys((state as { players?: object }).players ?? {});

/** The second argument of a zod `refine` in `Game.options`. A player whose options fail that check is told `why`. */
export const because = (why: Phrase): { params: { why: Phrase } } => ({ params: { why } });

/** What to tell a player whose options have failed the check of `Game.options`. */
export function whyNoGame({ issues: [issue] }: ZodError): Phrase {
  const why = issue?.code === 'custom' ? (issue.params?.why as Phrase | undefined) : undefined;
  return why ?? t('options.invalid');
}

/** Opens a modal that asks the game's `question`. What is written there is a move. */
export const ANSWER_BUTTON: Button = { label: t('button.answer'), action: ['ask'], tone: 'primary' };

/** The engine adds this button to the cards of every game that its starter may stop. */
export const STOP_BUTTON: Button = { label: t('button.stop'), action: ['stop'] };

/** Shows the game's `peek` to whoever presses it. */
export const peekButton = (label: Text): Button => ({ label, action: ['peek'] });

/** Pressing this button is the same move as typing `text`. */
export const moveButton = (label: Text, text: string, tone?: Button['tone']): Button => ({
  label,
  action: ['say', text],
  tone,
});
