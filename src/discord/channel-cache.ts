import { PermissionFlagsBits, type ChannelType, type Client, type GuildBasedChannel } from 'discord.js';

const { ViewChannel, SendMessages, SendMessagesInThreads, ReadMessageHistory, Connect } = PermissionFlagsBits;

/** What the gateway has said of a channel, which costs no request. Undefined for one that it has not mentioned. */
export interface ChannelCache {
  typeOf(channelId: string): ChannelType | undefined;
  mayPost(channelId: string): boolean | undefined;
  mayReadHistory(channelId: string): boolean | undefined;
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

  return {
    typeOf: (channelId) => client.channels.cache.get(channelId)?.type,

    mayPost(channelId) {
      const channel = inServer(channelId);
      if (channel?.isThread()) return channel.locked ? false : botHas(channel, SendMessagesInThreads);
      return botHas(channel, SendMessages);
    },

    mayReadHistory(channelId) {
      const channel = inServer(channelId);
      return botHas(channel, ReadMessageHistory, ...(channel?.isVoiceBased() ? [Connect] : []));
    },
  };
}
