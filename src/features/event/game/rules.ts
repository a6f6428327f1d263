// An event's rules in words: the few that its cards show, and all of them for the Rules button.
import { ARROW_KEY } from '../../../games/guess/rules.ts';
import { bulleted, DIVIDER, joined, t, type Line, type Phrase, type Span } from '../../../view/text.ts';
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

/** The rules that a player has to know before guessing, since they decide whether a guess counts. */
function limitsOf({ settings: { guesses, cooldownMs, role } }: EventState): Span[] {
  return [
    ...(guesses === undefined ? [] : [t('event.rule.guesses', { guesses })]),
    ...(cooldownMs > 0 ? [cooldownRule(cooldownMs)] : []),
    ...(role === undefined ? [] : [t('event.rule.role', { role: { role } })]),
  ];
}

export const limitLines = (game: EventState): Line[] =>
  limitsOf(game).length > 0 ? [['🎟️ ', ...joined(limitsOf(game))]] : [];

function settingLines(game: EventState): Line[] {
  const { guesses, higherLower, hintEveryMs, repeat, closest } = game.settings;
  return bulleted(
    ...(guesses === undefined ? [t('event.rule.anyGuesses')] : []),
    ...limitsOf(game),
    higherLower ? t('event.rule.higherLower') : t('event.rule.noHigherLower'),
    ...(hintEveryMs === undefined ? [] : [hintRule(hintEveryMs)]),
    ...(repeat ? [t('event.rule.repeat')] : []),
    ...(closest ? [t('event.rule.closest')] : []),
  );
}

/** Says what each reaction means, if guesses get reactions. */
function reactionLines(game: EventState): Line[] {
  const { higherLower, cooldownMs } = game.settings;
  if (!reacts(game)) return [];
  return [
    DIVIDER,
    t('event.key'),
    higherLower ? ARROW_KEY : [`${REACTIONS.miss} `, t('event.key.miss')],
    [`${REACTIONS.hit} `, t('event.key.hit')],
    ...(cooldownMs > 0 ? [[`${REACTIONS.tooSoon} `, t('event.key.tooSoon')]] : []),
    [`${REACTIONS.notCounted} `, t('event.key.notCounted')],
  ];
}

/** Once the event is over there is no `game`, and only what holds for every event is left. */
export const eventRules = (game?: EventState): Line[] => [
  t('event.rules'),
  ...(game ? [...settingLines(game), ...reactionLines(game)] : []),
  DIVIDER,
  t('event.fairness'),
];
