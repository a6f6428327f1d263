// Handles requests that are refused in front of Discord, such as with an HTML 403 from Cloudflare. The cause is either
// a ban of the whole address or a filter that stops only some requests, and a probe tells which. A ban holds back every
// request. A filter holds back only what it refuses, and only once the refusals could earn a ban.
import { describeError } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { createBan } from './ban.ts';
import type { DiscordClock } from '../clock.ts';
import type { Failure, Try } from './failure.ts';

/** Discord bans an address for 10,000 refusals in ten minutes, which is 166 in a window. The two limits add up to less. */
const WINDOW_MS = 10_000;
/** After this many refusals in a window, the routes that were refused are held back. */
const MAX_REFUSALS = 50;
/** After this many refused routes of one kind in a window, the filter is taken to stop that whole kind. */
const MAX_ROUTES_OF_A_KIND = 100;
const WARN_EVERY_MS = 60_000;

interface Request {
  method: string;
  route: string;
}

export interface TurnedAway {
  /** Set if the request must not be sent now. */
  holds(request: Request): Failure | undefined;
  refused(request: Request, failure: Failure): void;
  passed(request: Request): void;
  isBanned(): boolean;
}

/** A route names its channel, message or interaction token, so it tells one player's requests from another's. */
const routeOf = ({ method, route }: Request): string => `${method} ${route}`;

/** Such as `POST interactions`, which is every first reply, or `PATCH channels`, which is every edit in a channel. */
const kindOf = ({ method, route }: Request): string => `${method} ${route.split('/')[1] ?? ''}`;

const isRecent = (at: number): boolean => performance.now() - at < WINDOW_MS;

export function watchTurnedAway(
  probe: (isBanned: boolean) => Promise<Try>,
  clock: DiscordClock,
  monitor: Monitor,
): TurnedAway {
  /** When the latest refusals came, oldest first. */
  let refusalTimes: number[] = [];
  /** The routes whose last request was refused. */
  const refusedRoutes = new Map<string, { kind: string; at: number }>();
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

  function forgetOldRefusals(): void {
    refusalTimes = refusalTimes.filter(isRecent);
    for (const [route, { at }] of refusedRoutes) if (!isRecent(at)) refusedRoutes.delete(route);
  }

  const refusedRoutesOf = (kind: string): number =>
    [...refusedRoutes.values()].filter((refused) => refused.kind === kind).length;

  function heldByFilter(request: Request): Failure | undefined {
    const hold = filter.holds();
    if (!hold) return undefined;
    forgetOldRefusals();
    const isRefused = refusedRoutes.has(routeOf(request)) || refusedRoutesOf(kindOf(request)) >= MAX_ROUTES_OF_A_KIND;
    return isRefused ? hold : undefined;
  }

  return {
    isBanned: () => ban.isOn() || filter.isOn(),
    holds: (request) => ban.holds() ?? heldByFilter(request),
    passed: (request) => void refusedRoutes.delete(routeOf(request)),

    refused(request, failure) {
      forgetOldRefusals();
      const [kind, now] = [kindOf(request), performance.now()];
      // A probe has lately got through while this kind was refused, so another would tell nothing new.
      const isFiltered = isRecent(falseAlarmAt) && refusedRoutesOf(kind) > 0 && !failure.retryMs && !ban.holds();
      refusedRoutes.set(routeOf(request), { kind, at: now });
      refusalTimes = [...refusalTimes, now].slice(-MAX_REFUSALS);
      const [oldest = now] = refusalTimes;
      if (!isFiltered) ban.refused(failure);
      else if (refusalTimes.length === MAX_REFUSALS) filter.refused({ ...failure, retryMs: oldest + WINDOW_MS - now });
    },
  };
}
