// Keeps one shard connected, and knows up to when its players could be heard.
import type { IContextFetchingStrategy, SessionInfo } from '@discordjs/ws';
import { GatewayCloseCodes, GatewayDispatchEvents, type GatewayDispatchPayload } from 'discord.js';
import { HostError } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import { BAD_TOKEN } from '../rest/application.ts';
import type { DiscordClock } from '../clock.ts';
import { connect, type Connection } from './connection.ts';
import type { Logins } from './logins.ts';

/** A connection that lasts this long has worked, and the next one is made at once. That is six a minute at most. */
const STABLE_MS = 10_000;
/** Discord takes 120 payloads a minute. */
const BETWEEN_BEATS_MS = 1000;
const ACK_WITHIN_MS = 10_000;
/** After so many tries the address for resuming is taken to be gone, and the main one is used. */
const TRIES_AT_RESUME_URL = 3;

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
  /** By Discord's clock. Whatever players sent before then has arrived, as far as can be told. */
  receivedUntil(): number;
  /** From the last sign of life on the connection before, until this one was up. */
  lastGapMs(): number;
  /** Asks Discord for a sign of life, which moves `receivedUntil` up to now. Without one, it reconnects. */
  ping(): void;
  close(): Promise<void>;
}

interface Needs extends Pick<IContextFetchingStrategy, 'options' | 'waitForIdentify' | 'updateSessionInfo'> {
  logins: Logins;
  clock: DiscordClock;
  monitor: Monitor;
  onEvent(event: GatewayDispatchPayload): void;
}

export function runShard(shard: number, needs: Needs): Shard {
  const { logins, clock, monitor } = needs;
  let connection: Connection | undefined;
  let session: SessionInfo | null = null;
  let connectedAt: number | undefined;
  let isClosed = false;
  let hasTrouble = false;
  let receivedUntil = 0;
  let [aliveAt, lastGapMs] = [performance.now(), 0];
  let pingedAt = -Infinity;
  let unanswered: { at: number; timer: NodeJS.Timeout } | undefined;

  function onEvent(event: GatewayDispatchPayload): void {
    const { Ready, Resumed, MessageCreate, InteractionCreate } = GatewayDispatchEvents;
    if (event.t === Ready || event.t === Resumed) {
      connectedAt = performance.now();
      lastGapMs = connectedAt - aliveAt;
      if (hasTrouble) monitor.log.info({ shard }, 'Connected to Discord');
      hasTrouble = false;
    }
    if (connectedAt !== undefined) aliveAt = performance.now();
    // When it was made, and not when it came: a connection can deliver what it has held back for a minute.
    if (event.t === MessageCreate || event.t === InteractionCreate)
      receivedUntil = Math.max(receivedUntil, clock.noteId(event.d.id));
    // After a correction of the clock, an older reading may lie in the future.
    receivedUntil = Math.min(receivedUntil, clock.now());
    needs.onEvent(event);
  }

  function settlePing(isAnswered: boolean): void {
    if (isAnswered && connectedAt !== undefined) aliveAt = performance.now();
    if (unanswered && isAnswered) receivedUntil = Math.max(receivedUntil, unanswered.at);
    clearTimeout(unanswered?.timer);
    unanswered = undefined;
  }

  async function connectOnce(unreached: number): Promise<{ failed?: 'unreachable' | 'dropped' }> {
    if (isClosed) return {};
    const gatewayInformation = logins.info();
    if (session && unreached >= TRIES_AT_RESUME_URL) session = { ...session, resumeURL: gatewayInformation.url };
    const options = { ...needs.options, gatewayInformation };
    connection = connect({ ...needs, options, shard, session, onEvent, onAck: () => settlePing(true) });

    const ending = await connection.ended;
    const hasLasted = connectedAt !== undefined && performance.now() - connectedAt >= STABLE_MS;
    ({ session } = ending);
    connectedAt = undefined;
    settlePing(false);
    const fatal = FATAL_CLOSES[ending.code ?? 0];
    if (fatal) throw new HostError(fatal);
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- It may have been closed meanwhile.
    if (isClosed) return {};

    const where = { shard: String(shard) };
    if (ending.wasGreeted)
      monitor.log.warn({ shard, cause: ending.cause }, 'Lost the connection to Discord; reconnecting');
    else if (unreached === 0)
      monitor.fault('discord', "Cannot reach Discord's gateway. Hunch keeps trying", new Error(ending.cause), where);
    hasTrouble = true;
    return ending.wasGreeted ? { failed: hasLasted ? undefined : 'dropped' } : { failed: 'unreachable' };
  }

  async function logIn(): ReturnType<typeof connectOnce> {
    // Resuming costs no login.
    if (!session) await logins.take();
    return retry(connectOnce, { repeats: ({ failed }) => failed === 'unreachable' });
  }

  async function run(): Promise<void> {
    while (!isClosed) await retry(logIn, { repeats: () => true, pace: 'login' });
  }

  return {
    running: run(),
    isConnected: () => connectedAt !== undefined,
    receivedUntil: () => receivedUntil,
    lastGapMs: () => lastGapMs,

    ping() {
      if (connectedAt === undefined || unanswered || performance.now() - pingedAt < BETWEEN_BEATS_MS) return;
      pingedAt = performance.now();
      const timer = setTimeout(() => connection?.drop('Discord did not answer a heartbeat'), ACK_WITHIN_MS);
      unanswered = { at: clock.now(), timer };
      connection?.beat();
    },

    async close() {
      isClosed = true;
      await connection?.close();
    },
  };
}
