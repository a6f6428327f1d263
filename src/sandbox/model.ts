// The sandbox's objects, as tests and the playground see them. payloads.ts turns them into Discord's JSON.
import type { PermissionsString } from 'discord.js';
import type { TopLevelComponent } from './layout.ts';
import type { Locale, Translations } from './locales.ts';

export type Permission = PermissionsString;

export interface User {
  id: string;
  /** The name as a test gave it. Its lower case is the username. */
  name: string;
  globalName: string | null;
  bot: boolean;
  /** The language of their client. Only an interaction tells the bot of it. */
  locale: Locale;
}

export interface Role {
  id: string;
  guildId: string;
  name: string;
  permissions: bigint;
  /** A higher role has a higher position. @everyone is at 0. */
  position: number;
  /** Whether the role can be pinged without the permission Mention Everyone. */
  mentionable: boolean;
  /** Whether an integration owns the role, as with a bot's or the boosters'. No bot can give or take such a role. */
  managed: boolean;
  /** Set on the role that Discord makes for a bot. */
  botId?: string;
}

export interface Guild {
  id: string;
  name: string;
  /** Nobody owns a guild until a test says so, so that no permission check is passed by accident. */
  ownerId?: string;
  roles: Map<string, Role>;
  rolesByMember: Map<string, Role[]>;
  /** The nicknames, by user id. */
  nicks: Map<string, string>;
  /** When each member's timeout ends, by user id, in milliseconds since 1970. */
  timeouts: Map<string, number>;
  /** AutoMod refuses a message of the bot's that contains one of these. */
  blockedWords: string[];
  channelIds: Set<string>;
  /** The ids of the users who are not members, which may include the bot's. */
  absent: Set<string>;
  /** Whether the app is added to the server, with or without its bot. */
  isInstalled: boolean;
  /** The ids of the commands that the server has opened to everyone, whatever permissions they ask for. */
  allowedCommands: Set<string>;
  hasHadBot: boolean;
  unavailable: boolean;
}

export interface Channel {
  id: string;
  /** A 'dm' is with the bot. The bot is never in a 'friendDm' or a 'groupDm'. */
  kind: 'text' | 'thread' | 'category' | 'dm' | 'friendDm' | 'groupDm';
  name: string;
  guildId?: string;
  /** The channel that a thread is in. */
  parentId?: string;
  /** The category that a text channel is in. Discord sends this as `parent_id` too. */
  categoryId?: string;
  recipient?: User;
  /** The people in a 'friendDm' or a 'groupDm'. */
  members?: User[];
  /** Whether this text channel is a voice channel's chat. */
  isVoice?: boolean;
  /** Set on a private thread. Every person is in the thread, and the bot joins once it is mentioned there. */
  invited?: { hasBot: boolean };
  overwrites: Map<string, { allow: bigint; deny: bigint }>;
  slowmodeSeconds: number;
  archived: boolean;
  locked: boolean;
}

export interface Button {
  label: string;
  emoji?: string;
  /** 1 primary, 2 secondary, 3 success, 4 danger, 5 link. */
  style: number;
  customId?: string;
  url?: string;
  disabled: boolean;
  /** Counts the action rows and the sections with a button, from 0. */
  row: number;
}

export interface MenuOption {
  label: string;
  value: string;
  description?: string;
  emoji?: string;
  /** Whether the menu shows this option as chosen. */
  isDefault: boolean;
}

/** A String Select, a Channel Select or a Role Select. */
export interface Menu {
  customId: string;
  placeholder?: string;
  /** The options of a String Select. The other menus have none. */
  options: MenuOption[];
  /** Set on a Channel Select and a Role Select, whose options Discord fills in. */
  lists?: 'channels' | 'roles';
  /** The types of channel that a Channel Select is limited to. */
  channelTypes?: number[];
  /** The channels or roles that a Channel Select or a Role Select shows as chosen. */
  defaultIds?: string[];
  /** How many options a person has to choose, and how many they may. */
  minValues: number;
  maxValues: number;
  disabled: boolean;
  /** Counted together with the rows of buttons. */
  row: number;
}

