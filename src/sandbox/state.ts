// Everything that one sandbox holds. The other files are functions over this state.
import { randomBytes } from 'node:crypto';
import type { WebSocket } from 'ws';
import { createClock, createIds, now, type SandboxClock } from './clock.ts';
import { DEFAULT_LOCALE } from './locales.ts';
import type { ApiRequest, Change, Channel, Command, Fault, Guild, Interaction, LoggedRequest } from './model.ts';
import type { GatewayAttempt, GatewayFault, Message, Outcome, User, Violation } from './model.ts';
import type { SandboxOptions } from './options.ts';

/** A gateway session, which outlives its socket until it is resumed or forgotten. */
export interface Session {
  id: string;
  intents: number;
  shard: number;
  shards: number;
  sequence: number;
  /** The latest dispatches, as sent; the last one has the number `sequence`. */
  backlog: string[];
  /** How many events the next resume repeats although the bot had them. */
  replay: number;
  socket?: WebSocket;
}

export interface GatewayEvent {
  name: string;
  guildId: string | undefined;
  intent?: number;
  data: object;
  /** What a session without Message Content gets instead. */
  blanked?: object;
}

interface FaultRule {
  match: (request: ApiRequest) => boolean;
  times: number;
  fault: Fault;
}

/** An interaction's token, and what has been done with it. */
export interface Token {
  interaction: Interaction;
  expiresAt: number;
  followUps: number;
  settle(outcome: Outcome): void;
}

export interface State {
  options: Required<Omit<SandboxOptions, 'botId' | 'logins' | 'aheadMs'>>;
  host: string;
  clock: SandboxClock;
  nextId: () => string;
  token: string;
  bot: User;
  users: Map<string, User>;
  /** The ids of the users who have blocked the bot. */
  blockers: Set<string>;
  /** The ids of the users who have added the app to their accounts. */
  installers: Set<string>;
  guilds: Map<string, Guild>;
  channels: Map<string, Channel>;
  messages: Map<string, Message>;
  /** Each channel's messages, in the order of their ids. */
  histories: Map<string, Message[]>;
  nonces: Map<string, Message>;
  /** Each guild's own commands. The global commands are under `undefined`. */
  commands: Map<string | undefined, Command[]>;
  tokens: Map<string, Token>;
  sessions: Map<string, Session>;
  logins: { remaining: number; resetAt: number };
  /** When the last of the buckets that the bot has emptied is full again, by the machine's clock. */
  bucketsResetAt: number;
  areRateLimitsLifted: boolean;
  gatewayFault?: GatewayFault;
  gatewayAttempts: GatewayAttempt[];
  heldEvents?: GatewayEvent[];
  faults: Set<FaultRule>;
  /** The types of component for which a message is refused, although Discord documents them. */
  refusedComponents: number[];
  listeners: Set<(change: Change) => void>;
  requests: LoggedRequest[];
  violations: Violation[];
}

export const DAILY_LOGINS = { remaining: 1000, resetAfterMs: 86_400_000 };

export const newToken = (botId: string): string =>
  [Buffer.from(botId), randomBytes(4), randomBytes(28)].map((part) => part.toString('base64url')).join('.');

/** The type of the command that launches an Activity. */
export const ENTRY_POINT = 4;

const launchCommand = (id: string): Command => ({
  id,
  type: ENTRY_POINT,
  name: 'launch',
  description: 'Launch an activity',
  description_localizations: { de: 'Eine Aktivität starten' },
  handler: 2,
});

export function createState(options: SandboxOptions, host: string): State {
  const clock = createClock(options.aheadMs ?? (() => 0));
  const nextId = createIds(clock);
  const {
    botId = nextId(),
    messageContent = true,
    userInstall = true,
    activities = false,
    interactionsEndpointUrl = null,
    strangersShard = 'computed',
    shards = 1,
    latencyMs = 0,
    rateLimits = {},
    tokenLifetimeMs = 15 * 60_000,
    nonceWindowMs = 2 * 60_000,
    logins = DAILY_LOGINS,
    describesChannel = true,
    datesLayoutEdits = true,
    logRequests = true,
  } = options;
  const bot = { id: botId, name: 'Hunch', globalName: 'Hunch', bot: true, locale: DEFAULT_LOCALE };
  return {
    options: {
      messageContent,
      userInstall,
      activities,
      interactionsEndpointUrl,
      strangersShard,
      shards,
      latencyMs,
      rateLimits,
      tokenLifetimeMs,
      nonceWindowMs,
      describesChannel,
      datesLayoutEdits,
      logRequests,
    },
    host,
    clock,
    nextId,
    token: newToken(botId),
    bot,
    users: new Map([[botId, bot]]),
    blockers: new Set(),
    installers: new Set(),
    guilds: new Map(),
    channels: new Map(),
    messages: new Map(),
    histories: new Map(),
    nonces: new Map(),
    commands: new Map(activities ? [[undefined, [launchCommand(nextId())]]] : []),
    tokens: new Map(),
    sessions: new Map(),
    logins: { remaining: logins.remaining, resetAt: now() + logins.resetAfterMs },
    bucketsResetAt: 0,
    areRateLimitsLifted: false,
    gatewayAttempts: [],
    faults: new Set(),
    refusedComponents: [],
    listeners: new Set(),
    requests: [],
    violations: [],
  };
}

export const guildOf = (state: State, { guildId }: { guildId?: string }): Guild | undefined =>
  guildId === undefined ? undefined : state.guilds.get(guildId);

export const channelsOf = (state: State, guild: Guild): Channel[] =>
  [...guild.channelIds].flatMap((id) => state.channels.get(id) ?? []);

export const commandsIn = (state: State, guildId: string | undefined): Command[] =>
  [...new Set([guildId, undefined])].flatMap((scope) => state.commands.get(scope) ?? []);

/** Tells the listeners of a change. They run once it is complete, so that they may act on the sandbox themselves. */
export function announce(state: State, change: Change = { kind: 'world' }): void {
  for (const listener of state.listeners) queueMicrotask(() => listener(change));
}
