// A duel's cards. Until the end, a public card gives away only two things from `secret`: who has hidden a number, and a
// number that has been hit.
import { possibleLines } from '../../../games/guess/possible.ts';
import { arrow, ARROW_KEY, guessButtons, markedGuess, side, type Miss } from '../../../games/guess/rules.ts';
import { BAR_KEY, possibleAfter } from '../../../games/guess/with-lie.ts';
import { fittingEveryClaim } from '../../../games/one-lie.ts';
import { rangeText } from '../../../games/range.ts';
import type { Button, Card } from '../../../view/card.ts';
import { quoted } from '../../../view/localize.ts';
import { bulleted, DIVIDER, joined, t, type Line, type Phrase, type Span } from '../../../view/text.ts';
import { LEVEL_RATINGS, LEVELS } from './strategy/strategy.ts';
import { BUTTONS, duelBotButton, levelName } from './buttons.ts';
import { replayOf } from './replay.ts';
import {
  awaited,
  BOT,
  inFixedOrder,
  knownAfter,
  otherThan,
  rangeOf,
  seatsOf,
  USUAL_MAX,
  who,
  winnerOnTime,
} from './state.ts';
import type { Duel, Seat } from './state.ts';

/** The last row of an accepted duel's cards. It never changes, so a press meant for Nudge cannot land on Resign. */
const commonButtons = ({ level }: Duel): Button[] => [BUTTONS.mine, ...(level ? [] : [BUTTONS.nudge]), BUTTONS.resign];

export const duelRules = (language: string, game?: Duel): Line[] => [
  ...bulleted(
    t('duel.rules'),
    t('duel.rules.lie', { truth: quoted(BUTTONS.truth, language), lie: quoted(BUTTONS.lie, language) }),
    game?.level
      ? t('duel.rules.bot', { rating: LEVEL_RATINGS[game.level] })
      : t('duel.rules.time', { nudge: quoted(BUTTONS.nudge, language) }),
    t('duel.rules.rating', { max: USUAL_MAX }),
  ),
  DIVIDER,
  ARROW_KEY,
  BAR_KEY,
];

/** The opponent is mentioned only on the card that pings them. On any other, a mention could read "unknown user". */
export function challengeCard(game: Duel, pings = false): Card {
  const seats = seatsOf(game);
  const challenger = seats.filter(({ isChallenger }) => isChallenger).map(who);
  const opponent = seats.find(({ isChallenger }) => !isChallenger);
  const first = seats.filter(({ goesFirst }) => goesFirst).map(who);
  return {
    title: [rangeText(rangeOf(game))],
    lines: [
      opponent
        ? t('duel.challenge', { challenger, opponent: pings ? { player: opponent.id } : who(opponent) })
        : t('duel.openChallenge', { challenger }),
    ],
    prompt: [
      t('duel.invitation'),
      { small: t('duel.first', { player: first, countdown: { countdown: game.endsAt } }) },
      { small: t('duel.takeBack', { player: challenger }) },
    ],
    buttons: [BUTTONS.accept, BUTTONS.decline],
    ...(pings && opponent && { delivery: { pings: [opponent.id] } }),
  };
}

/** The last card of a challenge that came to nothing. The bot is always there to play instead. */
export const calledOffCard = ({ max }: Duel, lines: Line[]): Card => ({
  lines,
  prompt: [DIVIDER, t('duel.playMe')],
  buttons: LEVELS.map((level) => duelBotButton(level, max)),
});

function titleOf(game: Duel): Span[] {
  const [first = '', second = ''] = inFixedOrder(Object.keys(game.players));
  const versus = t('duel.versus', { first: who({ id: first }), second: who({ id: second }) });
  return joined([versus, ...(game.level ? [levelName(game.level)] : [])]);
}

/** A player's guesses. Once the duel `isOver`, the answer that was a lie is marked. */
function guessesLine(game: Duel, seat: Seat, isOver = false): Line {
  const { misses, unanswered, hasHit } = seat;
  const hidden = game.secret[otherThan(game, seat.id)?.id ?? ''];
  const lieSign = (index: number): string => (isOver && index === hidden?.lie ? BUTTONS.lie.icon : '');
  const guesses = [
    ...misses.map(({ guess, tooLow }, index) => markedGuess(guess, arrow(tooLow) + lieSign(index))),
    ...(unanswered === undefined ? [] : [markedGuess(unanswered, isOver ? '❌' : '❔')]),
    ...(hasHit && hidden ? [markedGuess(hidden.number, '🎯')] : []),
  ];
  return guesses.length > 0
    ? t('duel.guessed', { player: who(seat), guesses: joined(guesses) })
    : t('duel.notGuessed', { player: who(seat) });
}

