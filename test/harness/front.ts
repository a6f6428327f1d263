import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** Listens on loopback until the test ends, and returns the host and port. */
export async function listenForTest({ onTestFinished }, server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** Joins `socket` to a port on loopback, and sends `head` there first. */
export function tunnel(socket, port, head = '') {
  const onward = connect(port, '127.0.0.1');
  onward.write(head);
  for (const [from, to] of [
    [socket, onward],
    [onward, socket],
  ])
    from.on('error', () => to.destroy()).pipe(to);
}

/** A self-signed certificate for loopback. A bot trusts it if `NODE_EXTRA_CA_CERTS` is its `path`. */
export function makeCertificate(folder) {
  const [keyPath, path] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', keyPath, '-out', path], { stdio: 'ignore' });
  return { path, key: readFileSync(keyPath), cert: readFileSync(path) };
}

/**
 * Starts a server in front of the sandbox, and returns its API's address. With a `certificate`, requests and the
 * gateway use TLS. The fields of `application` replace those that the sandbox gives its application.
 */
export async function startFront(context, discord, { certificate = undefined, application = {} }) {
  const { port } = new URL(discord.apiUrl);
  const server = certificate ? https.createServer(certificate) : http.createServer();
  const host = await listenForTest(context, server);
  const changes = { '@me': application, bot: certificate && { url: `wss://${host}` } };

  server.on('request', (request, response) => {
    const { method, url: path, headers } = request;
    const onward = http.request({ host: '127.0.0.1', port, method, path, headers }, async (answer) => {
      const change = answer.statusCode === 200 && changes[/(?<=applications\/|gateway\/)(@me|bot)$/.exec(path)?.[0]];
      if (!change) return void answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      const body = JSON.stringify({ ...JSON.parse(await text(answer)), ...change });
      response.writeHead(200, { 'content-type': 'application/json' }).end(body);
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('upgrade', ({ url, headers }, socket) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    tunnel(socket, port, `GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
  });
  return `${certificate ? 'https' : 'http'}://${host}/api`;
}
