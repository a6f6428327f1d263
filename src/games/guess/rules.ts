import { counted, type Line } from '../../card.ts';
import type { Move } from '../game.ts';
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

/** An answer given by button or command leaves no message of its own, so the reply repeats it. */
export const echoLines = (move: Move, guess: number): Line[] =>
  move.via === 'interaction' ? [{ small: `You guessed ${spoken(guess)}.` }] : [];

export const missLines = (played: Range, guess: number, tooLow: boolean): Line[] => [
  ...(holds(played, guess) ? [] : [`🚧 ${WORDS.outOfRange(played)}`]),
  tooLow ? `🔼 ${WORDS.tooLow}` : `🔽 ${WORDS.tooHigh}`,
];

export const hitLines = (target: number, tries: number, rated: string): Line[] => [
  ['🎉 ', { bold: WORDS.correct }],
  WORDS.chosen(target),
  WORDS.tries(tries),
  rated,
];

/** For `autoplay` where halving does not work. */
export const missThenHit = ({ min, max }: Range, target: number, tries: number): string =>
  String(tries > 0 ? target : target === min ? max : min);

export const guessLabel = (played: Range): string => `Your guess (${inWords(played)})`;
