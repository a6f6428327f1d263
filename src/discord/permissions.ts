import { ChannelType, PermissionFlagsBits, RequestMethod, Routes } from 'discord.js';
import type { Span } from '../card.ts';
import { sendPermission, type Request } from './request.ts';
import { callAsBot, type Transport } from './transport.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, CreatePublicThreads, ReadMessageHistory, AttachFiles } =
  PermissionFlagsBits;
const { AddReactions, Connect, ManageThreads } = PermissionFlagsBits;

const LOOK_TIMEOUT_MS = 1000;
const NOT_IN_THREAD =
  'I am not in this private thread, so I cannot post or read here. Mention me in it to add me, and then try again.';

/** All that the bot asks for, by the names in Discord's settings. docs/setup.md says what each is for. */
const INVITED_WITH = new Map([
  [ViewChannel, 'View Channel'],
  [SendMessages, 'Send Messages'],
  [SendMessagesInThreads, 'Send Messages in Threads'],
  [CreatePublicThreads, 'Create Public Threads'],
  [ReadMessageHistory, 'Read Message History'],
  [AttachFiles, 'Attach Files'],
  [AddReactions, 'Add Reactions'],
]);
const NAMES = new Map([...INVITED_WITH, [Connect, 'Connect']]);

export const permissionNames = (permissions: bigint[]): string =>
  new Intl.ListFormat('en').format(permissions.map((permission) => NAMES.get(permission) ?? ''));

export function inviteLink(applicationId: string): string {
  const permissions = [...INVITED_WITH.keys()].reduce((all, permission) => all | permission);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${String(permissions)}`;
}

export const userInstallLink = (applicationId: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=1`;

export const invitation = ({ applicationId }: Pick<Request, 'applicationId'>): Span[] => [
  'Anyone with Manage Server can ',
  { link: inviteLink(applicationId), text: 'invite me to their server' },
  '.',
];

export const needsMember = (request: Request): Span[] => [
  'That needs me as a member of this server, and I am only a guest here. ',
  ...invitation(request),
];

export const MUTED = 'This server does not give you Use External Apps, so Discord shows my replies to you alone.';

/** A sentence on what the bot lacks here of `permissions`, if it lacks any. */
export function missingPermissions(request: Request, permissions: bigint[]): string | undefined {
  const missing = permissions.filter((permission) => !request.botHas(permission));
  if (missing.length === 0) return undefined;
  const names = permissionNames(missing);
  // No moderator can give a guest anything.
  return request.isGuest
    ? `I do not have ${names} here.`
    : `Ask a moderator to give me ${names} in this channel, which I need for that.`;
}

/** Without the history, a restart could not tell whether it has posted a recap. */
export const FOR_RECAPS = [ViewChannel, SendMessages, ReadMessageHistory];

/** All that games use in a channel of this type. A forum has only threads, and a voice channel none. */
export function forGamesIn(type?: ChannelType): bigint[] {
  const anywhere = [ReadMessageHistory, AttachFiles, AddReactions];
  if (type === ChannelType.GuildForum || type === ChannelType.GuildMedia)
    return [ViewChannel, SendMessagesInThreads, ...anywhere];
  if (type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice)
    return [ViewChannel, Connect, SendMessages, ...anywhere];
  return [...INVITED_WITH.keys()].filter((one) => one !== CreatePublicThreads || type === ChannelType.GuildText);
}

export const TO_OPEN_THREAD = [ViewChannel, CreatePublicThreads, SendMessagesInThreads];

export const toReadHistory = ({ isVoice }: Request): bigint[] => [ReadMessageHistory, ...(isVoice ? [Connect] : [])];

/** Why the bot could not post a game's cards here, if it could not. */
export async function whyNotHere(
  request: Request,
  transport: Transport,
  more: bigint[] = [],
): Promise<string | undefined> {
  const missing = missingPermissions(request, [ViewChannel, sendPermission(request.place), ...more]);
  if (missing !== undefined || !request.mayBePrivateThread || request.botHas(ManageThreads)) return missing;
  // A command does not say whether the bot is a member. If Discord does not either, the game gets its chance.
  const call = { method: RequestMethod.Get, route: Routes.channel(request.channelId), timeoutMs: LOOK_TIMEOUT_MS };
  const { failed } = await callAsBot(transport, { urgency: 'reply', by: request.player }, call);
  return failed === 'blocked' ? NOT_IN_THREAD : undefined;
}
