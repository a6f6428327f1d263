// Discord keeps a global list of commands and one for each server, and shows a server both.
import { ApplicationCommandType, RequestMethod, Routes, type APIApplicationCommand, type RouteLike } from 'discord.js';
import type { Call } from '../rest/api.ts';

/** Each costs a request. A bot that was run for one server is seldom in more. */
export const MAX_SERVERS_SEARCHED = 25;

export const LIST_SERVERS: Call = {
  method: RequestMethod.Get,
  route: Routes.userGuilds(),
  query: { limit: String(MAX_SERVERS_SEARCHED) },
};

export const listRoute = (applicationId: string, guildId?: string): RouteLike =>
  guildId === undefined
    ? Routes.applicationCommands(applicationId)
    : Routes.applicationGuildCommands(applicationId, guildId);

/** With the translations, so that a command can be sent back as it was. */
export const readList = (applicationId: string, guildId?: string): Call => ({
  method: RequestMethod.Get,
  route: listRoute(applicationId, guildId),
  query: { with_localizations: 'true' },
});

export const isOneOf = (names: string[], { type, name }: APIApplicationCommand): boolean =>
  type === ApplicationCommandType.ChatInput && names.includes(name);
