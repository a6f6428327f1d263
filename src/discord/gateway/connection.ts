// A single WebSocket connection to the gateway, from its opening to its end. @discordjs/ws speaks the protocol. By
// itself it would also reconnect every half second for ever, so here it is only told to close, and `shard.ts` decides
// when to reconnect.
import { CloseCodes, DefaultWebSocketManagerOptions, WebSocketShard } from '@discordjs/ws';
import { WebSocketShardDestroyRecovery, WebSocketShardEvents } from '@discordjs/ws';
import type { FetchingStrategyOptions, IIdentifyThrottler } from '@discordjs/ws';
import type { SessionInfo, WebSocketShardDestroyOptions } from '@discordjs/ws';
import { GatewayOpcodes, type GatewayDispatchPayload } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import { describeError } from '../../platform/host-error.ts';

/** How long the WebSocket handshake may be silent. */
const HANDSHAKE_TIMEOUT_MS = 10_000;
/** How long it may take from the start of the handshake until Discord's Hello. */
const HELLO_TIMEOUT_MS = 15_000;

/** What the bot tells the gateway about itself when it logs in. */
export type Identity = Pick<FetchingStrategyOptions, 'token' | 'intents' | 'shardCount'>;

/** How a connection ended. */
interface Disconnect {
  /** Whether Discord's Hello arrived. If not, the gateway was not reached. */
  gotHello: boolean;
  /** The gateway session, if the next connection can resume it. */
  session: SessionInfo | null;
  /** The WebSocket close code. */
  code?: number;
  /** The reason, for the log. */
  cause: string;
}

export interface Connection {
  ended: Promise<Disconnect>;
  /** Sends a heartbeat in addition to the regular ones. */
  sendHeartbeat(): void;
  /** Ends a connection that seems dead. Its session can be resumed. */
  drop(reason: string): void;
  /** Ends the connection and its session. */
  close(): Promise<void>;
}

interface Needs {
  shardId: number;
  identity: Identity;
  gatewayInformation: FetchingStrategyOptions['gatewayInformation'];
  /** The session to resume. Without one the connection logs in. */
  session: SessionInfo | null;
  throttler: IIdentifyThrottler;
  clock: Clock;
  onEvent(event: GatewayDispatchPayload): void;
  onHeartbeatAck(): void;
}

export function connect(needs: Needs): Connection {
  let { session } = needs;
  let gotHello = false;
  let hasEnded = false;
  let lastError: string | undefined;
  let resolveEnded: (disconnect: Disconnect) => void;
  const ended = new Promise<Disconnect>((resolve) => (resolveEnded = resolve));

  /** The library calls `destroy` whenever a connection ends, and reconnects if the options have `recover`. */
  class SingleUseShard extends WebSocketShard {
    override async destroy({ recover, code, reason }: WebSocketShardDestroyOptions = {}): Promise<void> {
      if (hasEnded) return;
      hasEnded = true;
      helloTimer.cancel();
      // A connection that never reached Discord says nothing about the session.
      const mayResume = recover === WebSocketShardDestroyRecovery.Resume || !gotHello;
      const cause = lastError ?? reason ?? `closed with code ${code ?? ''}`;
      resolveEnded({ gotHello, session: mayResume ? session : null, code, cause });

      const close = (): Promise<void> => super.destroy({ code: mayResume ? CloseCodes.Resuming : CloseCodes.Normal });
      // The library cannot abort a handshake. It would only stop listening, and a later error would then end the
      // process. So a socket that is still opening is left to fail by itself, or is closed as soon as it gets through.
      if (gotHello || (await sendHeartbeat())) return close();
      // The microtask lets the library finish handling Hello first, so that closing also stops the heartbeat that it
      // starts.
      this.once(WebSocketShardEvents.Hello, () => queueMicrotask(() => void close()));
    }
  }

  const socket = new SingleUseShard(
    {
      options: {
        ...DefaultWebSocketManagerOptions,
        ...needs.identity,
        gatewayInformation: needs.gatewayInformation,
        handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
        helloTimeout: null,
      },
      retrieveSessionInfo: () => session,
      updateSessionInfo: (_shardId, next) => void (session = next),
      waitForIdentify: (shardId, signal) => needs.throttler.waitForIdentify(shardId, signal),
    },
    needs.shardId,
  );

  /** Resolves with false if the socket is still opening, which is the only time that a WebSocket refuses to send. */
  const sendHeartbeat = (): Promise<boolean> =>
    socket.send({ op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null }).then(
      () => true,
      () => false,
    );
  const drop = (reason: string): void => void socket.destroy({ reason, recover: WebSocketShardDestroyRecovery.Resume });
  const helloTimer = needs.clock.after(HELLO_TIMEOUT_MS, () => drop('Discord did not say hello in time'));

  socket.on(WebSocketShardEvents.Hello, () => {
    gotHello = true;
    helloTimer.cancel();
  });
  socket.on(WebSocketShardEvents.Error, ({ error }) => (lastError = describeError(error)));
  socket.on(WebSocketShardEvents.Dispatch, ({ data }) => needs.onEvent(data));
  socket.on(WebSocketShardEvents.HeartbeatComplete, () => needs.onHeartbeatAck());
  // An error that rejects this also ends the connection, and is reported through `ended`.
  socket.connect().catch(() => undefined);

  return { ended, drop, sendHeartbeat: () => void sendHeartbeat(), close: () => socket.destroy() };
}
