import { PATIENCE_MS } from './deliveries.ts';
import type { Seat } from './seats.ts';

/** When the seat next needs attention without a player's move, if ever. */
export function dueAt(seat: Seat): number | undefined {
  if (!seat.session) return undefined;
  if (seat.owed) return 0;
  if (seat.trouble === 'cutOff') return seat.session.savedAt + PATIENCE_MS;
  return seat.undelivered > 0 ? undefined : seat.session.wakeAt + seat.pausedMs;
}

/** Gives the players their whole wait again, since the delay was not their doing. An event keeps to the clock. */
export function restartWait(seat: Seat): void {
  const { session } = seat;
  if (session && session.game.audience !== 'event')
    seat.pausedMs = Math.max(seat.pausedMs, Date.now() - session.savedAt);
}
