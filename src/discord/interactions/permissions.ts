// The permissions that the bot needs, the links that ask for them, and the sentences that say which are missing.
import { ChannelType, PermissionFlagsBits, PermissionsBitField, RequestMethod, Routes } from 'discord.js';
import type { Key } from '../../i18n/languages.ts';
import { allOf, t, type Phrase, type Span } from '../../view/text.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';
import { sendPermission, type Request } from './request.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, CreatePublicThreads, ReadMessageHistory, AttachFiles } =
  PermissionFlagsBits;
const { AddReactions, Connect, ManageThreads } = PermissionFlagsBits;

const THREAD_CHECK_TIMEOUT_MS = 1000;

/** The permissions that have a name in the catalogue, which is the one in Discord's settings. */
export type Permission<Name = Key> = Name extends `permission.${infer Rest}` ? Rest : never;

/** The permissions that the invite link asks for. docs/setup.md says what each is for. */
const INVITED_WITH = [
  ViewChannel,
  SendMessages,
  SendMessagesInThreads,
  CreatePublicThreads,
  ReadMessageHistory,
  AttachFiles,
  AddReactions,
];

export const permissionName = (permission: Permission): Phrase => t(`permission.${permission}`);

export const permissionNames = (permissions: bigint[]): Span =>
  allOf(permissions.flatMap((bit) => new PermissionsBitField(bit).toArray() as Permission[]).map(permissionName));

export function inviteLink(applicationId: string): string {
  const permissions = INVITED_WITH.reduce((all, permission) => all | permission);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${String(permissions)}`;
}

export const userInstallLink = (applicationId: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=1`;

export const invitation = ({ applicationId }: Pick<Request, 'applicationId'>): Phrase =>
  t('userInstall.invitation', { url: inviteLink(applicationId) });

export const needsMember = (request: Request): Span[] => [t('userInstall.needsMember'), ' ', invitation(request)];

/** Tells a player that Discord would show the bot's answers to them alone here. */
export const FORCED_EPHEMERAL = t('userInstall.forcedEphemeral');

/** A sentence on what the bot lacks here of `permissions`, if it lacks any. */
export function missingPermissions(request: Request, permissions: bigint[]): Phrase | undefined {
  const missing = permissions.filter((permission) => !request.botHas(permission));
  if (missing.length === 0) return undefined;
  const names = permissionNames(missing);
  // Where the bot is no member, no moderator can give it a permission.
  return request.isUserInstall
    ? t('permissions.userInstallLacks', { permissions: names })
    : t('permissions.askModerator', { permissions: names });
}

/** The permissions that games use in a channel of this type. A forum has only threads, and a voice channel has none. */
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

/** Why the bot could not post a game's cards here, or lacks some of `more`. Undefined if all is well. */
export async function whyBotCannotPost(
  request: Request,
  { rest, channels }: { rest: Rest; channels: ChannelCache },
  more: bigint[] = [],
): Promise<Phrase | undefined> {
  const timedOutUntil = channels.timedOutUntil(request.channelId);
  if (timedOutUntil !== undefined) return t('permissions.timedOut', { countdown: { countdown: timedOutUntil } });
  const missing = missingPermissions(request, [ViewChannel, sendPermission(request.channelKind), ...more]);
  if (missing !== undefined || !request.mayBePrivateThread || request.botHas(ManageThreads)) return missing;
  // An interaction does not say whether the bot is a member of a private thread, so this asks Discord. If no answer comes
  // in time, the game is started anyway.
  const call = {
    method: RequestMethod.Get,
    route: Routes.channel(request.channelId),
    timeoutMs: THREAD_CHECK_TIMEOUT_MS,
  };
  const { failed } = await callAsBot(rest, { priority: 'reply', by: request.player }, call);
  return failed === 'blocked' ? t('permissions.notInThread') : undefined;
}
