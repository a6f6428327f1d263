// Where a command runs and who may use it. The router checks both before any handler, a button's too.
import { ApplicationIntegrationType, InteractionContextType, PermissionFlagsBits } from 'discord.js';
import { anyOf, t, type Phrase, type Span } from '../../view/text.ts';
import { invitation, needsMember, permissionName, type Permission } from './permissions.ts';
import { isWithBotAlone, type Request } from './request.ts';

export interface Access {
  /**
   * `serversOnly` needs the bot as a member, and `withOthers` any place but the bot's own DM. Each holds what a player is
   * told who reaches it from a DM all the same.
   */
  where: 'anywhere' | { serversOnly: Phrase } | { withOthers: Phrase };
  /** `except` names the subcommands and actions that are for everyone. */
  who: 'everyone' | { anyOf: Permission[]; except?: string[] };
}

export function contextsOf({ where }: Access, installs: ApplicationIntegrationType[]): InteractionContextType[] {
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  const amongFriends = installs.includes(ApplicationIntegrationType.UserInstall) ? [PrivateChannel] : [];
  if (where === 'anywhere') return [Guild, BotDM, ...amongFriends];
  return 'withOthers' in where ? [Guild, ...amongFriends] : [Guild];
}

function whyNotThere({ where }: Access, request: Request): Span[] | undefined {
  if (where === 'anywhere') return undefined;
  if ('withOthers' in where) return isWithBotAlone(request) ? [where.withOthers] : undefined;
  if (request.place === 'dm') return [where.serversOnly, ' ', invitation(request)];
  return request.isUserInstall ? needsMember(request) : undefined;
}

/** Why this request may not go on, if it may not. */
export function accessRejection(access: Access, request: Request, part = ''): Span | Span[] | undefined {
  const { who } = access;
  const notThere = whyNotThere(access, request);
  if (notThere || who === 'everyone' || who.except?.includes(part)) return notThere;
  if (who.anyOf.some((right) => request.playerHas(PermissionFlagsBits[right]))) return undefined;
  return t('permissions.youNeed', { permissions: anyOf(who.anyOf.map(permissionName)) });
}
