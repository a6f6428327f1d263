import type { Line, Span } from '../../card.ts';
import { endingLine } from '../endings.ts';
import { IGNORED } from '../game.ts';
import type { Game, Move, Ongoing, Over, Question, Refusal, Result, Resume, Step, World } from '../game.ts';
import { guessQuestion, missThenHit } from '../guess/rules.ts';
import { holds, pickFrom, type Range } from '../range.ts';
import { numberIn } from '../typed/answers.ts';
import { lastCard, lieBy, openCard, who } from './cards.ts';
import { awaited, duelOptions, duelState, guessesBy, idleIn, isAwaited, MOST_GUESSES, otherThan } from './state.ts';
import { seatOf, seatsOf, unansweredIn, withSeat, type Duel, type DuelOptions, type Seat } from './state.ts';

const LAPSE_MS = 10 * 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** A card that changed so shortly before a restart may not have got out. */
const RECENT_MS = 10 * 60_000;
/** A duel that ends before each has guessed this often stays off the wins board. */
const GUESSES_FOR_A_WIN = 2;

const WORDS = {
  ownChallenge: 'You cannot accept your own challenge. Decline takes it back.',
  openToAll: 'This challenge is open to anyone, so you need not decline it.',
  notYours: (game: Duel): Span[] => [
    `This ${game.phase === 'challenge' ? 'challenge' : 'duel'} is between `,
    ...seatsOf(game).flatMap((seat, place): Span[] => [place > 0 ? ' and ' : '', who(seat)]),
    '.',
  ],
  notAccepted: 'The challenge has not been accepted yet.',
  notYourTurn: (game: Duel): Span[] => ['It is not your turn. I am waiting for ', ...awaited(game).map(who), '.'],
  hasHidden: 'You have hidden your number. My number shows it.',
  truthOrLie: 'Press Truth or Lie first.',
  outOfRange: (max: number): string => `That is not from 1 to ${max}, so it did not count. Try again.`,
  lieSpent: '🤥 You have used your lie, so press Truth. Nobody else has seen this.',
  ownTurn: 'The move is yours, so there is nobody to nudge.',
  nudgedLately: (at: number): Span[] => ['You can nudge once an hour. The next is ', { countdown: at }, '.'],
  nudge: (waiting: Seat, other: Seat): Line => [
    '👋 ',
    { player: other.id },
    ', ',
    who(waiting),
    ' is waiting for you.',
  ],
  unpinged: '⚠️ Discord did not let that Nudge through, so it does not count. Press Nudge again.',
  notHidden: 'You have not hidden a number yet.',
  wins: (winner: Seat, why: Span[] = []): Line => ['🏆 ', who(winner), ' ', { bold: 'wins!' }, ...why],
  draw: (why: string): Line => ['🤝 ', { bold: 'A draw!' }, ` ${why}`],
  noWinner: '💤 No move came for a day, and no Nudge either, so nobody wins.',
};

const rangeOf = ({ max }: Duel): Range => ({ min: 1, max });

function show(game: Duel, world: World): Ongoing<Duel> {
  return { state: { ...game, changedAt: world.now }, wakeAt: game.endsAt, cards: [openCard(game)] };
}

/** A move gives the other a new day. */
const moved = (game: Duel, world: World): Ongoing<Duel> =>
  show({ ...game, endsAt: world.now + DAY_MS, nudges: 0 }, world);

// ---- Endings ----

/** Nothing of the other is in a player's result, since that goes into their export. */
function resultOf(game: Duel, seat: Seat, winner?: Seat): Result {
  const outcome = winner ? (winner.id === seat.id ? 'won' : 'lost') : 'finished';
  const own = game.secret[seat.id];
  const detail = { max: game.max, hid: own?.number, lied: own?.lie !== undefined };
  const countsAsWin = outcome === 'won' && seatsOf(game).every((one) => guessesBy(one) >= GUESSES_FOR_A_WIN);
  const measures = { [`duel.${outcome}`]: [1] };
  return { player: seat.id, outcome, score: guessesBy(seat), countsAsWin, measures, detail };
}

