import { PermissionFlagsBits, type ChannelType, type Client, type GuildBasedChannel } from 'discord.js';

const { ViewChannel, SendMessages, SendMessagesInThreads, ReadMessageHistory, Connect, AddReactions } =
  PermissionFlagsBits;

/** What the gateway has said of a channel, which costs no request. Undefined for one that it has not mentioned. */
export interface ChannelCache {
  typeOf(channelId: string): ChannelType | undefined;
  mayPost(channelId: string): boolean | undefined;
  mayReadHistory(channelId: string): boolean | undefined;
  mayReact(channelId: string): boolean | undefined;
  /** The role that came with the bot to the channel's server. It has the bot's name, so people pick it by mistake. */
  ownRole(channelId: string): string | undefined;
}

export function createChannelCache(client: Client): ChannelCache {
  function inServer(channelId: string): GuildBasedChannel | undefined {
    const channel = client.channels.cache.get(channelId);
    return channel && !channel.isDMBased() ? channel : undefined;
  }

  function botHas(channel: GuildBasedChannel | undefined, ...permissions: bigint[]): boolean | undefined {
    const bot = channel?.guild.members.me;
    if (!channel || !bot) return undefined;
    const granted = channel.permissionsFor(bot) as ReturnType<typeof channel.permissionsFor> | null;
    return granted?.has([ViewChannel, ...permissions]);
  }

  function mayRead(channelId: string, ...more: bigint[]): boolean | undefined {
    const channel = inServer(channelId);
    return botHas(channel, ReadMessageHistory, ...more, ...(channel?.isVoiceBased() ? [Connect] : []));
  }

  return {
    typeOf: (channelId) => client.channels.cache.get(channelId)?.type,

    mayPost(channelId) {
      const channel = inServer(channelId);
      if (channel?.isThread()) return channel.locked ? false : botHas(channel, SendMessagesInThreads);
      return botHas(channel, SendMessages);
    },

    mayReadHistory: (channelId) => mayRead(channelId),
    mayReact: (channelId) => mayRead(channelId, AddReactions),
    ownRole: (channelId) => inServer(channelId)?.guild.members.me?.roles.botRole?.id,
  };
}
