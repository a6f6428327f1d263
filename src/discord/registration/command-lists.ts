// The requests for an application's lists of commands. Discord keeps a global list and one for each server, and shows a
// server both. Wherever `guildId` is undefined, the global list is meant.
import { ApplicationCommandType, RequestMethod, Routes, type APIApplicationCommand, type RouteLike } from 'discord.js';
import type { Call } from '../rest/call.ts';

const routeOf = (applicationId: string, guildId?: string): RouteLike =>
  guildId === undefined
    ? Routes.applicationCommands(applicationId)
    : Routes.applicationGuildCommands(applicationId, guildId);

/** Reads a list with its translations, so that a command can be written back unchanged. */
export const readList = (applicationId: string, guildId?: string): Call => ({
  method: RequestMethod.Get,
  route: routeOf(applicationId, guildId),
  query: { with_localizations: 'true' },
});

/** Replaces a whole list. */
export const writeList = (applicationId: string, guildId: string | undefined, commands: object[]): Call => ({
  method: RequestMethod.Put,
  route: routeOf(applicationId, guildId),
  body: commands,
});

/** Lists up to `limit` of the servers that the bot is in. */
export const listServers = (limit: number): Call => ({
  method: RequestMethod.Get,
  route: Routes.userGuilds(),
  query: { limit: String(limit) },
});

/** Whether a listed command is a slash command with one of these names. */
export const isOneOf = (names: string[], { type, name }: APIApplicationCommand): boolean =>
  type === ApplicationCommandType.ChatInput && names.includes(name);
