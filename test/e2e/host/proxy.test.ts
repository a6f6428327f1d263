import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { readConfig } from '../../../src/platform/config/config.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { WAIT_TIMEOUT_MS } from '../../../src/sandbox/lookout.ts';
import { listenForTest, makeCertificate, startFront, tunnel } from '../../harness/front.ts';
import { launchBot, runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { patientStats } from '../../harness/server.ts';

const PASSWORD = 'hunter2/@';
const USER = `ada:${encodeURIComponent(PASSWORD)}`;

const certificateFolder = tempFolder();
const certificate = makeCertificate(certificateFolder);
afterAll(() => rmSync(certificateFolder, { recursive: true }));

/** A sandbox behind TLS, and a proxy that wants a password and leads only there. */
async function openNetwork(context) {
  const discord = await startSandbox();
  context.onTestFinished(() => discord.close());
  const apiUrl = await startFront(context, discord, { certificate });
  const { host, port } = new URL(apiUrl);

  const proxy = { host: '', connections: 0, tunnels: new Set(), fault: undefined };
  const server = createServer()
    .on('connection', () => proxy.connections++)
    .on('connect', ({ url, headers }, socket) => {
      socket.on('error', () => {});
      if (proxy.fault) return void proxy.fault(socket);
      if (url !== host || headers['proxy-authorization'] !== `Basic ${btoa(`ada:${PASSWORD}`)}`)
        return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      proxy.tunnels.add(socket);
      tunnel(socket, port);
    });
  proxy.host = await listenForTest(context, server);
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: apiUrl, NODE_EXTRA_CA_CERTS: certificate.path };
  return { discord, proxy, env, proxyUrl: `http://${USER}@${proxy.host}` };
}

async function startForTest({ onTestFinished }, discord, options) {
  const bot = await startBot(discord, options);
  onTestFinished(() => bot.stop('SIGKILL'));
  return bot;
}

describe.concurrent('behind a proxy', () => {
  test('requests, uploads and the gateway go through the one that .env names', async (context) => {
    const { expect } = context;
    const { discord, proxy, env, proxyUrl } = await openNetwork(context);
    const [channel, ada] = [discord.addChannel(discord.addGuild()), discord.addUser('Ada')];
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env'), `https_proxy=${proxyUrl}\nno_proxy=localhost,example.com\n`);
    const bot = await startForTest(context, discord, { cwd, env: { ...env, LOG_LEVEL: 'debug' } });

    const command = (name, options = {}) => discord.replyTo(discord.command(ada, channel, name, options));
    await command('guess', { seed: '99' });
    await command('answer', { value: '188' });
    expect((await patientStats({ command })).attachments).toHaveLength(1);
    expect(bot.output()).toContain(`go through the proxy at ${proxy.host}`);
    // The proxy sees only encrypted bytes, but a gateway that runs through it is lost together with its tunnels.
    for (const socket of proxy.tunnels) socket.destroy();
    await bot.printed(/Lost the connection to Discord/);
    expect(bot.output()).not.toMatch(/hunter2|Warning/);
  });

  test('a host in NO_PROXY is reached directly', async (context) => {
    const { discord, proxy, env, proxyUrl } = await openNetwork(context);
    const settings = { ...env, HTTPS_PROXY: proxyUrl, NO_PROXY: 'example.com, 127.0.0.1' };
    const bot = await startForTest(context, discord, { env: settings });
    context.expect([proxy.connections, bot.output()]).toEqual([0, expect.stringContaining('NO_PROXY lists it')]);
  });

  test('an http:// DISCORD_API_URL and the playground are reached directly', async (context) => {
    const { discord, proxy, proxyUrl } = await openNetwork(context);
    const env = { HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl, PLAYGROUND_PORT: '0' };
    await startForTest(context, discord, { env });
    const playground = runHunch(['playground'], { env });
    context.onTestFinished(() => playground.stop());
    await playground.printed(/The playground is at/);
    context.expect(proxy.connections).toBe(0);
  });

  test('a wrong password is reported and not logged, and nothing goes around the proxy', async (context) => {
    const { expect } = context;
    const { discord, proxy, env } = await openNetwork(context);
    const bot = await launchBot(discord, { env: { ...env, HTTPS_PROXY: `http://ada:hunter2@${proxy.host}` } });
    context.onTestFinished(() => bot.stop('SIGKILL'));
    await bot.printed(/407.*Discord cannot be reached.*HTTPS_PROXY/);
    await vi.waitFor(() => expect(proxy.connections).toBeGreaterThan(3), WAIT_TIMEOUT_MS);
    expect([await bot.stop(), discord.requests]).toEqual([0, []]);
    expect(bot.output()).not.toMatch(/hunter2|"frames"/);
  });

  test.for([
    ['hangs up', (socket) => socket.end()],
    ['does not answer', () => {}],
  ])('one that %s is reported, and tried again at a calm pace', async ([, fault], context) => {
    const { discord, proxy, env, proxyUrl } = await openNetwork(context);
    proxy.fault = fault;
    const bot = await launchBot(discord, { env: { ...env, HTTPS_PROXY: proxyUrl } });
    context.onTestFinished(() => bot.stop('SIGKILL'));
    await bot.printed(/Discord cannot be reached.*HTTPS_PROXY/);
    context.expect(proxy.connections).toBeLessThan(10);
    proxy.fault = undefined;
    await bot.printed(/Invite it to a server/);
  });

  test.for([
    ['a good proxy', ({ proxyUrl }) => proxyUrl, 0, /^ok +Proxy +Requests .* go through.*\nok +Token/m],
    ['a wrong password', ({ proxy }) => `ada:hunter2@${proxy.host}`, 1, /^FAIL +Token .*407.*HTTPS_PROXY/m],
    ['a bad value', ({ proxy }) => `socks5://${USER}@${proxy.host}`, 1, /^skip +Token .*valid HTTPS_PROXY/m],
  ])('the doctor with %s', async ([, valueFor, code, line], context) => {
    const { expect } = context;
    const network = await openNetwork(context);
    const doctor = runHunch(['doctor'], { env: { ...network.env, HTTPS_PROXY: valueFor(network) } });
    expect([await doctor.exited, doctor.output()]).toEqual([code, expect.stringMatching(line)]);
    expect([network.proxy.tunnels.size > 0, network.discord.requests.length > 0]).toEqual([code === 0, code === 0]);
    expect(doctor.output()).not.toContain('hunter2');
  });
});