const undecided = (game: Duel, verdict: Line): Over => ({
  over: true,
  showsScore: true,
  // Whatever became of an earlier challenge, they have played since.
  restsUntil: 0,
  cards: [lastCard(game, verdict)],
});

/** Without a `winner` it is a draw. */
const decided = (game: Duel, verdict: Line, winner?: Seat): Over => ({
  ...undecided(game, verdict),
  results: seatsOf(game).map((seat) => resultOf(game, seat, winner)),
});

/** The pause keeps a challenge from being a way to ping someone again and again. */
function callOff(game: Duel, line: Line, at: number): Over {
  if (seatsOf(game).length < 2) return { over: true, cards: [{ lines: [line] }] };
  const restsUntil = at + HOUR_MS;
  const rest: Line = { small: ['No new challenge between these two here until ', { at: restsUntil }, '.'] };
  return { over: true, restsUntil, cards: [{ lines: [line, rest] }] };
}

function timeUp(game: Duel): Over {
  const idle = idleIn(game);
  if (idle && game.phase === 'challenge')
    return callOff(game, ['⌛ ', who(idle), "'s challenge has lapsed."], game.endsAt);
  if (!idle || game.nudges === 0) return undecided(game, WORDS.noWinner);
  const why = [' ', ...awaited(game).map(who), ' made no move for a day, in spite of a Nudge.'];
  return decided(game, WORDS.wins(idle, why), idle);
}

/** Asked after the second has guessed, so that both have had as many turns. */
function endOfRound(game: Duel): Over | undefined {
  const [winner, alsoHit] = seatsOf(game).filter(({ hasHit }) => hasHit);
  if (alsoHit) return decided(game, WORDS.draw('Both found the number in the same round.'));
  if (winner) return decided(game, WORDS.wins(winner), winner);
  const isExhausted = seatsOf(game).every((seat) => guessesBy(seat) >= MOST_GUESSES);
  return isExhausted ? decided(game, WORDS.draw(`Neither found the number in ${MOST_GUESSES} guesses.`)) : undefined;
}

// ---- Moves ----

const buttonOf = ({ text, isFromBox }: Move): string | undefined => (isFromBox ? undefined : text);

function answerChallenge(game: Duel, { player, text }: Move, world: World): Step<Duel> | Refusal {
  const seat = seatOf(game, player);
  if (!seat && seatsOf(game).length > 1) return { refused: WORDS.notYours(game) };
  if (text === 'accept') {
    if (seat?.isChallenger) return { refused: WORDS.ownChallenge };
    const opponent = seat ?? { id: player, isChallenger: false, goesFirst: false, misses: [] };
    return moved({ ...withSeat(game, opponent), phase: 'hiding' }, world);
  }
  if (text !== 'decline') return { refused: WORDS.notAccepted };
  if (!seat) return { refused: WORDS.openToAll };
  const challenger = otherThan(game, player) ?? seat;
  const what = seat.isChallenger ? [' took the challenge back.'] : [' declined ', who(challenger), "'s challenge."];
  return callOff(game, ['🚫 ', who(seat), ...what], world.now);
}

function numberWithin(game: Duel, move: Move): number | Refusal {
  const number = numberIn(move);
  return typeof number !== 'number' || holds(rangeOf(game), number) ? number : { refused: WORDS.outOfRange(game.max) };
}

function hide(game: Duel, move: Move, world: World): Ongoing<Duel> | Refusal {
  const number = buttonOf(move) === 'pick' ? pickFrom(rangeOf(game), world) : numberWithin(game, move);
  if (typeof number !== 'number') return number;
  const next = { ...game, secret: { ...game.secret, [move.player]: { number } } };
  return moved(awaited(next).length > 0 ? next : { ...next, phase: 'guessing' }, world);
}

