// What a duel shows. Until the end, a card takes from `secret` only who has hidden a number, and one that has been hit.
import type { Button, Card, Line, Span } from '../../card.ts';
import { peekButton, sayButton } from '../game.ts';
import { arrow, side } from '../guess/rules.ts';
import { awaited, idleIn, otherThan, seatsOf, unansweredIn, type Duel, type Seat } from './state.ts';

const BUTTONS = {
  accept: { label: 'Accept', action: ['duel-accept'], tone: 'good' },
  decline: sayButton('Decline', 'decline', 'bad'),
  hide: { label: 'Hide a number', action: ['ask'], tone: 'primary' },
  pick: sayButton('Pick for me', 'pick'),
  guess: { label: 'Guess', action: ['ask'], tone: 'primary' },
  truth: sayButton('Truth', 'truth', 'primary'),
  lie: sayButton('Lie', 'lie', 'primary'),
  mine: { ...peekButton('My number'), startsRow: true },
  nudge: { label: 'Nudge', action: ['duel-nudge'] },
  resign: { label: 'Resign', action: ['duel-resign'], tone: 'bad' },
} satisfies Record<string, Button>;

/** Always the same row, so that Resign never slides under a finger that was meant for Nudge. */
const STANDING = [BUTTONS.mine, BUTTONS.nudge, BUTTONS.resign];

export const who = ({ id }: Seat): Span => ({ named: id });

function challengeCard(game: Duel): Card {
  const seats = seatsOf(game);
  const challenger = seats.find(({ isChallenger }) => isChallenger);
  const opponent = seats.find(({ isChallenger }) => !isChallenger);
  const first = seats.filter(({ goesFirst }) => goesFirst).map(who);
  return {
    lines: [
      [
        '⚔️ ',
        challenger ? who(challenger) : '',
        ' challenges ',
        opponent ? { player: opponent.id } : 'anyone here',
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
  return [who(seat), guesses.length > 0 ? ` guessed ${guesses.join(' · ')}` : ' has not guessed yet'];
}

function turnLines(game: Duel, seat: Seat): Line[] {
  const other = otherThan(game, seat.id) ?? seat;
  const turn = (what: string, more = ''): Line => ['👉 ', who(seat), ', ', { bold: what }, more];
  if (other.unanswered !== undefined)
    return [
      ['❔ ', who(other), `'s ${other.unanswered} is a miss.`],
      turn('press Truth or Lie,', ' and I say too low or too high. Nobody sees which you pressed.'),
    ];
  if (other.hasHit) return [['🎯 ', who(other), ' has hit the number!'], turn('you have one guess to draw.')];
  const last = other.misses.at(-1);
  const verdict: Line[] = last
    ? [[`${arrow(last.tooLow)} `, who(other), `'s ${last.guess} is ${side(last.tooLow)}.`]]
    : [];
  return [...verdict, turn('your turn to guess.')];
}

function deadlineLine(game: Duel): Line {
  const nudger = game.nudges > 0 ? idleIn(game) : undefined;
  const then = nudger ? [', and ', who(nudger), ' wins.'] : [' with no winner.'];
  return { small: ['Play by button. If nobody moves, it ends ', { countdown: game.endsAt }, ...then] };
}

function hidingCard(game: Duel): Card {
  const seats = seatsOf(game).map((seat): Line =>
    game.secret[seat.id]
      ? ['🔒 ', who(seat), ' has hidden a number.']
      : ['👉 ', who(seat), ', ', { bold: 'hide a number.' }],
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
    { small: '🔼 too low · 🔽 too high · one lie each' },
    deadlineLine(game),
  ],
  buttons: [...(unansweredIn(game) === undefined ? [BUTTONS.guess] : [BUTTONS.truth, BUTTONS.lie]), ...STANDING],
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
      ...(game.phase === 'guessing' ? seats.map((seat) => guessesLine(game, seat, '❌')) : []),
      ...seats.map((seat) => secretLine(game, seat)),
    ],
    buttons: [{ label: 'Rematch', action: ['duel-rematch', ...nextOrder, String(game.max)], tone: 'primary' }],
  };
}
