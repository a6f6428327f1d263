import { createServer } from 'node:http';
import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import { readConfig } from '../../../src/platform/config/config.ts';
import { createProxyDispatcher } from '../../../src/platform/proxy.ts';
import { listenForTest } from '../../harness/front.ts';

test.concurrent.for([
  ['hangs up', (socket) => socket.end()],
  ['does not answer', () => {}],
])('a request through a proxy that %s fails after one try', async ([, fault], context) => {
  let tries = 0;
  const proxy = createServer().on('connect', (_request, socket) => {
    tries++;
    fault(socket.on('error', () => {}));
  });
  const host = await listenForTest(context, proxy);
  const dispatcher = await createProxyDispatcher(`http://${host}`);
  context.onTestFinished(() => dispatcher.destroy());
  await context.expect(request(`https://${host}/`, { dispatcher })).rejects.toThrow('The proxy opened no tunnel');
  context.expect(tries).toBe(1);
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
