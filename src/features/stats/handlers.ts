// Handles /stats and its Share button.
import { FORCED_EPHEMERAL, invitation } from '../../discord/interactions/permissions.ts';
import { isBotDm, type Request } from '../../discord/interactions/request.ts';
import type { Visibility } from '../../engine/placement.ts';
import type { PlayerFilter } from '../../store/queries/results.ts';
import type { Button } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { showWithPicture } from '../with-picture.ts';
import { queuedReport } from '../with-store.ts';
import { statsOf } from './card.ts';

type StatsNeeds = Needs<'store' | 'names' | 'painter' | 'clock' | 'reports' | 'monitor'>;

const SHARE: Button = { label: t('button.share'), action: ['stats-share'] };

async function show(
  request: Request,
  needs: StatsNeeds,
  whose: PlayerFilter,
  visibility: Visibility,
  buttons: Button[] = [],
): Promise<void> {
  const { store, names, clock } = needs;
  const named = whose.player_id;
  request.reply.deferAs(visibility);
  const report = await queuedReport(request, needs, async () => {
    const nameOf = await store.read((db) => names.lookUp(db, request.guildId, [named]));
    const player = { named, name: nameOf(named) };
    return { player, stats: await statsOf(store, whose, player, clock.now()) };
  });
  if (!report) return;
  if (!report.stats) {
    const none = named === request.player ? t('stats.noneOwn') : t('stats.none', { player: report.player });
    return request.tell([none, ' ', t('stats.tryOne')]);
  }

  await showWithPicture(request, needs, { ...report.stats, buttons }, visibility);
}

/**
 * A player's own stats include their DMs and other servers, so they are ephemeral until that player shares them.
 * Another player's stats are those of this server, apart from their daily streak and their duel rating.
 */
export async function showStats(request: Request, needs: StatsNeeds, player_id = request.player): Promise<void> {
  if (player_id === request.player) {
    const mayShare = request.mayWrite && !request.reply.isForcedEphemeral && !isBotDm(request);
    return show(request, needs, { player_id }, 'ephemeral', mayShare ? [SHARE] : []);
  }
  if (request.channelKind === 'dm' || request.isUserInstall)
    return request.tell([t('stats.othersInServers'), ' ', invitation(request)]);
  await show(request, needs, { player_id, guild_id: request.guildId }, request.mayWrite ? 'public' : 'ephemeral');
}

export async function shareStats(request: Request, needs: StatsNeeds): Promise<void> {
  if (!request.mayWrite) return request.conclude('mayNotWrite');
  if (request.reply.isForcedEphemeral) return request.tell(FORCED_EPHEMERAL);
  await show(request, needs, { player_id: request.player }, 'public');
}
