// Handles the buttons that show a player something in private: a game's `peek`, and its `review` once it is over.
import * as z from 'zod';
import type { Request } from '../../discord/interactions/request.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { parseStored } from '../../store/json.ts';
import { resultsOfGame } from '../../store/queries/results.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { gameOfKind } from '../games.ts';
import type { Needs } from '../services.ts';
import { showWithPicture } from '../with-picture.ts';
import { queuedReport } from '../with-store.ts';
import { showUndeliveredEnding } from './undelivered-ending.ts';

type ReviewNeeds = Needs<'store' | 'names' | 'painter' | 'reports' | 'monitor'>;

const GONE = ephemeralCard(t('review.gone'));
const OVER = ephemeralCard(t('review.over'));
const NOT_IN = ephemeralCard(t('review.notIn'));

async function reviewOf(
  { player: asker, guildId }: Request,
  { store, names }: ReviewNeeds,
  gameId: string,
): Promise<Card> {
  const rows = await store.read((db) => resultsOfGame(db, gameId));
  const [first] = rows;
  const game = first && gameOfKind(first.kind);
  // Anyone may review a solo game. In a crowd's, each player sees their own result.
  const row = game?.audience === 'crowd' ? rows.find(({ player_id }) => player_id === asker) : first;
  if (!row) return first ? NOT_IN : GONE;
  if (!game?.review) return OVER;
  const { player_id: player, outcome, score } = row;
  const result = { player, outcome, score, detail: parseStored(z.unknown(), row.detail ?? '') };
  const card = await game.review(result);
  if (!card) return GONE;
  const nameOf = await store.read((db) => names.lookUp(db, guildId, [player]));
  return withNames(withTitle(card, game, player), nameOf);
}

export async function showReview(request: Request, needs: ReviewNeeds, gameId: string): Promise<void> {
  const card = await queuedReport(request, needs, () => reviewOf(request, needs, gameId));
  if (card) await showWithPicture(request, needs, card, 'ephemeral');
}

export async function showPeek(request: Request, needs: ReviewNeeds & Needs<'engine'>, gameId: string): Promise<void> {
  const session = needs.engine.gameById(request.channelId, request.player, gameId);
  const lines = session?.game.peek?.(session.state, request.player);
  if (lines) return request.tell(...lines);
  // The game may have ended just before the press.
  if (!(await showUndeliveredEnding(request, needs, gameId))) await showReview(request, needs, gameId);
}
