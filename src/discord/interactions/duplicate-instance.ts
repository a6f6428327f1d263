import type { Monitor } from '../../platform/monitor.ts';

const WARN_EVERY_MS = 60_000;

const WARNING =
  'Another copy of this bot is running with the same token, and answered a player first. Stop one of the two, unless a deploy is under way';

/** Returns what to call each time that another copy shows itself. On one database, `takeOver` finds what it has saved. */
export function watchForDuplicateInstance(monitor: Monitor, takeOver: () => Promise<void>): () => void {
  let warnedAt = -Infinity;
  let takingOver: Promise<unknown> | undefined;
  return () => {
    takingOver ??= takeOver().finally(() => (takingOver = undefined));
    if (performance.now() - warnedAt < WARN_EVERY_MS) return;
    warnedAt = performance.now();
    monitor.fault('discord', WARNING, new Error('40060: the interaction had been acknowledged already'));
  };
}
