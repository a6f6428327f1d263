// The servers of harness/server.ts, with the bot in this process and in virtual time. They work in the
// folders that vitest.config.ts lists, and only with SQLite. Wait with `eventually` there, and not with `expect.poll`.
import { serversWith } from '../server.ts';
import { startBot } from './bot.ts';
import { withTimePassing } from './time.ts';

/** With no latency, a whole exchange would happen in one millisecond, and Discord's ids could not order it in time. */
const LATENCY_MS = 2;

export const { openServer, useServer, useFaultyServer, ownServer } = serversWith(
  (discord, options) => withTimePassing(() => startBot(discord, options)),
  { latencyMs: LATENCY_MS },
);
