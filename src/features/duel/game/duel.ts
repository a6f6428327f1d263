// The duel's rules. Each player hides a number, and they take turns at guessing the other's. Each may lie once.
import { numberIn } from '../../../games/answers.ts';
import { endingLine } from '../../../games/endings.ts';
import {
  IGNORED,
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Presences,
  type Question,
  type Rejection,
  type Resume,
} from '../../../games/game.ts';
import { guessQuestion, missThenHit } from '../../../games/guess/rules.ts';
import { contains, pickFrom } from '../../../games/range.ts';
import { quoted } from '../../../view/localize.ts';
import { allOf, t, type Line, type Phrase, type Span } from '../../../view/text.ts';
import { chooseNumber } from './strategy/strategy.ts';
import { BUTTONS } from './buttons.ts';
import { challengeCard, duelRules, currentCard, ownLines } from './cards.ts';
import { callOff, endOfRound, resigned, timeUp, undecided } from './endings.ts';
import { withAnswer, withBotMove, withGuess } from './moves.ts';
import {
  awaited,
  BOT,
  DUEL_LOOK,
  duelOptions,
  duelState,
  guessesBy,
  isAwaited,
  otherThan,
  rangeOf,
  seatOf,
  seatsOf,
  unansweredIn,
  who,
  winnerOnTime,
  withoutUnconfirmedNudge,
  withSeat,
  type Duel,
  type DuelOptions,
  type DuelReport,
  type DuelStep,
  type Seat,
} from './state.ts';

/** A challenge that nobody has accepted lapses after this long. */
const LAPSE_MS = 10 * 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** A card that changed less than this long before a restart may not have been sent, and so is sent again. */
const RECENT_MS = 10 * 60_000;

function notYours(game: Duel): Phrase {
  const players = allOf(seatsOf(game).map(who));
  return game.phase === 'challenge' ? t('duel.notYourChallenge', { players }) : t('duel.notYourDuel', { players });
}

/** A step that is saved, and shows the duel as it stands. */
function show(game: Duel, context: GameContext): Ongoing<Duel, DuelReport> {
  return { state: { ...game, changedAt: context.now }, wakeAt: game.endsAt, cards: [currentCard(game)] };
}

/** A step that is saved, and leaves the card as it is. */
const unchanged = (game: Duel): Ongoing<Duel, DuelReport> => ({ state: game, wakeAt: game.endsAt, cards: [] });

/** The step after a move. It gives the other player a whole day for theirs, and cancels any Nudge. */
const moved = (game: Duel, context: GameContext): Ongoing<Duel, DuelReport> =>
  show({ ...game, endsAt: context.now + DAY_MS, nudges: 0, isNudgeUnconfirmed: undefined }, context);

/** Lets the bot make any moves that are its own, and then ends the duel or shows where it stands. */
function proceed(game: Duel, context: GameContext): DuelStep {
  const ending = endOfRound(game);
  if (ending) return ending;
  return game.level && isAwaited(game, BOT)
    ? proceed(withBotMove(game, game.level, context), context)
    : moved(game, context);
}

// ---- Moves ----

/** The text of the button that was pressed. The same word typed into the modal does not count. */
const buttonOf = ({ text, isFromModal }: Move): string | undefined => (isFromModal ? undefined : text);

function answerChallenge(game: Duel, { player, text }: Move, context: GameContext): DuelStep | Rejection {
  const seat = seatOf(game, player);
  if (!seat && seatsOf(game).length > 1) return { rejected: notYours(game) };
  if (text === 'accept') {
    if (seat?.isChallenger)
      return { rejected: t('duel.ownChallenge', { decline: quoted(BUTTONS.decline, context.language) }) };
    const opponent = seat ?? { id: player, isChallenger: false, goesFirst: false, misses: [] };
    return moved({ ...withSeat(game, opponent), phase: 'hiding' }, context);
  }
  if (text !== 'decline') return { rejected: t('duel.notAccepted') };
  if (!seat) return { rejected: t('duel.openToAll') };
  const challenger = otherThan(game, player) ?? seat;
  const line = seat.isChallenger
    ? t('duel.takenBack', { player: who(seat) })
    : t('duel.declined', { player: who(seat), challenger: who(challenger) });
  return callOff(game, line, context.now);
}

function numberWithin(game: Duel, move: Move, context: GameContext): number | Rejection {
  const number = numberIn(move, context, rangeOf(game));
  return typeof number !== 'number' || contains(rangeOf(game), number)
    ? number
    : { rejected: t('duel.outOfRange', { max: game.max }) };
}

