// The sandbox: a strict stand-in for Discord's API and gateway, on loopback. Tests and the playground run the bot
// against it. Point discord.js at it with `rest: { api: sandbox.apiUrl }` and `sandbox.token`.
import { createServer } from 'node:http';
import { createFaults, type Faults } from './faults.ts';
import { serveGateway } from './gateway.ts';
import { serveApi } from './http.ts';
import { createLookout, type Lookout } from './lookout.ts';
import { listen, shutDown } from './loopback.ts';
import type { User } from './model.ts';
import type { SandboxOptions } from './options.ts';
import { createPeople, type People } from './people.ts';
import { withoutRateLimits } from './rate-limits.ts';
import { createState } from './state.ts';
import { createWorld, type World } from './world.ts';

export type { Locale } from './locales.ts';
export type * from './model.ts';
export type * from './options.ts';

export interface Sandbox extends World, People, Lookout, Faults {
  /** The API's address, such as `http://127.0.0.1:40123/api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly bot: User;
  /** The bot user's id, which is also the application's. */
  readonly botId: string;
  /** Lifts the rate limits, waits until the buckets that the bot has emptied have reset, and then runs `work`. */
  withoutRateLimits(work: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const server = createServer({ keepAliveTimeout: 120_000 });
  const state = createState(options, await listen(server, 0));
  serveApi(state, server);
  const closeSockets = serveGateway(state, server);

  return {
    ...createWorld(state),
    ...createPeople(state),
    ...createLookout(state),
    ...createFaults(state),
    apiUrl: `http://${state.host}/api`,
    token: state.token,
    bot: state.bot,
    botId: state.bot.id,
    withoutRateLimits: (work) => withoutRateLimits(state, work),
    async close() {
      closeSockets();
      await shutDown(server);
    },
  };
}
