// Builds and changes what surrounds the bot: guilds, channels, users, roles and installs.
import { createChannel, createThread, deleteChannel, updateChannel } from './channels.ts';
import { guildIdOn } from './clock.ts';
import { dispatchChange } from './events.ts';
import { DEFAULT_LOCALE, LOCALES, type Locale } from './locales.ts';
import { deleteMessage } from './messages.ts';
import type { Channel, Guild, Message, Permission, Role, User } from './model.ts';
import type { StrangersShard } from './options.ts';
import { guildPayload, guildSettingsPayload } from './payloads.ts';
import { bitsOf, EVERYONE_PERMISSIONS } from './permissions.ts';
import { BOT_ROLE_POSITION, createRole, deleteRole, giveRole, hasRole } from './roles.ts';
import { nextPosition, reportMember, takeRole, updateRole } from './roles.ts';
import { announce, commandsIn, type State } from './state.ts';

const GROUP_DM_SIZE = 10;
const NAME_LENGTH = 32;

function checkName(name: string | null): void {
  if (name === null) return;
  const { length } = Array.from(name);
  if (length === 0 || length > NAME_LENGTH) throw new Error(`A display name has 1 to ${NAME_LENGTH} characters.`);
}

function checkLocale(locale: Locale): void {
  if (!LOCALES.includes(locale)) throw new Error(`Discord has no locale ${locale}.`);
}

function checkCategory(guildId: string | undefined, category: Channel | undefined): void {
  if (category && (category.kind !== 'category' || category.guildId !== guildId)) {
    throw new Error(`${category.name} is not a category of this server.`);
  }
}

interface RoleSettings {
  permissions?: Permission[];
  /** No other role moves to make room. Of two roles at one position, the one with the lower id is the higher. */
  position?: number;
  mentionable?: boolean;
}

/**
 * The changes that a test can make. Each sends the bot Discord's event. Every user is in every guild until they
 * `leave`.
 */
export interface World {
  /**
   * Guilds are spread evenly over the shards, unless `shard` (or `id`) says where one belongs. The `bot` is a 'member'
   * unless the server added only its 'commands', or it is 'absent' and only those who `install` it have them.
   */
  addGuild(options?: { shard?: number; id?: string; name?: string; bot?: 'member' | 'commands' | 'absent' }): Guild;
  addChannel(guild: Guild, options?: { name?: string; id?: string; isVoice?: boolean; category?: Channel }): Channel;
  addCategory(guild: Guild, options?: { name?: string; id?: string }): Channel;
  /** Moves a channel into a category, or with undefined out of any. The channel keeps its overwrites. */
  moveChannel(channel: Channel, category: Channel | undefined): void;
  addThread(parent: Channel, options?: { name?: string; id?: string; isPrivate?: boolean }): Channel;
  /** The username is `name` in lower case. The `globalName` is `name` unless it is given, or is null for none. */
  addUser(name: string, options?: { bot?: boolean; id?: string; globalName?: string | null; locale?: Locale }): User;
  /**
   * The language of the user's client, which is 'en-US' unless given. The bot learns it from their next interaction.
   */
  setLocale(user: User, locale: Locale): void;
  /** The user's nickname in one server. Null clears it. */
  setNick(user: User, guild: Guild, nick: string | null): void;
  /** The user's direct messages with the bot. `id` counts only the first time. */
  dm(user: User, options?: { id?: string }): Channel;
  /** Two people's direct messages, without the bot. */
  friendDm(one: User, other: User): Channel;
  /** A group of people, without the bot. */
  addGroupDm(users: User[], options?: { name?: string; id?: string }): Channel;
  /** The user adds the app to their account. Discord does not tell the bot of this, or of the removal. */
  install(user: User): void;
  uninstall(user: User): void;
  /** Without a `position`, the role goes just above all earlier ones but the bot's own. */
  addRole(guild: Guild, name: string, options?: RoleSettings & { id?: string; managed?: boolean }): Role;
  /** Changes the settings that are given. `permissions` replaces all that the role had. */
  updateRole(role: Role, changes: RoleSettings): void;
  deleteRole(role: Role): void;
  giveRole(user: User, role: Role): void;
  takeRole(user: User, role: Role): void;
  hasRole(user: User, role: Role): boolean;
  /** Makes the user the server's owner, who has every permission. */
  setOwner(user: User, guild: Guild): void;
  /**
   * The managed role of the bot's own name that it gets on joining, at position 1,000. People often mention it when
   * they mean the bot.
   */
  botRole(guild: Guild): Role;
  /** Gives one member, or `sandbox.bot`, permissions beyond the ordinary ones of @everyone. */
  grant(user: User, guild: Guild, permissions: Permission[]): void;
  /** Replaces the overwrite of a user, the bot or a role (the guild's id is @everyone). `{}` clears it. */
  setOverwrite(channel: Channel, id: string, overwrite: { allow?: Permission[]; deny?: Permission[] }): void;
  /** Opens a registered command to every member, despite its `default_member_permissions`, as a server's admins can. */
  allowCommand(guild: Guild, commandName: string): void;
  /** Times a member or `sandbox.bot` out for so long. With 0 it lifts the timeout. */
  timeOut(user: User, guild: Guild, ms: number): void;
  /** Makes the server's AutoMod refuse any message of the bot's that contains this word, by whatever route it comes. */
  blockWord(guild: Guild, word: string): void;
  setSlowmode(channel: Channel, seconds: number): void;
  updateThread(thread: Channel, changes: { archived?: boolean; locked?: boolean }): void;
  deleteMessage(message: Message): void;
  /** Deletes a thread, a channel with its threads, or a category, whose channels stay. */
  deleteChannel(channel: Channel): void;
  /** The user leaves the server, and loses their roles and nickname there. */
  leave(user: User, guild: Guild): void;
  /** The bot can no longer react to the user's messages. Discord does not tell it so. */
  blockBot(user: User): void;
  /** Removes the app from the server. Those who `install` it keep its commands there. */
  kickBot(guild: Guild): void;
  inviteBot(guild: Guild): void;
  setStrangersShard(shard: StrangersShard): void;
  setOutage(guild: Guild, unavailable: boolean): void;
  /** Ages every interaction token issued so far past its lifetime. */
  expireTokens(): void;
}

