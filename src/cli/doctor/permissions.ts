// Checks the bot's permissions in a channel. The doctor has no gateway and so no cache, and fetches the roles and
// overwrites.
import { ChannelType, PermissionFlagsBits, PermissionsBitField, Routes } from 'discord.js';
import type { APIGuildMember, APIOverwrite, APIRole } from 'discord.js';
import { permissionsOf } from '../../discord/gateway/permission-bits.ts';
import { forGamesIn, permissionName, type Permission } from '../../discord/interactions/permissions.ts';
import { textOf } from '../../view/localize.ts';
import { get, type Ask } from './requests.ts';
import { fail, ok, warn, type Finding } from './finding.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** The fields of Discord's channel object that the doctor reads. */
export interface Channel {
  id: string;
  type: ChannelType;
  guild_id?: string;
  parent_id?: string | null;
  permission_overwrites?: APIOverwrite[];
}

/** The permissions as Discord's settings name them. */
export const namesOf = (permissions: bigint[]): string =>
  permissions
    .flatMap((bit) => new PermissionsBitField(bit).toArray() as Permission[])
    .map((name) => textOf(permissionName(name)))
    .join(', ');

async function grantedIn(ask: Ask, botId: string, guildId: string, channel: Channel): Promise<bigint> {
  const roles = await get<APIRole[]>(ask, Routes.guildRoles(guildId));
  const member = await get<APIGuildMember>(ask, Routes.guildMember(guildId, botId));
  return permissionsOf(
    { id: botId, roles: member.roles },
    {
      guildId,
      roles: new Map(roles.map((role) => [role.id, role])),
      overwrites: channel.permission_overwrites ?? [],
    },
  );
}

export async function checkPermissions(ask: Ask, botId: string, channel: Channel): Promise<Finding> {
  if (channel.guild_id === undefined) return ok('A DM needs none.');
  const isThread = THREADS.includes(channel.type);
  const parent = isThread ? await get<Channel>(ask, Routes.channel(channel.parent_id ?? '')) : channel;
  const granted = await grantedIn(ask, botId, channel.guild_id, parent);
  const missing = forGamesIn(channel.type).filter((bit) => !(granted & bit) && !(isThread && bit === SendMessages));
  if (missing.length === 0) return ok('The bot has all that games use here.');
  const text = `The bot lacks ${namesOf(missing)}: allow that for its role in the channel's settings, under Permissions.`;
  const toPost = [ViewChannel, isThread ? SendMessagesInThreads : SendMessages];
  return missing.some((bit) => toPost.includes(bit)) ? fail(text) : warn(text);
}
