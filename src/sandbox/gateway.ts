// Discord's gateway protocol: hello, heartbeats, identify and resume.
import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import type { WebSocket } from 'ws';
import * as z from 'zod';
import { shardOf } from './clock.ts';
import { dispatchTo, INTENTS, transmit } from './events.ts';
import { spendLogin } from './logins.ts';
import { acceptSockets } from './loopback.ts';
import { applicationPayload, guildPayload, userPayload } from './payloads.ts';
import { announce, type Session, type State } from './state.ts';

const OP = { heartbeat: 1, identify: 2, presence: 3, resume: 6 } as const;
const HELLO = JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } });
const HEARTBEAT_ACK = JSON.stringify({ op: 11 });
export const INVALID_SESSION = JSON.stringify({ op: 9, d: false });
const MEMBERS_AND_PRESENCES = (1 << 1) | (1 << 8);
const MAX_FRAME_BYTES = 4096;
/** How long a session can be resumed after its socket has closed. */
const RESUMABLE_MS = 120_000;

const identifySchema = z.object({
  token: z.string(),
  intents: z.int().min(0),
  shard: z.tuple([z.int().min(0), z.int().min(1)]).default([0, 1]),
});
const resumeSchema = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const frameSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal([OP.heartbeat, OP.presence]) }),
  z.object({ op: z.literal(OP.identify), d: identifySchema }),
  z.object({ op: z.literal(OP.resume), d: resumeSchema }),
]);

function readFrame(text: string): z.infer<typeof frameSchema> | undefined {
  try {
    return frameSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function attach(state: State, session: Session, socket: WebSocket): void {
  session.socket = socket;
  announce(state);
  socket.once('close', (code) => {
    if (session.socket !== socket) return;
    session.socket = undefined;
    announce(state);
    const forget = (): void => {
      if (!session.socket) state.sessions.delete(session.id);
    };
    if (code === 1000 || code === 1001) forget();
    else setTimeout(forget, RESUMABLE_MS).unref();
  });
}

function sendReady(state: State, session: Session): void {
  const guilds = [...state.guilds.values()].filter(
    ({ id, absent }) => !absent.has(state.bot.id) && shardOf(id, session.shards) === session.shard,
  );
  dispatchTo(state, session, 'READY', {
    v: 10,
    user: userPayload(state.bot),
    guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    session_id: session.id,
    resume_gateway_url: `ws://${state.host}`,
    shard: [session.shard, session.shards],
    application: applicationPayload(state),
  });
  if (!(session.intents & INTENTS.guilds)) return;
  for (const guild of guilds) {
    const data = guild.unavailable ? { id: guild.id, unavailable: true } : guildPayload(state, guild);
    dispatchTo(state, session, 'GUILD_CREATE', data);
  }
}

function identify(state: State, socket: WebSocket, request: z.infer<typeof identifySchema>): void {
  const [shard, shards] = request.shard;
  const { intents } = request;
  const forbidden = MEMBERS_AND_PRESENCES | (state.options.messageContent ? 0 : INTENTS.messageContent);
  if (!spendLogin(state)) socket.close(4004, 'Authentication failed.');
  else if (shard >= shards) socket.close(4010, 'Invalid shard.');
  else if (intents & forbidden) socket.close(4014, 'Disallowed intent(s).');
  else if (state.gatewayFault === 'drops') socket.close(4009, 'Session timed out.');
  else {
    const session: Session = { id: randomUUID(), intents, shard, shards, sequence: 0, backlog: [], replay: 0 };
    state.sessions.set(session.id, session);
    attach(state, session, socket);
    sendReady(state, session);
  }
}

function resume(state: State, socket: WebSocket, request: z.infer<typeof resumeSchema>): void {
  const session = state.sessions.get(request.session_id);
  const missed = (session?.sequence ?? 0) - request.seq;
  if (!session || state.gatewayFault === 'drops' || missed < 0 || missed > session.backlog.length) {
    transmit(state, socket, INVALID_SESSION);
    return;
  }
  attach(state, session, socket);
  const repeated = session.backlog.slice(Math.max(0, session.backlog.length - missed - session.replay));
  for (const frame of repeated) {
    if (!/^\{"op":0,"s":\d+,"t":"(READY|RESUMED)"/.test(frame)) transmit(state, socket, frame);
  }
  session.replay = 0;
  dispatchTo(state, session, 'RESUMED', {});
}

function receive(state: State, socket: WebSocket, text: string): void {
  const frame = readFrame(text);
  if (!frame) socket.close(4002, 'Error while decoding payload.');
  else if (frame.op === OP.heartbeat) transmit(state, socket, HEARTBEAT_ACK);
  else if (!('d' in frame)) return;
  else if (frame.d.token !== state.token) socket.close(4004, 'Authentication failed.');
  else {
    state.gatewayAttempts.push({ kind: frame.op === OP.identify ? 'identify' : 'resume', at: state.clock.now() });
    if (frame.op === OP.identify) identify(state, socket, frame.d);
    else resume(state, socket, frame.d);
  }
}

/** Serves the gateway on `server`. Returns a function that drops every connection. */
export function serveGateway(state: State, server: Server): () => void {
  function greet(socket: WebSocket): void {
    socket.on('message', (data: Buffer) => receive(state, socket, data.toString()));
    transmit(state, socket, HELLO);
  }
  function faultAtHandshake(): 'refuses' | 'stalls' | undefined {
    state.gatewayAttempts.push({ kind: 'connect', at: state.clock.now() });
    return state.gatewayFault === 'drops' ? undefined : state.gatewayFault;
  }
  return acceptSockets(server, MAX_FRAME_BYTES, greet, faultAtHandshake);
}
