import { ComponentType, GatewayDispatchEvents, InteractionType } from 'discord.js';
import type {
  APIChatInputApplicationCommandInteractionData,
  APIInteraction,
  APIModalSubmission,
  APIUser,
} from 'discord.js';
import { privateKey } from '../../engine/placement.ts';
import { handleMessage } from '../../features/play/chat.ts';
import { createRecent } from '../../platform/recent.ts';
import { t } from '../../view/text.ts';
import { shardOf, type Gateway, type Shards } from '../gateway/gateway.ts';
import type { Servers } from '../gateway/servers.ts';
import { displayName } from '../messages/display-name.ts';
import { accessRejection } from './access.ts';
import type { App } from './command.ts';
import { optionsFrom, requestFrom, type Request } from './request.ts';
import { traceInteractions } from './trace.ts';

/** A resumed connection replays its last events. Moves are also known by their saved ids; other requests only by this. */
const REMEMBERED_EVENTS = 2000;

const UNKNOWN = t('common.unknown');

function typedInto({ components }: APIModalSubmission): string {
  const fields = components.flatMap((part) =>
    'component' in part ? [part.component] : 'components' in part ? part.components : [],
  );
  return fields.find((field) => field.type === ComponentType.TextInput)?.value ?? '';
}

/**
 * Hands Discord's events to the commands and the games. It listens to the raw events, because discord.js holds its
 * own back until every shard is ready, which can outlast an interaction's three seconds.
 */
export function route(gateway: Gateway, app: App, servers: Servers, shards: Shards): void {
  const { commands, engine, messaging, monitor } = app;
  const commandOfAction = new Map(
    [...commands.values()].flatMap((command) => Object.keys(command.actions ?? {}).map((name) => [name, command])),
  );
  const isNew = createRecent(REMEMBERED_EVENTS);
  const trace = traceInteractions(monitor, (name) => commandOfAction.has(name));

  /** Discord does not say which shard serves a server without the bot, so its games may be in another process. */
  async function lookUpGames(interaction: APIInteraction, { channelId, player }: Request): Promise<void> {
    const [, sessionId] =
      interaction.data && 'custom_id' in interaction.data ? interaction.data.custom_id.split(':') : [];
    await engine.lookUp([channelId, privateKey(channelId, player), ...(sessionId ? [sessionId] : [])]);
  }

  /** Of whoever sent it, and of anyone whom its options name. */
  function noteNames({ member, user, data }: APIInteraction, { guildId, isUserInstall }: Request): void {
    const see = (one?: APIUser, nick?: string | null): void =>
      one && app.names.see(guildId, one.id, displayName(one, nick), guildId !== '' && !isUserInstall);
    see(member?.user ?? user, member?.nick);
    const { resolved } = (data ?? {}) as Partial<APIChatInputApplicationCommandInteractionData>;
    for (const [id, { nick }] of Object.entries(resolved?.members ?? {})) see(resolved?.users?.[id], nick);
  }

  /** Nothing but suggestions can answer an autocomplete, so a refusal or a failure is an empty list. */
  async function suggest(data: APIChatInputApplicationCommandInteractionData, request: Request): Promise<void> {
    const [command, options] = [commands.get(data.name), optionsFrom(data)];
    const isAllowed = command && accessRejection(command, request, options.subcommand) === undefined;
    const failed = (error: unknown): void => monitor.caught('Could not make suggestions', error);
    request.reply.suggest((isAllowed ? await command.suggest?.(request, options, app).catch(failed) : undefined) ?? []);
  }

  async function handle(interaction: APIInteraction, request: Request): Promise<void> {
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
      return suggest(interaction.data as APIChatInputApplicationCommandInteractionData, request);
    if (request.isUserInstall && request.place !== 'dm' && shards.ids.length < shards.count)
      await lookUpGames(interaction, request);
    if (interaction.type === InteractionType.ApplicationCommand) {
      const data = interaction.data as APIChatInputApplicationCommandInteractionData;
      const [command, options] = [commands.get(data.name), optionsFrom(data)];
      if (!command) return request.tell(UNKNOWN);
      const rejection = accessRejection(command, request, options.subcommand);
      return rejection ? request.tell(rejection) : command.run(request, options, app);
    }
    if (interaction.type !== InteractionType.MessageComponent && interaction.type !== InteractionType.ModalSubmit)
      return request.tell(UNKNOWN);

    const [name = '', ...args] = interaction.data.custom_id.split(':');
    const command = commandOfAction.get(name);
    const action = command?.actions?.[name];
    if (!command || !action) return request.tell(UNKNOWN);
    const rejection = accessRejection(command, request, name);
    const typed = interaction.type === InteractionType.ModalSubmit ? typedInto(interaction.data) : '';
    return rejection ? request.tell(rejection) : action(request, args, app, typed);
  }

  gateway.on(GatewayDispatchEvents.InteractionCreate, (interaction, shard) => {
    if (!isNew(interaction.id)) return;
    const { guild_id: guildId = '' } = interaction;
    const arrival = { hasBot: servers.has(guildId), isOnItsShard: shardOf(guildId, shards) === shard };
    const request = requestFrom(app, interaction, arrival);
    trace?.(interaction, request, shard);
    noteNames(interaction, request);
    app.languages.lastSeen.set(request.player, request.language);
    handle(interaction, request).catch((error: unknown) => {
      monitor.caught('A command failed', error, { channel: request.channelId });
      request.conclude('broken');
    });
  });

  gateway.on(GatewayDispatchEvents.MessageCreate, (message) => {
    messaging.onMessageCreate(message);
    handleMessage(app, message, isNew).catch((error: unknown) =>
      monitor.caught('Could not deal with a message', error, { channel: message.channel_id }),
    );
  });

  gateway.on(GatewayDispatchEvents.MessageUpdate, (message) => messaging.onMessageUpdate(message));
  gateway.on(GatewayDispatchEvents.MessageDelete, ({ id, channel_id }) => engine.messageDeleted(channel_id, [id]));
  gateway.on(GatewayDispatchEvents.MessageDeleteBulk, ({ ids, channel_id }) => engine.messageDeleted(channel_id, ids));
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete] as const) {
    gateway.on(event, ({ id }) => engine.abandon(({ channelId }) => channelId === id));
  }
}
