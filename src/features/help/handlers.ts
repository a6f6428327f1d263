import { PermissionFlagsBits } from 'discord.js';
import { invitation } from '../../discord/interactions/permissions.ts';
import { isBotDm, sendPermission, type Request } from '../../discord/interactions/request.ts';
import { whyNotPublic } from '../play/launch.ts';
import type { Needs } from '../services.ts';
import { menuCard, modesCard } from './menu.ts';

/** Answers /help, or a button that turns the menu to another `page`. */
export async function showMenu(
  request: Request,
  { hasMessageContent }: Needs<'hasMessageContent'>,
  page?: string,
): Promise<void> {
  const { isUserInstall, channelKind, reply } = request;
  const mayPost = isUserInstall || request.botHas(PermissionFlagsBits.ViewChannel | sendPermission(channelKind));
  const card = (page === 'modes' ? modesCard : menuCard)({
    isDirect: isBotDm(request),
    hasMessageContent,
    mayPlayHere: mayPost && whyNotPublic(request) === undefined,
    isUserInstall,
    invitation: invitation(request),
  });
  // A public menu stays as it is for the other people in the channel.
  await (reply.source?.visibility === 'ephemeral' ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
}
