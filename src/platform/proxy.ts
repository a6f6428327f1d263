// Sends the process's encrypted connections through the host's proxy. That takes two libraries, because discord.js makes
// its requests with undici and its gateway connections with Node's `https`, and offers no option for the second.
import type { Dispatcher } from 'undici';
import { describeError } from './host-error.ts';

/** How long the proxy has to open a tunnel. A request cannot be aborted meanwhile, and undici would wait five minutes. */
const TUNNEL_TIMEOUT_MS = 5000;

export interface ProxySettings {
  /** An http:// address, which may have a password. */
  url: string;
  /** These domains and their subdomains are reached directly. */
  directDomains: string[];
}

/** An undici dispatcher that sends each request through a tunnel of the proxy at `uri`. */
export async function createProxyDispatcher(uri: string): Promise<Dispatcher> {
  const { Pool, ProxyAgent } = await import('undici');
  /** When the proxy hangs up, undici reconnects at once and for ever. An error without undici's code stops that loop. */
  class ProxyConnections extends Pool {
    override connect(options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
      return super.connect(options).catch((error: unknown) => {
        throw new Error(`The proxy opened no tunnel: ${describeError(error)}`);
      });
    }
  }
  const clientFactory = (origin: URL, options: object): Dispatcher =>
    new ProxyConnections(origin, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
  return new ProxyAgent({ uri, clientFactory });
}

/**
 * Routes https:// and wss:// connections through the proxy, so the playground and a local DISCORD_API_URL stay direct.
 * Returns a sentence for the log, without the password. The libraries are imported here, so only a host with a proxy
 * pays for them.
 */
export async function useProxy({ url, directDomains }: ProxySettings, apiUrl = 'https://discord.com'): Promise<string> {
  const { createGlobalProxyAgent } = await import('global-agent');
  const gateway = createGlobalProxyAgent();
  gateway.HTTPS_PROXY = url;
  // In global-agent's list, a leading dot stands for the domain and its subdomains.
  gateway.NO_PROXY = directDomains.map((domain) => `.${domain}`).join();

  const { protocol, hostname } = new URL(apiUrl);
  const isDirect = protocol !== 'https:' || directDomains.some((domain) => `.${hostname}`.endsWith(`.${domain}`));
  if (!isDirect) {
    const { setGlobalDispatcher } = await import('undici');
    setGlobalDispatcher(await createProxyDispatcher(url));
  }

  const proxy = `the proxy at ${new URL(url).host} (HTTPS_PROXY)`;
  if (!isDirect) return `Requests to ${hostname} go through ${proxy}.`;
  const reason = protocol === 'https:' ? 'NO_PROXY lists it' : 'DISCORD_API_URL is an http:// address';
  return `Requests to ${hostname} bypass ${proxy}, since ${reason}.`;
}
