// Handles requests that are refused in front of Discord, such as with an HTML 403 from Cloudflare. The cause is either
// a ban of the whole IP address or a filter that stops only some requests, and a probe tells which. A ban holds back
// every request. A filter holds back only the routes that it refuses, and only once the refusals could earn a ban.
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../platform/clock.ts';
import { describeError } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { createCircuitBreaker } from './circuit-breaker.ts';
import type { Failure, Try } from './failure.ts';
import type { RequestInfo, Transformer } from './transformers.ts';

/** Discord bans an address for 10,000 refusals in ten minutes, or 166 in this window. The next two add up to less. */
const WINDOW_MS = 10_000;
/** After this many refusals in a window, the routes that were refused are held back. */
const MAX_REFUSALS = 50;
/** After this many refused routes of one kind in a window, the filter is taken to stop that whole kind. */
const MAX_ROUTES_OF_A_KIND = 100;
const WARN_EVERY_MS = 60_000;

export interface CloudflareGuard {
  transformer: Transformer;
  /** Whether the host has been told of a ban or a filter that is not over yet. */
  isInOutage(): boolean;
}

/** A route names its channel, message or interaction token, so it tells one player's requests from another's. */
const routeOf = ({ method, route }: RequestInfo): string => `${method} ${route}`;

/** Such as `POST interactions`, which is every first reply, or `PATCH channels`, which is every edit in a channel. */
const kindOf = ({ method, route }: RequestInfo): string => `${method} ${route.split('/')[1] ?? ''}`;

/** `probe` sends a harmless request. Its argument says whether a ban is known already, or only suspected. */
export function guardAgainstCloudflare(
  probe: (isBanned: boolean) => Promise<Try>,
  clock: Clock,
  monitor: Monitor,
): CloudflareGuard {
  /** The monotonic times of the latest refusals, oldest first. */
  let refusalTimes: number[] = [];
  /** The routes whose last request was refused within the window, each with its kind. */
  const refusedRoutes = new LRUCache<string, string>({
    max: 10 * MAX_ROUTES_OF_A_KIND,
    ttl: WINDOW_MS,
    ttlResolution: 0,
    perf: { now: () => clock.monotonic() },
  });
  let falseAlarmAt = -Infinity;
  let warnedAt = -Infinity;

  const ipBan = createCircuitBreaker({
    problem: "Discord has banned or is rate limiting this address's requests",
    probe: (): Promise<Try> => probe(ipBan.isInOutage()),
    onFalseAlarm({ error }) {
      falseAlarmAt = clock.monotonic();
      if (falseAlarmAt - warnedAt < WARN_EVERY_MS) return;
      warnedAt = falseAlarmAt;
      monitor.log.warn({ error: describeError(error) }, 'A request was turned away before Discord');
    },
    clock,
    monitor,
  });
  const filter = createCircuitBreaker({ problem: 'Discord keeps turning some requests away', clock, monitor });

  const isRecent = (time: number): boolean => clock.monotonic() - time < WINDOW_MS;
  const countRefusedRoutes = (kind: string): number => [...refusedRoutes.values()].filter((one) => one === kind).length;

  function holdIfFiltered(request: RequestInfo): Failure | undefined {
    const hold = filter.hold();
    if (!hold) return undefined;
    const isRefused =
      refusedRoutes.has(routeOf(request)) || countRefusedRoutes(kindOf(request)) >= MAX_ROUTES_OF_A_KIND;
    return isRefused ? hold : undefined;
  }

  function recordRefusal(request: RequestInfo, failure: Failure): void {
    const [kind, now] = [kindOf(request), clock.monotonic()];
    // If a probe has lately got through while this kind of request was refused, another probe would show nothing new.
    const isFiltered = isRecent(falseAlarmAt) && countRefusedRoutes(kind) > 0 && !failure.retryMs && !ipBan.hold();
    refusedRoutes.set(routeOf(request), kind);
    refusalTimes = [...refusalTimes.filter(isRecent), now].slice(-MAX_REFUSALS);
    const [oldest = now] = refusalTimes;
    if (!isFiltered) ipBan.recordRefusal(failure);
    else if (refusalTimes.length === MAX_REFUSALS)
      filter.recordRefusal({ ...failure, retryMs: oldest + WINDOW_MS - now });
  }

  return {
    isInOutage: () => ipBan.isInOutage() || filter.isInOutage(),

    async transformer(request, next) {
      const outcome = ipBan.hold() ?? holdIfFiltered(request) ?? (await next());
      if (!outcome.failed) refusedRoutes.delete(routeOf(request));
      // An upload may be refused for its contents. If the cause is a ban, the text that is sent in its place finds that
      // out.
      else if (outcome.failed === 'banned' && !request.files) recordRefusal(request, outcome);
      return outcome;
    },
  };
}
