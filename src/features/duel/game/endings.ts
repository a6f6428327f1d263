// How a duel, or a challenge to one, comes to its end.
import type { Over, Presences, Result } from '../../../games/game.ts';
import { t, type Line } from '../../../view/text.ts';
import { calledOffCard, lastCard } from './cards.ts';
import {
  awaited,
  BOT,
  guessesBy,
  idleIn,
  MAX_GUESSES,
  seatsOf,
  who,
  winnerOnTime,
  withoutUnconfirmedNudge,
} from './state.ts';
import type { Duel, DuelReport, Seat } from './state.ts';

/** How long a challenger has to wait after a challenge that came to nothing. */
const PAUSE_MS = 3_600_000;
/** A duel that ends before each has guessed this often stays off the wins board. */
const GUESSES_FOR_A_WIN = 2;

const wins = (winner: Seat): Line => ({ heading: t('party.wins', { player: who(winner) }) });

/** The name of the total that counts duels with this outcome: those against people, or against one level of the bot. */
export const measureOf = (outcome: string, level?: string): string => ['duel', level ?? [], outcome].flat().join('.');

/** A player's result says nothing of the other player, since it goes into their data export. */
function resultOf(game: Duel, seat: Seat, winner?: Seat): Result {
  const outcome = winner ? (winner.id === seat.id ? 'won' : 'lost') : 'finished';
  const own = game.secret[seat.id];
  const detail = { max: game.max, level: game.level, hid: own?.number, lied: own?.lie !== undefined };
  const countsAsWin =
    outcome === 'won' && !game.level && seatsOf(game).every((one) => guessesBy(one) >= GUESSES_FOR_A_WIN);
  const measures = { [measureOf(outcome, game.level)]: [1] };
  return { player: seat.id, outcome, score: guessesBy(seat), countsAsWin, measures, detail };
}

/** Ends an accepted duel without a result for either player. That is not a draw, and changes no rating. */
export const undecided = (game: Duel, ...verdict: Line[]): Over<DuelReport> => ({
  over: true,
  report: { ending: 'played' },
  cards: [lastCard(game, verdict)],
});

/** Ends a duel with a result for each person. Without a `winner` it is a draw. */
const decided = (game: Duel, verdict: Line[], winner?: Seat): Over<DuelReport> => ({
  ...undecided(game, ...verdict),
  results: seatsOf(game)
    .filter(({ id }) => id !== BOT)
    .map((seat) => resultOf(game, seat, winner)),
});

/** Ends a challenge that was not accepted. The challenger then has to wait an hour, and their opponent need not. */
export function callOff(game: Duel, line: Line, at: number): Over<DuelReport> {
  const [challenger, opponent] = seatsOf(game)
    .sort((a, b) => Number(b.isChallenger) - Number(a.isChallenger))
    .map(who);
  if (!challenger || !opponent) return { over: true, cards: [calledOffCard(game, [line])] };
  const pausesUntil = at + PAUSE_MS;
  const pause: Line = { small: t('duel.rest', { challenger, opponent, time: { at: pausesUntil } }) };
  return { over: true, report: { ending: 'calledOff', pausesUntil }, cards: [calledOffCard(game, [line, pause])] };
}

export function timeUp(game: Duel, presences: Presences = {}): Over<DuelReport> {
  const idle = idleIn(game);
  if (idle && game.phase === 'challenge') return callOff(game, t('duel.lapsed', { player: who(idle) }), game.endsAt);
  const [winner, [loser]] = [winnerOnTime(withoutUnconfirmedNudge(game)), awaited(game)];
  if (!winner || !loser) return undecided(game, t('duel.noWinner'));
  const player = who(loser);
  if (presences[loser.id] === 'muted') return undecided(game, t('duel.couldNotMove', { player }));
  const silence = game.level ? t('duel.abandoned', { player }) : t('duel.noMove', { player });
  return decided(game, [wins(winner), winner.hasHit ? t('duel.noLastGuess', { player }) : silence], winner);
}

/** The ending, if there is one. There is none until both have had as many turns. */
export function endOfRound(game: Duel): Over<DuelReport> | undefined {
  if (new Set(seatsOf(game).map(guessesBy)).size > 1) return undefined;
  const [winner, alsoHit] = seatsOf(game).filter(({ hasHit }) => hasHit);
  if (alsoHit) return decided(game, [t('duel.bothHit')]);
  if (winner) return decided(game, [wins(winner)], winner);
  const isExhausted = seatsOf(game).every((seat) => guessesBy(seat) >= MAX_GUESSES);
  return isExhausted ? decided(game, [t('duel.neitherHit', { guesses: MAX_GUESSES })]) : undefined;
}

export const resigned = (game: Duel, loser: Seat, winner: Seat): Over<DuelReport> =>
  decided(game, [wins(winner), t('duel.resigned', { player: who(loser) })], winner);
