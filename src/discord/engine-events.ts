// Joins the gateway to the engine. The engine is told when a game's connection, server, channel or message has gone or
// come back, and it can ask whether a game's moves are arriving.
import { GatewayDispatchEvents } from 'discord.js';
import type { Engine } from '../engine/engine.ts';
import type { Connection } from '../engine/ports/channel.ts';
import type { DiscordClock } from './clock.ts';
import { shardOf, type Gateway, type Shards } from './gateway/gateway.ts';
import type { Shard } from './gateway/shard.ts';
import type { GuildChange, Guilds } from './guilds.ts';

export function connectionOf(gateway: Gateway, shards: Shards, guilds: Guilds): Connection {
  function shardFor(guildId: string): Shard | undefined {
    const id = shardOf(guildId, shards);
    // A game that was taken over from another process goes by a connection of this one.
    return gateway.shard(shards.ids.includes(id) ? id : Math.min(...shards.ids));
  }
  return {
    isConnected: ({ guildId }) => shardFor(guildId)?.isConnected() === true && !guilds.isUnavailable(guildId),
    receivedUntil: ({ guildId }) => shardFor(guildId)?.receivedUntil() ?? 0,
    ping: ({ guildId }) => shardFor(guildId)?.ping(),
  };
}

export function tellEngineOfGuild(engine: Engine, guilds: Guilds, shards: Shards, change: GuildChange): void {
  const isAffected = (guildId: string): boolean =>
    change.kind === 'listed' ? shardOf(guildId, shards) === change.shard : guildId === change.guildId;
  if (change.kind === 'listed' || change.kind === 'left') {
    // DMs and user installs do not need the bot to be a member.
    engine.abandon(
      ({ guildId, isUserInstall }) => guildId !== '' && !isUserInstall && isAffected(guildId) && !guilds.has(guildId),
    );
  } else if (change.kind === 'availableAgain') {
    engine.extendDeadlines(({ guildId }) => isAffected(guildId));
    void engine.resume(isAffected);
  }
}

export function tellEngineOfGateway(engine: Engine, gateway: Gateway, shards: Shards, clock: DiscordClock): void {
  const isOn = (shard: number) => (guildId: string) => shardOf(guildId, shards) === shard;
  const everReady = new Set<number>();

  function afterReconnect(shard: number, lostMs?: number): void {
    clock.noteReconnect();
    engine.extendDeadlines(({ guildId }) => isOn(shard)(guildId), lostMs);
  }

  // READY begins a new gateway session, so whatever was sent since the last one has been lost.
  gateway.on(GatewayDispatchEvents.Ready, (_data, shard) => {
    void engine.resume(isOn(shard));
    if (everReady.has(shard)) return afterReconnect(shard);
    everReady.add(shard);
    // In a deploy, the old process has gone on playing since this one loaded the games.
    void engine.recoverDeliveries(isOn(shard)).then(() => engine.adoptOrphans(isOn(shard)));
  });
  // Discord has replayed what was typed during the gap, but a button that was pressed meanwhile did nothing.
  gateway.on(GatewayDispatchEvents.Resumed, (_data, shard) => afterReconnect(shard, gateway.shard(shard)?.lastGapMs()));

  gateway.on(GatewayDispatchEvents.MessageDelete, ({ id, channel_id }) => engine.onMessagesDeleted(channel_id, [id]));
  gateway.on(GatewayDispatchEvents.MessageDeleteBulk, ({ ids, channel_id }) =>
    engine.onMessagesDeleted(channel_id, ids),
  );
  gateway.on(GatewayDispatchEvents.ThreadDelete, ({ id }) => engine.abandon(({ channelId }) => channelId === id));
  // A channel's threads are deleted with it, and Discord sends no event for those.
  gateway.on(GatewayDispatchEvents.ChannelDelete, ({ id }) =>
    engine.abandon(({ channelId }) => channelId === id || gateway.channels.parentOf(channelId) === id),
  );
  gateway.onThreadUnlocked((id) => engine.extendDeadlines(({ channelId }) => channelId === id));
}
