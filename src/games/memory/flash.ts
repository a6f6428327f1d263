// The cycle that every memory game follows: numbers are flashed, a question is asked, and a pause lets the verdict be
// read.
import * as z from 'zod';
import type { Card } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';
import { resumeLine } from '../endings.ts';
import {
  IGNORED,
  type GameContext,
  type Input,
  type Move,
  type Ongoing,
  type Rejection,
  type Resume,
} from '../game.ts';

/**
 * Where a game is in that cycle. `deals` counts the times that numbers were shown, and `askedAt` is when the latest
 * ones gave way to their question.
 */
export const cycle = z.object({ phase: z.enum(['showing', 'asking', 'pause']), deals: z.int(), askedAt: z.number() });
export type Cycle = z.infer<typeof cycle>;

export const BEFORE_FIRST_DEAL: Cycle = { phase: 'pause', deals: 0, askedAt: 0 };
/** How long a timed memory game waits for an answer before it ends. */
export const MEMORY_IDLE_MS = 60_000;
export const PAUSE_MS = 2000;
/** The catalogue spells out the number of each round in words, and goes no higher than this. */
export const MAX_ROUNDS = 20;
export const MAX_SECONDS = 30;
export const USUAL_SECONDS = 3;
export const secondsOption = z.int().min(1).max(MAX_SECONDS).default(USUAL_SECONDS);

/** The id for `Game.question`. The id changes with each deal and each pause, which makes older buttons stale. */
export const questionId = ({ deals, phase }: Cycle): number => deals * 2 + Number(phase === 'pause');

/** Begins the `showing` phase with `card`, which flashes the numbers. */
export function show<State extends Cycle>(game: State, card: Card, context: GameContext): Ongoing<State> {
  // The `shown` input normally comes long before. This deadline moves the game on if the card was lost unnoticed.
  const wakeAt = context.now + MEMORY_IDLE_MS;
  return { state: { ...game, phase: 'showing', deals: game.deals + 1 }, wakeAt, cards: [card] };
}

/** Begins the `pause` phase, which shows `card` for `ms`. */
export function pause<State extends Cycle>(
  game: State,
  card: Card,
  context: GameContext,
  ms = PAUSE_MS,
): Ongoing<State> {
  return { state: { ...game, phase: 'pause' }, wakeAt: context.now + ms, cards: [card] };
}

/** Begins the `asking` phase, once the numbers have been hidden. */
export function startAsking<State extends Cycle>(
  game: State,
  shown: Extract<Input, { kind: 'shown' }>,
  wakeAt: number,
): Ongoing<State> | Rejection {
  return game.phase === 'showing'
    ? { state: { ...game, phase: 'asking', askedAt: shown.at }, wakeAt, cards: [] }
    : IGNORED;
}

/** Rejects an answer that comes between rounds, or that was written while the numbers were still up. */
export function rejectIfMistimed(game: Cycle, move: Move): Rejection | undefined {
  if (game.phase === 'pause') return move.via === 'chat' ? IGNORED : { rejected: t('memory.betweenRounds') };
  return game.phase === 'showing' || (move.writtenAt ?? move.sentAt) < game.askedAt
    ? { rejected: t('memory.tooEarly') }
    : undefined;
}

/**
 * Whether a resumed game can repeat its open question. Nobody can be expected to hold numbers in mind for longer than
 * the game itself would have waited.
 */
export const canAskAgain = (game: Cycle, { awayMs }: Resume): boolean =>
  game.phase === 'asking' && awayMs < MEMORY_IDLE_MS;

/**
 * Resumes a game with a pause, after which fresh numbers are dealt. `scoreLines` say how the game stands, since the
 * players may have missed the last verdict.
 */
export function dealAgain<State extends Cycle>(
  game: State,
  resume: Resume,
  scoreLines: Line[],
  context: GameContext,
): Ongoing<State> {
  const next = game.phase === 'pause' ? t('memory.nextComing') : t('memory.dealingAgain');
  return pause(game, { lines: [resumeLine(resume), ...scoreLines, next] }, context);
}

/** The emoji and the colour of all memory games. */
export const MEMORY_LOOK = { emoji: '🧠', colour: 'amber' } as const;

export const verdictEmoji = (isRight: boolean): string => (isRight ? '✅' : '❌');

/**
 * Says which round it is. The line has only words and emoji, so that the only digits on a card are those to remember.
 */
export const roundLine = (round: number, rounds: number, verdicts = ''): Line => ({
  small: [t('memory.round', { round, rounds }), verdicts && ` ${verdicts}`],
});