function hide(game: Duel, move: Move, context: GameContext): DuelStep | Rejection {
  const number = buttonOf(move) === 'pick' ? pickFrom(rangeOf(game), context) : numberWithin(game, move, context);
  if (typeof number !== 'number') return number;
  const next = { ...game, secret: { ...game.secret, [move.player]: { number } } };
  return proceed(awaited(next).length > 0 ? next : { ...next, phase: 'guessing' }, context);
}

function guess(game: Duel, move: Move, context: GameContext): DuelStep | Rejection {
  const number = numberWithin(game, move, context);
  return typeof number === 'number' ? proceed(withGuess(game, move.player, number), context) : number;
}

function answerMiss(game: Duel, move: Move, context: GameContext): DuelStep | Rejection {
  const lies = buttonOf(move) === 'lie';
  const [truth, lie] = [quoted(BUTTONS.truth, context.language), quoted(BUTTONS.lie, context.language)];
  if (!lies && buttonOf(move) !== 'truth') return { rejected: t('duel.truthOrLie', { truth, lie }) };
  if (lies && game.secret[move.player]?.lie !== undefined) return { rejected: t('duel.lieSpent', { truth }) };
  return proceed(withAnswer(game, move.player, lies), context);
}

function nudge(before: Duel, seat: Seat, other: Seat, context: GameContext): Ongoing<Duel, DuelReport> | Rejection {
  const game = withoutUnconfirmedNudge(before);
  if (isAwaited(game, seat.id)) return { rejected: t('duel.ownTurn') };
  const nextAt = (seat.nudgedAt ?? -Infinity) + HOUR_MS;
  if (context.now < nextAt) return { rejected: t('duel.nudgedLately', { countdown: { countdown: nextAt } }) };
  // After a Nudge, the other player loses when time is up. So the first Nudge leaves them at least an hour.
  const endsAt = game.nudges > 0 ? game.endsAt : Math.max(game.endsAt, context.now + HOUR_MS);
  const next = {
    ...withSeat(game, { ...seat, nudgedAt: context.now }),
    endsAt,
    nudges: game.nudges + 1,
    isNudgeUnconfirmed: true,
  };
  const line = t('duel.nudge', { player: { player: other.id }, waiting: who(seat) });
  const card = { ...currentCard(next), lines: [line], delivery: { pings: [other.id], asNewMessage: true } };
  return { ...show(next, context), cards: [card] };
}

/** The step after a Nudge that has pinged nobody. The Nudge no longer counts, and the card says so. */
function takeNudgeBack(game: Duel, context: GameContext): Ongoing<Duel, DuelReport> {
  const next = withoutUnconfirmedNudge(game);
  return { ...show(next, context), cards: [{ ...currentCard(next), lines: [t('duel.unpinged')] }] };
}

function whyNotNow(game: Duel, player: string, language?: string): Span | Span[] | undefined {
  if (!seatOf(game, player)) return notYours(game);
  if (isAwaited(game, player)) return undefined;
  return game.phase === 'hiding'
    ? t('duel.hasHidden', { mine: quoted(BUTTONS.mine, language) })
    : t('duel.notYourTurn', { player: awaited(game).map(who) });
}

function play(game: Duel, move: Move, context: GameContext): DuelStep | Rejection {
  if (move.via !== 'interaction') return IGNORED;
  // A press after the deadline ends a challenge. An accepted duel is timed out only by the `wake` input, since only
  // that says whether the loser could have moved.
  if (game.phase === 'challenge')
    return move.sentAt > game.endsAt ? timeUp(game) : answerChallenge(game, move, context);
  const [seat, other] = [seatOf(game, move.player), otherThan(game, move.player)];
  if (!seat || !other) return { rejected: notYours(game) };
  if (buttonOf(move) === 'resign') return resigned(game, seat, other);
  if (buttonOf(move) === 'nudge') return nudge(game, seat, other, context);
  const rejected = whyNotNow(game, seat.id, context.language);
  if (rejected) return { rejected };
  if (game.phase === 'hiding') return hide(game, move, context);
  return other.unanswered === undefined ? guess(game, move, context) : answerMiss(game, move, context);
}

