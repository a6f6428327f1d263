// The HTTP server for /healthz and /metrics.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, HostError } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import { probe, type Store } from '../store/store.ts';

const PROBE_TIMEOUT_MS = 2500;

/** The parts of the bot that the server reports on. */
interface Sources {
  monitor: Monitor;
  /** Returns undefined until the database has been opened. */
  store: () => Store | undefined;
  bot: { shardsDown(): number[]; isBanned(): boolean };
}

async function databaseState(store?: Store): Promise<'up' | 'down'> {
  if (!store) return 'down';
  const probed = probe(store).then(
    () => 'up' as const,
    () => 'down' as const,
  );
  return Promise.race([probed, sleep(PROBE_TIMEOUT_MS, 'down' as const)]);
}

async function respond(
  path: string,
  { monitor, store, bot }: Sources,
): Promise<{ status: number; type: string; body: string }> {
  if (path === '/metrics')
    return { status: 200, type: monitor.registry.contentType, body: await monitor.registry.metrics() };
  if (path !== '/healthz') return { status: 404, type: 'text/plain', body: 'Try /healthz or /metrics.\n' };
  const database = await databaseState(store());
  const health = { database, shardsDown: bot.shardsDown(), banned: bot.isBanned() || undefined };
  const isHealthy = database === 'up' && health.shardsDown.length === 0 && !health.banned;
  return { status: isHealthy ? 200 : 503, type: 'application/json', body: JSON.stringify(health) };
}

export async function serveHealth(host: string, port: number, sources: Sources): Promise<Server> {
  const server = createServer((request, response) => {
    void respond(request.url?.split('?')[0] ?? '', sources).then(({ status, type, body }) =>
      response.writeHead(status, { 'content-type': type }).end(body),
    );
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new HostError(`Cannot serve metrics (${describeError(error)}): choose another METRICS_PORT or METRICS_HOST.`);
  });
  sources.monitor.log.info(`Serving /healthz and /metrics on ${host}:${(server.address() as AddressInfo).port}`);
  return server;
}
