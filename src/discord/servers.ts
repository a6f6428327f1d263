import { GatewayDispatchEvents, type GatewayGuildDeleteDispatchData, type GatewayReadyDispatchData } from 'discord.js';
import type { Client } from 'discord.js';
import { markPresent, markRemoved, presentServers, sweep } from '../store/retention.ts';
import type { App } from './command.ts';
import { shardOf, type Shards } from './gateway.ts';

const SWEEP_EVERY_MS = 10 * 60_000;

/** Notes which servers the bot is in, so that the data of one that removed it can go. Returns a way to stop. */
export function watchServers(client: Client, shards: Shards, { store, sessions, link }: App): () => Promise<void> {
  let chores: Promise<unknown> = Promise.resolve();
  // In order, so that a removal and a new invitation cannot overtake each other.
  const later = (chore: () => Promise<unknown>): void => {
    chores = chores
      .then(chore)
      .catch((error: unknown) => link.monitor.fault('database', 'Could not update the list of servers', error));
  };
  const heardFrom = new Set<number>();
  const sweepIfSure = (): void => {
    // Each shard's list may bring back a server that invited the bot again while it was down.
    if (heardFrom.size === shards.ids.length)
      later(() => sweep(store, Date.now(), (guildId) => heardFrom.has(shardOf(guildId, shards))));
  };

  function leave(guildId: string): void {
    sessions.abandon((session) => session.guildId === guildId);
    later(() => store.write((db) => markRemoved(db, guildId, Date.now())));
  }

  // The list includes servers that are in an outage, so one that is missing has removed the bot.
  client.ws.on(GatewayDispatchEvents.Ready, ({ guilds }: GatewayReadyDispatchData, shard: number) => {
    const present = new Set(guilds.map(({ id }) => id));
    later(async () => {
      const known = await store.read(presentServers);
      await store.write((db) => markPresent(db, [...present]));
      known.filter((id) => shardOf(id, shards) === shard && !present.has(id)).forEach(leave);
      heardFrom.add(shard);
      sweepIfSure();
    });
  });
  client.ws.on(GatewayDispatchEvents.GuildCreate, ({ id }: { id: string }) => {
    if (!client.guilds.cache.has(id)) later(() => store.write((db) => markPresent(db, [id])));
  });
  client.ws.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }: GatewayGuildDeleteDispatchData) => {
    if (!unavailable) leave(id);
  });

  const timer = setInterval(sweepIfSure, SWEEP_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await chores;
  };
}
