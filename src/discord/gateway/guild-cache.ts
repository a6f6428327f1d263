// Keeps the few facts about servers, channels and threads that the bot needs, from the gateway's events. Of a server's
// members it keeps only the bot, so it does not grow with the number of players.
import { GatewayDispatchEvents as Events } from 'discord.js';
import type { APIOverwrite, APIRole, ChannelType, GatewayDispatchPayload } from 'discord.js';
import type { GatewayGuildCreateDispatchData } from 'discord.js';
import { LRUCache } from 'lru-cache';

/** Threads are seldom deleted, so they would pile up. An evicted thread is unknown, like one archived long ago. */
const MAX_THREADS = 100_000;

export interface CachedRole {
  permissions: string;
  position: number;
  isMentionable: boolean;
  /** An integration or Discord itself decides who has the role. */
  isManaged: boolean;
  /** Set on the role that Discord made for a bot when it joined. */
  botId?: string;
}

export interface CachedGuild {
  id: string;
  ownerId: string;
  /** False during an outage, and from a new login until Discord has sent the server again. */
  isAvailable: boolean;
  roles: Map<string, CachedRole>;
  channelIds: Set<string>;
  /** The bot as a member. `timedOutUntil` is 0 or in the past unless the bot has a timeout. */
  bot?: { id: string; roles: string[]; timedOutUntil: number };
}

/** A server's channel that is not a thread. */
export interface CachedChannel {
  guild: CachedGuild;
  type: ChannelType;
  categoryId?: string;
  overwrites: APIOverwrite[];
}

interface CachedThread {
  parentId: string;
  type: ChannelType;
  isLocked: boolean;
}

export interface GuildCache {
  guild(id: string): CachedGuild | undefined;
  channel(id: string): CachedChannel | undefined;
  thread(id: string): CachedThread | undefined;
  /** Applies a gateway event. Events that say nothing about what is cached are ignored. */
  update(event: GatewayDispatchPayload): void;
}

interface ChannelData {
  id: string;
  type: ChannelType;
  parent_id?: string | null;
  permission_overwrites?: APIOverwrite[];
  thread_metadata?: { locked?: boolean };
}

interface MemberData {
  user: { id: string };
  roles: string[];
  communication_disabled_until?: string | null;
}

export function createGuildCache(botId: string): GuildCache {
  const guilds = new Map<string, CachedGuild>();
  const channels = new Map<string, CachedChannel>();
  // With `max` in place of `maxSize`, the whole capacity would be allocated at once.
  const threads = new LRUCache<string, CachedThread>({ maxSize: MAX_THREADS, sizeCalculation: () => 1 });

  function setChannel(guild: CachedGuild, { id, type, parent_id, permission_overwrites: given }: ChannelData): void {
    guild.channelIds.add(id);
    const overwrites = given ?? channels.get(id)?.overwrites ?? [];
    channels.set(id, { guild, type, categoryId: parent_id ?? undefined, overwrites });
  }

  function setThread({ id, type, parent_id: parentId, thread_metadata: metadata }: ChannelData): void {
    if (parentId) threads.set(id, { parentId, type, isLocked: metadata?.locked === true });
  }

  function setRole(guild: CachedGuild, { id, permissions, position, mentionable, managed, tags }: APIRole): void {
    guild.roles.set(id, { permissions, position, isMentionable: mentionable, isManaged: managed, botId: tags?.bot_id });
  }

  function setMember(guild: CachedGuild, { user, roles, communication_disabled_until: until }: MemberData): void {
    if (user.id !== botId) return;
    // Discord ends a timeout with null. A field that is left out has not changed.
    const timedOutUntil =
      until === undefined ? (guild.bot?.timedOutUntil ?? 0) : until === null ? 0 : Date.parse(until);
    guild.bot = { id: botId, roles, timedOutUntil };
  }

  function removeGuild(id: string): void {
    for (const channelId of guilds.get(id)?.channelIds ?? []) channels.delete(channelId);
    guilds.delete(id);
  }

  /** Replaces what was known of the server, since changes may have been missed while it was unavailable. */
  function setGuild(data: GatewayGuildCreateDispatchData): void {
    const { id, owner_id: ownerId } = data;
    const guild: CachedGuild = { id, ownerId, isAvailable: true, roles: new Map(), channelIds: new Set() };
    removeGuild(id);
    guilds.set(id, guild);
    for (const role of data.roles) setRole(guild, role);
    for (const member of data.members) setMember(guild, member);
    for (const channel of data.channels) setChannel(guild, channel);
    for (const thread of data.threads) setThread(thread);
  }

  function ifCached(guildId: string, change: (guild: CachedGuild) => unknown): void {
    const guild = guilds.get(guildId);
    if (guild) change(guild);
  }

  const setUnavailable = ({ id }: { id: string }): void => ifCached(id, (guild) => (guild.isAvailable = false));

  function update({ t: name, d: data }: GatewayDispatchPayload): void {
    switch (name) {
      case Events.Ready:
        return data.guilds.forEach(setUnavailable);
      case Events.GuildCreate:
        return data.unavailable ? setUnavailable(data) : setGuild(data);
      case Events.GuildUpdate:
        return ifCached(data.id, (guild) => (guild.ownerId = data.owner_id));
      case Events.GuildDelete:
        return data.unavailable ? setUnavailable(data) : removeGuild(data.id);
      case Events.GuildRoleCreate:
      case Events.GuildRoleUpdate:
        return ifCached(data.guild_id, (guild) => setRole(guild, data.role));
      case Events.GuildRoleDelete:
        return ifCached(data.guild_id, (guild) => guild.roles.delete(data.role_id));
      case Events.GuildMemberUpdate:
        return ifCached(data.guild_id, (guild) => setMember(guild, data));
      case Events.ChannelCreate:
      case Events.ChannelUpdate:
        return ifCached(data.guild_id, (guild) => setChannel(guild, data));
      case Events.ChannelDelete:
        channels.delete(data.id);
        return ifCached(data.guild_id, (guild) => guild.channelIds.delete(data.id));
      case Events.ThreadCreate:
      case Events.ThreadUpdate:
        return setThread(data);
      case Events.ThreadListSync:
        return data.threads.forEach(setThread);
      case Events.ThreadDelete:
        return void threads.delete(data.id);
      default:
    }
  }

  return {
    update,
    guild: (id) => guilds.get(id),
    channel: (id) => channels.get(id),
    thread(id) {
      const thread = threads.get(id);
      // Discord deletes a channel's threads with it, and sends no event for them.
      return thread && channels.has(thread.parentId) ? thread : undefined;
    },
  };
}
