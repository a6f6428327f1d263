// Discord takes only one first response to an interaction. If the bot finds that taken, a second instance is running.
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';

const WARN_EVERY_MS = 60_000;

const WARNING =
  'Another copy of this bot is running with the same token, and answered a player first. Stop one of the two, unless a deploy is under way';

/**
 * Returns the function to call at each sign of another instance. It warns the host, and calls `takeOver`, which finds
 * the games that the other instance has saved if both use one database.
 */
export function watchForDuplicateInstance(clock: Clock, monitor: Monitor, takeOver: () => Promise<void>): () => void {
  let warnedAt = -Infinity;
  let takingOver: Promise<unknown> | undefined;
  return () => {
    takingOver ??= takeOver().finally(() => (takingOver = undefined));
    if (clock.monotonic() - warnedAt < WARN_EVERY_MS) return;
    warnedAt = clock.monotonic();
    monitor.fault('discord', WARNING, new Error('40060: the interaction had been acknowledged already'));
  };
}
