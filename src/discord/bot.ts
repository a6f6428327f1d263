import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationIntegrationType, Events, GatewayDispatchEvents } from 'discord.js';
import { HostError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { createReportQueue } from '../reports/queue.ts';
import { createNames } from '../sessions/names.ts';
import type { Screen } from '../sessions/ports.ts';
import { createSessions } from '../sessions/sessions.ts';
import type { Store } from '../store/store.ts';
import { placeholderIn } from '../token.ts';
import { createApi } from './api.ts';
import { BAD_TOKEN, fetchApplication, fetchGateway } from './application.ts';
import { createBuckets } from './buckets.ts';
import { createBudget } from './budget.ts';
import { createChannelCache } from './channel-cache.ts';
import { createClock } from './clock.ts';
import type { App, Command } from './command.ts';
import { createEchoes } from './echoes.ts';
import { createGateway, shardOf } from './gateway/gateway.ts';
import { createLogins } from './gateway/logins.ts';
import type { Shard } from './gateway/shard.ts';
import { createHistory } from './history.ts';
import { createLanguages } from './languages.ts';
import { createLateEdits } from './outbox/late-edits.ts';
import { createOutbox } from './outbox/outbox.ts';
import { inviteLink, userInstallLink } from './permissions.ts';
import { presenceOf } from './presence.ts';
import { postRecaps } from './recaps.ts';
import { registerCommands } from './registration.ts';
import { watchForRival } from './rival.ts';
import { route } from './router.ts';
import { watchServers } from './servers.ts';
import { createTails } from './tails.ts';
import type { Transport } from './transport.ts';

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
