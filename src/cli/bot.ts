import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationIntegrationType, GatewayDispatchEvents } from 'discord.js';
import { createDiscordClock } from '../discord/clock.ts';
import { createGateway, shardOf } from '../discord/gateway/gateway.ts';
import { createLogins } from '../discord/gateway/logins.ts';
import { watchServers } from '../discord/gateway/servers.ts';
import type { Shard } from '../discord/gateway/shard.ts';
import type { App, Command } from '../discord/interactions/command.ts';
import { watchForDuplicateInstance } from '../discord/interactions/duplicate-instance.ts';
import { inviteLink, userInstallLink } from '../discord/interactions/permissions.ts';
import { route } from '../discord/interactions/router.ts';
import { createMessaging } from '../discord/messaging.ts';
import { registerCommands } from '../discord/registration/registration.ts';
import { createApi } from '../discord/rest/api.ts';
import { BAD_TOKEN, fetchApplication, fetchGateway } from '../discord/rest/application.ts';
import { createRest } from '../discord/rest/rest.ts';
import { createEngine } from '../engine/engine.ts';
import { createNames } from '../engine/names.ts';
import type { Screen } from '../engine/origin.ts';
import { postRecaps } from '../features/daily/recap-schedule.ts';
import { createLanguages } from '../features/setup/languages.ts';
import type { Clock } from '../platform/clock.ts';
import { placeholderIn } from '../platform/config/token.ts';
import { HostError } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import { createReportQueue } from '../platform/report-queue.ts';
import type { Store } from '../store/store.ts';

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
  hasMessageContent: boolean;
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

export function createBot(settings: BotSettings, commands: Command[], monitor: Monitor, hostClock: Clock): Bot {
  let running: (Pick<Bot, 'shardsDown' | 'close'> & { onClockJump(awayMs: number): void }) | undefined;
  let lose: (error: unknown) => void;
  const lost = new Promise<never>((_resolve, reject) => (lose = reject));
  const clock = createDiscordClock(hostClock, monitor, (awayMs) => running?.onClockJump(awayMs));
  const api = createApi(settings.token, settings.apiUrl, clock, monitor);
  void api.tokenRejected.then(() => lose(new HostError(placeholderIn(settings.token) ?? BAD_TOKEN)));

  async function connect(store: Store): Promise<Online> {
    const application = await fetchApplication(api, monitor, clock);
    const { botId, hasMessageContent, hasEndpoint } = application;
    const logins = await createLogins(() => fetchGateway(api, monitor, clock), monitor, clock);
    const count = settings.shardCount ?? logins.info().shards;
    const shards = { count, ids: settings.shardIds ?? Array.from({ length: count }, (_, id) => id) };
    const isOurs = (guildId: string): boolean => shards.ids.includes(shardOf(guildId, shards));
    const isOn = (shard: number) => (guildId: string) => shardOf(guildId, shards) === shard;

    const gateway = createGateway(application, shards, {
      token: settings.token,
      apiUrl: settings.apiUrl,
      logins,
      clock,
      monitor,
      onLost: lose,
    });
    // A game that was taken up from another process goes by a connection of this one.
    const shardFor = (guildId: string): Shard | undefined =>
      gateway.shard(isOurs(guildId) ? shardOf(guildId, shards) : Math.min(...shards.ids));
    const { channels } = gateway;
    const now = (): number => clock.now();
    const rest = createRest(api, shards.ids.length / count, clock);
    const names = createNames(store, monitor);
    const messaging = createMessaging({
      application,
      rest,
      channels,
      clock,
      monitor,
      store,
      names,
      onDelivery: (outgoing, event) => engine.onDelivery(outgoing, event),
      onDuplicateInstance: watchForDuplicateInstance(monitor, () => engine.loadStrays(isOurs)),
    });
    const { outbox } = messaging;
    const screen: Screen = {
      ...outbox,
      ...messaging.reader,
      isConnected: ({ guildId }) => shardFor(guildId)?.isConnected() === true && !servers.isOut(guildId),
      receivedUntil: ({ guildId }) => shardFor(guildId)?.receivedUntil() ?? 0,
      ping: ({ guildId }) => shardFor(guildId)?.ping(),
    };
    // Commands that are registered in one server cannot be used anywhere else.
    const mayBeAdded = application.installs.includes(ApplicationIntegrationType.UserInstall) && !settings.guildId;
    const installLink = mayBeAdded ? userInstallLink(application.id) : undefined;
    const engine = createEngine({ store, names, screen, monitor, hasMessageContent, installLink, now });
    const app: App = {
      commands: new Map(commands.map((command) => [command.definition.toJSON().name, command])),
      engine,
      names,
      languages: createLanguages(store),
      outbox,
      store,
      applicationId: application.id,
      botId,
      rest,
      channels,
      clock,
      messaging,
      monitor,
      hasMessageContent,
      now,
      reports: createReportQueue(),
    };

    const servers = watchServers(gateway, shards, app);
    const recaps = postRecaps(app, (guildId) => servers.has(guildId) && !servers.isOut(guildId));
    route(gateway, app, servers, shards);
    gateway.onReady(recaps.look);
    function afterReconnect(shard: number, lostMs?: number): void {
      clock.noteReconnect();
      engine.delay(({ guildId }) => isOn(shard)(guildId), lostMs);
    }
    const everReady = new Set<number>();
    gateway.on(GatewayDispatchEvents.Ready, (_data, shard) => {
      void engine.resume(isOn(shard));
      if (everReady.has(shard)) return afterReconnect(shard);
      everReady.add(shard);
      void engine.finishLeftovers(isOn(shard)).then(() => engine.loadStrays(isOn(shard)));
    });
    // What was typed has been replayed, but a button that was pressed meanwhile did nothing.
    gateway.on(GatewayDispatchEvents.Resumed, (_data, shard) =>
      afterReconnect(shard, gateway.shard(shard)?.lastGapMs()),
    );

    running = {
      onClockJump(awayMs) {
        engine.delay(() => true, awayMs);
        recaps.look();
      },
      shardsDown: () => shards.ids.filter((shard) => !gateway.shard(shard)?.isConnected()),
      async close() {
        recaps.stop();
        await Promise.all([engine.close(() => outbox.drain()), servers.stop(), names.flush()]);
        await Promise.all([messaging.flush(), gateway.close()]);
      },
    };

    await messaging.load();
    const games = await engine.load(isOurs);
    await app.languages.reload();
    // One process registers for all of them.
    const registered = shards.ids.includes(0) && registerCommands({ ...app, commands }, application, settings.guildId);
    if (registered) registered.catch(lose);
    const name = await gateway.connect();
    await Promise.race([registered, sleep(COMMANDS_WITHIN_MS)]);
    monitor.log.info(
      { shards: shards.ids.join(), shardCount: count, resumedGames: games },
      `Hunch is ready, as ${name}`,
    );
    return { inviteLink: inviteLink(application.id), installLink, hasMessageContent, hasEndpoint };
  }

  return {
    connect,
    lost,
    shardsDown: () => running?.shardsDown() ?? settings.shardIds ?? [0],
    isBanned: () => api.isBanned(),
    close: async () => running?.close(),
  };
}
