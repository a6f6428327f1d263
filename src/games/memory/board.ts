import { z } from 'zod';
import type { Line } from '../../card.ts';
import type { Question, World } from '../game.ts';
import { MOST_ROUNDS, questionId, secondsOption, USUAL_SECONDS, type Cycle } from './flash.ts';

export const QUESTION_KINDS = ['smallest', 'largest', 'median', 'sum'] as const;
export const questionKind = z.enum(QUESTION_KINDS);

/** Three numbers, and what will be asked about them. */
export const board = z.object({ numbers: z.array(z.int()), question: questionKind });
export type Board = z.infer<typeof board>;

export const USUAL_ROUNDS = 10;
export const roundsOption = z.int().min(1).max(MOST_ROUNDS).default(USUAL_ROUNDS);
export const boardOptions = z.object({ rounds: roundsOption, seconds: secondsOption });
export type BoardOptions = z.infer<typeof boardOptions>;

export const isUsual = ({ rounds, seconds }: { rounds: number; seconds?: number }): boolean =>
  rounds === USUAL_ROUNDS && seconds === USUAL_SECONDS;

const BOARD_WORDS = {
  numbers: 'The numbers for this round are:',
  smallest: 'What was the smallest number?',
  largest: 'What was the largest number?',
  median: 'What was the median number?',
  sum: 'What was the sum of all the numbers?',
  aboutMedian: 'The median is the middle one by size.',
};

export function dealBoard(world: World): Board {
  const numbers = new Set<number>();
  while (numbers.size < 3) numbers.add(world.roll(100) + 1);
  return { numbers: [...numbers], question: QUESTION_KINDS[world.roll(QUESTION_KINDS.length)] ?? 'sum' };
}

export function answerTo({ numbers, question }: Board): number {
  const [smallest = 0, median = 0, largest = 0] = numbers.toSorted((a, b) => a - b);
  return { smallest, median, largest, sum: smallest + median + largest }[question];
}

export const boardLines = ({ numbers }: Board): Line[] => [
  `🧠 ${BOARD_WORDS.numbers}`,
  { large: numbers.join('  ·  ') },
];

export const questionLines = ({ question }: Board): Line[] => [
  { bold: BOARD_WORDS[question] },
  ...(question === 'median' ? [{ small: BOARD_WORDS.aboutMedian }] : []),
];

/** The modal covers the question, so its label repeats it. It must not give it away while the numbers are up. */
export function boardQuestion(game: Cycle & { secret: Board }): Question {
  const [id, { question }] = [questionId(game), game.secret];
  if (game.phase !== 'asking') return { id, label: 'Your answer' };
  return { id, label: BOARD_WORDS[question], detail: question === 'median' ? BOARD_WORDS.aboutMedian : undefined };
}
