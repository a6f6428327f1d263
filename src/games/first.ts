// Who of a crowd was first with the right answer. That goes by Discord's ids, not by what the bot heard first.
import * as z from 'zod';
import { t } from '../view/text.ts';
import type { GameContext, Move } from './game.ts';

/** Discord may deliver a guess late, or two in the other order than it took them, so a win waits this long. */
export const SETTLE_MS = 1000;

export const FOUND = t('game.found');

/** The earliest right guess so far. It wins at `winsAt`, unless an earlier one turns up. */
export const leader = z.object({ player: z.string(), id: z.string(), winsAt: z.number() });
export type Leader = z.infer<typeof leader>;

export const isAhead = (move: Move, before?: Leader): boolean => !before || BigInt(move.id) < BigInt(before.id);

export const leading = ({ player, id }: Move, before: Leader | undefined, context: GameContext): Leader => ({
  player,
  id,
  winsAt: before?.winsAt ?? context.now + SETTLE_MS,
});
