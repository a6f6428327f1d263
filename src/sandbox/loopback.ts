// Serves HTTP and WebSockets on loopback, and keeps other web pages out. The playground uses this too.
import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';

/** Listens on loopback only, and returns the host with its port. */
export async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function shutDown(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

/**
 * Whether a request comes from another site's page, any of which can send one to loopback. The Origin header shows
 * that, or the Host header in the case of DNS rebinding.
 */
export function isForeign({ headers: { host = '', origin } }: IncomingMessage): boolean {
  const isLocalName = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  return !isLocalName || (origin !== undefined && origin !== `http://${host}`);
}

/** Writes a handshake response that never ends, and never pauses for long enough to time out. */
function trickle(connection: Duplex): Duplex {
  connection.write('HTTP/1.1 101 Switching Protocols\r\nX-Stalled: ');
  const timer = setInterval(() => connection.write('.'), 1000);
  return connection.on('close', () => clearInterval(timer));
}

/** Accepts WebSockets, except from another site or during a `fault`. Returns a function that drops them all. */
export function acceptSockets(
  server: Server,
  maxPayload: number,
  serve: (socket: WebSocket) => void,
  fault?: () => 'refuses' | 'stalls' | undefined,
): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload });
  const stalled: Duplex[] = [];
  server.on('upgrade', (request, connection, head) => {
    connection.on('error', () => connection.destroy());
    const refuse = (status: string): void => void connection.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    if (isForeign(request)) return refuse('403 Forbidden');
    const struck = fault?.();
    if (struck === 'refuses') refuse('503 Service Unavailable');
    else if (struck === 'stalls') stalled.push(trickle(connection));
    else
      sockets.handleUpgrade(request, connection, head, (socket) => serve(socket.on('error', () => socket.terminate())));
  });
  return () => {
    for (const connection of stalled) connection.destroy();
    for (const socket of sockets.clients) socket.terminate();
  };
}
