import { t, type Line } from '../view/text.ts';
import type { GameContext, Result, Resume, StopReason } from './game.ts';

export const IDLE_MS = 3 * 60_000;

export type Ending = StopReason | 'idle';

export const endingOf = (input: { kind: 'wake' } | { kind: 'stop'; why: StopReason }): Ending =>
  input.kind === 'wake' ? 'idle' : input.why;

export const endingLine = (ending: Ending): Line => t(`ending.${ending}`);

/** Walking away or stalling counts as quitting, or a bad game could be dropped for free. */
export const outcomeOf = (ending: Ending): Result['outcome'] =>
  ending === 'player' || ending === 'idle' || ending === 'overdue' ? 'quit' : 'interrupted';

export const resumeLine = ({ why }: Resume): Line => (why === 'restart' ? t('game.restarted') : t('game.shownAgain'));

export const seededLines = (context: GameContext): Line[] => (context.seeded ? [{ small: t('game.seeded') }] : []);
