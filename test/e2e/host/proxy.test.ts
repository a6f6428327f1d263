import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, test, vi } from 'vitest';
import { runDoctor } from '../../../src/cli/doctor/doctor.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { WAIT_TIMEOUT_MS } from '../../../src/sandbox/lookout.ts';
import { listenForTest, makeCertificate, startFront, tunnel } from '../../harness/front.ts';
import { launchBot, runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { statsWithChart } from '../../harness/server.ts';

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

  const proxy = { host: '', connections: 0, tunnels: new Set(), password: PASSWORD };
  const server = createServer()
    .on('connection', () => proxy.connections++)
    .on('connect', ({ url, headers }, socket) => {
      socket.on('error', () => {});
      if (url !== host || headers['proxy-authorization'] !== `Basic ${btoa(`ada:${proxy.password}`)}`)
        return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      proxy.tunnels.add(socket);
      tunnel(socket, port);
    });
  proxy.host = await listenForTest(context, server);
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: apiUrl, NODE_EXTRA_CA_CERTS: certificate.path };
  return { discord, proxy, env, proxyUrl: `http://${USER}@${proxy.host}` };
}

describe.concurrent('behind a proxy', () => {
  test('requests, uploads and the gateway go through the one that .env names, once it takes the password', async (context) => {
    const { expect } = context;
    const { discord, proxy, env, proxyUrl } = await openNetwork(context);
    const [channel, ada] = [discord.addChannel(discord.addGuild()), discord.addUser('Ada')];
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env'), `https_proxy=${proxyUrl}\nno_proxy=localhost,example.com\n`);
    proxy.password = 'another';
    const bot = await launchBot(discord, { cwd, env: { ...env, LOG_LEVEL: 'debug' } });
    context.onTestFinished(() => bot.stop('SIGKILL'));
    await bot.printed(/407.*Discord cannot be reached.*HTTPS_PROXY/);
    await vi.waitFor(() => expect(proxy.connections).toBeGreaterThan(3), WAIT_TIMEOUT_MS);
    expect(discord.requests).toEqual([]);
    proxy.password = PASSWORD;
    await bot.printed(/Invite it to a server/);

    const command = (name, options = {}) => discord.replyTo(discord.command(ada, channel, name, options));
    await command('guess', { seed: '99' });
    await command('answer', { value: '188' });
    expect((await statsWithChart({ command })).attachments).toHaveLength(1);
    expect(bot.output()).toContain(`go through the proxy at ${proxy.host}`);
    // The proxy sees only encrypted bytes, but a gateway that runs through it is lost together with its tunnels.
    for (const socket of proxy.tunnels) socket.destroy();
    await bot.printed(/Lost the connection to Discord/);
    expect(bot.output()).not.toMatch(/hunter2|Warning|"frames"/);
  });

  test('a host in NO_PROXY is reached directly', async (context) => {
    const { discord, proxy, env, proxyUrl } = await openNetwork(context);
    const settings = { ...env, HTTPS_PROXY: proxyUrl, NO_PROXY: 'example.com, 127.0.0.1' };
    const bot = await startBot(discord, { env: settings });
    context.onTestFinished(() => bot.stop('SIGKILL'));
    context
      .expect([proxy.connections, bot.output()])
      .toEqual([0, context.expect.stringContaining('NO_PROXY lists it')]);
  });

  test.for([
    ['a good proxy', ({ proxyUrl }) => proxyUrl, 0, /^ok +Proxy +Requests .* go through.*\nok +Token/m],
    ['a wrong password', ({ proxy }) => `ada:hunter2@${proxy.host}`, 1, /^FAIL +Token .*407.*HTTPS_PROXY/m],
  ])('the doctor with %s', async ([, valueFor, code, line], context) => {
    const { expect } = context;
    const network = await openNetwork(context);
    const doctor = runHunch(['doctor'], { env: { ...network.env, HTTPS_PROXY: valueFor(network) } });
    expect([await doctor.exited, doctor.output()]).toEqual([code, expect.stringMatching(line)]);
    expect([network.proxy.tunnels.size > 0, network.discord.requests.length > 0]).toEqual([code === 0, code === 0]);
    expect(doctor.output()).not.toContain('hunter2');
  });

  // This needs no process of its own, since a value that is refused changes nothing global.
  test('the doctor with a bad value does not go around the proxy', async (context) => {
    const { discord, proxy } = await openNetwork(context);
    const HTTPS_PROXY = `socks5://${USER}@${proxy.host}`;
    const folder = tempFolder();
    const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, HTTPS_PROXY };
    let output = '';
    const code = await runDoctor(
      { env: { ...env, DATABASE_URL: join(folder, 'hunch.db') }, folder },
      (line) => (output += `${line}\n`),
    );
    context.expect([code, proxy.connections, discord.requests]).toEqual([1, 0, []]);
    context.expect(output).toMatch(/^skip +Token .*valid HTTPS_PROXY/m);
    context.expect(output).not.toContain('hunter2');
  });
});
