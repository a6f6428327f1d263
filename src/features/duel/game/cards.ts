// What a duel shows. Until the end, a card takes from `secret` only who has hidden a number, and one that has been hit.
import { moveButton, peekButton } from '../../../games/game.ts';
import { arrow, side, type Miss } from '../../../games/guess/rules.ts';
import type { Button, Card } from '../../../view/card.ts';
import { t, type Line, type Phrase, type Span } from '../../../view/text.ts';
import { awaited, otherThan, seatsOf, unansweredIn, winnerOnTime, type Duel, type Seat } from './state.ts';

const BUTTONS = {
  accept: { label: t('button.accept'), action: ['duel-accept'], tone: 'good' },
  decline: moveButton(t('button.decline'), 'decline', 'bad'),
  hide: { label: t('button.hideNumber'), action: ['ask'], tone: 'primary' },
  pick: moveButton(t('button.pickForMe'), 'pick'),
  guess: { label: t('button.guess'), action: ['ask'], tone: 'primary' },
  truth: moveButton(t('button.truth'), 'truth', 'primary'),
  lie: moveButton(t('button.lie'), 'lie', 'primary'),
  mine: { ...peekButton(t('button.myNumber')), startsRow: true },
  nudge: { label: t('button.nudge'), action: ['duel-nudge'] },
  resign: { label: t('button.resign'), action: ['duel-resign'], tone: 'bad' },
} satisfies Record<string, Button>;

/** Every card has this same row, so that Resign never slides under a finger that was meant for Nudge. */
const STANDING = [BUTTONS.mine, BUTTONS.nudge, BUTTONS.resign];

export const who = ({ id }: Seat): Span => ({ named: id });

/** The opponent is mentioned only on the card that pings them. On any other, a mention could read "unknown user". */
export function challengeCard(game: Duel, pings = false): Card {
  const seats = seatsOf(game);
  const challenger = seats.filter(({ isChallenger }) => isChallenger).map(who);
  const opponent = seats.find(({ isChallenger }) => !isChallenger);
  const first = seats.filter(({ goesFirst }) => goesFirst).map(who);
  return {
    lines: [
      opponent
        ? t('duel.challenge', { challenger, opponent: pings ? { player: opponent.id } : who(opponent) })
        : t('duel.openChallenge', { challenger }),
    ],
    prompt: [
      t('duel.rules', { max: game.max }),
      { small: t('duel.first', { player: first, countdown: { countdown: game.endsAt } }) },
    ],
    buttons: [BUTTONS.accept, BUTTONS.decline],
    ...(pings && opponent && { delivery: { pings: [opponent.id] } }),
  };
}

const title = ({ max }: Duel): Line => t('duel.title', { max });

function guessesLine(game: Duel, seat: Seat, missSign = '❔'): Line {
  const { misses, unanswered, hasHit } = seat;
  // A line must not break between a guess and its answer.
  const marked = (guess: number | undefined, sign: string): string[] =>
    guess === undefined ? [] : [`${guess}\u00a0${sign}`];
  const hit = hasHit ? game.secret[otherThan(game, seat.id)?.id ?? '']?.number : undefined;
  const guesses = [
    ...misses.flatMap(({ guess, tooLow }) => marked(guess, arrow(tooLow))),
    ...marked(unanswered, missSign),
    ...marked(hit, '🎯'),
  ];
  return guesses.length > 0
    ? t('duel.guessed', { player: who(seat), guesses: guesses.join(' · ') })
    : t('duel.notGuessed', { player: who(seat) });
}

function turnLines(game: Duel, seat: Seat): Line[] {
  const other = otherThan(game, seat.id) ?? seat;
  const [player, opponent] = [who(seat), who(other)];
  if (other.unanswered !== undefined)
    return [t('duel.miss', { player: opponent, guess: other.unanswered }), t('duel.turnToAnswer', { player })];
  if (other.hasHit) return [t('duel.hit', { player: opponent }), t('duel.turnToDraw', { player })];
  const verdict = other.misses
    .slice(-1)
    .map(({ guess, tooLow }) => [
      `${arrow(tooLow)} `,
      t('duel.verdict', { player: opponent, guess, side: side(tooLow) }),
    ]);
  return [...verdict, t('duel.turnToGuess', { player })];
}

function deadlineLine(game: Duel): Line {
  const winner = winnerOnTime(game);
  const countdown = { countdown: game.endsAt };
  return {
    small: winner ? t('duel.deadlineNudged', { countdown, player: who(winner) }) : t('duel.deadline', { countdown }),
  };
}

function hidingCard(game: Duel): Card {
  const seats = seatsOf(game).map((seat): Line =>
    game.secret[seat.id] ? t('duel.hidden', { player: who(seat) }) : t('duel.turnToHide', { player: who(seat) }),
  );
  return {
    lines: [],
    prompt: [title(game), ...seats, deadlineLine(game)],
    buttons: [BUTTONS.hide, BUTTONS.pick, ...STANDING],
  };
}

const guessingCard = (game: Duel): Card => ({
  lines: [],
  prompt: [
    title(game),
    ...seatsOf(game).map((seat) => guessesLine(game, seat)),
    ...awaited(game).flatMap((seat) => turnLines(game, seat)),
    { small: t('duel.key') },
    deadlineLine(game),
  ],
  buttons: [...(unansweredIn(game) === undefined ? [BUTTONS.guess] : [BUTTONS.truth, BUTTONS.lie]), ...STANDING],
});

export const openCard = (game: Duel): Card =>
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

export function lastCard(game: Duel, verdict: Line): Card {
  const seats = seatsOf(game);
  const nextOrder = seats.toReversed().map(({ id }) => id);
  return {
    lines: [
      title(game),
      verdict,
      ...(game.phase === 'guessing' ? seats.map((seat) => guessesLine(game, seat, '❌')) : []),
      ...seats.map((seat) => secretLine(game, seat)),
    ],
    buttons: [
      { label: t('button.rematch'), action: ['duel-rematch', ...nextOrder, String(game.max)], tone: 'primary' },
    ],
  };
}
