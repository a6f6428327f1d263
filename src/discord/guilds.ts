// Keeps track of which servers the bot is in, and of which of them Discord can reach.
import { GatewayDispatchEvents } from 'discord.js';
import { shardOf, type Gateway, type Shards } from './gateway/gateway.ts';

/** Knows only of the servers on this process's shards. */
export interface Guilds {
  /** Whether the bot is a member. */
  has(guildId: string): boolean;
  /** Whether the bot is a member, but Discord cannot reach the server just now. */
  isUnavailable(guildId: string): boolean;
  /** Whether it is certain that the bot is no member. That is only so once the server's shard has listed its servers. */
  hasLeft(guildId: string): boolean;
  ids(): string[];
}

export type GuildChange =
  | { kind: 'listed'; shard: number } // a new connection has listed all of its shard's servers
  | { kind: 'joined' | 'left' | 'availableAgain'; guildId: string };

export function trackGuilds(
  gateway: Pick<Gateway, 'on'>,
  shards: Shards,
  onChange: (change: GuildChange) => void,
): Guilds {
  /** A new connection lists every server as `awaited`, and then sends those that are available one by one. */
  const guilds = new Map<string, 'awaited' | 'available' | 'unavailable'>();
  const listedShards = new Set<number>();

  // This list includes servers that are in an outage, so one that is missing from it has removed the bot.
  gateway.on(GatewayDispatchEvents.Ready, ({ guilds: listed }, shard) => {
    for (const id of guilds.keys()) if (shardOf(id, shards) === shard) guilds.delete(id);
    for (const { id } of listed) guilds.set(id, 'awaited');
    listedShards.add(shard);
    onChange({ kind: 'listed', shard });
  });

  gateway.on(GatewayDispatchEvents.GuildCreate, ({ id, unavailable }) => {
    const before = guilds.get(id);
    guilds.set(id, unavailable ? 'unavailable' : 'available');
    if (before === undefined) onChange({ kind: 'joined', guildId: id });
    if (before === 'unavailable' && !unavailable) onChange({ kind: 'availableAgain', guildId: id });
  });

  gateway.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }) => {
    if (unavailable) return void guilds.set(id, 'unavailable');
    guilds.delete(id);
    onChange({ kind: 'left', guildId: id });
  });

  return {
    has: (guildId) => guilds.has(guildId),
    isUnavailable: (guildId) => (guilds.get(guildId) ?? 'available') !== 'available',
    hasLeft: (guildId) => listedShards.has(shardOf(guildId, shards)) && !guilds.has(guildId),
    ids: () => [...guilds.keys()],
  };
}
