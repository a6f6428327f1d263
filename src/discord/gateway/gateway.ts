// The gateway as the rest of the bot sees it: the raw events of this process's shards, and a cache that is filled from
// them. It does not use discord.js's `Client`, which cannot pace its logins, and holds events back until every shard is
// ready.
import { SimpleIdentifyThrottler } from '@discordjs/ws';
import { GatewayDispatchEvents, GatewayIntentBits, ShardClientUtil } from 'discord.js';
import type { APIUser, GatewayDispatchPayload } from 'discord.js';
import type { Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { DiscordClock } from '../clock.ts';
import type { Application } from '../rest/application.ts';
import { createChannelCache, type ChannelCache } from './channel-cache.ts';
import { createGuildCache } from './guild-cache.ts';
import type { Logins } from './logins.ts';
import { createRoleCache, type RoleCache } from './role-cache.ts';
import { runShard, type Shard } from './shard.ts';

/** After a login Discord sends the servers one by one. After a silence this long, the rest count as unavailable. */
const GUILD_TIMEOUT_MS = 15_000;

export interface Shards {
  /** How many shards the whole bot has. */
  count: number;
  /** The shards that this process runs. */
  ids: number[];
}

/** The shard that gets a server's events. Events from outside servers, whose `guildId` is empty, go to shard 0. */
export const shardOf = (guildId: string, { count }: Shards): number =>
  guildId === '' ? 0 : ShardClientUtil.shardIdForGuildId(guildId, count);

type Dispatch<Event extends GatewayDispatchEvents> = Extract<GatewayDispatchPayload, { t: Event }>['d'];

export interface Gateway {
  /** Listens to an event as Discord sent it. A listener runs before the event has changed `channels`. */
  on<Event extends GatewayDispatchEvents>(event: Event, listener: (data: Dispatch<Event>, shard: number) => void): void;
  /** Calls `listener` once, when every shard has sent its servers and their channels. */
  onReady(listener: () => void): void;
  /** Calls `listener` when a locked thread has been unlocked, after `channels` has changed. */
  onThreadUnlocked(listener: (threadId: string) => void): void;
  channels: ChannelCache;
  roles: RoleCache;
  /** Undefined before `connect`, and for a shard of another process. */
  shard(id: number): Shard | undefined;
  /** Resolves with the bot's name once every shard has logged in. */
  connect(): Promise<string>;
  close(): Promise<void>;
}

interface Needs {
  token: string;
  logins: Logins;
  clock: DiscordClock;
  monitor: Monitor;
  /** Called when Discord has closed a shard for good. */
  onLost: (error: unknown) => void;
}

const tagOf = ({ username, discriminator }: APIUser): string =>
  Number(discriminator) > 0 ? `${username}#${discriminator}` : username;

export function createGateway(
  { botId, hasMessageContent }: Pick<Application, 'botId' | 'hasMessageContent'>,
  shards: Shards,
  { token, logins, clock, monitor, onLost }: Needs,
): Gateway {
  const running = new Map<number, Shard>();
  const cache = createGuildCache(botId);
  const listeners = new Map<string, ((data: never, shard: number) => void)[]>();
  const readyListeners: (() => void)[] = [];
  const unlockListeners: ((threadId: string) => void)[] = [];
  /** The shards that are still starting. Once one has logged in, it has the servers that Discord has yet to send. */
  const starting = new Map<number, { guildIds?: Set<string>; timeout?: Timer }>(shards.ids.map((id) => [id, {}]));

  const on: Gateway['on'] = (event, listener) => void listeners.set(event, [...(listeners.get(event) ?? []), listener]);

  function finishStart(shardId: number): void {
    starting.delete(shardId);
    if (starting.size === 0) for (const listener of readyListeners) listener();
  }

  function trackStart({ t: name, d: data }: GatewayDispatchPayload, shardId: number): void {
    const start = starting.get(shardId);
    if (!start) return;
    if (name === GatewayDispatchEvents.Ready) start.guildIds = new Set(data.guilds.map(({ id }) => id));
    else if (name === GatewayDispatchEvents.GuildCreate || name === GatewayDispatchEvents.GuildDelete)
      start.guildIds?.delete(data.id);
    else return;
    start.timeout?.cancel();
    if (start.guildIds?.size === 0) finishStart(shardId);
    else start.timeout = clock.after(GUILD_TIMEOUT_MS, () => finishStart(shardId));
  }

  function dispatch(event: GatewayDispatchPayload, shardId: number): void {
    for (const listener of listeners.get(event.t) ?? []) listener(event.d as never, shardId);
    const threadId = event.t === GatewayDispatchEvents.ThreadUpdate ? event.d.id : undefined;
    const wasLocked = threadId !== undefined && cache.thread(threadId)?.isLocked;
    cache.update(event);
    if (wasLocked && !cache.thread(threadId)?.isLocked) for (const listener of unlockListeners) listener(threadId);
    trackStart(event, shardId);
  }

  on(GatewayDispatchEvents.GuildMemberUpdate, ({ guild_id: guildId, user, communication_disabled_until: until }) => {
    const endsAt = until ? Date.parse(until) : 0;
    if (user.id !== botId || endsAt <= clock.now() || endsAt === cache.guild(guildId)?.bot?.timedOutUntil) return;
    monitor.log.warn(
      { server: guildId, until: new Date(endsAt).toISOString() },
      'A moderator has timed the bot out, so it can only answer interactions',
    );
  });

  function connect(): Promise<string> {
    const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
    let intents: GatewayIntentBits = Guilds | GuildMessages | DirectMessages;
    if (hasMessageContent) intents |= MessageContent;
    const identity = { token, intents, shardCount: shards.count };
    const throttler = new SimpleIdentifyThrottler(logins.info().session_start_limit.max_concurrency);
    for (const id of shards.ids) {
      const onEvent = (event: GatewayDispatchPayload): void => dispatch(event, id);
      const shard = runShard(id, { identity, logins, throttler, clock, monitor, onEvent });
      running.set(id, shard);
      shard.running.catch(onLost);
    }

    const loggedIn = new Set<number>();
    return new Promise((resolve) =>
      on(GatewayDispatchEvents.Ready, ({ user }, shardId) => {
        if (loggedIn.add(shardId).size === running.size) resolve(tagOf(user));
      }),
    );
  }

  return {
    on,
    connect,
    onReady: (listener) => void readyListeners.push(listener),
    onThreadUnlocked: (listener) => void unlockListeners.push(listener),
    channels: createChannelCache(cache, clock),
    roles: createRoleCache(cache),
    shard: (id) => running.get(id),
    async close() {
      for (const { timeout } of starting.values()) timeout?.cancel();
      await Promise.all([...running.values()].map((shard) => shard.close()));
    },
  };
}
