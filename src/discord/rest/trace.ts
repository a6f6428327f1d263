// The line that LOG_LEVEL=debug writes for each request. It has the route and the outcome. It never has a member's id, an
// interaction's token or a body, since bodies hold what people typed, seeds and secret numbers.
import { codeOf } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { Failure } from './failure.ts';

/** `result` is the status of a success, or the failure. */
type RequestTracer = (call: { method: string; route: string }, tookMs: number, result: number | Failure) => void;

const masked = (route: string): string =>
  route.replace(/(\/(?:(?:webhooks|interactions)\/[^/]+|members)\/)[^/]+/, '$1…');

/** Returns undefined at any other log level, so that tracing costs nothing there. */
export function traceRequests({ log }: Monitor): RequestTracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return ({ method, route }, tookMs, result) => {
    const outcome =
      typeof result === 'number'
        ? { status: result }
        : { failed: result.failed, code: codeOf(result.error) || undefined, retryMs: result.retryMs };
    log.debug({ ...outcome, ms: Math.round(tookMs) }, `${method} ${masked(route)}`);
  };
}
