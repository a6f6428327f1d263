// A shard with the real @discordjs/ws and real sockets to the sandbox, on a clock that the tests move.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { GatewayIntentBits } from 'discord.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { runShard } from '../../../src/discord/gateway/shard.ts';
import { listenForTest, tunnel } from '../../harness/front.ts';
import { letSocketsSettle, openDiscord, until } from './support.ts';

const UNREACHABLE = "Cannot reach Discord's gateway. Hunch keeps trying";
const LOST = 'Lost the connection to Discord; reconnecting';
const CONNECTED = 'Connected to Discord';

async function open() {
  const world = await openDiscord();
  const { discord, host, clock, monitor } = world;
  const info = { url: `ws://${new URL(discord.apiUrl).host}` };
  const [events, logins] = [[], { taken: 0, info: () => info, take: async () => void logins.taken++ }];

  function start() {
    const { Guilds, GuildMessages, MessageContent } = GatewayIntentBits;
    const identity = { token: discord.token, intents: Guilds | GuildMessages | MessageContent, shardCount: 1 };
    const throttler = { waitForIdentify: async () => {} };
    const shard = runShard(0, { identity, logins, throttler, clock, monitor, onEvent: (event) => events.push(event) });
    onTestFinished(() => shard.close());
    return shard;
  }

  async function connected() {
    const shard = start();
    await until(shard.isConnected);
    return shard;
  }

  /** Waits until the shard pauses between two connections, skips the pause, and returns its length. */
  async function skipPause() {
    // Any other timer is the 15 s that a new connection has for Discord's Hello.
    await until(() => host.nextInMs() !== undefined && Math.round(host.nextInMs()) !== 15_000);
    const ms = host.nextInMs();
    await host.advance(ms);
    return ms;
  }

  const attempts = (kind) => discord.gatewayAttempts.filter((attempt) => attempt.kind === kind).length;
  return { ...world, info, events, logins, start, connected, skipPause, attempts };
}

test('a gateway that refuses is reported once, and tried again after growing pauses with a single login', async () => {
  const { discord, logged, logins, start, skipPause, attempts } = await open();
  const lift = discord.breakGateway('refuses');
  const shard = start();
  let pausedMs = 0;
  for (let count = 0; count < 6; count++) pausedMs += await skipPause();
  await until(() => attempts('connect') === 7);
  expect(pausedMs).toBeGreaterThan(4700);
  lift();
  await skipPause();
  await until(shard.isConnected);
  expect([logged, logins.taken, attempts('connect')]).toEqual([[UNREACHABLE, CONNECTED], 1, 8]);
});

test('logins that Discord drops come after growing pauses, each with a line in the log', async () => {
  const { discord, logged, logins, start, skipPause, attempts } = await open();
  const lift = discord.breakGateway('drops');
  const shard = start();
  for (let count = 0; count < 3; count++) await skipPause();
  await until(() => logged.length === 4);
  lift();
  expect(await skipPause()).toBeGreaterThan(9000);
  await until(shard.isConnected);
  expect([logged, logins.taken, attempts('identify')]).toEqual([[...Array(4).fill(LOST), CONNECTED], 5, 5]);
});

test('a session is resumed without a login, even after refusals, and what was typed meanwhile arrives', async () => {
  const { discord, host, events, logins, connected, skipPause, attempts } = await open();
  const channel = discord.addChannel(discord.addGuild());
  const shard = await connected();
  const lift = discord.breakGateway('refuses');
  discord.closeGateway(4000);
  for (let count = 0; count < 4; count++) await skipPause();
  await until(() => attempts('connect') === 5);
  discord.type(discord.addUser('ada'), channel, '188');
  lift();
  await skipPause();
  await until(shard.isConnected);
  expect(events.slice(-2)).toMatchObject([{ d: { content: '188' } }, { t: 'RESUMED' }]);
  expect([logins.taken, attempts('identify'), shard.lastGapMs()]).toEqual([1, 1, host.monotonic()]);
});

test.each([
  ['asks for a reconnect', (discord) => discord.reconnect(), 'RESUMED', 1],
  ['invalidates the session', (discord) => discord.invalidateSession(), 'READY', 2],
])('when Discord %s after ten seconds, the shard is back without a pause', async (_what, fault, event, loginCount) => {
  const { discord, host, events, logins, connected, attempts } = await open();
  await connected();
  await host.advance(10_000);
  fault(discord);
  await until(() => events.length === 2);
  expect([events[1].t, logins.taken, attempts('connect')]).toEqual([event, loginCount, 2]);
});

test('a close code that no reconnect can cure stops the shard, and names the cure', async () => {
  const { discord, connected } = await open();
  const shard = await connected();
  discord.closeGateway(4014);
  await expect(shard.running).rejects.toThrow('Message Content was switched off');
});

describe('a ping', () => {
  test('that is answered shows that everything until then has arrived', async () => {
    const { host, clock, connected, attempts } = await open();
    const shard = await connected();
    await host.advance(5000);
    expect(shard.receivedUntil()).toBe(0);
    shard.ping();
    await until(() => shard.receivedUntil() === clock.now());
    await host.advance(60_000);
    expect([shard.isConnected(), attempts('connect')]).toEqual([true, 1]);
  });

  test('that is not answered in ten seconds makes the shard resume on a new connection', async () => {
    const { discord, host, events, logged, connected } = await open();
    const shard = await connected();
    discord.freezeGateway();
    shard.ping();
    await host.advance(9999);
    expect([shard.isConnected(), shard.receivedUntil()]).toEqual([true, 0]);
    await host.advance(1);
    await until(() => events.at(-1).t === 'RESUMED');
    expect(logged).toEqual([LOST, CONNECTED]);
  });
});

describe('a connection without a Hello is given up after 15 s', () => {
  test('and its socket can fail later without harm, if its handshake never ends', async () => {
    const { discord, host, logged, start, skipPause, attempts } = await open();
    const lift = discord.breakGateway('stalls');
    const shard = start();
    await until(() => attempts('connect') === 1);
    lift();
    await host.advance(15_000);
    await skipPause();
    await until(shard.isConnected);
    // This also breaks the first socket. An error from it that nothing handles would fail the run.
    await discord.close();
    await until(() => logged.length === 3);
    await letSocketsSettle();
    expect(logged).toEqual([UNREACHABLE, CONNECTED, LOST]);
  });

  test('and its socket is closed without a login, if its handshake ends late', async (context) => {
    const { discord, host, info, start, attempts } = await open();
    const slow = createServer();
    info.url = `ws://${await listenForTest(context, slow)}`;
    start();
    const [socket] = await once(slow, 'connection');
    await host.advance(15_000);
    tunnel(socket, new URL(discord.apiUrl).port);
    await once(socket, 'close');
    expect([attempts('connect'), attempts('identify')]).toEqual([1, 0]);
  });

  test('and its socket is closed at once, if that is open', async () => {
    const { host, info, start } = await open();
    const silent = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => silent.close());
    await once(silent, 'listening');
    info.url = `ws://127.0.0.1:${silent.address().port}`;
    start();
    const [socket] = await once(silent, 'connection');
    socket.ping();
    await once(socket, 'pong');
    const closed = once(socket, 'close');
    await host.advance(15_000);
    expect((await closed)[0]).toBe(4200);
  });
});
