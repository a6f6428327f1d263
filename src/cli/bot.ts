import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationIntegrationType, Events, GatewayDispatchEvents } from 'discord.js';
import { HostError } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import { createReportQueue } from '../platform/report-queue.ts';
import { createNames } from '../engine/names.ts';
import type { Screen } from '../engine/ports.ts';
import { createSessions } from '../engine/engine.ts';
import type { Store } from '../store/store.ts';
import { placeholderIn } from '../platform/config/token.ts';
import { createApi } from '../discord/rest/api.ts';
import { BAD_TOKEN, fetchApplication, fetchGateway } from '../discord/rest/application.ts';
import { createBuckets } from '../discord/rest/buckets.ts';
import { createBudget } from '../discord/rest/budget.ts';
import { createChannelCache } from '../discord/gateway/channel-cache.ts';
import { createClock } from '../discord/clock.ts';
import type { App, Command } from '../discord/interactions/command.ts';
import { createEchoes } from '../discord/messages/echoes.ts';
import { createGateway, shardOf } from '../discord/gateway/gateway.ts';
import { createLogins } from '../discord/gateway/logins.ts';
import type { Shard } from '../discord/gateway/shard.ts';
import { createHistory } from '../discord/messages/history.ts';
import { createLanguages } from '../features/setup/languages.ts';
import { createLateEdits } from '../discord/outbox/late-edits.ts';
import { createOutbox } from '../discord/outbox/outbox.ts';
import { inviteLink, userInstallLink } from '../discord/interactions/permissions.ts';
import { presenceOf } from '../discord/messages/presence.ts';
import { postRecaps } from '../features/daily/recap-schedule.ts';
import { registerCommands } from '../discord/registration/registration.ts';
import { watchForRival } from '../discord/interactions/duplicate-instance.ts';
import { route } from '../discord/interactions/router.ts';
import { watchServers } from '../discord/gateway/servers.ts';
import { createTails } from '../discord/messages/tails.ts';
import type { Transport } from '../discord/transport.ts';

/** Games are being played by then. Only the invite link waits, so that whoever follows it finds the commands. */
const COMMANDS_WITHIN_MS = 2000;

export interface BotSettings {
  token: string;
  apiUrl?: string;
  guildId?: string;
  shardCount?: number;
  shardIds?: number[];
}

export interface Online {
  inviteLink: string;
  /** For adding the bot to one's own apps, if the application allows that. */
  installLink?: string;
  hearsTyping: boolean;
  hasEndpoint: boolean;
}

export interface Bot {
  /** Takes over the saved games, hides what they left showing, and goes online, however long that takes. */
  connect(store: Store): Promise<Online>;
  shardsDown(): number[];
  isBanned(): boolean;
  /** Rejects when the bot cannot go on. */
  lost: Promise<never>;
  close(): Promise<void>;
}

