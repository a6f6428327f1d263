// Where a command runs and who may use it. The router checks both before any of its handlers, a button's too.
import { ApplicationIntegrationType, InteractionContextType, PermissionFlagsBits } from 'discord.js';
import { anyOf, t, type Phrase, type Span } from '../../view/text.ts';
import { invitation, needsMember, permissionName, type Permission } from './permissions.ts';
import type { Request } from './request.ts';

export interface Access {
  /** `serversOnly` needs a server in which the bot is a member. Its phrase is for a player who gets to use it in a DM. */
  where: 'anywhere' | { serversOnly: Phrase };
  who: 'everyone' | { anyOf: Permission[] };
}

/** The contexts that the command is registered for. `installs` are the ways in which the app can be added. */
export function contextsOf({ where }: Access, installs: ApplicationIntegrationType[]): InteractionContextType[] {
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  const amongFriends = installs.includes(ApplicationIntegrationType.UserInstall) ? [PrivateChannel] : [];
  return where === 'anywhere' ? [Guild, BotDM, ...amongFriends] : [Guild];
}

function whyNotThere({ where }: Access, request: Request): Span[] | undefined {
  if (where === 'anywhere') return undefined;
  if (request.channelKind === 'dm') return [where.serversOnly, ' ', invitation(request)];
  return request.isUserInstall ? needsMember(request) : undefined;
}

/** Why this request may not use the command. Undefined if it may. */
export function whyNoAccess(access: Access, request: Request): Span | Span[] | undefined {
  const { who } = access;
  const notThere = whyNotThere(access, request);
  if (notThere || who === 'everyone') return notThere;
  if (who.anyOf.some((permission) => request.playerHas(PermissionFlagsBits[permission]))) return undefined;
  return t('permissions.youNeed', { permissions: anyOf(who.anyOf.map(permissionName)) });
}
