import { SnowflakeUtil } from 'discord.js';
import type { Clock } from '../platform/clock.ts';
import type { Monitor } from '../platform/monitor.ts';

/** Discord's machines do not agree to the millisecond. */
const TOLERANCE_MS = 50;
/** A `Date` header counts whole seconds, and a server may use it a little longer than that. */
const HEADER_AGE_MS = 2000;
/** A connection that has died is noticed sooner than this, so no event on a new one is older. */
const FIRST_EVENT_AGE_MS = 120_000;
export const NOTABLE_MS = 5000;

/**
 * Discord's time, which is what players' messages are stamped with. It starts from the host's clock, runs on by the
 * monotonic one, and is put right whenever Discord shows it to be wrong. Waits use `host.monotonic()` instead.
 */
export interface DiscordClock extends Clock {
  /** Takes the `Date` header of the answer to a request that left at `sentAt`. It serves until there are ids to go by. */
  noteHeader(date: string | null, sentAt: number): void;
  /** Takes the id of something that Discord has made by now, and if known, not before `since`. Returns its time. */
  noteId(id: string, since?: number): number;
  /** Call when a connection is back. If the next id shows that time has jumped, it passed while the bot was away. */
  noteReconnect(): void;
}

/**
 * `onJump` is called after a correction so large that running deadlines have to be looked at again. It is given the time
 * for which the bot was away without noticing, as on a machine that was suspended, where the monotonic clock stands still.
 */
export function createDiscordClock(host: Clock, monitor: Monitor, onJump: (awayMs: number) => void): DiscordClock {
  let offset = host.now() - host.monotonic();
  let hasSeenId = false;
  let hasReconnected = false;
  let reportedLeadMs = 0;
  const now = (): number => Math.floor(host.monotonic() + offset);

  function reportHostClock(): void {
    const leadMs = host.now() - now();
    if (Math.abs(leadMs - reportedLeadMs) < NOTABLE_MS) return;
    reportedLeadMs = leadMs;
    if (Math.abs(leadMs) < NOTABLE_MS) return monitor.log.info("This machine's clock agrees with Discord's again");
    const gap = `${Math.round(Math.abs(leadMs) / 1000)} s ${leadMs > 0 ? 'ahead of' : 'behind'}`;
    monitor.log.warn(`This machine's clock is ${gap} Discord's. Games go by Discord's, but do switch on time sync`);
  }

  /** It errs towards too early, so that no deadline is taken to have passed before it has. */
  function keepBetween(earliest: number, latest: number): void {
    const before = now();
    const isWrong = before < earliest - TOLERANCE_MS || before > latest + TOLERANCE_MS;
    if (isWrong) offset = earliest - host.monotonic();
    reportHostClock();
    if (isWrong && Math.abs(earliest - before) > NOTABLE_MS)
      onJump(hasReconnected ? Math.max(earliest - before, 0) : 0);
  }

  return {
    ...host,
    now,

    noteHeader(date, sentAt) {
      const time = hasSeenId ? NaN : Date.parse(date ?? '');
      if (!Number.isNaN(time)) keepBetween(time, time + HEADER_AGE_MS + host.monotonic() - sentAt);
    },

    noteId(id, since) {
      const time = SnowflakeUtil.timestampFrom(id);
      const unknownAgeMs = hasSeenId ? Infinity : FIRST_EVENT_AGE_MS;
      hasSeenId = true;
      keepBetween(time, time + (since === undefined ? unknownAgeMs : host.monotonic() - since));
      hasReconnected = false;
      return time;
    },

    noteReconnect: () => void (hasReconnected = true),
  };
}
