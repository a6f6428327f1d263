import { ComponentType, GatewayDispatchEvents, InteractionType } from 'discord.js';
import type {
  APIChatInputApplicationCommandInteractionData,
  APIInteraction,
  APIMessage,
  APIModalSubmission,
  APIUser,
  Client,
} from 'discord.js';
import type { GatewayMessageCreateDispatchData, GatewayMessageDeleteBulkDispatchData } from 'discord.js';
import { say } from '../../view/card.ts';
import { placeKey } from '../../engine/session.ts';
import { whyDenied } from './access.ts';
import { hearChat } from '../../features/play/chat.ts';
import type { App } from './command.ts';
import { displayName } from '../messages/display-name.ts';
import { shardOf, type Shards } from '../gateway/gateway.ts';
import { createRecent } from '../../platform/recent.ts';
import { isEphemeral } from '../render/render.ts';
import { optionsFrom, requestFrom, type Request } from './request.ts';
import type { Servers } from '../gateway/servers.ts';
import { traceInteractions } from '../trace.ts';

/** A resumed connection replays its last events. Moves are also known by their saved ids; other requests only by this. */
const REMEMBERED_EVENTS = 2000;

const UNKNOWN = say('common.unknown');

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
export function route(client: Client, app: App, servers: Servers, shards: Shards): void {
  const { commands, sessions, transport, monitor } = app;
  const { botId } = transport;
  const commandOfAction = new Map(
    [...commands.values()].flatMap((command) => Object.keys(command.actions ?? {}).map((name) => [name, command])),
  );
  const isNew = createRecent(REMEMBERED_EVENTS);
  const trace = traceInteractions(monitor, (name) => commandOfAction.has(name));

  /** Discord does not say which shard serves a server without the bot, so its games may be in another process. */
  async function lookUpGames(interaction: APIInteraction, { channelId, player }: Request): Promise<void> {
    const [, sessionId] =
      interaction.data && 'custom_id' in interaction.data ? interaction.data.custom_id.split(':') : [];
    await sessions.lookUp([channelId, placeKey(channelId, player), ...(sessionId ? [sessionId] : [])]);
  }

  /** Of whoever sent it, and of anyone whom its options name. */
  function noteNames({ member, user, data }: APIInteraction, { guildId, isGuest }: Request): void {
    const see = (one?: APIUser, nick?: string | null): void =>
      one && app.names.see(guildId, one.id, displayName(one, nick), guildId !== '' && !isGuest);
    see(member?.user ?? user, member?.nick);
    const { resolved } = (data ?? {}) as Partial<APIChatInputApplicationCommandInteractionData>;
    for (const [id, { nick }] of Object.entries(resolved?.members ?? {})) see(resolved?.users?.[id], nick);
  }

  /** Nothing but suggestions can answer an autocomplete, so a refusal or a failure is an empty list. */
  async function suggest(data: APIChatInputApplicationCommandInteractionData, request: Request): Promise<void> {
    const [command, options] = [commands.get(data.name), optionsFrom(data)];
    const isAllowed = command && whyDenied(command, request, options.subcommand) === undefined;
    const failed = (error: unknown): void => monitor.caught('Could not make suggestions', error);
    request.reply.suggest((isAllowed ? await command.suggest?.(request, options, app).catch(failed) : undefined) ?? []);
  }

  async function handle(interaction: APIInteraction, request: Request): Promise<void> {
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
      return suggest(interaction.data as APIChatInputApplicationCommandInteractionData, request);
    if (request.isGuest && request.place !== 'dm' && shards.ids.length < shards.count)
      await lookUpGames(interaction, request);
    if (interaction.type === InteractionType.ApplicationCommand) {
      const data = interaction.data as APIChatInputApplicationCommandInteractionData;
      const [command, options] = [commands.get(data.name), optionsFrom(data)];
      if (!command) return request.tell(UNKNOWN);
      const denial = whyDenied(command, request, options.subcommand);
      return denial ? request.tell(denial) : command.run(request, options, app);
    }
    if (interaction.type !== InteractionType.MessageComponent && interaction.type !== InteractionType.ModalSubmit)
      return request.tell(UNKNOWN);

    const [name = '', ...args] = interaction.data.custom_id.split(':');
    const command = commandOfAction.get(name);
    const action = command?.actions?.[name];
    if (!command || !action) return request.tell(UNKNOWN);
    const denial = whyDenied(command, request, name);
    const typed = interaction.type === InteractionType.ModalSubmit ? typedInto(interaction.data) : '';
    return denial ? request.tell(denial) : action(request, args, app, typed);
  }

  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction, shard: number) => {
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

  client.ws.on(GatewayDispatchEvents.MessageCreate, (message: GatewayMessageCreateDispatchData) => {
    if (!isEphemeral(message)) transport.tails.note(message.channel_id, message.id);
    if (message.author.id === botId)
      return transport.echoes.report(message.interaction_metadata?.id ?? String(message.nonce), message);
    hearChat(app, message, isNew).catch((error: unknown) =>
      monitor.caught('Could not deal with a message', error, { channel: message.channel_id }),
    );
  });

  client.ws.on(GatewayDispatchEvents.MessageUpdate, (message: APIMessage) => {
    if (message.edited_timestamp) transport.echoes.report(message.id, message);
  });
  client.ws.on(GatewayDispatchEvents.MessageDelete, ({ id, channel_id }: { id: string; channel_id: string }) =>
    sessions.messageDeleted(channel_id, [id]),
  );
  client.ws.on(GatewayDispatchEvents.MessageDeleteBulk, ({ ids, channel_id }: GatewayMessageDeleteBulkDispatchData) =>
    sessions.messageDeleted(channel_id, ids),
  );
  for (const event of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete]) {
    client.ws.on(event, ({ id }: { id: string }) => sessions.abandon(({ channelId }) => channelId === id));
  }
}
