import { GatewayDispatchEvents } from 'discord.js';
import { markPresent, markRemoved, presentServers, sweep } from '../../store/queries/retention.ts';
import type { App } from '../interactions/command.ts';
import { shardOf, type Gateway, type Shards } from './gateway.ts';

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
  gateway: Gateway,
  shards: Shards,
  { store, engine, languages, monitor, now }: App,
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
    engine.abandon(({ guildId, isUserInstall }) => guildId !== '' && !isUserInstall && hasLeft(guildId));

  // The list includes servers that are in an outage, so one that is missing has removed the bot.
  gateway.on(GatewayDispatchEvents.Ready, ({ guilds }, shard) => {
    for (const id of present.keys()) if (shardOf(id, shards) === shard) present.delete(id);
    for (const { id } of guilds) present.set(id, 'awaited');
    heardFrom.add(shard);
    abandonIn((guildId) => shardOf(guildId, shards) === shard && !present.has(guildId));
    later(tidy);
  });

  gateway.on(GatewayDispatchEvents.GuildCreate, ({ id, unavailable }) => {
    const before = present.get(id);
    present.set(id, unavailable ? 'out' : 'up');
    if (before === undefined) later(() => store.write((db) => markPresent(db, [id])));
    if (before !== 'out' || unavailable) return;
    engine.delay(({ guildId }) => guildId === id);
    void engine.resume((guildId) => guildId === id);
  });

  gateway.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }) => {
    if (unavailable) return void present.set(id, 'out');
    present.delete(id);
    abandonIn((guildId) => guildId === id);
    later(() => store.write((db) => markRemoved(db, id, now())));
  });

  // A channel takes its threads with it, and Discord sends no word of those.
  gateway.on(GatewayDispatchEvents.ChannelDelete, ({ id }) => {
    engine.abandon(({ channelId }) => gateway.channels.parentOf(channelId) === id);
  });

  gateway.onThreadUnlocked((id) => engine.delay(({ channelId }) => channelId === id));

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
