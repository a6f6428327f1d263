import { PermissionFlagsBits } from 'discord.js';
import type { ChannelType, Client, GuildBasedChannel, PermissionsBitField } from 'discord.js';
import { permissionsOf } from './overwrites.ts';

const { ViewChannel, SendMessages, SendMessagesInThreads, ReadMessageHistory, Connect, AddReactions } =
  PermissionFlagsBits;

/** What the gateway has said of a channel, which costs no request. Undefined for one that it has not mentioned. */
export interface ChannelCache {
  typeOf(channelId: string): ChannelType | undefined;
  /** The channel that a thread is in. It is undefined for any channel that is no thread. */
  parentOf(channelId: string): string | undefined;
  /** True only if that is certain. The gateway lists all of a server's channels, but not all its threads. */
  isGone(guildId: string, channelId: string): boolean;
  /** Those of `permissions` that the bot does not have there. */
  lacks(channelId: string, permissions: bigint[]): bigint[] | undefined;
  mayPost(channelId: string): boolean | undefined;
  /** When the bot's timeout in the channel's server ends, if a moderator has given it one. */
  timedOutUntil(channelId: string): number | undefined;
  /** Whether a member's permissions let them write in a channel, or with `inThread` in its threads. */
  memberMayWrite(channelId: string, member: { id: string; roles: string[] }, inThread: boolean): boolean | undefined;
  mayReadHistory(channelId: string): boolean | undefined;
  mayReact(channelId: string): boolean | undefined;
  /** The role that came with the bot to the channel's server. It has the bot's name, so people pick it by mistake. */
  ownRole(channelId: string): string | undefined;
}

export function createChannelCache(client: Client, now: () => number): ChannelCache {
  function inServer(channelId: string): GuildBasedChannel | undefined {
    const channel = client.channels.cache.get(channelId);
    return channel && !channel.isDMBased() ? channel : undefined;
  }

  function grantedIn(channel: GuildBasedChannel | undefined): Readonly<PermissionsBitField> | null | undefined {
    const bot = channel?.guild.members.me;
    return bot && channel.permissionsFor(bot);
  }

  const botHas = (channel: GuildBasedChannel | undefined, ...permissions: bigint[]): boolean | undefined =>
    grantedIn(channel)?.has([ViewChannel, ...permissions]);

  function mayRead(channelId: string, ...more: bigint[]): boolean | undefined {
    const channel = inServer(channelId);
    return botHas(channel, ReadMessageHistory, ...more, ...(channel?.isVoiceBased() ? [Connect] : []));
  }

  // A timeout takes every permission but those for reading, and discord.js leaves that out of `permissionsFor`.
  function timedOutUntil(channelId: string): number | undefined {
    const endsAt = inServer(channelId)?.guild.members.me?.communicationDisabledUntilTimestamp ?? 0;
    return endsAt > now() ? endsAt : undefined;
  }

  return {
    timedOutUntil,
    typeOf: (channelId) => client.channels.cache.get(channelId)?.type,
    parentOf(channelId) {
      const channel = inServer(channelId);
      return channel?.isThread() ? (channel.parentId ?? undefined) : undefined;
    },

    // Until every shard is ready, discord.js holds back the news of a new channel.
    isGone: (guildId, channelId) =>
      client.isReady() && client.guilds.cache.get(guildId)?.available === true && !inServer(channelId),

    lacks(channelId, permissions) {
      const granted = grantedIn(inServer(channelId));
      return granted ? permissions.filter((permission) => !granted.has(permission)) : undefined;
    },

    mayPost(channelId) {
      if (timedOutUntil(channelId) !== undefined) return false;
      const channel = inServer(channelId);
      if (channel?.isThread()) return channel.locked ? false : botHas(channel, SendMessagesInThreads);
      return botHas(channel, SendMessages);
    },

    memberMayWrite(channelId, member, inThread) {
      const channel = inServer(channelId);
      if (!channel || channel.isThread()) return undefined;
      const { id: guildId, ownerId, roles } = channel.guild;
      const granted = permissionsOf(member, {
        guildId,
        roles: roles.cache.map(({ id, permissions }) => ({ id, permissions: permissions.bitfield })),
        overwrites: channel.permissionOverwrites.cache.map(({ id, allow, deny }) => ({
          id,
          allow: allow.bitfield,
          deny: deny.bitfield,
        })),
      });
      const needed = ViewChannel | (inThread ? SendMessagesInThreads : SendMessages);
      return member.id === ownerId || (granted & needed) === needed;
    },

    mayReadHistory: (channelId) => mayRead(channelId),
    mayReact: (channelId) => timedOutUntil(channelId) === undefined && mayRead(channelId, AddReactions),
    ownRole: (channelId) => inServer(channelId)?.guild.members.me?.roles.botRole?.id,
  };
}
