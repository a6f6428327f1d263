import { ChannelType, PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { CachedChannel, GuildCache } from './guild-cache.ts';
import { permissionsOf, type Member } from './permission-bits.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, ReadMessageHistory, Connect, AddReactions } =
  PermissionFlagsBits;

/**
 * Answers questions about a server's channels from what the gateway has sent, without a request. The answer is
 * undefined for a channel that the gateway has not sent, such as a DM or a thread that was archived before the bot
 * connected.
 */
export interface ChannelCache {
  typeOf(channelId: string): ChannelType | undefined;
  /** The channel that a thread is in, or undefined if `channelId` is not a thread. */
  parentOf(channelId: string): string | undefined;
  /** The category that a channel is in. A thread is in none. */
  categoryOf(channelId: string): string | undefined;
  /** Whether a channel has certainly been deleted. This is not for threads, which the gateway lists only in part. */
  isGone(guildId: string, channelId: string): boolean;
  /** Those of `permissions` that the bot does not have in the channel. */
  lacks(channelId: string, permissions: bigint[]): bigint[] | undefined;
  /** The same for a member. */
  memberLacks(channelId: string, member: Member, permissions: bigint[]): bigint[] | undefined;
  mayPost(channelId: string): boolean | undefined;
  /** When the bot's timeout in the channel's server ends, if a moderator has given it one. */
  timedOutUntil(channelId: string): number | undefined;
  /** Whether a member may write in a channel, or with `inThread` in its threads. Undefined if it is a thread. */
  memberMayWrite(channelId: string, member: Member, inThread: boolean): boolean | undefined;
  mayReadHistory(channelId: string): boolean | undefined;
  mayReact(channelId: string): boolean | undefined;
  /** The role that Discord made for the bot in this server. It has the bot's name, so people mention it by mistake. */
  ownRole(channelId: string): string | undefined;
}

/** Those of `permissions` that `member` does not have in `channel`. A server's owner has them all. */
function missingFor(member: Member, { guild, overwrites }: CachedChannel, permissions: bigint[]): bigint[] {
  const granted =
    member.id === guild.ownerId
      ? PermissionsBitField.All
      : permissionsOf(member, { guildId: guild.id, roles: guild.roles, overwrites });
  return permissions.filter((permission) => (granted & permission) !== permission);
}

export function createChannelCache(cache: GuildCache, clock: Pick<Clock, 'now'>): ChannelCache {
  /** The channel whose permissions apply. A thread has those of its parent. */
  const channelOrParent = (id: string): CachedChannel | undefined =>
    cache.channel(id) ?? cache.channel(cache.thread(id)?.parentId ?? '');

  function lacks(channelId: string, permissions: bigint[]): bigint[] | undefined {
    const channel = channelOrParent(channelId);
    return channel?.guild.bot && missingFor(channel.guild.bot, channel, permissions);
  }

  function botHas(channelId: string, ...permissions: bigint[]): boolean | undefined {
    const missing = lacks(channelId, [ViewChannel, ...permissions]);
    return missing && missing.length === 0;
  }

  /** Discord shows the history of a voice channel's chat only to members who may connect to the channel. */
  function mayRead(channelId: string, ...more: bigint[]): boolean | undefined {
    const type = cache.channel(channelId)?.type;
    const isVoice = type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice;
    return botHas(channelId, ReadMessageHistory, ...more, ...(isVoice ? [Connect] : []));
  }

  function timedOutUntil(channelId: string): number | undefined {
    const endsAt = channelOrParent(channelId)?.guild.bot?.timedOutUntil ?? 0;
    return endsAt > clock.now() ? endsAt : undefined;
  }

  return {
    lacks,
    timedOutUntil,
    typeOf: (channelId) => (cache.channel(channelId) ?? cache.thread(channelId))?.type,
    parentOf: (channelId) => cache.thread(channelId)?.parentId,
    categoryOf: (channelId) => cache.channel(channelId)?.categoryId,
    isGone: (guildId, channelId) => cache.guild(guildId)?.isAvailable === true && !channelOrParent(channelId),

    mayPost(channelId) {
      const thread = cache.thread(channelId);
      if (timedOutUntil(channelId) !== undefined || thread?.isLocked) return false;
      return botHas(channelId, thread ? SendMessagesInThreads : SendMessages);
    },

    memberLacks(channelId, member, permissions) {
      const channel = channelOrParent(channelId);
      return channel && missingFor(member, channel, permissions);
    },

    memberMayWrite(channelId, member, inThread) {
      const channel = cache.channel(channelId);
      const needed = [ViewChannel, inThread ? SendMessagesInThreads : SendMessages];
      return channel && missingFor(member, channel, needed).length === 0;
    },

    mayReadHistory: (channelId) => mayRead(channelId),
    mayReact: (channelId) => timedOutUntil(channelId) === undefined && mayRead(channelId, AddReactions),

    ownRole(channelId) {
      const { bot, roles } = channelOrParent(channelId)?.guild ?? {};
      return bot?.roles.find((id) => roles?.get(id)?.botId === bot.id);
    },
  };
}
