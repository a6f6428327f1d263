import { setTimeout as sleep } from 'node:timers/promises';
import { COMMANDS } from '../commands/index.ts';
import type { Config } from './config.ts';
import { createBot, type Bot } from './discord/bot.ts';
import { serveHealth } from './health.ts';
import type { Monitor } from './monitor.ts';
import { openStore } from './store/store.ts';

/** Service managers commonly give five seconds or more. */
const CLOSE_WITHIN_MS = 4200;

/** Runs the bot until a signal stops it. It rejects if the bot cannot start or go on. */
export async function serve(
  config: Config & { token: string },
  monitor: Monitor,
  onOnline: (bot: Bot) => void,
): Promise<void> {
  const signalled = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });
  // One channel's oddity must not end everyone's games, and every move is saved already.
  process.on('unhandledRejection', (error) => monitor.fault('internal', 'Unhandled rejection', error));

  const opening = (async () => {
    const store = await openStore(config.databaseUrl);
    monitor.log.info({ backup: store.backup }, `Games are saved in ${store.name}`);
    const bot = await createBot(config, COMMANDS, store, monitor);
    if (config.metricsPort !== undefined) {
      await serveHealth(config.metricsHost, config.metricsPort, { monitor, store, shardsDown: () => bot.shardsDown() });
    }
    return { store, bot };
  })();
  const opened = await Promise.race([opening, signalled]);
  if (!opened) return;

  const { store, bot } = opened;
  const running = bot.connect().then(async () => {
    onOnline(bot);
    throw await bot.lost;
  });
  try {
    await Promise.race([running, signalled]);
  } finally {
    monitor.log.info('Stopping');
    await Promise.race([bot.close().then(() => store.close()), sleep(CLOSE_WITHIN_MS)]);
  }
}
