// A discord.js client, for its events and its cache, over connections that Hunch looks after itself.
import { Client, Events, GatewayDispatchEvents, GatewayIntentBits, Options } from 'discord.js';
import { ShardClientUtil, type GatewayDispatchPayload, type WebSocketOptions } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import type { DiscordClock } from '../clock.ts';
import type { Application } from '../rest/application.ts';
import { createChannelCache, type ChannelCache } from './channel-cache.ts';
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

type Dispatch<Event extends GatewayDispatchEvents> = Extract<GatewayDispatchPayload, { t: Event }>['d'];

export interface Gateway {
  /** Listens to an event as Discord sent it. A listener runs before the event has changed `channels`. */
  on<Event extends GatewayDispatchEvents>(event: Event, listener: (data: Dispatch<Event>, shard: number) => void): void;
  /** Calls `listener` once, when every shard has listed its servers and their channels. */
  onReady(listener: () => void): void;
  onThreadUnlocked(listener: (threadId: string) => void): void;
  channels: ChannelCache;
  /** Undefined before `connect`. */
  shard(id: number): Shard | undefined;
  /** Resolves with the bot's name once every shard has been connected. */
  connect(): Promise<string>;
  close(): Promise<void>;
}

interface Needs {
  token: string;
  apiUrl?: string;
  logins: Logins;
  clock: DiscordClock;
  monitor: Monitor;
  /** Discord has closed a shard for good. */
  onLost: (error: unknown) => void;
}

export function createGateway(
  { botId, hasMessageContent }: Application,
  shards: Shards,
  { token, apiUrl, onLost, ...needs }: Needs,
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
    intents: [Guilds, GuildMessages, DirectMessages, ...(hasMessageContent ? [MessageContent] : [])],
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

  // Without a privileged intent, the only member whose changes arrive is the bot itself.
  client.on(Events.GuildMemberUpdate, (before, { guild, communicationDisabledUntilTimestamp: endsAt }) => {
    if (endsAt === null || endsAt <= needs.clock.now() || endsAt === before.communicationDisabledUntilTimestamp) return;
    needs.monitor.log.warn(
      { server: guild.id, until: new Date(endsAt).toISOString() },
      'A moderator has timed the bot out, so it can only answer interactions',
    );
  });

  return {
    on: (event, listener) => void client.ws.on(event, listener as (data: unknown, shard: number) => void),
    onReady: (listener) => void client.on(Events.ClientReady, listener),
    onThreadUnlocked(listener) {
      client.on(Events.ThreadUpdate, (before, { id, locked }) => {
        if (before.locked && !locked) listener(id);
      });
    },
    channels: createChannelCache(client, () => needs.clock.now()),
    shard: (id) => running.get(id),
    async connect() {
      await client.login(token);
      return client.user?.tag ?? botId;
    },
    close: () => client.destroy(),
  };
}
