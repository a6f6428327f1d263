import {
  Events,
  GatewayDispatchEvents,
  type GatewayGuildDeleteDispatchData,
  type GatewayReadyDispatchData,
} from 'discord.js';
import type { Client } from 'discord.js';
import { markPresent, markRemoved, presentServers, sweep } from '../../store/queries/retention.ts';
import type { App } from '../interactions/command.ts';
import { shardOf, type Shards } from './gateway.ts';

const SWEEP_EVERY_MS = 10 * 60_000;

export interface Servers {
  /** Whether the bot is a member, for a server on this process's shards. */
  has(guildId: string): boolean;
  /** True while Discord says that the server is there but cannot be reached. */
  isOut(guildId: string): boolean;
  stop(): Promise<void>;
}

/** Notes which servers the bot is in, so that the data of one that removed it can go. */
export function watchServers(
  client: Client,
  shards: Shards,
  { store, sessions, languages, monitor, now }: App,
): Servers {
  /** A new connection lists every server as `awaited`, and then brings in those that are up. */
  const present = new Map<string, 'up' | 'awaited' | 'out'>();
  const heardFrom = new Set<number>();
  const isOurs = (guildId: string): boolean => heardFrom.has(shardOf(guildId, shards));

  let chores: Promise<unknown> = Promise.resolve();
  // In order, so that a removal and a new invitation cannot overtake each other.
  const later = (chore: () => Promise<unknown>): void => {
    chores = chores
      .then(chore)
      .catch((error: unknown) => monitor.caught('Could not update the list of servers', error));
  };

  /** The saved list is put right before each sweep, so a write that failed cannot cost a live server its data. */
  async function tidy(): Promise<void> {
    const saved = new Set(await store.read(presentServers));
    const joined = [...present.keys()].filter((id) => !saved.has(id));
    if (joined.length > 0) await store.write((db) => markPresent(db, joined));
    for (const id of saved) if (isOurs(id) && !present.has(id)) await store.write((db) => markRemoved(db, id, now()));
    await sweep(store, now(), (guildId) => isOurs(guildId) && !present.has(guildId));
    await languages.reload();
  }

  const abandonIn = (hasLeft: (guildId: string) => boolean): void =>
    sessions.abandon(({ guildId, isGuest }) => guildId !== '' && !isGuest && hasLeft(guildId));

  // The list includes servers that are in an outage, so one that is missing has removed the bot.
  client.ws.on(GatewayDispatchEvents.Ready, ({ guilds }: GatewayReadyDispatchData, shard: number) => {
    for (const id of present.keys()) if (shardOf(id, shards) === shard) present.delete(id);
    for (const { id } of guilds) present.set(id, 'awaited');
    heardFrom.add(shard);
    abandonIn((guildId) => shardOf(guildId, shards) === shard && !present.has(guildId));
    later(tidy);
  });

  client.ws.on(GatewayDispatchEvents.GuildCreate, ({ id, unavailable }: { id: string; unavailable?: boolean }) => {
    const before = present.get(id);
    present.set(id, unavailable ? 'out' : 'up');
    if (before === undefined) later(() => store.write((db) => markPresent(db, [id])));
    if (before !== 'out' || unavailable) return;
    sessions.delay(({ guildId }) => guildId === id);
    void sessions.resume((guildId) => guildId === id);
  });

  client.ws.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }: GatewayGuildDeleteDispatchData) => {
    if (unavailable) return void present.set(id, 'out');
    present.delete(id);
    abandonIn((guildId) => guildId === id);
    later(() => store.write((db) => markRemoved(db, id, now())));
  });

  // A channel takes its threads with it, and Discord sends no word of those.
  client.ws.on(GatewayDispatchEvents.ChannelDelete, ({ id }: { id: string }) => {
    sessions.abandon(({ channelId }) => {
      const channel = client.channels.cache.get(channelId);
      return channel?.isThread() === true && channel.parentId === id;
    });
  });

  client.on(Events.ThreadUpdate, (before, { id, locked }) => {
    if (before.locked && !locked) sessions.delay(({ channelId }) => channelId === id);
  });

  // Without a privileged intent, the only member whose changes arrive is the bot itself.
  client.on(Events.GuildMemberUpdate, (before, { guild, communicationDisabledUntilTimestamp: endsAt }) => {
    if (endsAt === null || endsAt <= now() || endsAt === before.communicationDisabledUntilTimestamp) return;
    const until = new Date(endsAt).toISOString();
    monitor.log.warn(
      { server: guild.id, until },
      'A moderator has timed the bot out, so it can only answer interactions',
    );
  });

  const timer = setInterval(later, SWEEP_EVERY_MS, tidy);
  return {
    has: (guildId) => present.has(guildId),
    isOut: (guildId) => (present.get(guildId) ?? 'up') !== 'up',
    async stop() {
      clearInterval(timer);
      await chores;
    },
  };
}