function guess(game: Duel, seat: Seat, other: Seat, move: Move, world: World): Step<Duel> | Refusal {
  const number = numberWithin(game, move);
  if (typeof number !== 'number') return number;
  const hasHit = number === game.secret[other.id]?.number;
  const next = withSeat(game, hasHit ? { ...seat, hasHit } : { ...seat, unanswered: number });
  return (seat.goesFirst ? undefined : endOfRound(next)) ?? moved(next, world);
}

function answerMiss(game: Duel, move: Move, guesser: Seat, world: World): Ongoing<Duel> | Refusal {
  const own = game.secret[move.player];
  const { unanswered: guess, misses } = guesser;
  const lies = buttonOf(move) === 'lie';
  if (!own || guess === undefined || (!lies && buttonOf(move) !== 'truth')) return { refused: WORDS.truthOrLie };
  if (lies && own.lie !== undefined) return { refused: WORDS.lieSpent };

  const isTooLow = guess < own.number;
  const said = { guess, tooLow: lies ? !isTooLow : isTooLow };
  const answered = withSeat(game, { ...guesser, unanswered: undefined, misses: [...misses, said] });
  const secret = lies ? { ...game.secret, [move.player]: { ...own, lie: misses.length } } : game.secret;
  return moved({ ...answered, secret }, world);
}

function nudge(game: Duel, seat: Seat, other: Seat, world: World): Ongoing<Duel> | Refusal {
  if (isAwaited(game, seat.id)) return { refused: WORDS.ownTurn };
  const nextAt = (seat.nudgedAt ?? -Infinity) + HOUR_MS;
  if (world.now < nextAt) return { refused: WORDS.nudgedLately(nextAt) };
  // A Nudge in the last minute would be a win without warning.
  const endsAt = game.nudges > 0 ? game.endsAt : Math.max(game.endsAt, world.now + HOUR_MS);
  const next = { ...withSeat(game, { ...seat, nudgedAt: world.now }), endsAt, nudges: game.nudges + 1 };
  const card = { ...openCard(next), lines: [WORDS.nudge(seat, other)], pings: [other.id], isPostedAnew: true };
  return { ...show(next, world), cards: [card] };
}

/** Nobody is to lose by a Nudge that never reached them. */
function takeNudgeBack(game: Duel, world: World): Ongoing<Duel> | Refusal {
  const nudger = idleIn(game);
  if (!nudger || game.nudges === 0) return IGNORED;
  const next = { ...withSeat(game, { ...nudger, nudgedAt: undefined }), nudges: game.nudges - 1 };
  return { ...show(next, world), cards: [{ ...openCard(next), lines: [WORDS.unpinged] }] };
}

function whyNotNow(game: Duel, player: string): Span | Span[] | undefined {
  if (!seatOf(game, player)) return WORDS.notYours(game);
  if (isAwaited(game, player)) return undefined;
  return game.phase === 'hiding' ? WORDS.hasHidden : WORDS.notYourTurn(game);
}

function play(game: Duel, move: Move, world: World): Step<Duel> | Refusal {
  if (move.via !== 'interaction') return IGNORED;
  if (move.sentAt > game.endsAt) return timeUp(game);
  if (game.phase === 'challenge') return answerChallenge(game, move, world);
  const [seat, other] = [seatOf(game, move.player), otherThan(game, move.player)];
  if (!seat || !other) return { refused: WORDS.notYours(game) };
  if (buttonOf(move) === 'resign') return decided(game, WORDS.wins(other, [' ', who(seat), ' resigned.']), other);
  if (buttonOf(move) === 'nudge') return nudge(game, seat, other, world);
  const refused = whyNotNow(game, seat.id);
  if (refused) return { refused };
  if (game.phase === 'hiding') return hide(game, move, world);
  return other.unanswered === undefined ? guess(game, seat, other, move, world) : answerMiss(game, move, other, world);
}

