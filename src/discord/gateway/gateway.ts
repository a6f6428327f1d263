// A discord.js client, for its events and its cache, over connections that Hunch looks after itself.
import { Client, Events, GatewayDispatchEvents, GatewayIntentBits, Options } from 'discord.js';
import { ShardClientUtil, type WebSocketOptions } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import type { Application } from '../rest/application.ts';
import type { Clock } from '../clock.ts';
import type { Logins } from './logins.ts';
import { runShard, type Shard } from './shard.ts';
import { ws } from './ws.ts';

export interface Shards {
  count: number;
  ids: number[];
}

/** Everything outside servers goes to shard 0. */
export const shardOf = (guildId: string, { count }: Shards): number =>
  guildId === '' ? 0 : ShardClientUtil.shardIdForGuildId(guildId, count);

export interface Gateway {
  client: Client;
  /** Undefined before `client.login`, which resolves once every shard has been connected. */
  shard(id: number): Shard | undefined;
}

interface Needs {
  apiUrl?: string;
  logins: Logins;
  clock: Clock;
  monitor: Monitor;
  /** Discord has closed a shard for good. */
  onLost: (error: unknown) => void;
}

export function createGateway(
  { botId, hearsTyping }: Application,
  shards: Shards,
  { apiUrl, onLost, ...needs }: Needs,
): Gateway {
  const running = new Map<number, Shard>();

  const buildStrategy: WebSocketOptions['buildStrategy'] = (manager) => {
    const info = needs.logins.info();
    // It would ask Discord again by itself, with no patience for a failure or for a day's logins that are used up.
    manager.fetchGatewayInformation = () =>
      Promise.resolve({ ...info, session_start_limit: { ...info.session_start_limit, remaining: Infinity } });
    const options = { ...manager.options, shardCount: shards.count, gatewayInformation: info };
    const throttler = new ws.SimpleIdentifyThrottler(info.session_start_limit.max_concurrency);

    const startShard = (shardId: number): Promise<void> =>
      new Promise((isReady) => {
        const shard = runShard(shardId, {
          ...needs,
          options,
          waitForIdentify: (id, signal) => throttler.waitForIdentify(id, signal),
          updateSessionInfo: (id, session) => manager.options.updateSessionInfo(id, session),
          onEvent(data) {
            if (data.t === GatewayDispatchEvents.Ready) {
              manager.emit(ws.WebSocketShardEvents.Ready, { data: data.d, shardId });
              isReady();
            }
            manager.emit(ws.WebSocketShardEvents.Dispatch, { data, shardId });
          },
        });
        running.set(shardId, shard);
        shard.running.catch(onLost);
      });

    return {
      spawn: () => undefined,
      async connect() {
        await Promise.all(shards.ids.map(startShard));
      },
      async destroy() {
        await Promise.all([...running.values()].map((shard) => shard.close()));
      },
      // Hunch sets no presence, asks for no members and joins no call.
      send: () => undefined,
      fetchStatus: () => Promise.reject(new Error('Ask the shard instead')),
    };
  };

  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }) => id === botId };
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, ...(hearsTyping ? [MessageContent] : [])],
    shards: shards.ids,
    shardCount: shards.count,
    ws: { buildStrategy },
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
  client.on(Events.Error, (error) => needs.monitor.fault('discord', 'Client error', error));

  return { client, shard: (id) => running.get(id) };
}
