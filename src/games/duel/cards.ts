// What a duel shows. An open card is made from `players` and from who has hidden a number, so it cannot give away a lie.
import type { Button, Card, Line, Span } from '../../card.ts';
import { peekButton, sayButton } from '../game.ts';
import { arrow, side } from '../guess/rules.ts';
import { awaited, otherThan, seatsOf, unansweredIn, type Duel, type Seat } from './state.ts';

const BUTTONS = {
  accept: { label: 'Accept', action: ['duel-accept'], tone: 'good' },
  decline: sayButton('Decline', 'decline', 'bad'),
  hide: { label: 'Hide a number', action: ['ask'], tone: 'primary' },
  pick: sayButton('Pick for me', 'pick'),
  guess: { label: 'Guess', action: ['ask'], tone: 'primary' },
  truth: sayButton('Truth', 'truth', 'primary'),
  lie: sayButton('Lie', 'lie', 'primary'),
  mine: peekButton('My number'),
  nudge: { label: 'Nudge', action: ['duel-nudge'] },
  resign: sayButton('Resign', 'resign', 'bad'),
} satisfies Record<string, Button>;

export const who = ({ id }: Pick<Seat, 'id'>): Span => ({ player: id });

function challengeCard(game: Duel): Card {
  const seats = seatsOf(game);
  const [challenger, opponent] = [true, false].map((one) => seats.find(({ isChallenger }) => isChallenger === one));
  const first = seats.filter(({ goesFirst }) => goesFirst).map(who);
  return {
    lines: [
      [
        '⚔️ ',
        challenger ? who(challenger) : '',
        ' challenges ',
        opponent ? who(opponent) : 'anyone here',
        ' to a ',
        { bold: 'duel' },
        '!',
      ],
    ],
    prompt: [
      `Each hides a number from 1 to ${game.max}, and you take turns to guess. Each may lie once about too low or too high.`,
      { small: [...first, ' guesses first. The challenge lapses ', { countdown: game.endsAt }, '.'] },
    ],
    buttons: [BUTTONS.accept, BUTTONS.decline],
  };
}

const title = ({ max }: Duel): Line => ['⚔️ ', { bold: 'Duel' }, ` · 1 to ${max}`];

function guessesLine(game: Duel, seat: Seat): Line {
  const { misses, unanswered, hasHit } = seat;
  const guesses = [
    ...misses.map(({ guess, tooLow }) => `${guess} ${arrow(tooLow)}`),
    ...(unanswered === undefined ? [] : [`${unanswered} ❔`]),
    // A number that has been hit is no secret any more.
    ...(hasHit ? [`${game.secret[otherThan(game, seat.id)?.id ?? '']?.number ?? ''} 🎯`] : []),
  ];
  return [who(seat), guesses.length > 0 ? ` guessed ${guesses.join(' · ')}` : ' has not guessed yet'];
}

function turnLines(game: Duel, seat: Seat): Line[] {
  const other = otherThan(game, seat.id) ?? seat;
  const turn = (what: string, more = ''): Line => ['👉 ', who(seat), ', ', { bold: what }, more];
  if (other.unanswered !== undefined)
    return [
      ['❔ ', who(other), `'s ${other.unanswered} is a miss.`],
      turn('press Truth or Lie.', ' Only you know which.'),
    ];
  if (other.hasHit) return [['🎯 ', who(other), ' has hit the number!'], turn('you have one guess to draw.')];
  const last = other.misses.at(-1);
  const verdict: Line[] = last
    ? [[`${arrow(last.tooLow)} `, who(other), `'s ${last.guess} is ${side(last.tooLow)}.`]]
    : [];
  return [...verdict, turn('your turn to guess.')];
}

const deadlineLine = ({ endsAt, wasNudged }: Duel): Line => ({
  small: [
    'With no move it ends ',
    { countdown: endsAt },
    wasNudged ? ', as a win for whoever nudged.' : ', with no winner.',
  ],
});

function hidingCard(game: Duel): Card {
  const seats = seatsOf(game).map((seat): Line =>
    game.secret[seat.id]
      ? ['🔒 ', who(seat), ' has hidden a number.']
      : ['👉 ', who(seat), ', ', { bold: 'hide a number.' }],
  );
  const nudge = awaited(game).length === 1 ? [BUTTONS.nudge] : [];
  return {
    lines: [],
    prompt: [title(game), ...seats, deadlineLine(game)],
    buttons: [BUTTONS.hide, BUTTONS.pick, BUTTONS.mine, ...nudge, BUTTONS.resign],
  };
}

const guessingCard = (game: Duel): Card => ({
  lines: [],
  prompt: [
    title(game),
    ...seatsOf(game).map((seat) => guessesLine(game, seat)),
    ...awaited(game).flatMap((seat) => turnLines(game, seat)),
    { small: '🔼 too low · 🔽 too high · each may lie once' },
    deadlineLine(game),
  ],
  buttons: [
    ...(unansweredIn(game) === undefined ? [BUTTONS.guess] : [BUTTONS.truth, BUTTONS.lie]),
    BUTTONS.mine,
    BUTTONS.nudge,
    BUTTONS.resign,
  ],
});

export const openCard = (game: Duel): Card =>
  ({ challenge: challengeCard, hiding: hidingCard, guessing: guessingCard })[game.phase](game);

/** In words, for whoever may know: the player, or everyone at the end. */
export function lieBy(game: Duel, id: string): string | undefined {
  const place = game.secret[id]?.lie ?? -1;
  const miss = otherThan(game, id)?.misses[place];
  return miss && `lied about guess ${place + 1}: ${miss.guess} was ${side(!miss.tooLow)}, not ${side(miss.tooLow)}`;
}

function secretLine(game: Duel, seat: Seat): Line {
  const number = game.secret[seat.id]?.number;
  if (number === undefined) return [who(seat), ' hid no number.'];
  const lie = lieBy(game, seat.id);
  return [lie ? '🤥 ' : '😇 ', who(seat), ' hid ', { bold: String(number) }, ` and ${lie ?? 'never lied'}.`];
}

export function lastCard(game: Duel, verdict: Line): Card {
  const seats = seatsOf(game);
  const nextOrder = seats.toReversed().map(({ id }) => id);
  return {
    lines: [
      title(game),
      verdict,
      ...(game.phase === 'guessing' ? seats.map((seat) => guessesLine(game, seat)) : []),
      ...seats.map((seat) => secretLine(game, seat)),
    ],
    buttons: [{ label: 'Rematch', action: ['duel-rematch', ...nextOrder, String(game.max)], tone: 'primary' }],
  };
}
