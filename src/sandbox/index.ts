// A strict Discord on loopback. Point discord.js at it with `rest: { api: sandbox.apiUrl }` and `sandbox.token`.
import { createServer } from 'node:http';
import { createFaults } from './faults.ts';
import { serveGateway } from './gateway.ts';
import { serveApi } from './http.ts';
import { createLookout } from './lookout.ts';
import { listen, shutDown } from './loopback.ts';
import type {
  ApiRequest,
  Change,
  Channel,
  Command,
  Fault,
  Guild,
  Interaction,
  LoggedRequest,
  Message,
  OptionValues,
  Permission,
  Role,
  User,
  Violation,
} from './model.ts';
import { createPeople } from './people.ts';
import { createState } from './state.ts';
import { createWorld } from './world.ts';

export type * from './model.ts';

export interface SandboxOptions {
  /** Whether the application may ask for the Message Content intent. Default: true. */
  messageContent?: boolean;
  /** The recommended shard count. Default: 1. */
  shards?: number;
  /** A round trip: half on the way in, half on every answer and event. Default: 0. */
  latencyMs?: number;
  /** Changes to Discord's limits, or false for none. */
  rateLimits?: Partial<RateLimits> | false;
  /** How long an interaction token serves edits and follow-ups. Default: 15 minutes. */
  tokenLifetimeMs?: number;
  /** How long `enforce_nonce` remembers a message. Default: 2 minutes. */
  nonceWindowMs?: number;
  /** Whether `requests` is filled. Default: true. */
  logRequests?: boolean;
  botId?: string;
}

export interface Allowance {
  limit: number;
  windowMs: number;
}

export interface RateLimits {
  /** All requests with the bot's token. Default: 50 a second. */
  global: Allowance;
  /** Sends to one channel; deletes and new threads each have a bucket of this size too. Default: 5 in 5 s. */
  channel: Allowance;
  /** Whether edits spend the sends' bucket or one of their own. Default: true, the harsher reading. */
  editsShareSendBucket: boolean;
  /** Webhook requests with one interaction token. Default: 5 in 2 s. */
  token: Allowance;
  /** The hidden limit on follow-ups, refused with a `shared` 429. Default: 30 in 60 s. */
  followUps: Allowance;
  /** Default: 'channel'. */
  followUpScope: 'channel' | 'guild';
  /** Whether callbacks and webhook requests share a second allowance the size of `global`. Default: false. */
  interactionsCountPerIp: boolean;
}

/** Each change sends the bot the event that Discord would. Every user is in every guild until they `leave`. */
export interface World {
  /** Guilds are spread evenly over the shards, unless `shard` (or `id`) says where one belongs. */
  addGuild(options?: { shard?: number; id?: string; name?: string }): Guild;
  addChannel(guild: Guild, options?: { name?: string; id?: string }): Channel;
  addThread(parent: Channel, options?: { name?: string; id?: string }): Channel;
  addUser(name: string, options?: { bot?: boolean; id?: string }): User;
  /** The user's direct messages with the bot. `id` counts only the first time. */
  dm(user: User, options?: { id?: string }): Channel;
  addRole(guild: Guild, name: string, options?: { permissions?: Permission[]; id?: string }): Role;
  giveRole(user: User, role: Role): void;
  /** Gives one member, or `sandbox.bot`, permissions beyond the ordinary ones of @everyone. */
  grant(user: User, guild: Guild, permissions: Permission[]): void;
  /** Replaces the overwrite of a user, the bot or a role (the guild's id is @everyone). `{}` clears it. */
  setOverwrite(channel: Channel, id: string, overwrite: { allow?: Permission[]; deny?: Permission[] }): void;
  setSlowmode(channel: Channel, seconds: number): void;
  updateThread(thread: Channel, changes: { archived?: boolean; locked?: boolean }): void;
  deleteMessage(message: Message): void;
  /** Deletes a thread, or a channel with its threads. */
  deleteChannel(channel: Channel): void;
  leave(user: User, guild: Guild): void;
  kickBot(guild: Guild): void;
  inviteBot(guild: Guild): void;
  setOutage(guild: Guild, unavailable: boolean): void;
  /** Ages every interaction token issued so far past its lifetime. */
  expireTokens(): void;
}

