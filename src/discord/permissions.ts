import { PermissionFlagsBits, type Client } from 'discord.js';
import { sendPermission, type Request } from './request.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, CreatePublicThreads, ReadMessageHistory, AttachFiles } =
  PermissionFlagsBits;

/** All that the bot asks for, by the names in Discord's settings. docs/setup.md says what each is for. */
const NAMES = new Map([
  [ViewChannel, 'View Channel'],
  [SendMessages, 'Send Messages'],
  [SendMessagesInThreads, 'Send Messages in Threads'],
  [CreatePublicThreads, 'Create Public Threads'],
  [ReadMessageHistory, 'Read Message History'],
  [AttachFiles, 'Attach Files'],
]);

export function inviteLink(applicationId: string): string {
  const permissions = [...NAMES.keys()].reduce((all, permission) => all | permission);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${String(permissions)}`;
}

/** A sentence on what the bot lacks here of `permissions`, if it lacks any. */
export function missingPermissions(request: Request, permissions: bigint[]): string | undefined {
  const missing = permissions
    .filter((permission) => !request.botHas(permission))
    .map((permission) => NAMES.get(permission) ?? '');
  return missing.length === 0
    ? undefined
    : `Ask a moderator to give me ${new Intl.ListFormat('en').format(missing)} in this channel, which I need for that.`;
}

export const toPlayHere = (request: Request): bigint[] => [ViewChannel, sendPermission(request.place)];

export const TO_OPEN_THREAD = [ViewChannel, CreatePublicThreads, SendMessagesInThreads];

/** By discord.js's cache, so it costs no request. */
export function mayPost(client: Client, channelId: string): boolean | undefined {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased() || !channel.guild.members.me) return undefined;
  if (channel.isThread() && channel.locked) return false;
  const granted = channel.permissionsFor(channel.guild.members.me) as ReturnType<typeof channel.permissionsFor> | null;
  return granted?.has([ViewChannel, channel.isThread() ? SendMessagesInThreads : SendMessages]);
}
