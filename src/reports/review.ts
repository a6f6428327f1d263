import { z } from 'zod';
import { note, type Card } from '../card.ts';
import { gameOfKind } from '../games/index.ts';
import { parseStored } from '../store/json.ts';
import { resultsOfGame } from '../store/results.ts';
import type { Store } from '../store/store.ts';

const GONE = note('That game is over, and no result of it is stored.');
const OVER = note('That game is over.');
const NOT_IN = note('You have no result in that game.');

/** Anyone may review a solo game. In a crowd's, each sees their own result. */
export async function reviewOf(store: Store, gameId: string, asker: string): Promise<Card> {
  const rows = await store.read((db) => resultsOfGame(db, gameId));
  const [first] = rows;
  const row =
    first && gameOfKind(first.kind)?.audience === 'crowd' ? rows.find(({ player_id }) => player_id === asker) : first;
  if (!row) return first ? NOT_IN : GONE;
  const { player_id: player, outcome, score } = row;
  const detail = parseStored(z.unknown(), row.detail ?? '');
  const game = gameOfKind(row.kind);
  return game?.review ? (game.review({ player, outcome, score, detail }) ?? GONE) : OVER;
}
