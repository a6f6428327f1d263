import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startPlayground, type Playground } from '../../../src/playground/index.ts';

async function start(port: number | undefined): Promise<Playground> {
  const playground = await startPlayground({ port });
  onTestFinished(() => playground.close());
  return playground;
}

async function ask(url: string, headers: Record<string, string>): Promise<IncomingMessage> {
  const [response] = (await once(get(url, { headers }), 'response')) as [IncomingMessage];
  return response.resume();
}

async function firstView(url: string): Promise<string> {
  const socket = new WebSocket(url);
  await once(socket, 'message');
  socket.send(JSON.stringify({ serial: 1, action: { kind: 'look', playerId: '', channelId: '' } }));
  return String((await once(socket, 'message'))[0]);
}

test.each<Record<string, string>>([
  { Host: 'rebound.example' },
  { Host: '127.0.0.1.rebound.example' },
  { Origin: 'https://elsewhere.example' },
  { Origin: 'http://127.0.0.1:1' },
  { Origin: 'null' },
])('the page, the API and both sockets refuse %o', async (headers) => {
  const { url, apiUrl, token } = await start(0);
  for (const target of [url, `${apiUrl}/v10/users/@me`]) {
    const authorised = { Authorization: `Bot ${token}` };
    expect((await ask(target, authorised)).statusCode).toBe(200);
    expect((await ask(target, { ...authorised, ...headers })).statusCode).toBe(403);
    await expect(once(new WebSocket(target, { headers }), 'open')).rejects.toThrow('403');
  }
});

test('the page is on loopback and may load only from itself', async () => {
  const { url } = await start(0);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await ask(url, { Origin: url })).headers['content-security-policy']).toContain("default-src 'none'");
});

test('a taken default port is replaced, and a taken chosen port is an error', async () => {
  const first = await start(undefined);
  expect((await start(undefined)).url).not.toBe(first.url);
  await expect(start(Number(new URL(first.url).port))).rejects.toMatchObject({ code: 'EADDRINUSE' });
});

test('players and channels have the same ids on every run', async () => {
  const { players, channels } = JSON.parse(await firstView((await start(0)).url)).view;
  expect(channels[0].name).toBe('general');
  expect(JSON.parse(await firstView((await start(0)).url)).view).toMatchObject({ players, channels });
});
