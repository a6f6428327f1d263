import * as z from 'zod';
import { joined, lastMoves, say, type Line, type Phrase } from '../../view/card.ts';
import type { Question } from '../game.ts';
import { holds, inWords, rangeOptions, sizeOf, type Range } from '../range.ts';
import { spoken } from '../answers.ts';

export const USUAL_RANGE: Range = { min: 1, max: 200 };
export const guessOptions = rangeOptions(USUAL_RANGE);
export const isUsual = ({ min, max }: Range): boolean => min === USUAL_RANGE.min && max === USUAL_RANGE.max;

/** The most tries that halving can take: 8 for 200 numbers. */
export const parFor = (size: number): number => 32 - Math.clz32(size);

/**
 * Each further try doubles the numbers that halving can reach, so a rating that is a fixed number of tries from par is
 * about as rare in any range. `par` is higher when the bot may lie; luck stays as rare as it was.
 */
export function rating(tries: number, played: Range, par = parFor(sizeOf(played))): Phrase {
  const size = sizeOf(played);
  const ratings = [
    { upTo: size >= 20 ? 1 : 0, text: say('rating.impossible') },
    { upTo: Math.max(parFor(size) - 5, size > 2 ? 1 : 0), text: say('rating.lucky') },
    { upTo: Math.max(par - 1, 1), text: say('rating.notBad') },
    { upTo: par, text: say('rating.unimpressive') },
    { upTo: par + 2, text: say('rating.noFun') },
  ];
  return ratings.find(({ upTo }) => tries <= upTo)?.text ?? say('rating.hopeless');
}

/** A guess, and what the bot said of it. */
export const missed = z.object({ guess: z.int(), tooLow: z.boolean() });
export type Miss = z.infer<typeof missed>;

export const arrow = (tooLow: boolean): string => (tooLow ? '🔼' : '🔽');
export const side = (tooLow: boolean): Phrase => (tooLow ? say('side.tooLow') : say('side.tooHigh'));

export const askLine = ({ min, max }: Range): Line => say('guess.ask', { min, max });
export const chosenLine = (target: number): Line => say('guess.chosen', { target });
export const outOfRange = ({ min, max }: Range): Phrase => say('guess.outOfRange', { min, max });

/** The misses so far, of which there were `count`. A guess by button leaves no other trace on screen. */
export function missesLines(misses: Miss[], count: number, most?: number): Line[] {
  const moves = misses.map(({ guess, tooLow }) => [spoken(guess), ` ${arrow(tooLow)}`]);
  if (count === 0) return [];
  return [{ small: joined([say('guess.misses', { count }), ...lastMoves(moves, count, most)]) }];
}

export const missLines = (played: Range, guess: number, tooLow: boolean): Line[] => [
  ...(holds(played, guess) ? [] : [outOfRange(played)]),
  tooLow ? say('guess.tooLow') : say('guess.tooHigh'),
];

export const hitLines = (target: number, tries: number, rated: Line): Line[] => [
  say('guess.correct'),
  chosenLine(target),
  say('guess.tries', { tries }),
  rated,
];

/** For `autoplay` where halving does not work. */
export const missThenHit = ({ min, max }: Range, target: number, tries: number): string =>
  String(tries > 0 ? target : target === min ? max : min);

export const guessQuestion = (id: number, open: Range, last?: Miss): Question => ({
  id,
  label: say('guess.box.label', { range: inWords(open) }),
  detail:
    last && say('guess.box.last', { arrow: arrow(last.tooLow), guess: spoken(last.guess), side: side(last.tooLow) }),
});