function resume(game: Duel, { why }: Resume, world: World): Ongoing<Duel> | Refusal {
  // Nobody loses for not moving while the bot was down.
  if (why === 'restart' && game.phase !== 'challenge' && game.endsAt < world.now + HOUR_MS)
    return show({ ...game, endsAt: world.now + HOUR_MS }, world);
  const isWanted = why === 'lost' || world.now - game.changedAt < RECENT_MS;
  return isWanted ? { state: game, wakeAt: game.endsAt, cards: [openCard(game)] } : IGNORED;
}

// ---- What the runtime asks ----

/** Its id moves on with every guess and answer, which makes the buttons of an older card stale. */
function question(game: Duel, player = ''): Question {
  if (game.phase !== 'guessing')
    return {
      id: Number(game.phase === 'hiding'),
      label: `Your secret number (1 to ${game.max})`,
      detail: 'Only you see it.',
      refused: whyNotNow(game, player),
    };
  const moves = seatsOf(game).reduce((sum, seat) => sum + guessesBy(seat) + seat.misses.length, 0);
  const last = seatOf(game, player)?.misses.at(-1);
  return { ...guessQuestion(2 + moves, rangeOf(game), last), refused: whyNotNow(game, player) };
}

function peek(game: Duel, player: string): Line[] {
  if (!seatOf(game, player)) return [WORDS.notYours(game)];
  const own = game.secret[player];
  if (!own) return [WORDS.notHidden];
  const lie = lieBy(game, player);
  return [['🔒 Your number is ', { bold: String(own.number) }, '.'], lie ? `You ${lie}.` : 'You still have your lie.'];
}

function autoplay(game: Duel, player = ''): string | undefined {
  const [seat, other] = [seatOf(game, player), otherThan(game, player)];
  if (!seat) return seatsOf(game).length < 2 ? 'accept' : undefined;
  if (!other || !isAwaited(game, player)) return undefined;
  if (game.phase !== 'guessing') return game.phase === 'hiding' ? 'pick' : 'accept';
  if (unansweredIn(game) !== undefined)
    return seat.goesFirst && game.secret[player]?.lie === undefined ? 'lie' : 'truth';
  return missThenHit(rangeOf(game), game.secret[other.id]?.number ?? 1, seat.misses.length);
}

export const duel: Game<DuelOptions, Duel> = {
  kind: 'duel',
  name: 'Duel',
  listing: { command: 'duel', emoji: '⚔️', about: "Find a friend's number before they find yours. Each may lie once." },
  audience: 'pair',
  policy: 'correspondence',
  secretAnswers: true,
  options: duelOptions,
  state: duelState,
  question,
  peek,
  autoplay,

  start({ challenger, opponent, max, opponentGoesFirst }, world) {
    const players: Duel['players'] = {
      [challenger]: { isChallenger: true, goesFirst: !opponentGoesFirst, misses: [] },
    };
    if (opponent !== undefined) players[opponent] = { isChallenger: false, goesFirst: opponentGoesFirst, misses: [] };
    const endsAt = world.now + LAPSE_MS;
    const game: Duel = { phase: 'challenge', max, changedAt: world.now, endsAt, nudges: 0, players, secret: {} };
    return { ...show(game, world), cards: [{ ...openCard(game), pings: opponent === undefined ? [] : [opponent] }] };
  },

  step(game, input, world) {
    switch (input.kind) {
      case 'move':
        return play(game, input, world);
      case 'resume':
        return resume(game, input, world);
      case 'unpinged':
        return takeNudgeBack(game, world);
      case 'wake':
        return timeUp(game);
      case 'stop':
        if (game.phase !== 'challenge') return undecided(game, endingLine(input.why));
        // Any other stop is no doing of theirs.
        if (input.why === 'player') return callOff(game, endingLine(input.why), world.now);
        return { over: true, cards: [{ lines: [endingLine(input.why)] }] };
      default:
        return IGNORED;
    }
  },
};
