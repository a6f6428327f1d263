// What is kept of a game against the psychic, and what follows from its answers.
import * as z from 'zod';
import { contains, narrowed, type Range } from '../../../games/range.ts';

export const psychicRecord = z.object({
  max: z.int(),
  attempts: z.int(),
  /** The bot's wrong guesses, with the player's answers. */
  said: z.array(z.object({ guess: z.int(), answer: z.enum(['lower', 'higher', 'no']) })),
  /** The player's number, once the bot has found it or been told it. */
  number: z.int().optional(),
});
export type PsychicRecord = z.infer<typeof psychicRecord>;

/** The range that the answers leave. */
export const openIn = ({ max, said }: PsychicRecord): Range =>
  said.reduce((open, { guess, answer }) => (answer === 'no' ? open : narrowed(open, guess, answer === 'higher')), {
    min: 1,
    max,
  });

export const fitsAnswers = (record: PsychicRecord, number: number): boolean =>
  contains(openIn(record), number) && record.said.every(({ guess }) => guess !== number);