describe('the proxy settings', () => {
  const LIVE = { DISCORD_TOKEN: 'token', DISCORD_API_URL: 'http://127.0.0.1:8080/api' };
  const proxyOf = (env, file = {}) => readConfig({ ...LIVE, ...env }, file).proxy;

  test.each([
    [{ HTTPS_PROXY: 'proxy:3128' }, {}, 'http://proxy:3128'],
    [{ HTTPS_PROXY: '"<http://proxy:3128/>"' }, {}, 'http://proxy:3128/'],
    [{ HTTPS_PROXY: 'http://upper', https_proxy: 'http://lower' }, {}, 'http://lower'],
    [{ HTTPS_PROXY: 'http://environment' }, { https_proxy: 'http://file' }, 'http://environment'],
    [{ https_proxy: '' }, { HTTPS_PROXY: 'http://file' }, 'http://file'],
    [{ HTTPS_PROXY: 'socks5://proxy', NO_PROXY: '*' }, {}, undefined],
    [{ HTTPS_PROXY: 'socks5://proxy', DISCORD_TOKEN: '' }, {}, undefined],
  ])('%j with the .env %j give %s', (env, file, url) => expect(proxyOf(env, file)?.url).toBe(url));

  test('NO_PROXY may spell a domain in any of the usual ways', () =>
    expect(
      proxyOf({ HTTPS_PROXY: 'proxy', no_proxy: 'A.com, .b.com,*.c.com d.com:443;10.0.0.1,' }).directDomains,
    ).toEqual(['a.com', 'b.com', 'c.com', 'd.com', '10.0.0.1']));

  test.each([
    'socks5://ada:hunter2@proxy:1080',
    'https://ada:hunter2@proxy',
    'http://ada:12/hunter2@proxy',
    'http://ada:12#hunter2@proxy',
    'http://ada:hunter2%@proxy',
    'http://ada:hunter2@proxy:port',
    'http://',
  ])('%s is refused, and not repeated', (value) => {
    const read = () => proxyOf({ https_proxy: value });
    expect(read).toThrow(/^https_proxy must be an http:\/\/ address/);
    expect(read).not.toThrow(/hunter2/);
  });
});
