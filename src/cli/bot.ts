// Builds a running bot out of its parts. This is the one place where the layers are joined to each other.
import { ApplicationIntegrationType, GatewayDispatchEvents } from 'discord.js';
import { createDiscordClock, type DiscordClock } from '../discord/clock.ts';
import { connectionOf, tellEngineOfGateway, tellEngineOfGuild } from '../discord/engine-events.ts';
import { createGateway, shardOf } from '../discord/gateway/gateway.ts';
import { createLogins } from '../discord/gateway/logins.ts';
import { trackGuilds } from '../discord/guilds.ts';
import { watchForDuplicateInstance } from '../discord/interactions/duplicate-instance.ts';
import { createInstallers } from '../discord/interactions/installers.ts';
import { listenForInteractions } from '../discord/interactions/listener.ts';
import { inviteLink, userInstallLink } from '../discord/interactions/permissions.ts';
import { createRouter } from '../discord/interactions/router.ts';
import { createMessaging } from '../discord/messaging.ts';
import { registerCommands } from '../discord/registration/registration.ts';
import { createApi, type Api } from '../discord/rest/api.ts';
import { BAD_TOKEN, fetchApplication, fetchGateway } from '../discord/rest/application.ts';
import { createRest } from '../discord/rest/rest.ts';
import { createEngine } from '../engine/engine.ts';
import { createNames } from '../engine/names.ts';
import { createPairLock } from '../features/duel/pair-lock.ts';
import { GAMES } from '../features/games.ts';
import { createScheduler } from '../features/jobs/scheduler.ts';
import { WORKERS } from '../features/jobs/workers.ts';
import { createChatHandler } from '../features/play/chat.ts';
import { createRecentPresses } from '../features/play/recent-presses.ts';
import { scheduleRetention } from '../features/privacy/retention.ts';
import type { Command, Services } from '../features/services.ts';
import { createLanguages } from '../features/setup/languages.ts';
import type { Clock } from '../platform/clock.ts';
import { placeholderIn } from '../platform/config/token.ts';
import { HostError } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import { watchForOverload } from '../platform/overload.ts';
import { createReportQueue } from '../platform/report-queue.ts';
import { createWorkQueue } from '../platform/work-queue.ts';
import type { Store } from '../store/store.ts';
import { createPainter } from '../view/pictures/painter.ts';
import { createActivity, type Activity } from './activity.ts';

/** The start waits this long for the commands to be registered, so that whoever follows the invite link finds them. */
const WAIT_FOR_COMMANDS_MS = 2000;

export interface BotSettings {
  token: string;
  apiUrl?: string;
  /** The commands are registered in this server alone. */
  guildId?: string;
  shardCount?: number;
  shardIds?: number[];
}

/** What the host is told once the bot is online. */
export interface Online {
  inviteLink: string;
  /** The link for adding the bot to one's own apps, if the application allows that. */
  installLink?: string;
  hasMessageContent: boolean;
  /** The application has an Interactions Endpoint URL, so Discord sends no interactions to the bot. */
  hasEndpoint: boolean;
}

export interface Bot {
  /** Takes over the saved games, hides the flashes that they left showing, and goes online, however long that takes. */
  connect(store: Store): Promise<Online>;
  shardsDown(): number[];
  /** Whether Discord is refusing the bot's requests. */
  isBanned(): boolean;
  /** Whether the bot is waiting for a request, a ping or a picture, as opposed to a timer or a player. */
  isBusy(): boolean;
  /** Rejects when the bot cannot go on, as when its token has been reset. */
  lost: Promise<never>;
  close(): Promise<void>;
}

/** What exists before Discord has been reached. */
interface Basics {
  settings: BotSettings;
  commands: Command[];
  store: Store;
  api: Api;
  activity: Activity;
  clock: DiscordClock;
  monitor: Monitor;
  onLost: (error: unknown) => void;
}

interface Parts extends Pick<Bot, 'shardsDown' | 'close'> {
  isPinging(): boolean;
  goOnline(): Promise<Online>;
  /** Discord's clock has been corrected by much, after `awayMs` for which the bot was away unnoticed. */
  onClockJump(awayMs: number): void;
}

