// Keeps public games to the channels that a server has listed, if it has listed any.
import type { App } from '../../discord/interactions/command.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { allOf, t, type Span } from '../../view/text.ts';
import { withStore } from '../with-store.ts';
import { gameChannelsOf } from './queries.ts';

export const channelList = (channels: string[]): Span => allOf(channels.map((channel) => ({ channel })));

/** If a public game may not start here, the player is pointed elsewhere and given the `offers`. */
export async function isGameChannel(request: Request, app: App, offers: Button[] = []): Promise<boolean> {
  const { guildId, channelId, parentId } = request;
  if (guildId === '' || request.isUserInstall) return true;
  const saved = await withStore(request, app, () => app.store.read((db) => gameChannelsOf(db, guildId)));
  if (!saved) return false;
  // A list of deleted channels would leave nowhere to play.
  const listed = saved.filter((id) => !app.channels.isGone(guildId, id));
  if (listed.length === 0 || listed.some((id) => id === channelId || id === parentId)) return true;
  const pointer = t('start.elsewhere', { channels: channelList(listed) });
  const privately = offers.length > 0 ? t('start.privatelyHere') : t('start.onlySoloHere');
  void request.reply.show({ ...ephemeralCard(pointer, privately), buttons: offers }, 'ephemeral');
  return false;
}