export function createWorld(state: State): World {
  const dms = new Map<string, Channel>();

  const sendGuild = (guild: Guild): void => dispatchChange(state, 'GUILD_CREATE', guild.id, guildPayload(state, guild));

  const addRole: World['addRole'] = (guild, name, options = {}) => {
    const { id = state.nextId(), position = nextPosition(guild), mentionable = false, managed = false } = options;
    const permissions = bitsOf(options.permissions);
    return createRole(state, guild, { id, guildId: guild.id, name, permissions, position, mentionable, managed });
  };

  const findBotRole = (guild: Guild): Role | undefined =>
    [...guild.roles.values()].find(({ botId }) => botId === state.bot.id);

  function inviteBot(guild: Guild): void {
    const { bot } = state;
    if (!findBotRole(guild)) {
      const role = {
        id: state.nextId(),
        guildId: guild.id,
        name: bot.name,
        permissions: 0n,
        position: BOT_ROLE_POSITION,
        mentionable: false,
        managed: true,
        botId: bot.id,
      };
      guild.roles.set(role.id, role);
      guild.rolesByMember.set(bot.id, [role]);
    }
    guild.absent.delete(bot.id);
    guild.isInstalled = true;
    guild.hasHadBot = true;
    sendGuild(guild);
  }

  function addChat(kind: 'friendDm' | 'groupDm', members: User[], name: string, id?: string): Channel {
    if (members.some(({ bot }) => bot)) throw new Error('A bot cannot be in a chat among people.');
    if (new Set(members).size < members.length) throw new Error('Nobody can be in a chat twice.');
    return createChannel(state, { id, kind, name, members });
  }

  return {
    addGuild({ shard = state.guilds.size, name = 'Sandbox', bot = 'member', ...given } = {}) {
      const id = given.id ?? guildIdOn(shard, state.options.shards, state.guilds.size);
      const everyone = {
        id,
        guildId: id,
        name: '@everyone',
        permissions: EVERYONE_PERMISSIONS,
        position: 0,
        mentionable: false,
        managed: false,
      };
      const guild: Guild = {
        id,
        name,
        roles: new Map([[id, everyone]]),
        rolesByMember: new Map(),
        nicks: new Map(),
        timeouts: new Map(),
        blockedWords: [],
        channelIds: new Set(),
        absent: new Set([state.bot.id]),
        isInstalled: bot === 'commands',
        allowedCommands: new Set(),
        hasHadBot: false,
        unavailable: false,
      };
      state.guilds.set(id, guild);
      if (bot === 'member') inviteBot(guild);
      return guild;
    },

    addChannel(guild, { name = `channel-${guild.channelIds.size + 1}`, category, ...more } = {}) {
      checkCategory(guild.id, category);
      return createChannel(state, { ...more, kind: 'text', name, guildId: guild.id, categoryId: category?.id });
    },

    addCategory: (guild, { name = `category-${guild.channelIds.size + 1}`, id } = {}) =>
      createChannel(state, { id, kind: 'category', name, guildId: guild.id }),

    moveChannel(channel, category) {
      if (channel.kind !== 'text') throw new Error('Only text channels can be moved.');
      checkCategory(channel.guildId, category);
      updateChannel(state, channel, { categoryId: category?.id });
    },

    addThread: (parent, { name = 'thread', id, isPrivate } = {}) =>
      createThread(state, parent, name, { id, invited: isPrivate ? { hasBot: false } : undefined }),

    addUser(name, { bot = false, id = state.nextId(), globalName = name, locale = DEFAULT_LOCALE } = {}) {
      checkName(globalName);
      checkLocale(locale);
      const user = { id, name, globalName, bot, locale };
      state.users.set(id, user);
      return user;
    },

    setLocale(user, locale) {
      checkLocale(locale);
      user.locale = locale;
      announce(state);
    },

    setNick(user, guild, nick) {
      checkName(nick);
      if (nick === null) guild.nicks.delete(user.id);
      else guild.nicks.set(user.id, nick);
      reportMember(state, user, guild);
    },

    dm(user, { id } = {}) {
      const channel = dms.get(user.id) ?? createChannel(state, { id, kind: 'dm', name: user.name, recipient: user });
      dms.set(user.id, channel);
      return channel;
    },

    friendDm(one, other) {
      const key = [one.id, other.id].sort().join(':');
      const channel = dms.get(key) ?? addChat('friendDm', [one, other], `${one.name} and ${other.name}`);
      dms.set(key, channel);
      return channel;
    },

    addGroupDm(users, { name = '', id } = {}) {
      if (users.length === 0 || users.length > GROUP_DM_SIZE)
        throw new Error(`A group holds 1 to ${GROUP_DM_SIZE} people.`);
      return addChat('groupDm', [...users], name, id);
    },

    install(user) {
      if (!state.options.userInstall) throw new Error('The application does not support user installs.');
      state.installers.add(user.id);
      announce(state);
    },

    uninstall(user) {
      state.installers.delete(user.id);
      announce(state);
    },

    addRole,
    updateRole: (role, { permissions, ...more }) =>
      updateRole(state, role, { ...more, permissions: permissions && bitsOf(permissions) }),
    deleteRole: (role) => deleteRole(state, role),
    giveRole: (user, role) => giveRole(state, user, role),
    takeRole: (user, role) => takeRole(state, user, role),
    hasRole: (user, role) => hasRole(state, user, role),

    setOwner(user, guild) {
      guild.ownerId = user.id;
      dispatchChange(state, 'GUILD_UPDATE', guild.id, guildSettingsPayload(guild));
    },

    botRole(guild) {
      const role = findBotRole(guild);
      if (!role) throw new Error(`The bot has never joined the guild ${guild.name}.`);
      return role;
    },

    grant: (user, guild, permissions) => giveRole(state, user, addRole(guild, `${user.name}'s role`, { permissions })),

    setOverwrite(channel, id, { allow, deny }) {
      if (channel.kind !== 'text' && channel.kind !== 'category')
        throw new Error('Only text channels and categories have overwrites; threads inherit them.');
      const overwrites = new Map(channel.overwrites).set(id, { allow: bitsOf(allow), deny: bitsOf(deny) });
      updateChannel(state, channel, { overwrites });
    },

    allowCommand(guild, commandName) {
      const command = commandsIn(state, guild.id).find(({ name }) => name === commandName);
      if (!command || !guild.isInstalled) throw new Error(`The server ${guild.name} has no command /${commandName}.`);
      guild.allowedCommands.add(command.id);
      announce(state);
    },

    timeOut(user, guild, ms) {
      if (ms === 0) guild.timeouts.delete(user.id);
      else guild.timeouts.set(user.id, state.clock.date() + ms);
      reportMember(state, user, guild);
    },

    blockWord: (guild, word) => void guild.blockedWords.push(word),
    setSlowmode: (channel, slowmodeSeconds) => updateChannel(state, channel, { slowmodeSeconds }),
    updateThread: (thread, changes) => updateChannel(state, thread, changes),
    deleteMessage: (message) => deleteMessage(state, message),
    deleteChannel: (channel) => deleteChannel(state, channel),

    leave(user, guild) {
      guild.absent.add(user.id);
      guild.rolesByMember.delete(user.id);
      guild.nicks.delete(user.id);
    },

    blockBot: (user) => void state.blockers.add(user.id),

    kickBot(guild) {
      dispatchChange(state, 'GUILD_DELETE', guild.id, { id: guild.id });
      guild.absent.add(state.bot.id);
      guild.isInstalled = false;
      guild.allowedCommands.clear();
    },

    inviteBot,

    setStrangersShard(shard) {
      state.options.strangersShard = shard;
    },

    setOutage(guild, unavailable) {
      if (unavailable) dispatchChange(state, 'GUILD_DELETE', guild.id, { id: guild.id, unavailable });
      guild.unavailable = unavailable;
      if (!unavailable) sendGuild(guild);
    },

    expireTokens() {
      for (const token of state.tokens.values()) token.expiresAt = 0;
    },
  };
}
