import { ChannelType, PermissionFlagsBits, PermissionsBitField, RequestMethod, Routes } from 'discord.js';
import { allOf, say, type Phrase, type Span } from '../../view/card.ts';
import type { Key } from '../../i18n/languages.ts';
import { sendPermission, type Request } from './request.ts';
import { callAsBot, type Transport } from '../transport.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, CreatePublicThreads, ReadMessageHistory, AttachFiles } =
  PermissionFlagsBits;
const { AddReactions, Connect, ManageThreads } = PermissionFlagsBits;

const LOOK_TIMEOUT_MS = 1000;

/** Those that have a name in the catalogue, as in Discord's settings. */
export type Permission<Name = Key> = Name extends `permission.${infer Rest}` ? Rest : never;

/** All that the bot asks for. docs/setup.md says what each is for. */
const INVITED_WITH = [
  ViewChannel,
  SendMessages,
  SendMessagesInThreads,
  CreatePublicThreads,
  ReadMessageHistory,
  AttachFiles,
  AddReactions,
];

export const permissionName = (permission: Permission): Phrase => say(`permission.${permission}`);

export const permissionNames = (permissions: bigint[]): Span =>
  allOf(permissions.flatMap((bit) => new PermissionsBitField(bit).toArray() as Permission[]).map(permissionName));

export function inviteLink(applicationId: string): string {
  const permissions = INVITED_WITH.reduce((all, permission) => all | permission);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${String(permissions)}`;
}

export const userInstallLink = (applicationId: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=1`;

export const invitation = ({ applicationId }: Pick<Request, 'applicationId'>): Phrase =>
  say('guest.invitation', { url: inviteLink(applicationId) });

export const needsMember = (request: Request): Span[] => [say('guest.needsMember'), ' ', invitation(request)];

export const MUTED = say('guest.muted');

/** A sentence on what the bot lacks here of `permissions`, if it lacks any. */
export function missingPermissions(request: Request, permissions: bigint[]): Phrase | undefined {
  const missing = permissions.filter((permission) => !request.botHas(permission));
  if (missing.length === 0) return undefined;
  const names = permissionNames(missing);
  // No moderator can give a guest anything.
  return request.isGuest
    ? say('permissions.guestLacks', { permissions: names })
    : say('permissions.askModerator', { permissions: names });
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
  return INVITED_WITH.filter((one) => one !== CreatePublicThreads || type === ChannelType.GuildText);
}

export const TO_OPEN_THREAD = [ViewChannel, CreatePublicThreads, SendMessagesInThreads];

export const toReadHistory = ({ isVoice }: Request): bigint[] => [ReadMessageHistory, ...(isVoice ? [Connect] : [])];

/** Why the bot could not post a game's cards here, if it could not. */
export async function whyNotHere(
  request: Request,
  transport: Transport,
  more: bigint[] = [],
): Promise<Phrase | undefined> {
  const timedOutUntil = transport.channels.timedOutUntil(request.channelId);
  if (timedOutUntil !== undefined) return say('permissions.timedOut', { countdown: { countdown: timedOutUntil } });
  const missing = missingPermissions(request, [ViewChannel, sendPermission(request.place), ...more]);
  if (missing !== undefined || !request.mayBePrivateThread || request.botHas(ManageThreads)) return missing;
  // A command does not say whether the bot is a member. If Discord does not either, the game gets its chance.
  const call = { method: RequestMethod.Get, route: Routes.channel(request.channelId), timeoutMs: LOOK_TIMEOUT_MS };
  const { failed } = await callAsBot(transport, { urgency: 'reply', by: request.player }, call);
  return failed === 'blocked' ? say('permissions.notInThread') : undefined;
}
