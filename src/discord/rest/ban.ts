// A refusal that goes for every request holds them all back, since each further one would earn a longer ban.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { DiscordClock } from '../clock.ts';
import { held, type Failure, type Try } from './failure.ts';

/** Discord's global limit asks for up to a second, which is no news, unless nothing gets through in between. */
const NOTABLE_MS = 1500;
const NOTABLE_IN_A_ROW = 4;
/** With no probe to ask, a ban is over when nothing has been refused for this long after its wait. */
const QUIET_MS = 2000;
/** A probe with no answer does not end a ban. But its own route may be broken, which must not hold the rest for good. */
const MAX_SILENT_PROBES = 5;
const POLL_MS = 50;

export interface Ban {
  /** Set if a request must not go now. */
  holds(): Failure | undefined;
  refused(failure: Failure): void;
  passed(): void;
  /** True from when the host has been told of it. */
  isOn(): boolean;
}

interface Needs {
  /** For the log. */
  what: string;
  /** One request that stands for all. */
  probe?: () => Promise<Try>;
  /** The probe got through at once, so there was no ban. */
  onFalseAlarm?: (first: Failure) => void;
  clock: DiscordClock;
  monitor: Monitor;
}

export function createBan({ what, probe, onFalseAlarm, clock, monitor }: Needs): Ban {
  let [isHolding, isOn] = [false, false];
  /** By `performance.now()`: when the wait that Discord named ends, and when the next look is due. */
  let [namedUntil, lookAt] = [0, 0];
  let [holdsInARow, silentProbes] = [0, 0];
  let quiet: NodeJS.Timeout | undefined;

  function note({ error, retryMs = 0 }: Failure, isConfirmed: boolean): void {
    namedUntil = Math.max(namedUntil, performance.now() + retryMs);
    if (isOn || (!isConfirmed && retryMs < NOTABLE_MS)) return;
    isOn = true;
    const until = retryMs > 0 ? new Date(clock.now() + retryMs).toISOString() : 'a probe gets through';
    monitor.fault('discord', `${what}: holding them back until ${until}`, error);
  }

  function end(): void {
    isOn = false;
    monitor.log.info('Discord is taking requests again: the ban is over');
  }

  async function look(): Promise<Try> {
    if (namedUntil > performance.now()) return held(namedUntil - performance.now());
    const probed = await probe?.();
    const isSilent = probed?.failed === 'unsure' || probed?.failed === 'held';
    silentProbes = isSilent ? silentProbes + 1 : 0;
    if (probed?.failed === 'banned') note(probed, true);
    if (probed?.failed === 'banned' || (isSilent && isOn && silentProbes < MAX_SILENT_PROBES)) return probed;
    return namedUntil > performance.now() ? held(0) : {};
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
    isHolding = false;
    if (!isOn) onFalseAlarm?.(first);
    else if (probe) end();
    else quiet = setTimeout(end, QUIET_MS);
  }

  return {
    isOn: () => isOn,
    holds: () => (isHolding ? held(Math.max(lookAt - performance.now(), 0) + POLL_MS) : undefined),
    passed: () => void (holdsInARow = 0),
    refused(failure) {
      const isNew = !isHolding;
      isHolding = true;
      clearTimeout(quiet);
      note(failure, isNew && !probe && ++holdsInARow >= NOTABLE_IN_A_ROW);
      if (isNew) void outlast(failure);
    },
  };
}
