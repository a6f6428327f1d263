import { note } from '../card.ts';
import type { Ticket } from './buttons.ts';
import { resuming, type Keeper } from './keeper.ts';
import { objectionTo } from './moves.ts';
import { NOTES } from './notes.ts';
import type { Reply } from './ports.ts';
import type { Seat } from './seats.ts';

/** A private card that never arrived leaves only stale buttons and `/answer`, so either brings the game back. */
export function needsRecall({ session, trouble, owed }: Seat, player: string, ticket?: Ticket): boolean {
  if (!session?.isPrivate) return false;
  if (!ticket) return trouble === 'cutOff';
  return (trouble === 'cutOff' || owed?.kind === 'resume') && objectionTo(session, player, ticket) === NOTES.stale;
}

/** Shows a private game again to a player who has lost sight of it. Call it from a task of the seat. */
export async function recall(keeper: Keeper, seat: Seat, reply: Reply): Promise<void> {
  if (!seat.session) return void reply.show(note(NOTES.over), 'player');
  seat.owed = resuming('lost');
  if (!(await keeper.settle(seat, { reply }))) void reply.show(note(NOTES.notSaved), 'player');
}
