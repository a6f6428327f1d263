// Keeps public games to the channels that a server has listed, if it has listed any.
import type { Request } from '../../discord/interactions/request.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { allOf, t, type Span } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { gameChannelsOf } from './queries.ts';

export const channelList = (channels: string[]): Span => allOf(channels.map((channel) => ({ channel })));

/** Whether a public game may start here. If not, the player is told where it may, with the `offers` as buttons. */
export async function isGameChannel(
  request: Request,
  needs: Needs<'store' | 'channels' | 'monitor'>,
  offers: Button[] = [],
): Promise<boolean> {
  const { guildId, channelId, parentId } = request;
  if (guildId === '' || request.isUserInstall) return true;
  const saved = await withStore(request, needs, () => needs.store.read((db) => gameChannelsOf(db, guildId)));
  if (!saved) return false;
  // Deleted channels are ignored, since a list of nothing else would leave nowhere to play.
  const listed = saved.filter((id) => !needs.channels.isGone(guildId, id));
  if (listed.length === 0 || listed.some((id) => id === channelId || id === parentId)) return true;
  const pointer = t('start.elsewhere', { channels: channelList(listed) });
  const privately = offers.length > 0 ? t('start.privatelyHere') : t('start.onlySoloHere');
  void request.reply.show({ ...ephemeralCard(pointer, privately), buttons: offers }, 'ephemeral');
  return false;
}