/** What a person can choose in a menu: a channel, a role, or the label of an option. */
export type Choice = Channel | Role | string;

export interface Attachment {
  id: string;
  name: string;
  /** The alt text. */
  description?: string;
  contentType: string;
  bytes: Buffer;
}

/** The part of a message that an edit can change. */
export interface Body {
  /** The text that a reader sees. With Components V2 that is all Text Displays, each starting a new line. */
  content: string;
  /** All buttons in reading order, wherever they sit. */
  buttons: Button[];
  /** All select menus in reading order. */
  menus: Menu[];
  /** The files that a reader sees. With Components V2 those are the ones that a component points to. */
  attachments: Attachment[];
  /** The components of a message with Components V2. A classic message has none. */
  layout?: TopLevelComponent[];
  /** The accent colour of the layout's first container. */
  accent?: number;
  embeds: object[];
  /** The ids of the users and roles that `allowed_mentions` lets it mention, and 'everyone'. See also `pinged`. */
  pings: string[];
}

export interface Revision extends Body {
  at: number;
}

/** The installs that authorise an interaction: Discord's `authorizing_integration_owners`. */
export interface Owners {
  /** Key "0": the server's id, or '0' in the bot's DM. */
  server?: string;
  /** Key "1": the id of the person who added the app. */
  user?: string;
}

export interface Message extends Body {
  id: string;
  channelId: string;
  author: User;
  type: number;
  flags: number;
  /** Set on an ephemeral message: the only one who sees it. */
  viewer?: User;
  /** Whether the message could cause a push notification, being neither silent nor ephemeral. */
  notified: boolean;
  /** The words in that notification. There are none for a message that was created with Components V2. */
  pushText: string;
  /** The ids of the users who were notified: those in the first revision's `pings` who can see the channel. */
  pinged: string[];
  /** The ids of the roles that were notified. Each is `mentionable`, unless the author has Mention Everyone. */
  pingedRoles: string[];
  /** Whether @everyone or @here notified anyone, which needs Mention Everyone. */
  pingedEveryone: boolean;
  /** Whether this is a deferred reply that has not been filled in yet. */
  loading: boolean;
  nonce?: string | number;
  webhookId?: string;
  replyToId?: string;
  /** The interaction that this message answers or follows up. */
  origin?: { id: string; type: number; user: User; commandName?: string; owners: Owners };
  /** The emoji that the bot has reacted with, in order. */
  reactions: string[];
  /** The message as it was created, and then after each edit. */
  revisions: Revision[];
  createdAt: number;
  /** The `edited_timestamp` that the bot sees, in whole milliseconds. To measure, use `revisions`. */
  editedAt?: number;
  deletedAt?: number;
}

export interface Modal {
  customId: string;
  title: string;
  fields: {
    customId: string;
    label: string;
    description?: string;
    placeholder?: string;
    value?: string;
    required: boolean;
    minLength: number;
    maxLength: number;
  }[];
}

/**
 * How the bot answered an interaction. `message` is the new message, or for the two updates the one that was clicked.
 */
export type Outcome =
  | { kind: 'message' | 'deferred' | 'update' | 'deferred update'; message: Message; modal?: undefined }
  | { kind: 'modal'; modal: Modal; message?: undefined }
  | { kind: 'suggestions'; choices: { name: string; value: string | number }[]; message?: undefined; modal?: undefined }
  | { kind: 'timed out'; message?: undefined; modal?: undefined };

export interface Interaction {
  id: string;
  token: string;
  /** 2 command, 3 click or selection, 4 autocomplete, 5 modal submit. */
  type: number;
  user: User;
  channelId: string;
  commandName?: string;
  owners: Owners;
  /** The message whose button or menu led here. */
  source?: Message;
  createdAt: number;
  /** The outcome. This promise resolves within three seconds, and never rejects. */
  answered: Promise<Outcome>;
  outcome?: Outcome;
  /** When the answer arrived, if one did. */
  answeredAt?: number;
}

