import * as z from 'zod';
import type { Names } from '../../engine/names.ts';
import { parseStored } from '../../store/json.ts';
import { resultsOfGame } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { gameOfKind } from '../games.ts';

const GONE = ephemeralCard(t('review.gone'));
const OVER = ephemeralCard(t('review.over'));
const NOT_IN = ephemeralCard(t('review.notIn'));

/** The most guesses that optimal play takes for a billion numbers. */
export const MOVES_REVIEWED = 30;

/** Anyone may review a solo game. In a crowd's, each sees their own result. The card is made for the most moves that it may list. */
export async function reviewOf(
  { store, names }: { store: Store; names: Names },
  gameId: string,
  { player: asker, guildId }: { player: string; guildId: string },
): Promise<(most: number) => Card> {
  const rows = await store.read((db) => resultsOfGame(db, gameId));
  const [first] = rows;
  const row =
    first && gameOfKind(first.kind)?.audience === 'crowd' ? rows.find(({ player_id }) => player_id === asker) : first;
  if (!row) return () => (first ? NOT_IN : GONE);
  const { player_id: player, outcome, score } = row;
  const detail = parseStored(z.unknown(), row.detail ?? '');
  const game = gameOfKind(row.kind);
  const nameOf = await store.read((db) => names.lookUp(db, guildId, [player]));
  return (most) =>
    withNames(game?.review ? (game.review({ player, outcome, score, detail }, most) ?? GONE) : OVER, nameOf);
}
