// Keeps public games to the channels that a server has listed, if it has listed any.
import { note, type Button, type Span } from '../card.ts';
import { gameChannelsOf } from '../store/setup.ts';
import type { App } from './command.ts';
import type { Request } from './request.ts';
import { withStore } from './stored.ts';

export const channelList = (channels: string[]): Span[] =>
  new Intl.ListFormat('en')
    .formatToParts(channels)
    .map(({ type, value }) => (type === 'element' ? { channel: value } : value));

const pointer = (channels: string[]): Span[] => [
  '🧭 In this server, public games are played in ',
  ...channelList(channels),
  '.',
];

/** If a public game may not start here, the player is pointed elsewhere and given the `offers`. */
export async function isGameChannel(request: Request, app: App, offers: Button[] = []): Promise<boolean> {
  const { guildId, channelId, parentId } = request;
  if (guildId === '' || request.isGuest) return true;
  const saved = await withStore(request, app, () => app.store.read((db) => gameChannelsOf(db, guildId)));
  if (!saved) return false;
  // A list of deleted channels would leave nowhere to play.
  const listed = saved.filter((id) => !app.transport.channels.isGone(guildId, id));
  if (listed.length === 0 || listed.some((id) => id === channelId || id === parentId)) return true;
  const privately = offers.length > 0 ? 'Here you can play privately.' : 'Here only private solo games can be played.';
  void request.reply.show({ ...note(pointer(listed), privately), buttons: offers }, 'player');
  return false;
}
