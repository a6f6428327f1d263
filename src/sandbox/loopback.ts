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

/** Any web page can aim a request at loopback. Its Origin gives it away, or its Host if it rebinds a name. */
export function isForeign({ headers: { host = '', origin } }: IncomingMessage): boolean {
  const isLocalName = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  return !isLocalName || (origin !== undefined && origin !== `http://${host}`);
}

/** An answer that never ends, and never pauses for long enough to time out. */
function trickle(connection: Duplex): Duplex {
  connection.write('HTTP/1.1 101 Switching Protocols\r\nX-Stalled: ');
  const timer = setInterval(() => connection.write('.'), 1000);
  return connection.on('close', () => clearInterval(timer));
}

/** Takes WebSockets, though no foreign ones and none that meet a `fault`. Returns a function that drops them all. */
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
