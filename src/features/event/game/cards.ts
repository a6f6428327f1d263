import { ANSWER_BUTTON } from '../../../games/game.ts';
import { arrow, askLine, side } from '../../../games/guess/rules.ts';
import { openBar } from '../../../games/range.ts';
import type { Card } from '../../../view/card.ts';
import { joined, t, type Line, type Phrase, type Span } from '../../../view/text.ts';
import type { Near } from './closest.ts';
import { checkCommand, commitment } from './fairness.ts';
import { reacts, type EventState } from './state.ts';

export const REACTIONS = { miss: '❌', hit: '🎯', tooSoon: '⏳', notCounted: '🚫' };

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** A length of time, in the largest unit that says it exactly. */
function lengthOf(ms: number): { count: number; unit: string } {
  const seconds = Math.round(ms / 1000);
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return { count: seconds / size, unit };
}

function cooldownRule(ms: number): Phrase {
  const { count, unit } = lengthOf(ms);
  return t('event.rule.cooldown', { count, unit });
}

function hintRule(ms: number): Phrase {
  const { count, unit } = lengthOf(ms);
  return t('event.rule.hints', { count, unit });
}

function rules({ settings }: EventState): Span[] {
  const { guesses, cooldownMs, higherLower, hintEveryMs, role, repeat, closest } = settings;
  return joined([
    guesses === undefined ? t('event.rule.anyGuesses') : t('event.rule.guesses', { guesses }),
    ...(cooldownMs > 0 ? [cooldownRule(cooldownMs)] : []),
    higherLower ? t('event.rule.higherLower') : t('event.rule.noHigherLower'),
    ...(hintEveryMs === undefined ? [] : [hintRule(hintEveryMs)]),
    ...(repeat ? [t('event.rule.repeat')] : []),
    ...(closest ? [t('event.rule.closest')] : []),
    ...(role === undefined ? [] : [t('event.rule.role', { role: { role } })]),
  ]);
}

/** Says what each reaction means, if guesses get reactions. */
function legendLines(game: EventState): Line[] {
  const { higherLower, cooldownMs } = game.settings;
  const meanings: [string, Phrase][] = higherLower
    ? [true, false].map((tooLow) => [arrow(tooLow), side(tooLow)])
    : [[REACTIONS.miss, t('event.key.miss')]];
  meanings.push([REACTIONS.hit, t('event.key.hit')]);
  if (cooldownMs > 0) meanings.push([REACTIONS.tooSoon, t('event.key.tooSoon')]);
  meanings.push([REACTIONS.notCounted, t('event.key.notCounted')]);
  const key = joined(meanings.map((meaning) => joined(meaning, ' ')));
  return reacts(game) ? [{ small: t('event.key', { key }) }] : [];
}

const prizeLines = ({ settings: { prize } }: EventState): Line[] =>
  prize ? [t('event.prize', { prize: { tagged: prize } })] : [];

/** A host who knows the number could tell a friend, so the players are told which it is. */
function originLines(game: EventState): Line[] {
  return game.isChosen === null ? [] : [game.isChosen ? t('event.chosen') : t('event.drawn')];
}

const commitmentLine = (game: EventState): Line => ({
  small: t('event.seal', { hash: { code: commitment(game.secret) } }),
});

/** The prompt and the button that ask for a guess. */
export const inviting = (game: EventState): Pick<Card, 'prompt' | 'buttons'> => ({
  prompt: [openBar(game.range, [game.open]), askLine(game.open)],
  buttons: [ANSWER_BUTTON],
});

function overview(game: EventState, title: Phrase, ...more: Line[]): Card {
  const ends = game.settings.forever
    ? t('event.endless')
    : t('event.ends', { countdown: { countdown: game.endsAt }, time: { at: game.endsAt } });
  return {
    lines: [
      ['🎪 ', { bold: title }],
      ...prizeLines(game),
      ends,
      ...originLines(game),
      rules(game),
      ...more,
      ...legendLines(game),
      commitmentLine(game),
    ],
    ...inviting(game),
  };
}

export const openingCard = (game: EventState): Card => ({
  ...overview(game, game.round === 1 ? t('event.opening') : t('event.nextRound', { round: game.round })),
  // An edit would cast doubt on the hash that this card publishes.
  delivery: { durable: true, neverEdit: true },
});

export function statusCard(game: EventState, tally: Line[]): Card {
  const progress = t('event.progress', { guesses: game.tries, players: game.entrants });
  const hint =
    game.nextHintAt === undefined ? [] : [t('event.nextHint', { countdown: { countdown: game.nextHintAt } })];
  const title = game.settings.repeat ? t('event.runningRound', { round: game.round }) : t('event.running');
  return overview(game, title, progress, ...hint, ...tally);
}

export const hintCard = (game: EventState): Card => ({
  lines: [t('event.hint', { min: game.open.min, max: game.open.max })],
  prompt: [askLine(game.open)],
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

export const closingCard = (game: EventState, lines: Line[]): Card => ({
  lines: [
    ...lines,
    { bold: t('event.number', { number: game.secret.target }) },
    { small: t('event.salt', { salt: { code: game.secret.salt } }) },
    { small: t('event.check', { command: { code: checkCommand(game.secret) } }) },
  ],
  delivery: { durable: true },
});
