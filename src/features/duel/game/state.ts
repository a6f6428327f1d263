// A duel's state, and what follows from it: the players' order, and whose move it is.
import * as z from 'zod';
import type { Step } from '../../../games/game.ts';
import { missed, type Miss } from '../../../games/guess/rules.ts';
import { withMiss } from '../../../games/guess/with-lie.ts';
import { knowNothing, type Knowledge } from '../../../games/one-lie.ts';
import type { Range } from '../../../games/range.ts';
import { t, type Span } from '../../../view/text.ts';
import { LEVELS } from './strategy/strategy.ts';

export const DUEL_LOOK = { emoji: '⚔️', colour: 'orange' } as const;

export const USUAL_MAX = 50;
/** These two limits keep all the guesses of a duel within one message. */
export const LARGEST_MAX = 1_000_000;
export const MAX_GUESSES = 50;

/** The id of the bot's own seat, which no user can have. */
export const BOT = 'bot';

export const duelOptions = z.object({
  challenger: z.string(),
  /** Without an opponent, anyone may accept. */
  opponent: z.string().optional(),
  /** Set for a duel against the bot, which has no `opponent`. */
  level: z.enum(LEVELS).optional(),
  max: z.int().min(2).max(LARGEST_MAX).default(USUAL_MAX),
  opponentGoesFirst: z.boolean().default(false),
});
export type DuelOptions = z.infer<typeof duelOptions>;

/** What is public about one player. */
const player = z.object({
  isChallenger: z.boolean(),
  goesFirst: z.boolean(),
  /** The player's misses, each with the answer that it got, which may be a lie. */
  misses: z.array(missed),
  /** A miss that the other has still to answer. */
  unanswered: z.int().optional(),
  hasHit: z.boolean().optional(),
  nudgedAt: z.number().optional(),
});

/** A player's secrets. `lie` is the index, among the other player's misses, of the one that they lied about. */
const hidden = z.object({ number: z.int(), lie: z.int().optional() });

export const duelState = z.object({
  phase: z.enum(['challenge', 'hiding', 'guessing']),
  max: z.int(),
  level: duelOptions.shape.level,
  /** When the card last changed. */
  changedAt: z.number(),
  endsAt: z.number(),
  /** How many Nudges have been sent since the last move. */
  nudges: z.int(),
  /** The newest Nudge is not known to have pinged anyone yet. If that stays so, it does not count. */
  isNudgeUnconfirmed: z.boolean().optional(),
  players: z.record(z.string(), player),
  secret: z.record(z.string(), hidden),
});
export type Duel = z.infer<typeof duelState>;

/** How a duel has ended: after it was accepted, or as a challenge that came to nothing and so begins a pause. */
export type DuelReport = { ending: 'played' } | { ending: 'calledOff'; pausesUntil: number };
export type DuelStep = Step<Duel, DuelReport>;

/** A seat is what is public about one of the two players, together with their id. The bot has a seat too. */
export type Seat = z.infer<typeof player> & { id: string };

/** The players, in the order in which they guess. An open challenge has only one. */
export const seatsOf = ({ players }: Duel): Seat[] =>
  Object.entries(players)
    .map(([id, seat]) => ({ ...seat, id }))
    .sort((a, b) => Number(b.goesFirst) - Number(a.goesFirst));

/** Two players' ids in an order that does not depend on who challenged, so that each keeps a side from duel to duel. */
export const inFixedOrder = (players: string[]): string[] => players.toSorted();

/** How a card names a player, or the bot. */
export const who = ({ id }: Pick<Seat, 'id'>): Span => (id === BOT ? t('duel.botName') : { named: id });

export const rangeOf = ({ max }: Duel): Range => ({ min: 1, max });

/** What a player knows of the other's number from these answers. */
export const knownAfter = (game: Duel, misses: Miss[]): Knowledge =>
  misses.reduce(withMiss, knowNothing(rangeOf(game)));

export const seatOf = (game: Duel, id: string): Seat | undefined => seatsOf(game).find((seat) => seat.id === id);

export const otherThan = (game: Duel, id: string): Seat | undefined => seatsOf(game).find((seat) => seat.id !== id);

export const withSeat = (game: Duel, { id, ...seat }: Seat): Duel => ({
  ...game,
  players: { ...game.players, [id]: seat },
});

export const guessesBy = ({ misses, unanswered, hasHit }: Seat): number =>
  misses.length + Number(unanswered !== undefined) + Number(hasHit === true);

/** The miss that waits for Truth or Lie. */
export const unansweredIn = (game: Duel): number | undefined =>
  seatsOf(game).find(({ unanswered }) => unanswered !== undefined)?.unanswered;

/** The players whose move it is. While numbers are being hidden, that may be both. */
export function awaited(game: Duel): Seat[] {
  const seats = seatsOf(game);
  const [first, second] = seats;
  if (game.phase === 'challenge') return seats.filter(({ isChallenger }) => !isChallenger);
  if (game.phase === 'hiding' || !first || !second) return seats.filter(({ id }) => !game.secret[id]);
  if (second.unanswered !== undefined) return [first];
  return guessesBy(first) > guessesBy(second) ? [second] : [first];
}

/** The player who has nothing to do until the other moves. */
export const idleIn = (game: Duel): Seat | undefined => seatsOf(game).find(({ id }) => !isAwaited(game, id));

/**
 * Who wins if the deadline passes. That is the player who is waiting, but only if they have hit the number, have sent a
 * Nudge or are the bot. Otherwise nobody wins.
 */
export function winnerOnTime(game: Duel): Seat | undefined {
  const idle = game.phase === 'challenge' ? undefined : idleIn(game);
  return idle?.hasHit || idle?.id === BOT || game.nudges > 0 ? idle : undefined;
}

export const isAwaited = (game: Duel, id: string): boolean => awaited(game).some((seat) => seat.id === id);

/** Takes back a Nudge that has pinged nobody, so that no player loses by one that never reached them. */
export function withoutUnconfirmedNudge(game: Duel): Duel {
  const nudger = idleIn(game);
  if (!nudger || !game.isNudgeUnconfirmed) return game;
  return {
    ...withSeat(game, { ...nudger, nudgedAt: undefined }),
    nudges: game.nudges - 1,
    isNudgeUnconfirmed: undefined,
  };
}
