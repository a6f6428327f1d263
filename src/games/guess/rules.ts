// The options, remarks and lines that all games of guessing the bot's number share.
import * as z from 'zod';
import { joined, lastMoves, t, type Line, type Phrase, type Span } from '../../view/text.ts';
import type { Button } from '../../view/card.ts';
import { guessText } from '../answers.ts';
import { ANSWER_BUTTON, type Question } from '../game.ts';
import { contains, rangeText, rangeOptions, sizeOf, type Range } from '../range.ts';
import { numberButtons } from './possible.ts';

/** The emoji and the colour of all these games. */
export const GUESS_LOOK = { emoji: '🎯', colour: 'blue' } as const;

/** The default range. Only games in this range count for a leaderboard. */
export const USUAL_RANGE: Range = { min: 1, max: 200 };
export const guessOptions = rangeOptions(USUAL_RANGE);
export const isUsual = ({ min, max }: Range): boolean => min === USUAL_RANGE.min && max === USUAL_RANGE.max;

/** The most tries that halving can take: 8 for 200 numbers. */
export const parFor = (size: number): number => 32 - Math.clz32(size);

/** The tries that halving takes, added up over all `size` targets: the depths of a balanced search tree. */
export function halvingTotal(size: number): number {
  const levels = parFor(size);
  // The solver calls this millions of times, so it shifts. No range within `RANGE_LIMIT` has over 30 levels.
  return levels * (size + 1) - (1 << levels) + 1;
}

/**
 * The bot's remark on a win in `tries`. Each further try doubles the numbers that halving can reach, so a remark that
 * is a fixed number of tries from par is about as rare in any range. A game in which the bot may lie passes a higher
 * `par`, which leaves the limits of the two lucky remarks as they are.
 */
export function remarkOn(tries: number, played: Range, par = parFor(sizeOf(played))): Phrase {
  const size = sizeOf(played);
  const remarks = [
    { upTo: size >= 20 ? 1 : 0, text: t('rating.impossible') },
    { upTo: Math.max(parFor(size) - 5, size > 2 ? 1 : 0), text: t('rating.lucky') },
    { upTo: Math.max(par - 1, 1), text: t('rating.notBad') },
    { upTo: par, text: t('rating.unimpressive') },
    { upTo: par + 2, text: t('rating.noFun') },
  ];
  return remarks.find(({ upTo }) => tries <= upTo)?.text ?? t('rating.hopeless');
}

/** A wrong guess, and what the bot said of it. */
export const missed = z.object({ guess: z.int(), tooLow: z.boolean() });
export type Miss = z.infer<typeof missed>;

/** The arrow that points from a wrong guess towards the number. */
export const arrow = (tooLow: boolean): string => (tooLow ? '🔼' : '🔽');
export const side = (tooLow: boolean): Phrase => (tooLow ? t('side.tooLow') : t('side.tooHigh'));

export const askLine = ({ min, max }: Range): Line => t('guess.ask', { min, max });
export const chosenLine = (target: number): Line => t('guess.chosen', { target });
export const outOfRange = ({ min, max }: Range): Phrase => t('guess.outOfRange', { min, max });

/** A guess with the sign of its answer. The space does not break, so that the two stay on one line. */
export const markedGuess = (guess: number, sign: string): Span[] => [guessText(guess), `\u00a0${sign}`];

/** Lists the latest `limit` misses out of `count`, since a guess by button leaves no other trace on screen. */
export function missesLines(misses: Miss[], count: number, limit?: number): Line[] {
  const moves = misses.map(({ guess, tooLow }) => markedGuess(guess, arrow(tooLow)));
  return misses.length > 0 ? [{ small: joined(lastMoves(moves, count, limit)) }] : [];
}

/** What follows the player's name in the title, after `tries` guesses. */
export const nextTry = (tries: number): Span[] => [t('guess.try', { number: tries + 1 })];

/** Numbers to tap, and below them the button for any other. */
export const guessButtons = (possible: Range[], answer = ANSWER_BUTTON): Button[] => [
  ...numberButtons(possible),
  { ...answer, startsRow: true },
];

export const skillLine = (skill: number): Line => ({
  bold: skill === 100 ? t('guess.fullSkill') : t('guess.skill', { skill }),
});

export const ARROW_KEY: Line = t('rules.arrows');

/** The verdict on one wrong guess, in a game whose whole range is `played`. */
export const missLines = (played: Range, guess: number, tooLow: boolean): Line[] => [
  ...(contains(played, guess) ? [] : [outOfRange(played)]),
  tooLow ? t('guess.tooLow') : t('guess.tooHigh'),
];

/** The verdict on the right guess. `remark` comes from `remarkOn`. */
export const hitLines = (target: number, tries: number, remark: Phrase): Line[] => [
  t('guess.correct'),
  chosenLine(target),
  t('guess.tries', { tries }),
  remark,
];

/** For `autoplay` in a game where halving does not work: one wrong guess, and then the right one. */
export const missThenHit = ({ min, max }: Range, target: number, tries: number): string =>
  String(tries > 0 ? target : target === min ? max : min);

/** The question in the modal. The modal covers the card, so it repeats the possible range and the last verdict. */
export const guessQuestion = (id: number, open: Range, last?: Miss): Question => ({
  id,
  label: t('guess.modal.label', { range: rangeText(open) }),
  detail: last && t('guess.modal.last', { guess: guessText(last.guess), side: side(last.tooLow) }),
});