export interface Named {
  name: string;
  name_localizations?: Translations;
}

export interface Described extends Named {
  description: string;
  description_localizations?: Translations;
}

export interface CommandOption extends Described {
  type: number;
  required?: boolean;
  autocomplete?: boolean;
  choices?: (Named & { value: string | number })[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
  channel_types?: number[] | null;
  options?: CommandOption[];
}

/** A command, as the bot registered it. */
export interface Command extends Described {
  id: string;
  /** 1 a slash command, 4 an Activity's Entry Point, which alone has a `handler`. */
  type: number;
  handler?: number;
  options?: CommandOption[];
  /** Set on a guild's own command, for which the next two mean nothing. */
  guild_id?: string;
  integration_types?: number[] | null;
  contexts?: number[] | null;
  default_member_permissions?: string | null;
}

export type OptionValues = Record<string, string | number | boolean | User | Role | Channel | undefined>;

/** What `onChange` reports. 'world' stands for anything but a message: channels, roles, commands or connections. */
export type Change =
  { kind: 'created' | 'edited' | 'deleted' | 'reacted'; message: Message } | { kind: 'world'; message?: undefined };

export type RouteName =
  | 'getGateway'
  | 'getApplication'
  | 'getSelf'
  | 'getCommands'
  | 'putCommands'
  | 'getGuilds'
  | 'getRoles'
  | 'getMember'
  | 'addMemberRole'
  | 'removeMemberRole'
  | 'getChannel'
  | 'getMessages'
  | 'getMessage'
  | 'sendMessage'
  | 'editMessage'
  | 'deleteMessage'
  | 'addReaction'
  | 'createThread'
  | 'callback'
  | 'followUp'
  | 'getByToken'
  | 'editByToken'
  | 'deleteByToken';

export interface ApiRequest {
  method: string;
  /** The decoded path, without `/api/v10` or the query: `/webhooks/…/messages/@original`. */
  path: string;
  route?: RouteName;
  /** The channel concerned, also when the path names only an interaction token. */
  channelId?: string;
  /** The JSON, or a multipart request's `payload_json`. */
  body: unknown;
  /** Whether the request carried the bot's token. */
  authorised: boolean;
  at: number;
}

export interface LoggedRequest extends ApiRequest {
  /** The response's status, or 0 if a fault left the request unanswered. */
  status: number;
  /** Discord's error code. */
  code?: number;
  /** The scope of a 429. */
  scope?: Scope;
}

export type Scope = 'user' | 'shared' | 'global';

/**
 * What goes wrong with a request. With `afterApplying` the request works, and only its response goes wrong. A `page` is
 * HTML from Cloudflare, and a `ban` is a 429 that names no limit and no wait.
 */
export type Fault =
  | { kind: 'status'; status: number; afterApplying?: boolean }
  | { kind: 'hang' | 'close' | 'reset'; afterApplying?: boolean }
  | { kind: 'delay'; ms: number; afterApplying?: boolean }
  | { kind: 'rateLimit'; retryAfterMs: number; scope?: Scope }
  | { kind: 'error'; code: number; status?: number }
  | { kind: 'page'; status: number; retryAfterMs?: number }
  | { kind: 'ban' };

/**
 * A gateway that `refuses` lets no WebSocket open, and one that `stalls` never ends the handshake. One that `drops`
 * takes each login, and ends its session at once.
 */
export type GatewayFault = 'refuses' | 'stalls' | 'drops';

export interface GatewayAttempt {
  kind: 'connect' | 'identify' | 'resume';
  at: number;
}

export interface Violation {
  /** 'not a member' is a request for a channel that the bot has never been in. */
  kind:
    'invalid request' | 'unknown route' | 'not a member' | 'missed deadline' | 'acknowledged twice' | 'too many logins';
  detail: string;
}
