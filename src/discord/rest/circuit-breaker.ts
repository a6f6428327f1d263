// Stops requests for as long as Discord would refuse them. Discord bans an IP address that is refused too often, and
// each further refusal makes such a ban longer.
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import { held, type Failure, type Try } from './failure.ts';

/** A wait from this length on is an outage. The global rate limit ordinarily asks for up to a second. */
const OUTAGE_WAIT_MS = 1500;
/** Without a probe, this many trips with no success between them are an outage too. */
const OUTAGE_TRIPS = 4;
/** How long a half-open breaker has to see no refusal before it closes. */
const HALF_OPEN_MS = 2000;
/** This many unanswered probes in a row end an outage, in case only the probe's own route is broken. */
const MAX_UNANSWERED_PROBES = 5;
/** A request that was held back comes again this long after the breaker's next check. */
const AFTER_CHECK_MS = 50;

/**
 * - `closed`: requests are sent.
 * - `tripped`: a request was refused, so requests are held back. This is usually over in a moment, and is not logged.
 * - `open`: the refusals are an outage. Requests are held back, and the host has been told.
 * - `halfOpen`: the outage's wait is over, but there is no probe to confirm its end. Requests are sent, and a refusal
 * reopens.
 */
type State = 'closed' | 'tripped' | 'open' | 'halfOpen';

export interface CircuitBreaker {
  state(): State;
  /** The failure to return in place of sending a request, or undefined if the request may be sent. */
  hold(): Failure | undefined;
  recordRefusal(failure: Failure): void;
  recordSuccess(): void;
  /** True from when the host is told of an outage until they are told of its end. */
  isInOutage(): boolean;
}

interface Needs {
  /** What is wrong during an outage, as the start of a sentence for the log. */
  problem: string;
  /** Sends a harmless request, to find out whether requests are still refused. */
  probe?: () => Promise<Try>;
  /** Called with the refusal that tripped the breaker, if it closes again without an outage. */
  onFalseAlarm?: (refusal: Failure) => void;
  clock: Clock;
  monitor: Monitor;
}

export function createCircuitBreaker({ problem, probe, onFalseAlarm, clock, monitor }: Needs): CircuitBreaker {
  let state: State = 'closed';
  /** The monotonic time at which the longest wait that Discord has asked for ends. */
  let waitEndsAt = 0;
  /** The monotonic time of the next `check`. */
  let nextCheckAt = 0;
  let tripsInARow = 0;
  let unansweredProbes = 0;
  let halfOpenTimer: Timer | undefined;

  const isHolding = (): boolean => state === 'tripped' || state === 'open';

  /** Extends the wait, and opens a tripped breaker if the refusal shows an outage. */
  function noteRefusal({ error, retryMs = 0 }: Failure, isOutage: boolean): void {
    waitEndsAt = Math.max(waitEndsAt, clock.monotonic() + retryMs);
    if (state !== 'tripped' || !(isOutage || retryMs >= OUTAGE_WAIT_MS)) return;
    state = 'open';
    const until = retryMs > 0 ? new Date(clock.now() + retryMs).toISOString() : 'a probe gets through';
    monitor.fault('discord', `${problem}: holding them back until ${until}`, error);
  }

  function endOutage(): void {
    state = 'closed';
    monitor.log.info('Discord is taking requests again: the ban is over');
  }

  /** Succeeds if Discord's wait is over and the probe, if there is one, is not refused. */
  async function check(): Promise<Try> {
    if (waitEndsAt > clock.monotonic()) return held(waitEndsAt - clock.monotonic());
    const probed = await probe?.();
    const isUnanswered = probed?.failed === 'unsure' || probed?.failed === 'held';
    unansweredProbes = isUnanswered ? unansweredProbes + 1 : 0;
    if (probed?.failed === 'banned') {
      noteRefusal(probed, true);
      return probed;
    }
    if (isUnanswered && state === 'open' && unansweredProbes < MAX_UNANSWERED_PROBES) return probed;
    // A request that was still in flight may have been refused with a new wait during the probe.
    return waitEndsAt > clock.monotonic() ? held(0) : {};
  }

  /** Checks until requests may be sent again, and then lets them go. */
  async function recover(refusal: Failure): Promise<void> {
    function wait(ms: number): Promise<void> {
      nextCheckAt = clock.monotonic() + ms;
      return clock.sleep(ms);
    }
    await retry(check, { clock, pace: 'urgent', repeats: () => true, wait });
    if (state === 'tripped') {
      state = 'closed';
      onFalseAlarm?.(refusal);
    } else if (probe) endOutage();
    else {
      state = 'halfOpen';
      halfOpenTimer = clock.after(HALF_OPEN_MS, endOutage);
    }
  }

  return {
    state: () => state,
    isInOutage: () => state === 'open' || state === 'halfOpen',
    hold: () => (isHolding() ? held(Math.max(nextCheckAt - clock.monotonic(), 0) + AFTER_CHECK_MS) : undefined),
    recordSuccess: () => void (tripsInARow = 0),

    recordRefusal(failure) {
      if (isHolding()) return noteRefusal(failure, false);
      halfOpenTimer?.cancel();
      state = state === 'halfOpen' ? 'open' : 'tripped';
      noteRefusal(failure, !probe && ++tripsInARow >= OUTAGE_TRIPS);
      void recover(failure);
    },
  };
}
