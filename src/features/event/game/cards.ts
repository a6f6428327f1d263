// An event's cards. Each is a message of its own, since a crowd's guesses soon push any card out of view.
import { ANSWER_BUTTON } from '../../../games/game.ts';
import { possibleLines } from '../../../games/guess/possible.ts';
import { askLine } from '../../../games/guess/rules.ts';
import type { Card } from '../../../view/card.ts';
import { DIVIDER, t, type Line } from '../../../view/text.ts';
import type { Near } from './closest.ts';
import { commitment } from './fairness.ts';
import { limitLines } from './rules.ts';
import type { EventState } from './state.ts';

const prizeLines = ({ settings: { prize } }: EventState): Line[] =>
  prize ? [t('event.prize', { prize: { tagged: prize } })] : [];

/** A host who knows the number could tell a friend, so the players are told which it is. */
function originLines(game: EventState): Line[] {
  return game.isChosen === null ? [] : [game.isChosen ? t('event.chosen') : t('event.drawn')];
}

const commitmentLine = (game: EventState): Line => ({
  small: t('event.seal', { hash: { code: commitment(game.secret) } }),
});

/** The prompt and the button that ask for a guess, below the numbers that are left. */
export const inviting = (game: EventState): Pick<Card, 'prompt' | 'buttons'> => ({
  prompt: [...possibleLines(game.range, [game.open]), DIVIDER, askLine(game.open)],
  buttons: [ANSWER_BUTTON],
});

function termsLines(game: EventState): Line[] {
  const ends = game.settings.forever ? t('event.endless') : t('event.ends', { countdown: { countdown: game.endsAt } });
  return [...prizeLines(game), ends, ...limitLines(game), ...originLines(game)];
}

/** The first round pings the event's role and states its terms, which a later round need not repeat. */
export function openingCard(game: EventState): Card {
  const pingsRole = game.round === 1 ? game.settings.ping : undefined;
  const ping = pingsRole === undefined ? [] : [{ role: pingsRole }, ' '];
  return {
    lines: [
      ...(game.round === 1
        ? [[...ping, { bold: t('event.opening') }], ...termsLines(game)]
        : [{ bold: t('event.nextRound', { round: game.round }) }, ...originLines(game)]),
      commitmentLine(game),
    ],
    prompt: [DIVIDER, askLine(game.open)],
    buttons: [ANSWER_BUTTON],
    // An edit would cast doubt on the hash that this card publishes.
    delivery: { durable: true, neverEdit: true, pingsRole },
  };
}

export function statusCard(game: EventState, tally: Line[]): Card {
  const { settings, round, tries, entrants, nextHintAt } = game;
  return {
    lines: [
      { bold: settings.repeat ? t('event.runningRound', { round }) : t('event.running') },
      ...termsLines(game),
      commitmentLine(game),
      DIVIDER,
      t('event.progress', { guesses: tries, players: entrants }),
      ...(nextHintAt === undefined ? [] : [t('event.nextHint', { countdown: { countdown: nextHintAt } })]),
      ...tally,
    ],
    ...inviting(game),
  };
}

export const hintCard = (game: EventState): Card => ({
  lines: [t('event.hint', { min: game.open.min, max: game.open.max })],
  prompt: [DIVIDER, askLine(game.open)],
  buttons: [ANSWER_BUTTON],
  delivery: { durable: true },
});

export const rangeCard = (game: EventState): Card => ({
  lines: [t('event.guessesSoFar', { guesses: game.tries })],
  ...inviting(game),
});

export const winnerLines = (game: EventState, player: string): Line[] => [
  t('event.wins', { player: { player }, guesses: game.tries }),
  ...prizeLines(game),
];

export const closestLines = (game: EventState, { player, guess }: Near): Line[] => [
  t('event.over'),
  t('event.winsClosest', { player: { player }, guess, guesses: game.tries }),
  ...prizeLines(game),
];

/** The Check button holds what it needs in its id, so it works for as long as the message stands. */
export const closingCard = ({ secret: { target, salt } }: EventState, lines: Line[]): Card => ({
  lines: [
    ...lines,
    { bold: t('game.number', { number: target }) },
    { small: t('event.salt', { salt: { code: salt } }) },
  ],
  buttons: [{ label: t('button.check'), action: ['event-check', salt, String(target)] }],
  delivery: { durable: true, neverEdit: true },
});
