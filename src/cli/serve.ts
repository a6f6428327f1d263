// Runs the bot as a process: it opens the database, serves the health check, and shuts down at a signal.
import { setImmediate as yieldToTimers, setTimeout as sleep } from 'node:timers/promises';
import { COMMANDS } from '../../commands/index.ts';
import { LANGUAGES } from '../i18n/languages.ts';
import { preloadNumberWords } from '../i18n/typed/number-words.ts';
import { systemClock, type Clock } from '../platform/clock.ts';
import type { Config } from '../platform/config/config.ts';
import { codeOf } from '../platform/host-error.ts';
import type { Monitor } from '../platform/monitor.ts';
import { useProxy } from '../platform/proxy.ts';
import { retry } from '../platform/retry.ts';
import { MIGRATIONS } from '../store/migrations/migrations.ts';
import { openStore, type Store } from '../store/store.ts';
import { createBot, type Bot, type Online } from './bot.ts';
import { serveHealth } from './health.ts';

/** These come from a service manager, from Ctrl+C, and from a terminal that is closed. */
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];
/** How long a shutdown may take. Service managers commonly allow five seconds or more. */
const CLOSE_WITHIN_MS = 4200;
/** Number words are loaded only this long after the start, so that the resumed games come first. */
const RESUMING_MS = 5000;
/** The errors of a machine that has only just booted, and which pass. Any other is the host's to put right. */
const NO_NETWORK = ['EAI_AGAIN', 'ENETUNREACH', 'EHOSTUNREACH'];

async function openOnceReachable(url: string, monitor: Monitor): Promise<Store> {
  async function open(
    failures: number,
  ): Promise<{ failed?: undefined; store: Store } | { failed: string; error: Error }> {
    try {
      return { store: await openStore(url, MIGRATIONS, (message) => monitor.log.warn(message)) };
    } catch (error) {
      if (!(error instanceof Error) || !NO_NETWORK.includes(codeOf(error.cause))) throw error;
      if (failures === 0) monitor.fault('database', 'No network to the database yet. Hunch keeps trying', error.cause);
      return { failed: 'unreachable', error };
    }
  }
  const opened = await retry(open, { clock: systemClock, repeats: () => true });
  if (opened.failed !== undefined) throw opened.error;
  return opened.store;
}

/** A clock for the bot in place of the machine's. */
interface OwnClock {
  clock: Clock;
  /** Called before the bot connects, so that a clock that skips time can wait for it. */
  onCreated(bot: Pick<Bot, 'isBusy'>): void;
}

/** Runs the bot until a signal stops it. It rejects if the bot cannot start or go on. */
export async function serve(
  config: Config & { token: string },
  monitor: Monitor,
  onOnline: (online: Online) => void,
  ownClock?: OwnClock,
): Promise<void> {
  const signalled = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  // A bug in one channel must not end everyone's games. Every move is saved already, so going on is safe.
  process.on('unhandledRejection', (error) => monitor.fault('internal', 'Unhandled rejection', error));

  const bot = createBot(config, COMMANDS, monitor, ownClock?.clock ?? systemClock);
  ownClock?.onCreated(bot);
  let store: Store | undefined;

  async function run(): Promise<never> {
    // The health check comes first, so that it answers while the bot waits for the network.
    if (config.metricsPort !== undefined)
      await serveHealth(config.metricsHost, config.metricsPort, { monitor, bot, store: () => store });
    store = await openOnceReachable(config.databaseUrl, monitor);
    monitor.log.info({ backup: store.backup }, `Games are saved in ${store.name}`);
    if (config.proxy) monitor.log.info(await useProxy(config.proxy, config.apiUrl));
    onOnline(await bot.connect(store));
    await sleep(RESUMING_MS);
    for (const language of LANGUAGES) {
      const steps = preloadNumberWords(language);
      // This yields often, so that no hide has to wait for it.
      while (!steps.next().done) await yieldToTimers();
    }
    return bot.lost;
  }

  try {
    await Promise.race([run(), bot.lost, signalled]);
  } finally {
    if (store) monitor.log.info('Stopping');
    await Promise.race([bot.close().then(() => store?.close()), sleep(CLOSE_WITHIN_MS)]);
  }
}