async function assemble({ settings, commands, store, api, activity, clock, monitor, onLost }: Basics): Promise<Parts> {
  // ---- The Discord layer ----
  const application = await fetchApplication(api, monitor, clock);
  const { id: applicationId, botId, hasMessageContent, hasEndpoint } = application;
  const logins = await createLogins(() => fetchGateway(api, monitor, clock), monitor, clock);
  const count = settings.shardCount ?? logins.info().shards;
  const shards = { count, ids: settings.shardIds ?? Array.from({ length: count }, (_, id) => id) };
  const isOurs = (guildId: string): boolean => shards.ids.includes(shardOf(guildId, shards));

  const gateway = createGateway(application, shards, { token: settings.token, logins, clock, monitor, onLost });
  const rest = createRest(api, shards.ids.length / count, clock);
  const names = createNames(store, monitor, clock);
  const [painter, installers] = [activity.watchPainter(createPainter({ monitor, clock })), createInstallers()];
  const shared = { store, names, painter, rest, channels: gateway.channels, clock, monitor, botId, hasMessageContent };
  const guilds = trackGuilds(gateway, shards, (change) => {
    tellEngineOfGuild(engine, guilds, shards, change);
    retention.onGuildChange(change);
  });
  const messaging = createMessaging({
    ...shared,
    application,
    onDelivery: (outgoing, event) => engine.onDelivery(outgoing, event),
    onDuplicateInstance: watchForDuplicateInstance(clock, monitor, () => engine.adoptOrphans(isOurs)),
  });
  const { outbox, reader } = messaging;

  // ---- The engine ----
  // Commands that are registered in one server cannot be used anywhere else.
  const mayBeAdded = application.installs.includes(ApplicationIntegrationType.UserInstall) && !settings.guildId;
  const installLink = mayBeAdded ? userInstallLink(applicationId) : undefined;
  const installLinkFor = (player: string): string | undefined => (installers.has(player) ? undefined : installLink);
  const connection = connectionOf(gateway, shards, guilds);
  const work = createWorkQueue(clock);
  const waits = { 'the processor': () => work.waitedMs(), 'requests to Discord': () => api.waitedMs() };
  const isOverloaded = watchForOverload(waits, clock, monitor);
  const engine = createEngine(GAMES, { ...shared, outbox, reader, connection, work, isOverloaded, installLinkFor });
  tellEngineOfGateway(engine, gateway, shards, clock);

  // ---- The features ----
  const scheduler = createScheduler({ ...shared, guilds, shards });
  const services: Services = {
    ...shared,
    roles: gateway.roles,
    scheduler,
    engine,
    outbox,
    installers,
    languages: createLanguages(store),
    reports: createReportQueue(),
    recentPresses: createRecentPresses(),
    pairLock: createPairLock(),
    commandAccess: new Map(commands.map((command) => [command.definition.toJSON().name, command])),
  };
  const retention = scheduleRetention(services, guilds);
  gateway.onReady(() => scheduler.start(WORKERS, services));

  // ---- What players send ----
  const router = createRouter(commands, services, monitor);
  listenForInteractions({ ...services, applicationId, gateway, shards, guilds, messaging, router, work });
  const handleChat = createChatHandler(services);
  gateway.on(GatewayDispatchEvents.MessageUpdate, (message) => messaging.onMessageUpdate(message));
  gateway.on(GatewayDispatchEvents.MessageCreate, (message) => {
    messaging.onMessageCreate(message);
    work.addInput(() => {
      handleChat(message).catch((error: unknown) =>
        monitor.caught('Could not deal with a message', error, { channel: message.channel_id }),
      );
    });
  });

  return {
    async goOnline() {
      await messaging.load();
      const resumedGames = await engine.load(isOurs);
      await services.languages.reload();
      // The process with shard 0 registers the commands for all.
      const registered =
        shards.ids.includes(0) && registerCommands({ ...shared, commands }, application, settings.guildId);
      if (registered) registered.catch(onLost);
      const name = await gateway.connect();
      void engine.adoptScheduledWork(isOurs);
      await Promise.race([registered, clock.sleep(WAIT_FOR_COMMANDS_MS)]);
      monitor.log.info({ shards: shards.ids.join(), shardCount: count, resumedGames }, `Hunch is ready, as ${name}`);
      return { inviteLink: inviteLink(applicationId), installLink, hasMessageContent, hasEndpoint };
    },

    onClockJump(awayMs) {
      engine.extendDeadlines(() => true, awayMs);
      scheduler.check();
    },

    shardsDown: () => shards.ids.filter((shard) => !gateway.shard(shard)?.isConnected()),
    isPinging: () => shards.ids.some((shard) => gateway.shard(shard)?.isPinging()),

    async close() {
      scheduler.stop();
      await Promise.all([engine.close(() => outbox.drain()), retention.stop(), names.flush()]);
      await Promise.all([messaging.flush(), gateway.close()]);
    },
  };
}

export function createBot(settings: BotSettings, commands: Command[], monitor: Monitor, hostClock: Clock): Bot {
  let parts: Parts | undefined;
  let onLost: (error: unknown) => void;
  const lost = new Promise<never>((_resolve, reject) => (onLost = reject));
  const clock = createDiscordClock(hostClock, monitor, (awayMs) => parts?.onClockJump(awayMs));
  const activity = createActivity();
  const api = activity.watchApi(createApi(settings.token, settings.apiUrl, clock, monitor));
  void api.tokenRejected.then(() => onLost(new HostError(placeholderIn(settings.token) ?? BAD_TOKEN)));

  return {
    lost,
    isBanned: () => api.isBanned(),
    isBusy: () => activity.isBusy() || parts?.isPinging() === true,
    shardsDown: () => parts?.shardsDown() ?? settings.shardIds ?? [0],
    close: async () => parts?.close(),

    async connect(store) {
      parts = await assemble({ settings, commands, store, api, activity, clock, monitor, onLost });
      return parts.goOnline();
    },
  };
}
