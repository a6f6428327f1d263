import type { ZodError, ZodType } from 'zod';
import type { Button, Card } from '../view/card.ts';
import { t, type Line, type Phrase, type Span, type Text } from '../view/text.ts';

/**
 * A game is a pure function over JSON. Two keys of its state are reserved, so that privacy requests work for every
 * game: `secret` holds what no player may see yet, and `players` is the only place for anything keyed by a player's id.
 */
export interface Game<Options = unknown, State = unknown> {
  /** Stored with games and written into buttons, so it never changes. */
  kind: string;
  name: Text;
  listing: Listing;
  /** Who may answer: the starter, the two under `players`, or anyone. A game for a pair turns others away itself. */
  audience: 'solo' | 'pair' | 'crowd';
  /** How it is run, if not as a casual game. `sessions/policy.ts` has the differences. `untimed` is the daily's. */
  policy?: 'event' | 'untimed' | 'correspondence';
  /** Typed answers do not count, which its own cards say. */
  secretAnswers?: boolean;
  /** An answer makes no sense to a question that never arrived, unlike a guess, which is always welcome. */
  needsSeenQuestion?: boolean;
  /** Its first card is up for seconds only, so the player has to be looking already. */
  opensWithFlash?: boolean;
  /** Fills in defaults. A check that is made with `because` tells a player why their options make no game. */
  options: ZodType<Options>;
  state: ZodType<State>;
  start(options: Options, context: GameContext): Ongoing<State>;
  step(state: State, input: Input, context: GameContext): Step<State> | Rejection;
  /** As it is put to `player`. Its id is the same for everyone. */
  question(state: State, player?: string): Question;
  /** Whether it has been won, and only waits to see who was first. Nothing puts that deadline off. */
  isSettling?(state: State): boolean;
  /** What one player is told in private, behind a `peekButton`. It changes nothing. */
  peek?(state: State, player: string): Line[];
  /** The state without this player, if `secret` names them. It is for a deletion of their data. */
  forget?(state: State, player: string): State | undefined;
  /**
   * The next player whose presence decides what the deadline brings, apart from those who are `known` already. The
   * answers come with the `wake` input.
   */
  playerToCheck?(state: State, known: Presences, now: number): string | undefined;
  /** Whether `Move.roles` matters just now. For a message from the history they cost a request. */
  needsRoles?(state: State): boolean;
  /** For a crowd: whether each player has only so many tries, so that a stray answer would cost them. */
  limitsTries?(state: State): boolean;
  /**
   * A valid answer by `player` that leads towards the end, or nothing while they have to wait. It may peek at the
   * secret. The contract suite and the simulation play by it.
   */
  autoplay(state: State, player?: string): string | undefined;
  /** Gives it a place in /leaderboard, filled by the `points` of its results. */
  board?: Board;
  /** Gives it a place among the bests in /stats. */
  best?: Best;
  /** The card behind **Review**, or in a crowd **My result**, which an ending offers if it is `reviewable`. Nothing if `detail` is unreadable. A list on it has at most `most` entries, which is how it is made to fit. */
  review?(result: Reviewed, most: number): Card | undefined;
}

export interface Question {
  /** A button made for another is stale. */
  id: number;
  /** These two stand above the answer field, whose box covers the card. They have room for 45 and 100 characters. */
  label: Text;
  detail?: Text;
  /** Why this player gets no answer box. */
  rejected?: Span | Span[];
}

/** How a game is started, and what /help says of it. It is a command's usual game, with an `emoji`, or a `mode` of it. */
export type Listing = {
  command: string;
  about: Text;
} & ({ emoji: string; mode?: undefined } | { mode: string; modeName: Text });

export const modeNameOf = (listing: Listing): Text => (listing.mode === undefined ? '' : listing.modeName);

export interface Board {
  /** The value of /leaderboard's `game` option. It is written into buttons, so it never changes. */
  name: string;
  /** What its score is, as in "Average digits recalled". */
  about: Text;
  /** Set it if fewer points are better: what a missing game counts as. */
  worst?: number;
  /** The name of a running total that gets the same points as the board, for /stats to show their average. */
  average?: string;
}

export interface Best {
  /** One of the names in `Result.measures`. */
  measure: string;
  of: 'min' | 'max';
  words(value: number): Text;
}

export interface GameContext {
  now: number;
  seeded: boolean;
  /** These two decide how a typed answer is read. What the game says is worded later, for whoever reads it. */
  language: string;
  isCrowd: boolean;
  /** A whole number from 0 up to, but not including, `bound`. */
  roll(bound: number): number;
}

export interface Move {
  kind: 'move';
  player: string;
  text: string;
  /** By Discord's clock, like `shown.at`, so that a host's wrong clock cannot make an answer early. */
  sentAt: number;
  /** When its text was given, if the bot then had to ask which game it is for. */
  writtenAt?: number;
  /** Discord's id for the message or click. It decides who was first. */
  id: string;
  /** `chat` may not be meant for the bot at all; `mention` is, in the open; `interaction` can be answered privately. */
  via: 'chat' | 'mention' | 'interaction';
  /** The player's own language. Discord gives it with an interaction, and never with a message. */
  language?: string;
  /** It came by a button or its answer box, so the card can answer it in place. */
  isPress?: boolean;
  /** It was written into the answer box, so it is no button's word. */
  isFromModal?: boolean;
  roles?: string[];
  /** In a game for a crowd: who moved, as a hash, and what the game last noted about them. */
  entrant?: { pseudonym: string; entry?: Entry };
}

