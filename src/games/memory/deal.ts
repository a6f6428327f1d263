// What is dealt in a round of /memory, solo or in a party: three numbers and a question about them.
import * as z from 'zod';
import { DIVIDER, t, type Line, type Phrase } from '../../view/text.ts';
import type { GameContext, Question } from '../game.ts';
import type { Range } from '../range.ts';
import { MAX_ROUNDS, questionId, secondsOption, USUAL_SECONDS, type Cycle } from './flash.ts';

export const QUESTION_KINDS = ['smallest', 'largest', 'median', 'sum'] as const;
export const questionKind = z.enum(QUESTION_KINDS);

/** Three numbers, and what will be asked about them. */
export const storedDeal = z.object({ numbers: z.array(z.int()), question: questionKind });
export type Deal = z.infer<typeof storedDeal>;

/** The range in which every right answer lies. */
export const ANSWERS: Range = { min: 1, max: 300 };

export const USUAL_ROUNDS = 10;
export const roundsOption = z.int().min(1).max(MAX_ROUNDS).default(USUAL_ROUNDS);
export const memoryOptions = z.object({ rounds: roundsOption, seconds: secondsOption });
export type MemoryOptions = z.infer<typeof memoryOptions>;

/** Whether these are the default options. Only games with those count for a leaderboard. */
export const isUsual = ({ rounds, seconds }: { rounds: number; seconds?: number }): boolean =>
  rounds === USUAL_ROUNDS && seconds === USUAL_SECONDS;

const ABOUT_MEDIAN = t('memory.modal.median');

export function newDeal(context: GameContext): Deal {
  const numbers = new Set<number>();
  while (numbers.size < 3) numbers.add(context.roll(100) + 1);
  return { numbers: [...numbers], question: QUESTION_KINDS[context.roll(QUESTION_KINDS.length)] ?? 'sum' };
}

export function answerTo({ numbers, question }: Deal): number {
  const [smallest = 0, median = 0, largest = 0] = numbers.toSorted((a, b) => a - b);
  return { smallest, median, largest, sum: smallest + median + largest }[question];
}

export const dealLines = ({ numbers }: Deal): Line[] => [t('memory.numbers'), { large: numbers.join('  ·  ') }];

/** Repeats the numbers of a round that is over. */
export const numbersLine = ({ numbers }: Deal): Phrase => t('memory.numbersWere', { numbers: numbers.join(' · ') });

export const questionLines = ({ question }: Deal): Line[] => [
  DIVIDER,
  { bold: t(`memory.ask.${question}`) },
  ...(question === 'median' ? [{ small: ABOUT_MEDIAN }] : []),
];

/**
 * The question in the modal. The modal covers the card, so its label repeats the card's question. While the numbers are
 * up the label is a neutral one, so that it does not give the question away.
 */
export function dealQuestion(game: Cycle & { secret: Deal }): Question {
  const [id, { question }] = [questionId(game), game.secret];
  if (game.phase !== 'asking') return { id, label: t('memory.modal.label') };
  return { id, label: t(`memory.ask.${question}`), detail: question === 'median' ? ABOUT_MEDIAN : undefined };
}
