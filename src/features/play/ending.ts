import { unseenEnding } from '../../engine/undelivered-endings.ts';
import { deleteEnding } from '../../store/queries/endings.ts';
import type { App } from '../../discord/interactions/command.ts';
import type { Request } from '../../discord/interactions/request.ts';

/** Answers a press on a finished game with its last card, if that could not be shown at the time. */
export async function showUnseenEnding({ reply }: Request, app: App, sessionId: string): Promise<boolean> {
  const failed = (error: unknown): void => app.monitor.caught("Could not read or clear a game's ending", error);
  const card = await app.store.read((db) => unseenEnding(db, sessionId)).catch(failed);
  if (!card) return false;
  if (await reply.updateSource(card)) await app.store.write((db) => deleteEnding(db, sessionId)).catch(failed);
  // After a private deferral the others have still to see it, so it stays.
  else await reply.show(card, 'ephemeral');
  return true;
}
