// Where a command runs and who may use it. The router checks both before any handler, a button's too.
import { InteractionContextType, PermissionFlagsBits } from 'discord.js';
import type { Request } from './request.ts';

/** By the names in Discord's settings. */
const RIGHTS = {
  'Manage Events': PermissionFlagsBits.ManageEvents,
  'Manage Messages': PermissionFlagsBits.ManageMessages,
  'Manage Server': PermissionFlagsBits.ManageGuild,
};

export interface Access {
  /** `serversOnly` is what a player is told who reaches it from a DM all the same. */
  where: 'anywhere' | { serversOnly: string };
  /** `except` names the subcommands that are for everyone. */
  who: 'everyone' | { anyOf: (keyof typeof RIGHTS)[]; except?: string[] };
}

export const contextsOf = ({ where }: Access): InteractionContextType[] | undefined =>
  where === 'anywhere' ? undefined : [InteractionContextType.Guild];

/** Why this request may not go on, if it may not. */
export function whyDenied({ where, who }: Access, request: Request, subcommand = ''): string | undefined {
  if (where !== 'anywhere' && request.place === 'dm') return where.serversOnly;
  if (who === 'everyone' || who.except?.includes(subcommand)) return undefined;
  if (who.anyOf.some((right) => request.playerHas(RIGHTS[right]))) return undefined;
  return `You need ${new Intl.ListFormat('en', { type: 'disjunction' }).format(who.anyOf)} for that.`;
}
