import {
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  Options,
  ShardClientUtil,
} from 'discord.js';
import { HostError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { BAD_TOKEN, type Application } from './application.ts';

export interface Shards {
  count: number;
  ids: number[];
}

/** Everything outside servers goes to shard 0. */
export const shardOf = (guildId: string, { count }: Shards): number =>
  guildId === '' ? 0 : ShardClientUtil.shardIdForGuildId(guildId, count);

const FATAL_CLOSES: Partial<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]: 'Discord refused the shard settings: correct SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]:
    'The bot is in too many servers for its shards: raise SHARD_COUNT, or unset it.',
  [GatewayCloseCodes.DisallowedIntents]:
    'Message Content was switched off while the bot ran: start it again, and it will play without.',
};

export interface Gateway {
  client: Client;
  isConnected(shard: number): boolean;
  /** Resolves when Discord has closed a shard for good. */
  lost: Promise<HostError>;
  close(): Promise<void>;
}

export function createGateway(
  { botId, hearsTyping }: Application,
  shards: Shards,
  apiUrl: string | undefined,
  monitor: Monitor,
): Gateway {
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }) => id === botId };
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, ...(hearsTyping ? [MessageContent] : [])],
    shards: shards.ids,
    shardCount: shards.count,
    rest: apiUrl === undefined ? {} : { api: apiUrl },
    // The cache is only asked about the bot's own permissions. The rest would grow with every player.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      UserManager: onlyTheBot,
      GuildMemberManager: onlyTheBot,
      ThreadMemberManager: onlyTheBot,
    }),
  });

  // `client.isReady()` stays true with a dead shard, so each is followed by itself.
  const connected = new Set<number>();
  for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed]) {
    client.ws.on(event, (_data: unknown, shard: number) => connected.add(shard));
  }
  client.on(Events.ShardReconnecting, (shard) => {
    if (connected.delete(shard)) monitor.log.warn({ shard }, 'Lost the connection to Discord; reconnecting');
  });
  client.on(Events.ShardError, (error, shard) =>
    monitor.fault('discord', 'Gateway error', error, { shard: String(shard) }),
  );
  client.on(Events.Error, (error) => monitor.fault('discord', 'Client error', error));

  const lost = new Promise<HostError>((resolve) => {
    client.on(Events.ShardDisconnect, ({ code }, shard) => {
      connected.delete(shard);
      resolve(
        new HostError(
          FATAL_CLOSES[code] ?? `Discord closed the connection for good (code ${code}): start the bot again.`,
        ),
      );
    });
  });
  function close(): Promise<void> {
    // discord.js reports its own goodbye as a reconnection.
    connected.clear();
    return client.destroy();
  }
  return { client, isConnected: (shard) => connected.has(shard), lost, close };
}
