// Handles the buttons that show a player something in private: a game's `peek`, and its `review` once it is over.
import * as z from 'zod';
import type { Request } from '../../discord/interactions/request.ts';
import { withMostThatFit } from '../../discord/render/render.ts';
import { parseStored } from '../../store/json.ts';
import { resultsOfGame } from '../../store/queries/results.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { gameOfKind } from '../games.ts';
import type { Needs } from '../services.ts';
import { queuedReport } from '../with-store.ts';
import { showUndeliveredEnding } from './undelivered-ending.ts';

type ReviewNeeds = Needs<'store' | 'names' | 'reports' | 'monitor'>;

const GONE = ephemeralCard(t('review.gone'));
const OVER = ephemeralCard(t('review.over'));
const NOT_IN = ephemeralCard(t('review.notIn'));

/** The most moves that a review lists. Halving finds one of a billion numbers in this many guesses. */
export const MOVES_REVIEWED = 30;

/** Returns a function that makes the card with at most so many moves, so that it can be made to fit a message. */
async function reviewOf(
  { player: asker, guildId }: Request,
  { store, names }: ReviewNeeds,
  gameId: string,
): Promise<(maxMoves: number) => Card> {
  const rows = await store.read((db) => resultsOfGame(db, gameId));
  const [first] = rows;
  const game = first && gameOfKind(first.kind);
  // Anyone may review a solo game. In a crowd's, each player sees their own result.
  const row = game?.audience === 'crowd' ? rows.find(({ player_id }) => player_id === asker) : first;
  if (!row) return () => (first ? NOT_IN : GONE);
  const { player_id: player, outcome, score } = row;
  const result = { player, outcome, score, detail: parseStored(z.unknown(), row.detail ?? '') };
  const nameOf = await store.read((db) => names.lookUp(db, guildId, [player]));
  return (maxMoves) => withNames(game?.review ? (game.review(result, maxMoves) ?? GONE) : OVER, nameOf);
}

export async function showReview(request: Request, needs: ReviewNeeds, gameId: string): Promise<void> {
  const cardWith = await queuedReport(request, needs, () => reviewOf(request, needs, gameId));
  if (cardWith) await request.reply.show(withMostThatFit(MOVES_REVIEWED, request.language, cardWith), 'ephemeral');
}

export async function showPeek(request: Request, needs: ReviewNeeds & Needs<'engine'>, gameId: string): Promise<void> {
  const session = needs.engine.gameById(request.channelId, request.player, gameId);
  const lines = session?.game.peek?.(session.state, request.player);
  if (lines) return request.tell(...lines);
  // The game may have ended just before the press.
  if (!(await showUndeliveredEnding(request, needs, gameId))) await showReview(request, needs, gameId);
}
