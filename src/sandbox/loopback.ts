import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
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

/** Takes the WebSockets that it `admits`, though no foreign ones. Returns a function that drops them all. */
export function acceptSockets(
  server: Server,
  maxPayload: number,
  serve: (socket: WebSocket) => void,
  admits = (): boolean => true,
): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload });
  server.on('upgrade', (request, connection, head) => {
    const refusal = isForeign(request) ? '403 Forbidden' : !admits() && '503 Service Unavailable';
    if (refusal) {
      connection.on('error', () => connection.destroy()).end(`HTTP/1.1 ${refusal}\r\nConnection: close\r\n\r\n`);
      return;
    }
    sockets.handleUpgrade(request, connection, head, (socket) => serve(socket.on('error', () => socket.terminate())));
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
