import { counted, type Card, type Line, type Span } from '../../card.ts';
import { ANSWER_BUTTON } from '../game.ts';
import { arrow, side, WORDS } from '../guess/rules.ts';
import { openBar, type Range } from '../range.ts';
import { spoken } from '../typed/answers.ts';
import type { Near } from './closest.ts';
import { checkCommand, commitment } from './fairness.ts';
import { reacts, type EventState } from './state.ts';

export const REACTIONS = { miss: '❌', hit: '🎯', tooSoon: '⏳', notCounted: '🚫' };

export const EVENT_WORDS = {
  host: '🎙️ You are hosting this event, so you cannot win it.',
  hostChose: '🎙️ You chose this number, so you cannot win it. You may play the next.',
  role: (role: string): Span[] => ['🎟️ This event is for ', { role }, ' only.'],
  tooLate: '⌛ That guess came after the event had closed.',
  tooEarly: '⌛ That guess was sent before this number was picked, so it did not count.',
  noneLeft: '🚫 You have used all your guesses.',
  cooldown: (until: number): Span[] => ['⏳ Too soon, so that did not count. Guess again ', { countdown: until }, '.'],
  outOfRange: (game: EventState): string => `🚧 ${WORDS.outOfRange(game.range)} That did not count.`,
  ruledOut: ({ min, max }: Range): string =>
    `💡 A hint has ruled that out: the number is between ${min} and ${max}. That did not count.`,
  miss: (guess: number, tooLow?: boolean): string =>
    tooLow === undefined ? `❌ ${guess} is not the number.` : `${arrow(tooLow)} ${guess} is ${side(tooLow)}.`,
  left: (guesses: number): string => ` You have ${counted(guesses, 'guess', 'guesses')} left.`,
  noHint: 'Another hint would all but give the number away, so there are no more.',
  timeUp: '⌛ The event is over, and nobody found the number.',
  over: '⌛ The event is over.',
  ended: '🛑 The event was ended early.',
  closed: '🛑 The event was ended.',
  broken: '🛑 The event has ended early: something went wrong on my side.',
  noClosest: 'The closest guess wins only when time runs out, so it gets nothing.',
  closestUnknown: 'It was ended before I could check every guess, so none wins as the closest.',
  stillOpen: (round: number): string => `Round ${round} was still open.`,
};

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** In the largest unit that says it exactly. */
function lengthOf(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return counted(seconds / size, unit);
}

function rules({ settings }: EventState): Span[] {
  const { guesses, cooldownMs, higherLower, hintEveryMs, role, repeat, closest } = settings;
  const parts = [
    guesses === undefined ? 'Any number of guesses' : `${counted(guesses, 'guess', 'guesses')} each`,
    ...(cooldownMs > 0 ? [`${lengthOf(cooldownMs)} between guesses`] : []),
    higherLower ? 'misses get higher or lower' : 'no higher or lower',
    ...(hintEveryMs === undefined ? [] : [`a hint every ${lengthOf(hintEveryMs).replace(/^1 /, '')}`]),
    ...(repeat ? ['a new number after each win'] : []),
    ...(closest ? ['if time runs out, the closest guess wins'] : []),
  ];
  return [parts.join(' · '), ...(role === undefined ? [] : [' · for ', { role }, ' only'])];
}

function legendLines(game: EventState): Line[] {
  const { higherLower, cooldownMs } = game.settings;
  const meanings = [
    ...(higherLower ? [true, false].map((tooLow) => `${arrow(tooLow)} ${side(tooLow)}`) : [`${REACTIONS.miss} wrong`]),
    `${REACTIONS.hit} right`,
    ...(cooldownMs > 0 ? [`${REACTIONS.tooSoon} too soon, so it did not count`] : []),
    `${REACTIONS.notCounted} did not count (not a whole number in range, ruled out by a hint, or you may not enter)`,
  ];
  return reacts(game) ? [{ small: `My reactions to guesses: ${meanings.join(' · ')}` }] : [];
}

const prizeLines = ({ settings: { prize } }: EventState): Line[] => (prize ? [['🎁 Prize: ', { tagged: prize }]] : []);

const sealLine = (game: EventState): Line => ({
  small: ['🔒 SHA-256 of the salted number: ', { code: commitment(game.secret) }],
});

export const inviting = (game: EventState): Pick<Card, 'prompt' | 'buttons'> => ({
  prompt: [openBar(game.range, [game.open]), WORDS.ask(game.open)],
  buttons: [ANSWER_BUTTON],
});

function overview(game: EventState, title: string, ...more: Line[]): Card {
  const ends = game.settings.forever
    ? '♾️ It runs until a host ends it.'
    : ['⏰ Ends ', { countdown: game.endsAt }, ', at ', { at: game.endsAt }];
  return {
    lines: [
      ['🎪 ', { bold: title }],
      ...prizeLines(game),
      ends,
      rules(game),
      ...more,
      ...legendLines(game),
      sealLine(game),
    ],
    ...inviting(game),
  };
}

export const openingCard = (game: EventState): Card => ({
  ...overview(game, game.round === 1 ? 'Guess the number!' : `Round ${game.round}: guess the new number!`),
  durable: true,
  // An edit would cast doubt on its hash.
  isSealed: true,
});

export function statusCard(game: EventState, tally: Line[]): Card {
  const progress = `${counted(game.tries, 'guess', 'guesses')} so far, from ${counted(game.entrants, 'player')}.`;
  const hint = game.nextHintAt === undefined ? [] : [['💡 Next hint ', { countdown: game.nextHintAt }]];
  const round = game.settings.repeat ? `: round ${game.round}` : '';
  return overview(game, `An event is running${round}`, progress, ...hint, ...tally);
}

export const hintCard = (game: EventState): Card => ({
  lines: [['💡 ', { bold: `Hint: the number is between ${game.open.min} and ${game.open.max}.` }]],
  prompt: [WORDS.ask(game.open)],
  buttons: [ANSWER_BUTTON],
  durable: true,
});

export const rangeCard = (game: EventState): Card => ({
  lines: [`🔎 ${counted(game.tries, 'guess', 'guesses')} so far.`],
  ...inviting(game),
});

export const winnerLines = (game: EventState, player: string): Line[] => [
  ['🏆 ', { player }, ` wins, after ${counted(game.tries, 'guess', 'guesses')} in all!`],
  ...prizeLines(game),
];

export const closestLines = (game: EventState, { player, guess }: Near): Line[] => [
  EVENT_WORDS.over,
  ['🏆 ', { player }, ` wins with ${spoken(guess)}, the closest of ${counted(game.tries, 'guess', 'guesses')}!`],
  ...prizeLines(game),
];

export const closingCard = (game: EventState, lines: Line[]): Card => ({
  lines: [
    ...lines,
    { bold: `The number was ${game.secret.target}.` },
    { small: ['🔓 Salt: ', { code: game.secret.salt }] },
    { small: ['Check it against the opening message: ', { code: checkCommand(game.secret) }] },
  ],
  durable: true,
});
