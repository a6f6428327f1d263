// What LOG_LEVEL=debug adds. It names what was asked for, and never a body, an option's value or the rest of a button's
// id, which hold what people typed, seeds and secret numbers. At any other level there is no tracer to call.
import { codeOf } from '../../platform/host-error.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { Failure } from './failure.ts';

type RequestTracer = (call: { method: string; route: string }, sentAt: number, result: number | Failure) => void;

const withoutToken = (route: string): string => route.replace(/^(\/(?:webhooks|interactions)\/[^/]+\/)[^/]+/, '$1…');

export function traceRequests({ log }: Monitor): RequestTracer | undefined {
  if (!log.isLevelEnabled('debug')) return undefined;
  return ({ method, route }, sentAt, result) => {
    const outcome =
      typeof result === 'number'
        ? { status: result }
        : { failed: result.failed, code: codeOf(result.error) || undefined, retryMs: result.retryMs };
    log.debug({ ...outcome, ms: Math.round(performance.now() - sentAt) }, `${method} ${withoutToken(route)}`);
  };
}
