import { joined, say, type Card, type Line, type Phrase, type Span } from '../../../view/card.ts';
import { ANSWER_BUTTON } from '../../../games/game.ts';
import { arrow, askLine, side } from '../../../games/guess/rules.ts';
import { openBar } from '../../../games/range.ts';
import type { Near } from './closest.ts';
import { checkCommand, commitment } from './fairness.ts';
import { isChosenByHost, reacts, type EventState } from './state.ts';

export const REACTIONS = { miss: '❌', hit: '🎯', tooSoon: '⏳', notCounted: '🚫' };

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** In the largest unit that says it exactly. */
function lengthOf(ms: number): { count: number; unit: string } {
  const seconds = Math.round(ms / 1000);
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return { count: seconds / size, unit };
}

function cooldownRule(ms: number): Phrase {
  const { count, unit } = lengthOf(ms);
  return say('event.rule.cooldown', { count, unit });
}

function hintRule(ms: number): Phrase {
  const { count, unit } = lengthOf(ms);
  return say('event.rule.hints', { count, unit });
}

function rules({ settings }: EventState): Span[] {
  const { guesses, cooldownMs, higherLower, hintEveryMs, role, repeat, closest } = settings;
  return joined([
    guesses === undefined ? say('event.rule.anyGuesses') : say('event.rule.guesses', { guesses }),
    ...(cooldownMs > 0 ? [cooldownRule(cooldownMs)] : []),
    higherLower ? say('event.rule.higherLower') : say('event.rule.noHigherLower'),
    ...(hintEveryMs === undefined ? [] : [hintRule(hintEveryMs)]),
    ...(repeat ? [say('event.rule.repeat')] : []),
    ...(closest ? [say('event.rule.closest')] : []),
    ...(role === undefined ? [] : [say('event.rule.role', { role: { role } })]),
  ]);
}

function legendLines(game: EventState): Line[] {
  const { higherLower, cooldownMs } = game.settings;
  const meanings: [string, Phrase][] = higherLower
    ? [true, false].map((tooLow) => [arrow(tooLow), side(tooLow)])
    : [[REACTIONS.miss, say('event.key.miss')]];
  meanings.push([REACTIONS.hit, say('event.key.hit')]);
  if (cooldownMs > 0) meanings.push([REACTIONS.tooSoon, say('event.key.tooSoon')]);
  meanings.push([REACTIONS.notCounted, say('event.key.notCounted')]);
  const key = joined(meanings.map((meaning) => joined(meaning, ' ')));
  return reacts(game) ? [{ small: say('event.key', { key }) }] : [];
}

const prizeLines = ({ settings: { prize } }: EventState): Line[] =>
  prize ? [say('event.prize', { prize: { tagged: prize } })] : [];

/** A host who knows the number could tell a friend, so the players are told which it is. */
function originLines(game: EventState): Line[] {
  const isChosen = isChosenByHost(game);
  return isChosen === undefined ? [] : [isChosen ? say('event.chosen') : say('event.drawn')];
}

const sealLine = (game: EventState): Line => ({
  small: say('event.seal', { hash: { code: commitment(game.secret) } }),
});

export const inviting = (game: EventState): Pick<Card, 'prompt' | 'buttons'> => ({
  prompt: [openBar(game.range, [game.open]), askLine(game.open)],
  buttons: [ANSWER_BUTTON],
});

function overview(game: EventState, title: Phrase, ...more: Line[]): Card {
  const ends = game.settings.forever
    ? say('event.endless')
    : say('event.ends', { countdown: { countdown: game.endsAt }, time: { at: game.endsAt } });
  return {
    lines: [
      ['🎪 ', { bold: title }],
      ...prizeLines(game),
      ends,
      ...originLines(game),
      rules(game),
      ...more,
      ...legendLines(game),
      sealLine(game),
    ],
    ...inviting(game),
  };
}

export const openingCard = (game: EventState): Card => ({
  ...overview(game, game.round === 1 ? say('event.opening') : say('event.nextRound', { round: game.round })),
  durable: true,
  // An edit would cast doubt on its hash.
  isSealed: true,
});

export function statusCard(game: EventState, tally: Line[]): Card {
  const progress = say('event.progress', { guesses: game.tries, players: game.entrants });
  const hint =
    game.nextHintAt === undefined ? [] : [say('event.nextHint', { countdown: { countdown: game.nextHintAt } })];
  const title = game.settings.repeat ? say('event.runningRound', { round: game.round }) : say('event.running');
  return overview(game, title, progress, ...hint, ...tally);
}

export const hintCard = (game: EventState): Card => ({
  lines: [say('event.hint', { min: game.open.min, max: game.open.max })],
  prompt: [askLine(game.open)],
  buttons: [ANSWER_BUTTON],
  durable: true,
});

export const rangeCard = (game: EventState): Card => ({
  lines: [say('event.guessesSoFar', { guesses: game.tries })],
  ...inviting(game),
});

export const winnerLines = (game: EventState, player: string): Line[] => [
  say('event.wins', { player: { player }, guesses: game.tries }),
  ...prizeLines(game),
];

export const closestLines = (game: EventState, { player, guess }: Near): Line[] => [
  say('event.over'),
  say('event.winsClosest', { player: { player }, guess, guesses: game.tries }),
  ...prizeLines(game),
];

export const closingCard = (game: EventState, lines: Line[]): Card => ({
  lines: [
    ...lines,
    { bold: say('event.number', { number: game.secret.target }) },
    { small: say('event.salt', { salt: { code: game.secret.salt } }) },
    { small: say('event.check', { command: { code: checkCommand(game.secret) } }) },
  ],
  durable: true,
});
