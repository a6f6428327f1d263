// A game can end when no route to its card is left, as when its last token has expired. Its last card is then stored,
// and answers the next press on the old message.
import * as z from 'zod';
import { parseStored } from '../store/json.ts';
import { storedEndingOf, keepEnding } from '../store/queries/endings.ts';
import type { Sql } from '../store/tables.ts';
import type { LocalizedCard } from '../view/card.ts';
import type { Outgoing } from './ports/outbox.ts';

const KEPT_MS = 30 * 86_400_000;

export const storedCard = z.custom<LocalizedCard>((card) =>
  Array.isArray((card as Partial<LocalizedCard> | undefined)?.lines),
);

/** The id in `by` is stored too, so that a deletion of that player's data finds the row. */
export const saveUndeliveredEnding = (db: Sql, { sessionId, card, by }: Outgoing, now: number): Promise<void> =>
  keepEnding(db, { game_id: sessionId, expires_at: now + KEPT_MS, data: JSON.stringify({ card, by }) });

export async function undeliveredEndingOf(db: Sql, sessionId: string): Promise<LocalizedCard | undefined> {
  const row = await storedEndingOf(db, sessionId);
  return row && parseStored(z.object({ card: storedCard }), row.data)?.card;
}