function resume(game: Duel, { why }: Resume, context: GameContext): Ongoing<Duel, DuelReport> | Rejection {
  const asItStands = { ...unchanged(game), cards: [currentCard(game)] };
  if (why === 'lost') return asItStands;
  // Nobody loses for time in which they could not move, so at least an hour is left afterwards.
  const endsAt = game.phase === 'challenge' ? game.endsAt : Math.max(game.endsAt, context.now + HOUR_MS);
  if (why === 'restart' && game.isNudgeUnconfirmed) return takeNudgeBack({ ...game, endsAt }, context);
  if (endsAt > game.endsAt) return show({ ...game, endsAt }, context);
  // This step changes nothing, but has to be saved. While the database is down that fails and is tried again, so the
  // hour is counted from the end of the outage.
  if (why === 'outage') return unchanged(game);
  return context.now - game.changedAt < RECENT_MS ? asItStands : IGNORED;
}

// ---- What the engine asks ----

/** The question's id changes with every guess and answer, which makes the buttons of an older card stale. */
function question(game: Duel, player = '', language?: string): Question {
  if (game.phase !== 'guessing')
    return {
      id: Number(game.phase === 'hiding'),
      label: t('duel.modal.label', { max: game.max }),
      detail: t('duel.modal.detail'),
      rejected: whyNotNow(game, player, language),
    };
  const moves = seatsOf(game).reduce((sum, seat) => sum + guessesBy(seat) + seat.misses.length, 0);
  const last = seatOf(game, player)?.misses.at(-1);
  return { ...guessQuestion(2 + moves, rangeOf(game), last), rejected: whyNotNow(game, player, language) };
}

/** The player who is about to lose on time. They do not lose if it turns out that they could not move. */
export function playerToCheck(game: Duel, known: Presences): string | undefined {
  const [loser] = winnerOnTime(game) ? awaited(game) : [];
  return loser && !known[loser.id] ? loser.id : undefined;
}

const peek = (game: Duel, player: string): Line[] => (seatOf(game, player) ? ownLines(game, player) : [notYours(game)]);

function autoplay(game: Duel, player = ''): string | undefined {
  const [seat, other] = [seatOf(game, player), otherThan(game, player)];
  if (!seat) return seatsOf(game).length < 2 ? 'accept' : undefined;
  if (!other || !isAwaited(game, player)) return undefined;
  if (game.phase !== 'guessing') return game.phase === 'hiding' ? 'pick' : 'accept';
  if (unansweredIn(game) !== undefined)
    return seat.goesFirst && game.secret[player]?.lie === undefined ? 'lie' : 'truth';
  return missThenHit(rangeOf(game), game.secret[other.id]?.number ?? 1, seat.misses.length);
}

export const duel: Game<DuelOptions, Duel, DuelReport> = {
  kind: 'duel',
  name: t('duel.name'),
  ...DUEL_LOOK,
  listing: { command: 'duel', about: t('duel.about') },
  audience: 'pair',
  secretAnswers: true,
  options: duelOptions,
  state: duelState,
  question,
  rules: duelRules,
  peek,
  autoplay,

  start({ challenger, level, opponent = level && BOT, max, opponentGoesFirst }, context) {
    const players: Duel['players'] = {
      [challenger]: { isChallenger: true, goesFirst: !opponentGoesFirst, misses: [] },
    };
    if (opponent !== undefined) players[opponent] = { isChallenger: false, goesFirst: opponentGoesFirst, misses: [] };
    const endsAt = context.now + LAPSE_MS;
    const game: Duel = {
      phase: 'challenge',
      max,
      level,
      changedAt: context.now,
      endsAt,
      nudges: 0,
      players,
      secret: {},
    };
    if (!level) return { ...show(game, context), cards: [challengeCard(game, true)] };
    // The bot accepts at once, and hides its number before the player does.
    const secret = { [BOT]: { number: chooseNumber(level, max, context.roll) } };
    return moved({ ...game, phase: 'hiding', secret }, context);
  },

  step(game, input, context) {
    switch (input.kind) {
      case 'move':
        return play(game, input, context);
      case 'resume':
        return resume(game, input, context);
      case 'pinged':
        return game.isNudgeUnconfirmed ? unchanged({ ...game, isNudgeUnconfirmed: undefined }) : IGNORED;
      case 'unpinged':
        return game.isNudgeUnconfirmed ? takeNudgeBack(game, context) : IGNORED;
      case 'wake':
        return timeUp(game, input.presences);
      case 'stop':
        if (game.phase !== 'challenge') return undecided(game, endingLine(input.why));
        // Only the challenger's own stop begins a pause.
        if (input.why === 'player') return callOff(game, endingLine(input.why), context.now);
        return { over: true, cards: [{ lines: [endingLine(input.why)] }] };
      default:
        return IGNORED;
    }
  },
};
