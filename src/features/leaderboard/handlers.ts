// Handles /leaderboard, and the menu and the buttons that turn to another board or page.
import type { Request } from '../../discord/interactions/request.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { queuedReport } from '../with-store.ts';
import { LEADERBOARDS } from './boards.ts';
import { leaderboardCard } from './card.ts';

type BoardNeeds = Needs<'store' | 'names' | 'clock' | 'reports' | 'monitor'>;

/** Undefined if the card could not be made, in which case the player has been told why. */
async function pageFor(
  request: Request,
  needs: BoardNeeds,
  name = LEADERBOARDS[0]?.name,
  period?: string,
  page = '1',
): Promise<Card | undefined> {
  const board = LEADERBOARDS.find((one) => one.name === name);
  if (!board) return ephemeralCard(t('board.unknown'));
  const wanted = {
    board,
    period: period === 'all' || period === 'last-week' ? period : 'week',
    page: Math.max(Number(page) || 1, 1),
  } as const;
  return queuedReport(request, needs, () =>
    leaderboardCard(needs, { ...wanted, guildId: request.guildId, asker: request.player }, needs.clock.now()),
  );
}

export async function showLeaderboard(
  request: Request,
  needs: BoardNeeds,
  name?: string,
  period?: string,
): Promise<void> {
  const visibility = request.mayWrite ? 'public' : 'ephemeral';
  request.reply.deferAs(visibility);
  const card = await pageFor(request, needs, name, period);
  if (card) await request.reply.show(card, visibility);
}

/** Anyone but the player who asked for the board gets an ephemeral copy, with their own rank on it. */
export async function turnPage(
  request: Request,
  needs: BoardNeeds,
  [name, period, page, asker]: string[],
): Promise<void> {
  const isAsker = asker === request.player;
  if (isAsker) request.reply.deferAs('update');
  const card = await pageFor(request, needs, name, period, page);
  if (card) await (isAsker ? request.reply.updateSource(card) : request.reply.show(card, 'ephemeral'));
}
