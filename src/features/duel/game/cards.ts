// What a duel shows. Until the end, a card takes from `secret` only who has hidden a number, and one that has been hit.
import { say, type Button, type Card, type Line, type Phrase, type Span } from '../../../view/card.ts';
import { peekButton, sayButton } from '../../../games/game.ts';
import { arrow, side, type Miss } from '../../../games/guess/rules.ts';
import { awaited, otherThan, seatsOf, unansweredIn, winnerOnTime, type Duel, type Seat } from './state.ts';

const BUTTONS = {
  accept: { label: say('button.accept'), action: ['duel-accept'], tone: 'good' },
  decline: sayButton(say('button.decline'), 'decline', 'bad'),
  hide: { label: say('button.hideNumber'), action: ['ask'], tone: 'primary' },
  pick: sayButton(say('button.pickForMe'), 'pick'),
  guess: { label: say('button.guess'), action: ['ask'], tone: 'primary' },
  truth: sayButton(say('button.truth'), 'truth', 'primary'),
  lie: sayButton(say('button.lie'), 'lie', 'primary'),
  mine: { ...peekButton(say('button.myNumber')), startsRow: true },
  nudge: { label: say('button.nudge'), action: ['duel-nudge'] },
  resign: { label: say('button.resign'), action: ['duel-resign'], tone: 'bad' },
} satisfies Record<string, Button>;

/** Always the same row, so that Resign never slides under a finger that was meant for Nudge. */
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
        ? say('duel.challenge', { challenger, opponent: pings ? { player: opponent.id } : who(opponent) })
        : say('duel.openChallenge', { challenger }),
    ],
    prompt: [
      say('duel.rules', { max: game.max }),
      { small: say('duel.first', { player: first, countdown: { countdown: game.endsAt } }) },
    ],
    buttons: [BUTTONS.accept, BUTTONS.decline],
    ...(pings && opponent && { pings: [opponent.id] }),
  };
}

const title = ({ max }: Duel): Line => say('duel.title', { max });

function guessesLine(game: Duel, seat: Seat, missMark = '❔'): Line {
  const { misses, unanswered, hasHit } = seat;
  // A line must not break between a guess and its answer.
  const marked = (guess: number | undefined, mark: string): string[] =>
    guess === undefined ? [] : [`${guess}\u00a0${mark}`];
  const hit = hasHit ? game.secret[otherThan(game, seat.id)?.id ?? '']?.number : undefined;
  const guesses = [
    ...misses.flatMap(({ guess, tooLow }) => marked(guess, arrow(tooLow))),
    ...marked(unanswered, missMark),
    ...marked(hit, '🎯'),
  ];
  return guesses.length > 0
    ? say('duel.guessed', { player: who(seat), guesses: guesses.join(' · ') })
    : say('duel.notGuessed', { player: who(seat) });
}

function turnLines(game: Duel, seat: Seat): Line[] {
  const other = otherThan(game, seat.id) ?? seat;
  const [player, rival] = [who(seat), who(other)];
  if (other.unanswered !== undefined)
    return [say('duel.miss', { player: rival, guess: other.unanswered }), say('duel.turnToAnswer', { player })];
  if (other.hasHit) return [say('duel.hit', { player: rival }), say('duel.turnToDraw', { player })];
  const verdict = other.misses
    .slice(-1)
    .map(({ guess, tooLow }) => [
      `${arrow(tooLow)} `,
      say('duel.verdict', { player: rival, guess, side: side(tooLow) }),
    ]);
  return [...verdict, say('duel.turnToGuess', { player })];
}

function deadlineLine(game: Duel): Line {
  const winner = winnerOnTime(game);
  const countdown = { countdown: game.endsAt };
  return {
    small: winner
      ? say('duel.deadlineNudged', { countdown, player: who(winner) })
      : say('duel.deadline', { countdown }),
  };
}

function hidingCard(game: Duel): Card {
  const seats = seatsOf(game).map((seat): Line =>
    game.secret[seat.id] ? say('duel.hidden', { player: who(seat) }) : say('duel.turnToHide', { player: who(seat) }),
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
    { small: say('duel.key') },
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
  say('duel.truth', { guess, truth: side(!tooLow), said: side(tooLow) });

/** For that player alone. */
export function ownLines(game: Duel, id: string): Line[] {
  const [own, lie] = [game.secret[id], lieBy(game, id)];
  if (!own) return [say('duel.notHidden')];
  return [
    say('duel.ownNumber', { number: own.number }),
    lie ? say('duel.ownLie', { place: lie.place, truth: truthOf(lie) }) : say('duel.lieLeft'),
  ];
}

function secretLine(game: Duel, seat: Seat): Line {
  const [player, number, lie] = [who(seat), game.secret[seat.id]?.number, lieBy(game, seat.id)];
  if (number === undefined) return say('duel.hidNone', { player });
  return lie
    ? say('duel.hidAndLied', { player, number, place: lie.place, truth: truthOf(lie) })
    : say('duel.hidHonestly', { player, number });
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
      { label: say('button.rematch'), action: ['duel-rematch', ...nextOrder, String(game.max)], tone: 'primary' },
    ],
  };
}
