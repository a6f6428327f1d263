import { randomBytes } from 'node:crypto';
import { nextId } from './clock.ts';
import type { GatewayEvent, Session } from './events.ts';
import type { FaultRule } from './faults.ts';
import type { SandboxOptions } from './index.ts';
import type { Token } from './interactions.ts';
import type { Change, Channel, Command, Guild, LoggedRequest, Message, User, Violation } from './model.ts';

export interface State {
  options: Required<Omit<SandboxOptions, 'botId'>>;
  host: string;
  token: string;
  bot: User;
  users: Map<string, User>;
  guilds: Map<string, Guild>;
  channels: Map<string, Channel>;
  messages: Map<string, Message>;
  /** By channel, in the order of their ids. */
  histories: Map<string, Message[]>;
  nonces: Map<string, Message>;
  /** By guild; the global ones are under undefined. */
  commands: Map<string | undefined, Command[]>;
  tokens: Map<string, Token>;
  sessions: Map<string, Session>;
  heldEvents?: GatewayEvent[];
  faults: Set<FaultRule>;
  listeners: Set<(change: Change) => void>;
  requests: LoggedRequest[];
  violations: Violation[];
}

export function createState(options: SandboxOptions, host: string): State {
  const {
    botId = nextId(),
    messageContent = true,
    shards = 1,
    latencyMs = 0,
    rateLimits = {},
    tokenLifetimeMs = 15 * 60_000,
    nonceWindowMs = 2 * 60_000,
    logRequests = true,
  } = options;
  const bot = { id: botId, name: 'Hunch', bot: true };
  return {
    options: { messageContent, shards, latencyMs, rateLimits, tokenLifetimeMs, nonceWindowMs, logRequests },
    host,
    token: [Buffer.from(botId), randomBytes(4), randomBytes(28)].map((part) => part.toString('base64url')).join('.'),
    bot,
    users: new Map([[botId, bot]]),
    guilds: new Map(),
    channels: new Map(),
    messages: new Map(),
    histories: new Map(),
    nonces: new Map(),
    commands: new Map(),
    tokens: new Map(),
    sessions: new Map(),
    faults: new Set(),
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

/** Listeners run once the change is complete, so that they may act on the sandbox themselves. */
export function announce(state: State, change: Change = { kind: 'world' }): void {
  for (const listener of state.listeners) queueMicrotask(() => listener(change));
}
