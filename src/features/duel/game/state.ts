import * as z from 'zod';
import { missed } from '../../../games/guess/rules.ts';

export const USUAL_MAX = 50;
/** These two keep all the guesses of a duel within one message. */
export const LARGEST_MAX = 1_000_000;
export const MAX_GUESSES = 50;

export const duelOptions = z.object({
  challenger: z.string(),
  /** Without one, anyone may accept. */
  opponent: z.string().optional(),
  max: z.int().min(2).max(LARGEST_MAX).default(USUAL_MAX),
  opponentGoesFirst: z.boolean().default(false),
});
export type DuelOptions = z.infer<typeof duelOptions>;

/** All of this is on the card. */
const player = z.object({
  isChallenger: z.boolean(),
  goesFirst: z.boolean(),
  /** With what the bot said of them, which may be a lie. */
  misses: z.array(missed),
  /** A miss that the other has still to answer. */
  unanswered: z.int().optional(),
  hasHit: z.boolean().optional(),
  nudgedAt: z.number().optional(),
});

/** `lie` is the place, among the other's misses, of the one that this player lied about. */
const hidden = z.object({ number: z.int(), lie: z.int().optional() });

export const duelState = z.object({
  phase: z.enum(['challenge', 'hiding', 'guessing']),
  max: z.int(),
  /** When the card last changed. */
  changedAt: z.number(),
  endsAt: z.number(),
  /** Since the last move. */
  nudges: z.int(),
  /** The newest Nudge is not known to have pinged anyone yet. If that stays so, it does not count. */
  isNudgeUnconfirmed: z.boolean().optional(),
  players: z.record(z.string(), player),
  secret: z.record(z.string(), hidden),
});
export type Duel = z.infer<typeof duelState>;

export type Seat = z.infer<typeof player> & { id: string };

/** In the order in which they guess. An open challenge has only one. */
export const seatsOf = ({ players }: Duel): Seat[] =>
  Object.entries(players)
    .map(([id, seat]) => ({ ...seat, id }))
    .sort((a, b) => Number(b.goesFirst) - Number(a.goesFirst));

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

/** Whose move it is. While numbers are being hidden, that may be both. */
export function awaited(game: Duel): Seat[] {
  const seats = seatsOf(game);
  const [first, second] = seats;
  if (game.phase === 'challenge') return seats.filter(({ isChallenger }) => !isChallenger);
  if (game.phase === 'hiding' || !first || !second) return seats.filter(({ id }) => !game.secret[id]);
  if (second.unanswered !== undefined) return [first];
  return guessesBy(first) > guessesBy(second) ? [second] : [first];
}

/** Whoever has nothing to do until the other moves. */
export const idleIn = (game: Duel): Seat | undefined => seatsOf(game).find(({ id }) => !isAwaited(game, id));

/** Who wins if the deadline passes: a player who is waiting, and has either hit the number or nudged. */
export function winnerOnTime(game: Duel): Seat | undefined {
  const idle = game.phase === 'challenge' ? undefined : idleIn(game);
  return idle?.hasHit || game.nudges > 0 ? idle : undefined;
}

export const isAwaited = (game: Duel, id: string): boolean => awaited(game).some((seat) => seat.id === id);
