import { z } from 'zod';
import { note, type Card } from '../card.ts';
import { gameOfKind } from '../games/index.ts';
import { parseStored } from '../store/json.ts';
import { resultOfGame } from '../store/results.ts';
import type { Store } from '../store/store.ts';

const GONE = note('That game is no longer stored, so there is nothing to review.');

export async function reviewOf(store: Store, gameId: string): Promise<Card> {
  const row = await store.read((db) => resultOfGame(db, gameId));
  if (!row) return GONE;
  const { player_id: player, outcome, score } = row;
  const detail = parseStored(z.unknown(), row.detail ?? '');
  return gameOfKind(row.kind)?.review?.({ player, outcome, score, detail }) ?? GONE;
}
