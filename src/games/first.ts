// Decides who in a crowd was first with the right answer. The order is that of Discord's ids for the messages and
// interactions, not the order in which the bot received them.
import * as z from 'zod';
import { t } from '../view/text.ts';
import type { GameContext, Move } from './game.ts';

/** How long a right guess waits before it wins, since Discord may deliver an earlier guess after it. */
export const SETTLE_MS = 1000;

/** The line that is shown during that wait. */
export const FOUND = t('game.found');

/** The earliest right guess so far. That guess wins at `winsAt`, unless an earlier one turns up. */
export const leader = z.object({ player: z.string(), id: z.string(), winsAt: z.number() });
export type Leader = z.infer<typeof leader>;

/** Whether the move was made before the leader's. With no leader, every move is ahead. */
export const isAhead = (move: Move, before?: Leader): boolean => !before || BigInt(move.id) < BigInt(before.id);

/** Makes the move the leader. The wait does not start again when one leader replaces another. */
export const asLeader = ({ player, id }: Move, before: Leader | undefined, context: GameContext): Leader => ({
  player,
  id,
  winsAt: before?.winsAt ?? context.now + SETTLE_MS,
});
