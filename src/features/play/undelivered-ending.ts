// A game's last card is stored if it cannot be sent, so that the next press on that game can still show how it ended.
import type { Request } from '../../discord/interactions/request.ts';
import { undeliveredEndingOf } from '../../engine/undelivered-endings.ts';
import { deleteEnding } from '../../store/queries/endings.ts';
import type { Needs } from '../services.ts';

/** Answers a press on a finished game with its last card, if that could not be sent at the time. Returns whether it has. */
export async function showUndeliveredEnding(
  { reply }: Request,
  { store, monitor }: Needs<'store' | 'monitor'>,
  sessionId: string,
): Promise<boolean> {
  const failed = (error: unknown): void => monitor.caught("Could not read or clear a game's ending", error);
  const card = await store.read((db) => undeliveredEndingOf(db, sessionId)).catch(failed);
  if (!card) return false;
  if (await reply.updateSource(card)) await store.write((db) => deleteEnding(db, sessionId)).catch(failed);
  // After an ephemeral deferral only this player gets to see it, so it stays stored for the others.
  else await reply.show(card, 'ephemeral');
  return true;
}
