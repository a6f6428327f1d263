// Handles /help, and the buttons that turn its pages.
import { PermissionFlagsBits } from 'discord.js';
import { invitation } from '../../discord/interactions/permissions.ts';
import { isBotDm, sendPermission, type Request } from '../../discord/interactions/request.ts';
import { serverOf } from '../../engine/persistence/credit.ts';
import type { Span } from '../../view/text.ts';
import { whyNotPublic } from '../play/launch.ts';
import type { Needs } from '../services.ts';
import { gameChannelsOf, gameChannelsNotice } from '../setup/game-channels.ts';
import { menuCard, modesCard } from './menu.ts';

type MenuNeeds = Needs<'hasMessageContent' | 'store' | 'channels' | 'monitor'>;

/** The sentence on the server's game channels. If the database cannot be reached, the menu is shown without it. */
async function gameChannelsFor(request: Request, needs: MenuNeeds): Promise<Span | undefined> {
  if (serverOf(request) === '') return undefined;
  try {
    return gameChannelsNotice(await needs.store.read((db) => gameChannelsOf(db, needs, request.guildId)));
  } catch (error) {
    needs.monitor.caught('Could not read the game channels', error);
    return undefined;
  }
}

/** Answers /help, or a button that turns the menu to another `page`. */
export async function showMenu(request: Request, needs: MenuNeeds, page?: string): Promise<void> {
  const { isUserInstall, channelKind, reply } = request;
  const mayPost = isUserInstall || request.botHas(PermissionFlagsBits.ViewChannel | sendPermission(channelKind));
  const card = (page === 'modes' ? modesCard : menuCard)({
    isDirect: isBotDm(request),
    hasMessageContent: needs.hasMessageContent,
    gameChannels: await gameChannelsFor(request, needs),
    mayPlayHere: mayPost && whyNotPublic(request) === undefined,
    isUserInstall,
    invitation: invitation(request),
  });
  // A public menu stays as it is for the other people in the channel.
  await (reply.source?.visibility === 'ephemeral' ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
}
