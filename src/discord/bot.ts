import { GatewayDispatchEvents } from 'discord.js';
import { describeError, HostError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { createReportQueue } from '../reports/queue.ts';
import type { Screen } from '../sessions/ports.ts';
import { createSessions } from '../sessions/sessions.ts';
import type { Store } from '../store/store.ts';
import { createApi } from './api.ts';
import { fetchApplication, recommendedShards, registerCommands } from './application.ts';
import { createBuckets } from './buckets.ts';
import { createBudget } from './budget.ts';
import type { App, Command } from './command.ts';
import { createEchoes } from './echoes.ts';
import { createGateway, shardOf } from './gateway.ts';
import { missedMoves } from './history.ts';
import { createOutbox } from './outbox/outbox.ts';
import { inviteLink, mayPost } from './permissions.ts';
import { route } from './router.ts';
import { watchServers } from './servers.ts';
import type { Transport } from './transport.ts';

export interface BotSettings {
  token: string;
  apiUrl?: string;
  guildId?: string;
  shardCount?: number;
  shardIds?: number[];
}

export interface Bot {
  inviteLink: string;
  hearsTyping: boolean;
  /** Takes over the saved games, hides what they left showing, and goes online. */
  connect(): Promise<void>;
  shardsDown(): number[];
  /** Resolves when the bot cannot go on. */
  lost: Promise<HostError>;
  close(): Promise<void>;
}

export async function createBot(
  settings: BotSettings,
  commands: Command[],
  store: Store,
  monitor: Monitor,
): Promise<Bot> {
  const api = createApi(settings.token, settings.apiUrl, monitor);
  const application = await fetchApplication(api);
  const { botId, hearsTyping } = application;
  const count = settings.shardCount ?? (await recommendedShards(api));
  const shards = { count, ids: settings.shardIds ?? Array.from({ length: count }, (_, id) => id) };

  const gateway = createGateway(application, shards, settings.apiUrl, monitor);
  const { client } = gateway;
  const transport: Transport = {
    applicationId: application.id,
    api,
    budget: createBudget(shards.ids.length / count),
    buckets: createBuckets(),
    echoes: createEchoes(),
    mayPost: (channelId) => mayPost(client, channelId),
    monitor,
  };
  const outbox = createOutbox(transport, botId, (outgoing, delivery) => sessions.onDelivery(outgoing, delivery));
  const screen: Screen = {
    ...outbox,
    isListening: ({ guildId }) => gateway.isConnected(shardOf(guildId, shards)) && !servers.isOut(guildId),
    missedMoves: (session) => missedMoves(transport, botId, session),
  };
  const sessions = createSessions({ store, screen, monitor, hearsTyping });
  const app: App = {
    commands: new Map(commands.map((command) => [command.definition.toJSON().name, command])),
    sessions,
    store,
    transport,
    monitor,
    hearsTyping,
    reports: createReportQueue(),
  };

  route(client, botId, app);
  const servers = watchServers(client, shards, app);
  client.ws.on(GatewayDispatchEvents.Ready, (_data: unknown, shard: number) => {
    void sessions.resume((guildId) => shardOf(guildId, shards) === shard);
  });

  return {
    inviteLink: inviteLink(application.id),
    hearsTyping,
    lost: gateway.lost,
    shardsDown: () => shards.ids.filter((shard) => !gateway.isConnected(shard)),

    async connect() {
      const games = await sessions.load((guildId) => shards.ids.includes(shardOf(guildId, shards)));
      // One process registers for all of them.
      if (shards.ids.includes(0)) await registerCommands(transport, commands, settings.guildId);
      await client.login(settings.token).catch(async (error: unknown) => {
        const unreachable = new HostError(
          `Could not connect to Discord's gateway (${describeError(error)}): check the network and try again.`,
        );
        throw await Promise.race([gateway.lost, Promise.resolve(unreachable)]);
      });
      monitor.log.info(
        { shards: shards.ids.join(), shardCount: count, resumedGames: games },
        `Hunch is ready, as ${client.user?.tag ?? botId}`,
      );
    },

    async close() {
      await Promise.all([sessions.close(() => outbox.drain()), servers.stop()]);
      await gateway.close();
    },
  };
}
