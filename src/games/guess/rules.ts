import { z } from 'zod';
import { counted, lastMoves, type Line } from '../../card.ts';
import type { Question } from '../game.ts';
import { holds, inWords, rangeOptions, sizeOf, type Range } from '../range.ts';
import { spoken } from '../typed/answers.ts';

/** The sentences and the rating that every kind of /guess shares. */
export const WORDS = {
  ask: ({ min, max }: Range): string => `Enter a guess between ${min} and ${max}:`,
  outOfRange: ({ min, max }: Range): string => `Your guess is out of range.  Pick a number between ${min} and ${max}.`,
  tooLow: 'Your guess was too low - try again.',
  tooHigh: 'Your guess was too high - try again.',
  correct: 'Congratulations!  Your guess was correct!',
  chosen: (target: number): string => `I had chosen ${target} as the target number.`,
  tries: (tries: number): string => `You guessed it in ${counted(tries, 'try', 'tries')}.`,
  impossible: 'That was impossible!',
  lucky: "You're pretty lucky!",
  notBad: 'Not bad, not bad...',
  unimpressive: 'That was not very impressive.',
  noFun: 'Are you having any fun at all?',
  hopeless: 'Maybe you should play something else.',
};

export const USUAL_RANGE: Range = { min: 1, max: 200 };
export const guessOptions = rangeOptions(USUAL_RANGE);
export const isUsual = ({ min, max }: Range): boolean => min === USUAL_RANGE.min && max === USUAL_RANGE.max;

/** The most tries that halving can take: 8 for 200 numbers. */
export const parFor = (size: number): number => 32 - Math.clz32(size);

/**
 * Each further try doubles the numbers that halving can reach, so a rating that is a fixed number of tries from par is
 * about as rare in any range. `par` is higher when the bot may lie; luck stays as rare as it was.
 */
export function rating(tries: number, played: Range, par = parFor(sizeOf(played))): string {
  const size = sizeOf(played);
  const ratings = [
    { upTo: size >= 20 ? 1 : 0, text: WORDS.impossible },
    { upTo: Math.max(parFor(size) - 5, size > 2 ? 1 : 0), text: WORDS.lucky },
    { upTo: Math.max(par - 1, 1), text: WORDS.notBad },
    { upTo: par, text: WORDS.unimpressive },
    { upTo: par + 2, text: WORDS.noFun },
  ];
  return ratings.find(({ upTo }) => tries <= upTo)?.text ?? WORDS.hopeless;
}

/** A guess, and what the bot said of it. */
export const missed = z.object({ guess: z.int(), tooLow: z.boolean() });
export type Miss = z.infer<typeof missed>;

export const arrow = (tooLow: boolean): string => (tooLow ? '🔼' : '🔽');
export const side = (tooLow: boolean): string => (tooLow ? 'too low' : 'too high');

/** The misses so far, of which there were `count`. A guess by button leaves no other trace on screen. */
export function missesLines(misses: Miss[], count: number, most?: number): Line[] {
  const moves = misses.map(({ guess, tooLow }) => `${spoken(guess)} ${arrow(tooLow)}`);
  return count === 0
    ? []
    : [{ small: [counted(count, 'miss', 'misses'), ...lastMoves(moves, count, most)].join(' · ') }];
}

export const missLines = (played: Range, guess: number, tooLow: boolean): Line[] => [
  ...(holds(played, guess) ? [] : [`🚧 ${WORDS.outOfRange(played)}`]),
  `${arrow(tooLow)} ${tooLow ? WORDS.tooLow : WORDS.tooHigh}`,
];

export const hitLines = (target: number, tries: number, rated: Line): Line[] => [
  ['🎉 ', { bold: WORDS.correct }],
  WORDS.chosen(target),
  WORDS.tries(tries),
  rated,
];

/** For `autoplay` where halving does not work. */
export const missThenHit = ({ min, max }: Range, target: number, tries: number): string =>
  String(tries > 0 ? target : target === min ? max : min);

export const guessQuestion = (id: number, open: Range, last?: Miss): Question => ({
  id,
  label: `Your guess (${inWords(open)})`,
  detail: last && `${arrow(last.tooLow)} I said that ${spoken(last.guess)} was ${side(last.tooLow)}.`,
});