/** What a game notes about one of a crowd. It is a row of its own, so a move costs the same in a crowd of any size. */
export interface Entry {
  round: number;
  used: number;
  lastAt: number;
}

export type StopReason = 'player' | 'moderator' | 'overdue' | 'event' | 'unreachable' | 'unheard' | 'broken' | 'unseen';

export interface Resume {
  kind: 'resume';
  /** The bot was restarted, the players could not move for a while, or a player has lost sight of the card. */
  why: 'restart' | 'outage' | 'lost';
  awayMs: number;
}

/** A player who is `muted` is in the server, but may not write in the game's channel, and so cannot move. */
export type Presence = 'present' | 'muted' | 'left';

/** By player. */
export type Presences = Record<string, Presence | undefined>;

export type Input =
  | Move
  | Resume
  | { kind: 'shown'; at: number } // a flash has given way to its question
  | { kind: 'pinged' } // a card's `pings` have been delivered
  | { kind: 'unpinged' } // a card's `pings` notified nobody
  | { kind: 'wake'; presences?: Presences } // the deadline has passed
  | { kind: 'hint' } // an event's host asks for one now
  | { kind: 'stop'; why: StopReason };

export interface Result {
  /** What it is filed under, if not the game's own id. A player has one result for each. */
  id?: string;
  /** The starter, unless named. */
  player?: string;
  /** `quit` is the player's doing; `interrupted` is not. */
  outcome: 'won' | 'lost' | 'finished' | 'quit' | 'interrupted';
  /** In the game's own unit: tries, right answers, digits or questions. */
  score: number;
  /** How well it was played, from 0 to 100, where that can be said. */
  percent?: number;
  /**
   * A whole number from 0 up, present when this result belongs on the game's `board`. A game that was quit is scored
   * on the moves that were made, and counts only if that makes the player's average worse.
   */
  points?: number;
  /** It belongs on the wins board, unless the game was seeded or the player has reached the day's limit. */
  countsAsWin?: boolean;
  /** An earlier step has `entered` this player, so the game is among theirs already. */
  wasEntered?: boolean;
  /** Samples to add to the player's running totals, by name. */
  measures?: Record<string, number[]>;
  detail?: object;
}

/** A result as it comes back from the store. */
export interface Reviewed {
  player: string;
  outcome: string;
  score: number;
  detail: unknown;
}

/** How one number of an event ended, for the channel's record. */
export interface Round {
  outcome: 'found' | 'closest' | 'unwon';
  winner?: string;
  prize?: string;
  /** Only in an event that repeats. */
  number?: number;
  /** Whether the host chose the number, if that is known. */
  isChosen?: boolean;
}

interface Effects {
  cards: Card[];
  results?: Result[];
  entry?: Entry;
  round?: Round;
  /** A player whose first guess this is, in a game that gives only its winner a result. It counts among their games. */
  entered?: string;
  /** Its first card gains the tally of the winners of its rounds, who have this many wins in all. */
  talliedWins?: number;
  /** Ends the flash that is waiting for the player. */
  endsFlash?: boolean;
}

export type Ongoing<State> = Effects & { state: State; wakeAt: number };
export type Over = Effects & {
  over: true;
  reviewable?: boolean;
  /** For a pair: its card gains their score against each other. */
  showsScore?: boolean;
  /** For a pair: until then its starter cannot challenge the other again in this channel. */
  pausesUntil?: number;
  /** For a pair: either may challenge the other again at once, whatever pause they had. */
  clearsPauses?: boolean;
};
export type Step<State> = Ongoing<State> | Over;

/** The input changed nothing. With no reason, it deserves no reply either. */
export interface Rejection {
  rejected: Span | Span[] | null;
  /** As on a card. */
  reaction?: string;
  /** It answers what may have been meant for other people, so it is said sparingly. */
  isUnasked?: boolean;
}

export const playersIn = (state: unknown): string[] => Object.keys((state as { players?: object }).players ?? {});

export const IGNORED: Rejection = { rejected: null };

/** For a check of `Game.options`. */
export const because = (why: Phrase): { params: { why: Phrase } } => ({ params: { why } });

export function whyNoGame({ issues: [issue] }: ZodError): Phrase {
  const why = issue?.code === 'custom' ? (issue.params?.why as Phrase | undefined) : undefined;
  return why ?? t('options.invalid');
}

export const ANSWER_BUTTON: Button = { label: t('button.answer'), action: ['ask'], tone: 'primary' };

export const peekButton = (label: Text): Button => ({ label, action: ['peek'] });

/** Pressing it is the same move as typing `text`. */
export const moveButton = (label: Text, text: string, tone?: Button['tone']): Button => ({
  label,
  action: ['say', text],
  tone,
});
