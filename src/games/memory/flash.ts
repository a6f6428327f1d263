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

/** How every memory game goes round: numbers show, a question is asked, and a pause lets the verdict be read. */
export const cycle = z.object({ phase: z.enum(['showing', 'asking', 'pause']), deals: z.int(), askedAt: z.number() });
export type Cycle = z.infer<typeof cycle>;

export const NOT_DEALT: Cycle = { phase: 'pause', deals: 0, askedAt: 0 };
export const MEMORY_IDLE_MS = 60_000;
export const PAUSE_MS = 2000;
/** The catalogue spells out this many. */
export const MAX_ROUNDS = 20;
export const MAX_SECONDS = 30;
export const USUAL_SECONDS = 3;
export const secondsOption = z.int().min(1).max(MAX_SECONDS).default(USUAL_SECONDS);

export const questionId = ({ deals, phase }: Cycle): number => deals * 2 + Number(phase === 'pause');

export function show<State extends Cycle>(game: State, card: Card, context: GameContext): Ongoing<State> {
  // `shown` normally comes first. This deadline is for a card that was lost without a word.
  const wakeAt = context.now + MEMORY_IDLE_MS;
  return { state: { ...game, phase: 'showing', deals: game.deals + 1 }, wakeAt, cards: [card] };
}

export function pause<State extends Cycle>(
  game: State,
  lines: Line[],
  context: GameContext,
  ms = PAUSE_MS,
): Ongoing<State> {
  return { state: { ...game, phase: 'pause' }, wakeAt: context.now + ms, cards: [{ lines }] };
}

export function startAsking<State extends Cycle>(
  game: State,
  shown: Extract<Input, { kind: 'shown' }>,
  wakeAt: number,
): Ongoing<State> | Rejection {
  return game.phase === 'showing'
    ? { state: { ...game, phase: 'asking', askedAt: shown.at }, wakeAt, cards: [] }
    : IGNORED;
}

/** Why an answer cannot count just now, if it cannot. */
export function badTiming(game: Cycle, move: Move): Rejection | undefined {
  if (game.phase === 'pause') return move.via === 'chat' ? IGNORED : { rejected: t('memory.betweenRounds') };
  return game.phase === 'showing' || (move.writtenAt ?? move.sentAt) < game.askedAt
    ? { rejected: t('memory.tooEarly') }
    : undefined;
}

/** Nobody can be expected to hold numbers in mind for longer than the game itself would have waited. */
export const canAskAgain = (game: Cycle, { awayMs }: Resume): boolean =>
  game.phase === 'asking' && awayMs < MEMORY_IDLE_MS;

/** Goes on with fresh numbers. `standing` reminds the players of a verdict that they may have missed. */
export function dealAgain<State extends Cycle>(
  game: State,
  resume: Resume,
  standing: Line[],
  context: GameContext,
): Ongoing<State> {
  const next = game.phase === 'pause' ? t('memory.nextComing') : t('memory.dealingAgain');
  return pause(game, [resumeLine(resume), ...standing, next], context);
}

export const mark = (isRight: boolean): string => (isRight ? '✅' : '❌');

/** In words and marks, so that the only digits on a card are the ones to remember. */
export const roundLine = (round: number, rounds: number, marks = ''): Line => ({
  small: [t('memory.round', { round, rounds }), marks && ` ${marks}`],
});
