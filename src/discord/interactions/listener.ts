// Takes each interaction from the gateway, notes what it says of its player, and hands it to the router.
import { GatewayDispatchEvents, InteractionType, type APIInteraction, type APIUser } from 'discord.js';
import type { APIChatInputApplicationCommandInteractionData as CommandData } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Engine } from '../../engine/engine.ts';
import type { Names } from '../../engine/names.ts';
import { privateKey } from '../../engine/placement.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { WorkQueue } from '../../platform/work-queue.ts';
import { shardOf, type Gateway, type Shards } from '../gateway/gateway.ts';
import type { Guilds } from '../guilds.ts';
import { displayName } from '../messages/display-name.ts';
import { decodeButtonId } from '../render/button-id.ts';
import type { Installers } from './installers.ts';
import { requestFrom, type Request, type RequestNeeds } from './request.ts';
import type { Router } from './router.ts';
import { traceInteractions } from './trace.ts';

/** A resumed connection replays its last events, so this many ids are remembered. */
const REMEMBERED_INTERACTIONS = 2000;

interface Needs extends RequestNeeds {
  gateway: Pick<Gateway, 'on'>;
  shards: Shards;
  guilds: Pick<Guilds, 'has'>;
  router: Router;
  work: Pick<WorkQueue, 'addInput'>;
  engine: Pick<Engine, 'reload'>;
  names: Names;
  installers: Installers;
  languages: RequestNeeds['languages'] & { notePlayer(player: string, language: string): void };
  monitor: Monitor;
}

/** Notes the name of whoever sent the interaction, and of anyone whom its options name. */
function noteNames({ member, user, data }: APIInteraction, { guildId, isUserInstall }: Request, names: Names): void {
  const see = (one?: APIUser, nick?: string | null): void =>
    one && names.see(guildId, one.id, displayName(one, nick), guildId !== '' && !isUserInstall);
  see(member?.user ?? user, member?.nick);
  const { resolved } = (data ?? {}) as Partial<CommandData>;
  for (const [id, { nick }] of Object.entries(resolved?.members ?? {})) see(resolved?.users?.[id], nick);
}

/** The keys of all the games that an interaction could be about. */
function keysConcerned({ data }: APIInteraction, { channelId, player }: Request): string[] {
  const [sessionId] = data && 'custom_id' in data ? decodeButtonId(data.custom_id).args : [];
  return [channelId, privateKey(channelId, player), ...(sessionId ? [sessionId] : [])];
}

export function listenForInteractions(needs: Needs): void {
  const { gateway, shards, guilds, router, work, engine, names, installers, languages, monitor } = needs;
  const seen = new LRUCache<string, true>({ max: REMEMBERED_INTERACTIONS });
  const trace = traceInteractions(monitor, (name) => router.isAction(name));

  async function handle(interaction: APIInteraction, request: Request): Promise<void> {
    // Discord does not say which shard serves a server without the bot, so another process may be running its games.
    const mayBeElsewhere = request.isUserInstall && request.channelKind !== 'dm' && shards.ids.length < shards.count;
    if (mayBeElsewhere && interaction.type !== InteractionType.ApplicationCommandAutocomplete)
      await engine.reload(keysConcerned(interaction, request));
    await router.handle(interaction, request);
  }

  gateway.on(GatewayDispatchEvents.InteractionCreate, (interaction, shard) => {
    if (seen.has(interaction.id)) return;
    seen.set(interaction.id, true);
    const { guild_id: guildId = '' } = interaction;
    const guild = { hasBot: guilds.has(guildId), isOnItsShard: shardOf(guildId, shards) === shard };
    const request = requestFrom(interaction, guild, needs);
    trace?.(interaction, request, shard);
    noteNames(interaction, request, names);
    installers.note(interaction);
    languages.notePlayer(request.player, request.language);
    work.addInput(() => {
      handle(interaction, request).catch((error: unknown) => {
        monitor.caught('A command failed', error, { channel: request.channelId });
        request.conclude('broken');
      });
    });
  });
}
