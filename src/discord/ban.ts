// A refusal that goes for every request holds them all back, since each further one would earn a longer ban.
import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../host-error.ts';
import type { Monitor } from '../monitor.ts';
import { retry } from '../retry.ts';
import type { Clock } from './clock.ts';
import { held, type Failure } from './failure.ts';

/** A probe can pass while other requests are refused. With the few that are under way, this keeps those under 100. */
const MOST_REFUSALS = 50;
const REFUSALS_COUNT_MS = 10_000;
/** Discord's global limit asks for up to a second, which is no news. */
const NOTABLE_MS = 1500;
const POLL_MS = 50;

export interface Ban {
  /** Set if a request must not go now. */
  holds(): Failure | undefined;
  refused(failure: Failure): void;
  /** True from when the host has been told of it. */
  isOn(): boolean;
}

interface Needs {
  /** For the log. */
  what: string;
  /** One request that stands for all. It resolves with its refusal, if the ban goes on. */
  probe?: () => Promise<Failure | undefined>;
  clock: Clock;
  monitor: Monitor;
}

export function createBan({ what, probe, clock, monitor }: Needs): Ban {
  let state: 'off' | 'suspected' | 'on' = 'off';
  /** By `performance.now()`: when the wait that Discord named ends, and when the next look is due. */
  let [namedUntil, lookAt] = [0, 0];
  let refusedAt: number[] = [];

  function note({ error, retryMs = 0 }: Failure, isConfirmed: boolean): void {
    namedUntil = Math.max(namedUntil, performance.now() + retryMs);
    refusedAt = [...refusedAt, performance.now()].slice(-MOST_REFUSALS);
    if (state === 'on' || (!isConfirmed && retryMs < NOTABLE_MS)) return;
    state = 'on';
    const until = retryMs > 0 ? new Date(clock.now() + retryMs).toISOString() : 'a probe gets through';
    monitor.fault('discord', `${what}: holding them back until ${until}`, error);
  }

  async function look(): Promise<Failure | { failed?: undefined }> {
    const [oldest = -Infinity] = probe && refusedAt.length === MOST_REFUSALS ? refusedAt : [];
    const waitMs = Math.max(namedUntil, oldest + REFUSALS_COUNT_MS) - performance.now();
    if (waitMs > 0) return held(waitMs);
    const refusal = await probe?.();
    if (refusal) note(refusal, true);
    return refusal ?? (namedUntil > performance.now() ? held(0) : {});
  }

  async function outlast(first: Failure): Promise<void> {
    await retry(look, {
      pace: 'urgent',
      repeats: () => true,
      wait(ms) {
        lookAt = performance.now() + ms;
        return sleep(ms);
      },
    });
    if (state === 'on') monitor.log.info('Discord is taking requests again: the ban is over');
    else if (probe) monitor.log.warn({ error: describeError(first.error) }, 'A request was turned away before Discord');
    state = 'off';
  }

  return {
    isOn: () => state === 'on',
    holds: () => (state === 'off' ? undefined : held(Math.max(lookAt - performance.now(), 0) + POLL_MS)),
    refused(failure) {
      const isNew = state === 'off';
      if (isNew) state = 'suspected';
      note(failure, false);
      if (isNew) void outlast(failure);
    },
  };
}
