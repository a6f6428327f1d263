// What all games share when they end early or are resumed: the reasons, the outcomes and the lines that say so.
import { t, type Line } from '../view/text.ts';
import type { GameContext, Result, Resume, StopReason } from './game.ts';

/** How long a game waits for a move before it ends. */
export const IDLE_MS = 3 * 60_000;

/** Why a game ended before it was played out. */
export type Ending = StopReason | 'idle';

export const endingOf = (input: { kind: 'wake' } | { kind: 'stop'; why: StopReason }): Ending =>
  input.kind === 'wake' ? 'idle' : input.why;

export const endingLine = (ending: Ending): Line => t(`ending.${ending}`);

/**
 * The outcome of a game that ended early. Going idle or stalling is quitting, or a bad game could be dropped for free.
 */
export const outcomeOf = (ending: Ending): Result['outcome'] =>
  ending === 'player' || ending === 'idle' || ending === 'overdue' ? 'quit' : 'interrupted';

/** The line that says why a game's card is being shown again. */
export const resumeLine = ({ why }: Resume): Line => (why === 'restart' ? t('game.restarted') : t('game.shownAgain'));

/** The small print that says that a game was started with a seed, if it was. */
export const seededLines = (context: GameContext): Line[] => (context.seeded ? [{ small: t('game.seeded') }] : []);
