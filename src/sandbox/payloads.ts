// The sandbox's objects as Discord puts them on the wire.
import { timestampOf } from './clock.ts';
import { bodyPayload } from './body-payload.ts';
import { pingsIn, USER_MENTIONS } from './mentions.ts';
import type { Channel, Guild, Message, Owners, Role, User } from './model.ts';
import { usernameOf } from './names.ts';
import { may, permissionsOf } from './permissions.ts';
import { channelsOf, type State } from './state.ts';

const CHANNEL_TYPES = { text: 0, dm: 1, friendDm: 1, voice: 2, groupDm: 3, category: 4, thread: 11, privateThread: 12 };
const MESSAGE_CONTENT_LIMITED = 1 << 19;

export const channelType = ({ kind, isVoice, invited }: Channel): number =>
  CHANNEL_TYPES[isVoice ? 'voice' : invited ? 'privateThread' : kind];

/** Whether a command's option or a menu with these `channel_types` takes the channel. Without any, it takes all. */
export const isOfType = (channel: Channel, types: number[] | null | undefined): boolean =>
  !types?.length || types.includes(channelType(channel));

export const userPayload = (user: User): object => ({
  id: user.id,
  username: usernameOf(user),
  global_name: user.globalName,
  discriminator: '0',
  avatar: null,
  bot: user.bot,
});

export const applicationPayload = ({ bot, options }: State): object => ({
  id: bot.id,
  name: bot.name,
  flags: options.messageContent ? MESSAGE_CONTENT_LIMITED : 0,
});

/** A member without its `user`, which Discord leaves out wherever the payload has the user elsewhere. */
export function memberPayload(guild: Guild, user: User): object {
  const timeoutEndsAt = guild.timeouts.get(user.id);
  return {
    nick: guild.nicks.get(user.id) ?? null,
    roles: (guild.rolesByMember.get(user.id) ?? []).map(({ id }) => id),
    joined_at: timestampOf(guild.id),
    communication_disabled_until: timeoutEndsAt === undefined ? null : new Date(timeoutEndsAt).toISOString(),
    flags: 0,
  };
}

export const fullMemberPayload = (guild: Guild, user: User): object => ({
  ...memberPayload(guild, user),
  user: userPayload(user),
});

export const rolePayload = ({ id, name, permissions, position, mentionable, managed, botId }: Role): object => ({
  id,
  name,
  permissions: String(permissions),
  position,
  mentionable,
  managed,
  tags: botId === undefined ? undefined : { bot_id: botId },
  flags: 0,
});

/** A channel. In a DM between people or a group DM, the `recipients` are everyone but the `viewer`. */
export function channelPayload(state: State, channel: Channel, viewer?: User): object {
  const { id, name, guildId, recipient, members, archived, locked } = channel;
  const type = channelType(channel);
  if (recipient) return { id, type, recipients: [userPayload(recipient)] };
  if (members) {
    const recipients = members.filter((member) => member.id !== viewer?.id).map(userPayload);
    const group = channel.kind === 'groupDm' && { name: name || null, icon: null, owner_id: members[0]?.id };
    return { id, type, recipients, ...group };
  }

  const shared = { id, type, name, guild_id: guildId, rate_limit_per_user: channel.slowmodeSeconds };
  if (channel.kind === 'thread') {
    const metadata = { archived, locked, auto_archive_duration: 1440, archive_timestamp: timestampOf(id) };
    return { ...shared, parent_id: channel.parentId, thread_metadata: metadata };
  }
  const overwrites = [...channel.overwrites].map(([target, { allow, deny }]) => ({
    id: target,
    type: state.users.has(target) ? 1 : 0,
    allow: String(allow),
    deny: String(deny),
  }));
  return {
    ...shared,
    position: 0,
    parent_id: channel.categoryId ?? null,
    permission_overwrites: overwrites,
    ...(channel.isVoice && { bitrate: 64_000 }),
  };
}