export function createBot(settings: BotSettings, commands: Command[], monitor: Monitor): Bot {
  let running: (Pick<Bot, 'shardsDown' | 'close'> & { onClockJump(awayMs: number): void }) | undefined;
  let lose: (error: unknown) => void;
  const lost = new Promise<never>((_resolve, reject) => (lose = reject));
  const clock = createClock(monitor, (awayMs) => running?.onClockJump(awayMs));
  const api = createApi(settings.token, settings.apiUrl, clock, monitor);
  void api.tokenRejected.then(() => lose(new HostError(placeholderIn(settings.token) ?? BAD_TOKEN)));

  async function connect(store: Store): Promise<Online> {
    const application = await fetchApplication(api, monitor);
    const { botId, hearsTyping, hasEndpoint } = application;
    const logins = await createLogins(() => fetchGateway(api, monitor), monitor);
    const count = settings.shardCount ?? logins.info().shards;
    const shards = { count, ids: settings.shardIds ?? Array.from({ length: count }, (_, id) => id) };
    const isOurs = (guildId: string): boolean => shards.ids.includes(shardOf(guildId, shards));
    const isOn = (shard: number) => (guildId: string) => shardOf(guildId, shards) === shard;

    const gateway = createGateway(application, shards, {
      apiUrl: settings.apiUrl,
      logins,
      clock,
      monitor,
      onLost: lose,
    });
    // A game that was taken up from another process goes by a connection of this one.
    const shardFor = (guildId: string): Shard | undefined =>
      gateway.shard(isOurs(guildId) ? shardOf(guildId, shards) : Math.min(...shards.ids));
    const { client } = gateway;
    const now = (): number => clock.now();
    const transport: Transport = {
      applicationId: application.id,
      botId,
      api,
      budget: createBudget(shards.ids.length / count),
      buckets: createBuckets(),
      echoes: createEchoes(),
      channels: createChannelCache(client, now),
      tails: createTails(),
      clock,
      monitor,
      lateEdits: createLateEdits(store, () => transport),
      onRival: watchForRival(monitor, () => sessions.loadStrays(isOurs)),
    };
    const outbox = createOutbox(transport, (outgoing, delivery) => sessions.onDelivery(outgoing, delivery));
    const names = createNames(store, monitor);
    const screen: Screen = {
      ...outbox,
      ...createHistory(transport, names),
      presenceOf: (session, player) => presenceOf(transport, session, player),
      isListening: ({ guildId }) => shardFor(guildId)?.isConnected() === true && !servers.isOut(guildId),
      heardUntil: ({ guildId }) => shardFor(guildId)?.heardUntil() ?? 0,
      ping: ({ guildId }) => shardFor(guildId)?.ping(),
    };
    // Commands that are registered in one server cannot be used anywhere else.
    const mayBeAdded = application.installs.includes(ApplicationIntegrationType.UserInstall) && !settings.guildId;
    const installLink = mayBeAdded ? userInstallLink(application.id) : undefined;
    const sessions = createSessions({ store, names, screen, monitor, hearsTyping, installLink, now });
    const app: App = {
      commands: new Map(commands.map((command) => [command.definition.toJSON().name, command])),
      sessions,
      names,
      languages: createLanguages(store),
      outbox,
      store,
      transport,
      monitor,
      hearsTyping,
      now,
      reports: createReportQueue(),
    };

    const servers = watchServers(client, shards, app);
    const recaps = postRecaps(app, (guildId) => servers.has(guildId) && !servers.isOut(guildId));
    route(client, app, servers, shards);
    client.on(Events.ClientReady, recaps.look);
    function afterReconnect(shard: number, lostMs?: number): void {
      clock.noteReconnect();
      sessions.delay(({ guildId }) => isOn(shard)(guildId), lostMs);
    }
    const everReady = new Set<number>();
    client.ws.on(GatewayDispatchEvents.Ready, (_data: unknown, shard: number) => {
      void sessions.resume(isOn(shard));
      if (everReady.has(shard)) return afterReconnect(shard);
      everReady.add(shard);
      void sessions.finishLeftovers(isOn(shard)).then(() => sessions.loadStrays(isOn(shard)));
    });
    // What was typed has been replayed, but a button that was pressed meanwhile did nothing.
    client.ws.on(GatewayDispatchEvents.Resumed, (_data: unknown, shard: number) =>
      afterReconnect(shard, gateway.shard(shard)?.lastGapMs()),
    );

    running = {
      onClockJump(awayMs) {
        sessions.delay(() => true, awayMs);
        recaps.look();
      },
      shardsDown: () => shards.ids.filter((shard) => !gateway.shard(shard)?.isConnected()),
      async close() {
        recaps.stop();
        await Promise.all([sessions.close(() => outbox.drain()), servers.stop(), names.flush()]);
        await Promise.all([transport.lateEdits.flush(), client.destroy()]);
      },
    };

    await transport.lateEdits.load();
    const games = await sessions.load(isOurs);
    await app.languages.reload();
    // One process registers for all of them.
    const registered = shards.ids.includes(0) && registerCommands(app, application, settings.guildId);
    if (registered) registered.catch(lose);
    await client.login(settings.token);
    await Promise.race([registered, sleep(COMMANDS_WITHIN_MS)]);
    monitor.log.info(
      { shards: shards.ids.join(), shardCount: count, resumedGames: games },
      `Hunch is ready, as ${client.user?.tag ?? botId}`,
    );
    return { inviteLink: inviteLink(application.id), installLink, hearsTyping, hasEndpoint };
  }

  return {
    connect,
    lost,
    shardsDown: () => running?.shardsDown() ?? settings.shardIds ?? [0],
    isBanned: () => api.isBanned(),
    close: async () => running?.close(),
  };
}
