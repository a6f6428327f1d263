// Runs the real bot in the test's own process, with the interface that harness/process.ts gives to a child process.
import { resolve } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { COMMANDS } from '../../../commands/index.ts';
import { createBot } from '../../../src/cli/bot.ts';
import { serveHealth } from '../../../src/cli/health.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { readConfig } from '../../../src/platform/config/config.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { openStore } from '../../../src/store/store.ts';
import { createOwner, currentOwner } from './owner.ts';

/** How long `serve` lets a bot take to stop. */
const CLOSE_WITHIN_MS = 4200;

/** A killed bot's promises can still settle, so its store stops answering. */
function untilKilled(owner, store) {
  const guard = (name) => (work) => (owner.isKilled ? new Promise(() => {}) : store[name](work));
  return { ...store, read: guard('read'), write: guard('write'), writeSoon: guard('writeSoon'), scrub: guard('scrub') };
}

/** Starts a bot against a sandbox, with its database in the folder `cwd` and the settings in `env`. */
export function launchBot(discord, { cwd, env = {} }) {
  const config = readConfig({ DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, ...env });
  const owner = createOwner();
  const asBot = (work) => currentOwner.run(owner, work);
  const monitor = createMonitor(config.logLevel, false);
  let output = '';
  monitor.log[pino.symbols.streamSym] = { write: (line) => (output += owner.isKilled ? '' : line) };
  let clockOffMs = 0;
  // The system clock is virtual here, like every other.
  const clock = { ...systemClock, now: () => Date.now() + clockOffMs };
  const bot = asBot(() => createBot(config, COMMANDS, monitor, clock));
  let store, health, exit, failure;
  const exited = new Promise((resolve) => (exit = resolve));

  async function connect() {
    if (config.metricsPort !== undefined)
      health = await serveHealth(config.metricsHost, config.metricsPort, { monitor, bot, store: () => store });
    store = await openStore(resolve(cwd, config.databaseUrl));
    await bot.connect(untilKilled(owner, store));
  }

  async function end(code) {
    // A turn of its own, so that no transaction is halfway through its promises.
    await nextTurn();
    if (owner.isKilled) return exited;
    owner.kill();
    health?.close().closeAllConnections();
    await store?.close();
    exit(code);
    return code;
  }

  async function close(code) {
    if (!owner.isKilled) await Promise.race([asBot(() => bot.close()), sleep(CLOSE_WITHIN_MS)]);
    return end(code);
  }

  const online = Promise.race([asBot(connect), bot.lost]);
  Promise.all([online, bot.lost]).catch((error) => {
    if (owner.isKilled) return;
    failure = error;
    output += `${error.message}\n`;
    void close(1);
  });

  return {
    online,
    /** Resolves with 0 after SIGTERM, 1 if the bot could not go on, and null after SIGKILL. */
    exited,
    output: () => output,
    printed: (pattern) =>
      discord
        .waitFor(() => pattern.exec(output))
        .catch(() => Promise.reject(new Error(`The bot never printed ${pattern}:\n${output}`, { cause: failure }))),
    stop: (signal: NodeJS.Signals = 'SIGTERM') => (signal === 'SIGKILL' ? end(null) : close(0)),
    /** Makes the host's clock wrong by so much. */
    setClockOff: (ms) => void (clockOffMs = ms),
  };
}

/** Starts a bot and waits until it is online. */
export async function startBot(discord, options) {
  const bot = launchBot(discord, options);
  await bot.online;
  return bot;
}
