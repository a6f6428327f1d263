// A game can end while no token is alive to show it. Its last card then waits for the next press on its message.
import * as z from 'zod';
import type { Worded } from '../view/card.ts';
import { endingOf, keepEnding } from '../store/queries/endings.ts';
import { parseStored } from '../store/json.ts';
import type { Sql } from '../store/tables.ts';
import type { Outgoing } from './ports.ts';

const KEPT_MS = 30 * 86_400_000;

export const storedCard = z.custom<Worded>((card) => Array.isArray((card as Partial<Worded> | undefined)?.lines));

/** With `by`, a deletion of that player's data finds it. */
export const keepUnseen = (db: Sql, { sessionId, card, by }: Outgoing, now: number): Promise<void> =>
  keepEnding(db, { game_id: sessionId, expires_at: now + KEPT_MS, data: JSON.stringify({ card, by }) });

export async function unseenEnding(db: Sql, sessionId: string): Promise<Worded | undefined> {
  const row = await endingOf(db, sessionId);
  return row && parseStored(z.object({ card: storedCard }), row.data)?.card;
}
