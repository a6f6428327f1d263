// One WebSocket to Discord, from its opening to its end. Left alone, discord.js would open the next one half a second
// later, for ever, so here it is kept from doing that.
import type * as Ws from '@discordjs/ws';
import { GatewayOpcodes, type GatewayDispatchPayload } from 'discord.js';
import type { WebSocket } from 'ws';
import { describeError } from '../../platform/host-error.ts';
import { ws } from './ws.ts';

const { WebSocketShard, WebSocketShardDestroyRecovery, WebSocketShardEvents, CloseCodes } = ws;

const HANDSHAKE_MS = 10_000;

export interface Ending {
  /** Whether it got as far as Discord's hello. */
  wasGreeted: boolean;
  /** Set if the next connection can go on where this one ended. */
  session: Ws.SessionInfo | null;
  code?: number;
  cause: string;
}

export interface Connection {
  ended: Promise<Ending>;
  /** Sends a heartbeat out of turn. */
  beat(): void;
  /** Gives it up for dead, and keeps its session. */
  drop(reason: string): void;
  close(): Promise<void>;
}

interface Needs extends Pick<Ws.IContextFetchingStrategy, 'options' | 'waitForIdentify' | 'updateSessionInfo'> {
  shard: number;
  session: Ws.SessionInfo | null;
  onEvent(event: GatewayDispatchPayload): void;
  onAck(): void;
}

export function connect(needs: Needs): Connection {
  let { session } = needs;
  let wasGreeted = false;
  let isOver = false;
  let lastError: string | undefined;
  let end: (ending: Ending) => void;
  const ended = new Promise<Ending>((resolve) => (end = resolve));

  class OneConnection extends WebSocketShard {
    override destroy({ recover, code, reason }: Ws.WebSocketShardDestroyOptions = {}): Promise<void> {
      if (isOver) return Promise.resolve();
      isOver = true;
      // A connection that never got through says nothing about the session.
      const mayResume = recover === WebSocketShardDestroyRecovery.Resume || !wasGreeted;
      const cause = lastError ?? reason ?? `closed with code ${code ?? ''}`;
      end({ wasGreeted, session: mayResume ? session : null, code, cause });
      // discord.js would leave a handshake running with nobody listening, and its error would end the process.
      const { connection: socket } = this as unknown as { connection: WebSocket | null };
      socket?.on('error', () => undefined);
      if (socket?.readyState === socket?.CONNECTING) socket?.terminate();
      return super.destroy({ code: mayResume ? CloseCodes.Resuming : CloseCodes.Normal });
    }
  }

  const socket = new OneConnection(
    {
      options: { ...needs.options, handshakeTimeout: HANDSHAKE_MS, helloTimeout: 1.5 * HANDSHAKE_MS },
      retrieveSessionInfo: () => session,
      updateSessionInfo: (shard, next) => needs.updateSessionInfo(shard, (session = next)),
      waitForIdentify: (shard, signal) => needs.waitForIdentify(shard, signal),
    },
    needs.shard,
  );
  socket.on(WebSocketShardEvents.Hello, () => (wasGreeted = true));
  socket.on(WebSocketShardEvents.Error, ({ error }) => (lastError = describeError(error)));
  socket.on(WebSocketShardEvents.Dispatch, ({ data }) => needs.onEvent(data));
  socket.on(WebSocketShardEvents.HeartbeatComplete, () => needs.onAck());
  // Whatever goes wrong also ends the connection, and is reported with that.
  socket.connect().catch(() => undefined);

  return {
    ended,
    beat: () => void socket.send({ op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null }),
    drop: (reason) => void socket.destroy({ reason, recover: WebSocketShardDestroyRecovery.Resume }),
    close: () => socket.destroy(),
  };
}
