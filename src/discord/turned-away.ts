// Requests that are turned away in front of Discord. That may be a ban of the whole address, or a filter that stops only
// some requests, and only a probe can tell which.
import { describeError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { createBan } from './ban.ts';
import type { Clock } from './clock.ts';
import type { Failure, Try } from './failure.ts';

/** With those that are under way, this keeps the refusals in one window under 100. */
const MOST_REFUSALS = 50;
const WINDOW_MS = 10_000;
const WARN_EVERY_MS = 60_000;

/** Requests of one `kind` share their fate, so that a filter on sending holds up no hide and no reply. */
export interface TurnedAway {
  holds(kind: string): Failure | undefined;
  refused(kind: string, failure: Failure): void;
  isBanned(): boolean;
}

export function watchTurnedAway(
  probe: (isBanned: boolean) => Promise<Try>,
  clock: Clock,
  monitor: Monitor,
): TurnedAway {
  let refusals: { kind: string; at: number }[] = [];
  let [falseAlarmAt, warnedAt] = [-Infinity, -Infinity];

  const ban = createBan({
    what: "Discord has banned or is rate limiting this address's requests",
    probe: (): Promise<Try> => probe(ban.isOn()),
    onFalseAlarm({ error }) {
      falseAlarmAt = performance.now();
      if (falseAlarmAt - warnedAt < WARN_EVERY_MS) return;
      warnedAt = falseAlarmAt;
      monitor.log.warn({ error: describeError(error) }, 'A request was turned away before Discord');
    },
    clock,
    monitor,
  });
  const filter = createBan({ what: 'Discord keeps turning some requests away', clock, monitor });

  const isRecent = (at: number): boolean => performance.now() - at < WINDOW_MS;
  const wasRefused = (kind: string): boolean => refusals.some((refusal) => refusal.kind === kind);

  return {
    isBanned: () => ban.isOn() || filter.isOn(),
    holds: (kind) => ban.holds() ?? (wasRefused(kind) ? filter.holds() : undefined),

    refused(kind, failure) {
      const isFiltered = isRecent(falseAlarmAt) && wasRefused(kind) && !failure.retryMs && !ban.holds();
      refusals = [...refusals.filter(({ at }) => isRecent(at)), { kind, at: performance.now() }].slice(-MOST_REFUSALS);
      const [oldest] = refusals;
      if (!isFiltered) ban.refused(failure);
      else if (oldest && refusals.length === MOST_REFUSALS)
        filter.refused({ ...failure, retryMs: oldest.at + WINDOW_MS - performance.now() });
    },
  };
}
