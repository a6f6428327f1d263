// Decides when the bot has too much to do to take on another game, and tells the host when that happens.
import type { Clock } from './clock.ts';
import type { Monitor } from './monitor.ts';

/** The bot is overloaded while any of its work has been waiting for longer than this. */
const MAX_WAIT_MS = 1000;
const WARN_EVERY_MS = 60_000;

/** How long the oldest work has been waiting, by what it is waiting for. */
type Waits = Record<'the processor' | 'requests to Discord', () => number>;

/** Returns a function to ask before each new game. Whenever it says to turn the game away, that is counted. */
export function watchForOverload(waits: Waits, clock: Clock, monitor: Monitor): () => boolean {
  let warnedAt = -Infinity;
  return () => {
    const [waitingFor] = Object.entries(waits).find(([, waitedMs]) => waitedMs() > MAX_WAIT_MS) ?? [];
    if (waitingFor === undefined) return false;
    monitor.refusedGames.inc();
    if (clock.monotonic() - warnedAt >= WARN_EVERY_MS) {
      warnedAt = clock.monotonic();
      monitor.log.warn({ waitingFor }, 'Hunch is overloaded, and turns new games away until it has caught up');
    }
    return true;
  };
}
