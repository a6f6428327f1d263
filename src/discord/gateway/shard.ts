// Keeps one shard connected, with growing pauses between attempts, and tracks up to when its events have arrived.
import type { IIdentifyThrottler, SessionInfo } from '@discordjs/ws';
import { GatewayCloseCodes, GatewayDispatchEvents, type GatewayDispatchPayload } from 'discord.js';
import type { Timer } from '../../platform/clock.ts';
import { HostError } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { DiscordClock } from '../clock.ts';
import { BAD_TOKEN } from '../rest/application.ts';
import { connect, type Connection, type Identity } from './connection.ts';
import type { Logins } from './logins.ts';

/** A connection that lasted this long has worked, so the next is made without a pause. That is six a minute at most. */
const STABLE_MS = 10_000;
/** The shortest gap between two pings. Discord closes a connection that sends more than 120 payloads a minute. */
const BETWEEN_PINGS_MS = 1000;
/** A connection that does not answer a ping within this time is taken to be dead. */
const PING_TIMEOUT_MS = 10_000;
/** After this many failures to reach a session's own address for resuming, the gateway's main address is used. */
const TRIES_AT_RESUME_URL = 3;

/** The close codes after which reconnecting cannot help, with what the host has to do. */
const FATAL_CLOSES: Partial<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]: 'Discord refused the shard settings: correct SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]:
    'The bot is in too many servers for its shards: raise SHARD_COUNT, or unset it.',
  [GatewayCloseCodes.InvalidAPIVersion]: 'Discord no longer takes this version of its API: upgrade Hunch.',
  [GatewayCloseCodes.InvalidIntents]: 'Discord no longer takes the intents that Hunch asks for: upgrade Hunch.',
  [GatewayCloseCodes.DisallowedIntents]:
    'Message Content was switched off while the bot ran: start it again, and it will play without.',
};

export interface Shard {
  /** Resolves after `close`, and rejects if Discord closes the shard for good. */
  running: Promise<void>;
  isConnected(): boolean;
  /** The time, by Discord's clock, before which everything that players sent is known to have arrived. */
  receivedUntil(): number;
  /** The length of the last outage, from the last sign of life on one connection until the next connection was up. */
  lastGapMs(): number;
  /** Sends a heartbeat. Its answer moves `receivedUntil` up to now, and without an answer the shard reconnects. */
  ping(): void;
  /** Whether a ping is waiting for its answer. */
  isPinging(): boolean;
  close(): Promise<void>;
}

interface Needs {
  identity: Identity;
  logins: Logins;
  throttler: IIdentifyThrottler;
  clock: DiscordClock;
  monitor: Monitor;
  onEvent(event: GatewayDispatchPayload): void;
}

/** A connection has failed if it never reached Discord, or was dropped before it had lasted for `STABLE_MS`. */
type Attempt = Promise<{ failed?: 'unreachable' | 'dropped' }>;

export function runShard(shardId: number, needs: Needs): Shard {
  const { logins, clock, monitor } = needs;
  let connection: Connection | undefined;
  let session: SessionInfo | null = null;
  let isClosed = false;
  let isReconnecting = false;
  let receivedUntil = 0;
  let lastGapMs = 0;
  // These three are monotonic times. `connectedAt` is undefined while the shard is disconnected.
  let connectedAt: number | undefined;
  let lastAliveAt = clock.monotonic();
  let lastPingAt = -Infinity;
  /** The ping that Discord has not answered yet. `sentAt` is by Discord's clock. */
  let pendingPing: { sentAt: number; timeout: Timer } | undefined;

  function onEvent(event: GatewayDispatchPayload): void {
    const { Ready, Resumed, MessageCreate, InteractionCreate } = GatewayDispatchEvents;
    if (event.t === Ready || event.t === Resumed) {
      connectedAt = clock.monotonic();
      lastGapMs = connectedAt - lastAliveAt;
      if (isReconnecting) monitor.log.info({ shard: shardId }, 'Connected to Discord');
      isReconnecting = false;
    }
    if (connectedAt !== undefined) lastAliveAt = clock.monotonic();
    // The time in the event's id counts, and not its arrival, since a stalled connection can deliver events a minute
    // late.
    if (event.t === MessageCreate || event.t === InteractionCreate)
      receivedUntil = Math.max(receivedUntil, clock.noteId(event.d.id));
    // If the clock has just been corrected backwards, an earlier reading of it lies in the future.
    receivedUntil = Math.min(receivedUntil, clock.now());
    needs.onEvent(event);
  }

  function clearPing(): void {
    pendingPing?.timeout.cancel();
    pendingPing = undefined;
  }

  function onHeartbeatAck(): void {
    if (connectedAt !== undefined) lastAliveAt = clock.monotonic();
    if (pendingPing) receivedUntil = Math.max(receivedUntil, pendingPing.sentAt);
    clearPing();
  }

  /** Makes one connection, and resolves when it has ended. `failures` counts the unreachable ones just before it. */
  async function connectOnce(failures: number): Attempt {
    if (isClosed) return {};
    const gatewayInformation = logins.info();
    if (session && failures >= TRIES_AT_RESUME_URL) session = { ...session, resumeURL: gatewayInformation.url };
    connection = connect({ ...needs, shardId, gatewayInformation, session, onEvent, onHeartbeatAck });

    const { gotHello, code, cause, session: resumable } = await connection.ended;
    const wasStable = connectedAt !== undefined && clock.monotonic() - connectedAt >= STABLE_MS;
    session = resumable;
    connectedAt = undefined;
    clearPing();
    const fatal = FATAL_CLOSES[code ?? 0];
    if (fatal) throw new HostError(fatal);
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- `close` may have run during the await.
    if (isClosed) return {};

    isReconnecting = true;
    if (gotHello) {
      monitor.log.warn({ shard: shardId, cause }, 'Lost the connection to Discord; reconnecting');
      return wasStable ? {} : { failed: 'dropped' };
    }
    const where = { shard: String(shardId) };
    if (failures === 0)
      monitor.fault('discord', "Cannot reach Discord's gateway. Hunch keeps trying", new Error(cause), where);
    return { failed: 'unreachable' };
  }

  /** Connects until Discord is reached. That costs one of the day's logins, or none if the session is resumed. */
  async function logIn(): Attempt {
    if (!session) await logins.take();
    return retry(connectOnce, { clock, repeats: ({ failed }) => failed === 'unreachable' });
  }

  async function run(): Promise<void> {
    while (!isClosed) await retry(logIn, { clock, repeats: () => true, pace: 'login' });
  }

  return {
    running: run(),
    isConnected: () => connectedAt !== undefined,
    receivedUntil: () => receivedUntil,
    lastGapMs: () => lastGapMs,
    isPinging: () => pendingPing !== undefined,

    ping() {
      if (connectedAt === undefined || pendingPing || clock.monotonic() - lastPingAt < BETWEEN_PINGS_MS) return;
      lastPingAt = clock.monotonic();
      const timeout = clock.after(PING_TIMEOUT_MS, () => connection?.drop('Discord did not answer a heartbeat'));
      pendingPing = { sentAt: clock.now(), timeout };
      connection?.sendHeartbeat();
    },

    async close() {
      isClosed = true;
      await connection?.close();
    },
  };
}