/** What a person does. Whatever Discord's own client would refuse throws an Error that says why. */
export interface People {
  /** `type` is Discord's message type: 6, for one, is a system notice. Works with no bot connected. */
  type(user: User, channel: Channel, text: string, options?: { type?: number; webhook?: boolean }): Message;
  editMessage(message: Message, text: string): void;
  /** As in `command(ada, channel, 'event start', { min: 1, role })`. Users and roles may be given by id. */
  command(user: User, channel: Channel, name: string, options?: OptionValues): Interaction;
  /** Messages are live objects. For a stale click, keep a copy (`{ ...message }`) and click that later. */
  click(user: User, message: Message, label: string): Interaction;
  /** Fills in, field by field, the modal that answered `opener`. Await `opener.answered` first. */
  submitModal(opener: Interaction, ...texts: string[]): Interaction;
}

export interface Lookout {
  /** What is on screen, oldest first. Ephemeral messages are there only for their viewer. */
  messages(channel: Channel, viewer?: User): Message[];
  /** Everything ever posted, ephemeral and deleted messages included. */
  history(channel: Channel): readonly Message[];
  /** The guild's channels and threads, those that the bot made included. */
  channels(guild: Guild): Channel[];
  /** The global commands, after the guild's own if one is given. */
  commands(guild?: Guild): Command[];
  /** The message that answered an interaction, once it has stopped loading. Rejects on any other outcome. */
  replyTo(interaction: Interaction, timeoutMs?: number): Promise<Message>;
  /** Polls until `look` returns something truthy, for 45 s unless told otherwise. */
  waitFor<T>(look: () => T | false | null | undefined, timeoutMs?: number): Promise<T>;
  /** Returns a function that unsubscribes. */
  onChange(listener: (change: Change) => void): () => void;
  /** The shard of each connected gateway session. */
  connectedShards(): number[];
  /** The clock of all times here: epoch milliseconds, with fractions. */
  now(): number;
  readonly requests: readonly LoggedRequest[];
  /** What a correct bot never does, unless a fault makes it. */
  readonly violations: readonly Violation[];
}

/** The gateway faults strike every session, or those of one `shard`. */
export interface Faults {
  /** Strikes the next `times` matching requests (default 1; may be Infinity). Returns a function that lifts it. */
  inject(rule: { match: (request: ApiRequest) => boolean; times?: number; fault: Fault }): () => void;
  /** Asks the bot to reconnect. On resuming it gets what it missed, after `replay` events that it already had. */
  reconnect(options?: { replay?: number; shard?: number }): void;
  /** Makes the bot identify afresh. The events until then are lost. */
  invalidateSession(options?: { shard?: number }): void;
  closeGateway(code: number, options?: { shard?: number }): void;
  /** Keeps back all events until the returned function is called. */
  holdEvents(): (options?: { reversed?: boolean }) => void;
}

export interface Sandbox extends World, People, Lookout, Faults {
  /** Such as `http://127.0.0.1:40123/api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly bot: User;
  /** Also the application's id. */
  readonly botId: string;
  close(): Promise<void>;
}

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const server = createServer({ keepAliveTimeout: 120_000 });
  const state = createState(options, await listen(server, 0));
  serveApi(state, server);
  const closeSockets = serveGateway(state, server);

  return {
    ...createWorld(state),
    ...createPeople(state),
    ...createLookout(state),
    ...createFaults(state),
    apiUrl: `http://${state.host}/api`,
    token: state.token,
    bot: state.bot,
    botId: state.bot.id,
    async close() {
      closeSockets();
      await shutDown(server);
    },
  };
}