function deadlineLine(game: Duel): Line {
  const winner = winnerOnTime(game);
  const countdown = { countdown: game.endsAt };
  return {
    small: winner ? t('duel.deadlineNudged', { countdown, player: who(winner) }) : t('duel.deadline', { countdown }),
  };
}

function hidingCard(game: Duel): Card {
  const hidden = seatsOf(game).filter(({ id }) => game.secret[id]);
  return {
    title: titleOf(game),
    lines: [],
    prompt: [
      ...hidden.map((seat) => t('duel.hidden', { player: who(seat) })),
      DIVIDER,
      { heading: t('duel.turnToHide', { player: joined(awaited(game).map(who), ', '), max: game.max }) },
      deadlineLine(game),
    ],
    buttons: [BUTTONS.hide, BUTTONS.pick, ...commonButtons(game)],
  };
}

/** What the player whose move it is has to do. Their numbers come from the public answers alone. */
function turnOf(game: Duel, seat: Seat, other: Seat): Required<Pick<Card, 'prompt' | 'buttons'>> {
  const player = who(seat);
  if (other.unanswered !== undefined)
    return {
      prompt: [{ heading: t('duel.turnToAnswer', { player }) }, t('duel.lieFlips')],
      buttons: [BUTTONS.truth, BUTTONS.lie],
    };
  const known = knownAfter(game, seat.misses);
  const possible = possibleAfter(known, seat.misses);
  const turn = other.hasHit
    ? [t('duel.hit', { player: who(other) }), { heading: t('duel.turnToDraw', { player }) }]
    : [{ heading: t('duel.turnToGuess', { player }) }];
  return {
    prompt: [...turn, ...possibleLines(rangeOf(game), possible, [fittingEveryClaim(known)])],
    buttons: guessButtons(possible, BUTTONS.guess),
  };
}

function guessingCard(game: Duel): Card {
  const [seat] = awaited(game);
  const other = seat && otherThan(game, seat.id);
  const { prompt = [], buttons = [] } = other ? turnOf(game, seat, other) : {};
  return {
    title: titleOf(game),
    lines: [],
    prompt: [...seatsOf(game).map((one) => guessesLine(game, one)), DIVIDER, ...prompt, deadlineLine(game)],
    buttons: [...buttons, ...commonButtons(game)],
  };
}

export const currentCard = (game: Duel): Card =>
  ({ challenge: challengeCard, hiding: hidingCard, guessing: guessingCard })[game.phase](game);

/** The miss that this player lied about, and its place among the other's guesses. */
function lieBy(game: Duel, id: string): (Miss & { place: number }) | undefined {
  const index = game.secret[id]?.lie ?? -1;
  const miss = otherThan(game, id)?.misses[index];
  return miss && { ...miss, place: index + 1 };
}

const truthOf = ({ guess, tooLow }: Miss): Phrase =>
  t('duel.truth', { guess, truth: side(!tooLow), said: side(tooLow) });

/** What the My number button shows to the player with this id. */
export function ownLines(game: Duel, id: string): Line[] {
  const [own, lie] = [game.secret[id], lieBy(game, id)];
  if (!own) return [t('duel.notHidden')];
  return [
    t('duel.ownNumber', { number: own.number }),
    lie ? t('duel.ownLie', { place: lie.place, truth: truthOf(lie) }) : t('duel.lieLeft'),
  ];
}

function secretLine(game: Duel, seat: Seat): Line {
  const [player, number, lie] = [who(seat), game.secret[seat.id]?.number, lieBy(game, seat.id)];
  if (number === undefined) return t('duel.hidNone', { player });
  return lie
    ? t('duel.hidAndLied', { player, number, place: lie.place, truth: truthOf(lie) })
    : t('duel.hidHonestly', { player, number });
}

export function lastCard(game: Duel, verdict: Line[]): Card {
  const seats = seatsOf(game);
  const nextOrder = seats.toReversed().map(({ id }) => id);
  const { level, max } = game;
  const { action } = level
    ? duelBotButton(level, max, nextOrder[0] === BOT)
    : { action: [...BUTTONS.rematch.action, ...nextOrder, String(max)] };
  return {
    title: titleOf(game),
    lines: [
      ...verdict,
      DIVIDER,
      ...(game.phase === 'guessing' ? seats.map((seat) => guessesLine(game, seat, true)) : []),
      ...seats.map((seat) => secretLine(game, seat)),
    ],
    picture: replayOf(game),
    buttons: [{ ...BUTTONS.rematch, action }],
  };
}