/** A channel as it stands in `resolved`, with the permissions there of the `user` who picked it. */
export function pickedChannelPayload(state: State, guild: Guild, channel: Channel, user: User): object {
  return {
    ...channelPayload(state, channel),
    permissions: String(permissionsOf(state, user, channel)),
    app_permissions: guild.absent.has(state.bot.id) ? undefined : String(permissionsOf(state, state.bot, channel)),
    permission_overwrites: undefined,
    bitrate: undefined,
  };
}

/** A guild as GUILD_UPDATE has it, without its members and channels. */
export const guildSettingsPayload = (guild: Guild): object => ({
  id: guild.id,
  name: guild.name,
  owner_id: guild.ownerId ?? guild.id,
  roles: [...guild.roles.values()].map(rolePayload),
});

export function guildPayload(state: State, guild: Guild): object {
  const channels = channelsOf(state, guild);
  const isActiveThread = (channel: Channel): boolean =>
    channel.kind === 'thread' && !channel.archived && may(state, state.bot, channel, 'ViewChannel');
  return {
    ...guildSettingsPayload(guild),
    unavailable: false,
    joined_at: timestampOf(guild.id),
    members: [fullMemberPayload(guild, state.bot)],
    channels: channels.filter(({ kind }) => kind !== 'thread').map((channel) => channelPayload(state, channel)),
    threads: channels.filter(isActiveThread).map((thread) => channelPayload(state, thread)),
  };
}

export const ownersPayload = ({ server, user }: Owners): object => ({ 0: server, 1: user });

function originPayload({ bot }: State, { origin }: Message): object | undefined {
  if (!origin) return undefined;
  const { id, type, user, owners } = origin;
  return {
    application_id: bot.id,
    interaction_metadata: { id, type, user: userPayload(user), authorizing_integration_owners: ownersPayload(owners) },
  };
}

function needsNoIntent(state: State, { author, channelId, content, pings, replyToId = '' }: Message): boolean {
  if (author === state.bot || state.channels.get(channelId)?.kind === 'dm') return true;
  if (!pings.includes(state.bot.id)) return false;
  // The ping of a reply to an interaction's response does not count.
  return !state.messages.get(replyToId)?.origin || pingsIn(content, USER_MENTIONS).includes(state.bot.id);
}

function singleMessagePayload(state: State, message: Message, hasIntent: boolean): object {
  const { id, channelId, author, pings, editedAt, replyToId } = message;
  const isReadable = hasIntent || needsNoIntent(state, message);
  const hidesEdit = message.layout !== undefined && !state.options.datesLayoutEdits;
  const reactions = message.reactions.map((name) => ({ emoji: { id: null, name }, count: 1, me: true }));
  return {
    id,
    channel_id: channelId,
    author: userPayload(author),
    type: message.type,
    flags: message.flags,
    timestamp: timestampOf(id),
    edited_timestamp: editedAt === undefined || hidesEdit ? null : new Date(editedAt).toISOString(),
    mentions: pings.flatMap((target) => state.users.get(target) ?? []).map(userPayload),
    mention_roles: pings.filter((target) => target !== 'everyone' && !state.users.has(target)),
    mention_everyone: pings.includes('everyone'),
    reactions: reactions.length > 0 ? reactions : undefined,
    pinned: false,
    tts: false,
    webhook_id: message.webhookId,
    message_reference: replyToId === undefined ? undefined : { type: 0, message_id: replyToId, channel_id: channelId },
    ...originPayload(state, message),
    ...(isReadable ? bodyPayload(state.host, message) : { content: '', embeds: [], components: [], attachments: [] }),
  };
}

/** A message, with the one that it replies to. Without `hasIntent`, the content is blanked as Discord blanks it. */
export function messagePayload(state: State, message: Message, hasIntent = state.options.messageContent): object {
  const payload = singleMessagePayload(state, message, hasIntent);
  const repliedTo = state.messages.get(message.replyToId ?? '');
  if (!repliedTo) return payload;
  const isGone = repliedTo.deletedAt !== undefined;
  return { ...payload, referenced_message: isGone ? null : singleMessagePayload(state, repliedTo, hasIntent) };
}
