import { SnowflakeUtil } from 'discord.js';
import type { Clock } from '../platform/clock.ts';
import type { Monitor } from '../platform/monitor.ts';

/** An error this small is not corrected, since Discord's own machines do not agree to the millisecond. */
const TOLERANCE_MS = 50;
/** How old a `Date` header can be. It counts whole seconds, and a server may reuse it a little longer than that. */
const MAX_HEADER_AGE_MS = 2000;
/** How old the first id can be. A dead connection is noticed sooner than this, so no event on a new one is older. */
const MAX_FIRST_ID_AGE_MS = 120_000;
/** From this difference between two clocks on, the host is warned and deadlines are looked at again. */
export const NOTABLE_SKEW_MS = 5000;

/**
 * A clock whose `now` is Discord's time. Deadlines go by it, because players' messages are stamped with that time. It
 * starts from the host's clock, runs on by the monotonic one, and is corrected whenever something from Discord proves
 * it wrong.
 */
export interface DiscordClock extends Clock {
  /** The time by the host's clock, which is what libraries go by. */
  hostNow(): number;
  /** Checks the clock against a response's `Date` header, until there are ids to go by. `sentAt` is monotonic. */
  noteHeader(date: string | null, sentAt: number): void;
  /**
   * Checks the clock against an id that Discord has made, and returns the time in that id. `since` is a monotonic time
   * before which the id cannot have been made, such as the start of the request that made it.
   */
  noteId(id: string, since?: number): number;
  /** Call when a connection is back. If the next id shows a jump forwards, that time passed while the bot was away. */
  noteReconnect(): void;
}

/**
 * `onJump` is called after a correction of more than `NOTABLE_SKEW_MS`. Its argument is the time for which the bot was
 * away without noticing, as on a machine that was suspended, where the monotonic clock stands still.
 */
export function createDiscordClock(host: Clock, monitor: Monitor, onJump: (awayMs: number) => void): DiscordClock {
  /** Discord's time less the monotonic time. */
  let offset = host.now() - host.monotonic();
  let hasSeenId = false;
  let hasReconnected = false;
  let reportedSkewMs = 0;
  const now = (): number => Math.floor(host.monotonic() + offset);

  /** Tells the host when their clock has moved notably against Discord's since they were last told. */
  function reportSkew(): void {
    const skewMs = host.now() - now();
    if (Math.abs(skewMs - reportedSkewMs) < NOTABLE_SKEW_MS) return;
    reportedSkewMs = skewMs;
    if (Math.abs(skewMs) < NOTABLE_SKEW_MS) monitor.log.info("This machine's clock agrees with Discord's again");
    else monitor.log.warn(describeSkew(skewMs));
  }

  /** Corrects the clock if it is outside this range. It is set to `earliest`, so that no deadline passes too soon. */
  function keepBetween(earliest: number, latest: number): void {
    const before = now();
    const isWrong = before < earliest - TOLERANCE_MS || before > latest + TOLERANCE_MS;
    if (isWrong) offset = earliest - host.monotonic();
    reportSkew();
    if (isWrong && Math.abs(earliest - before) > NOTABLE_SKEW_MS)
      onJump(hasReconnected ? Math.max(earliest - before, 0) : 0);
  }

  return {
    ...host,
    now,
    hostNow: () => host.now(),

    noteHeader(date, sentAt) {
      const time = hasSeenId ? NaN : Date.parse(date ?? '');
      if (!Number.isNaN(time)) keepBetween(time, time + MAX_HEADER_AGE_MS + host.monotonic() - sentAt);
    },

    noteId(id, since) {
      const time = SnowflakeUtil.timestampFrom(id);
      const unknownAgeMs = hasSeenId ? Infinity : MAX_FIRST_ID_AGE_MS;
      hasSeenId = true;
      keepBetween(time, time + (since === undefined ? unknownAgeMs : host.monotonic() - since));
      hasReconnected = false;
      return time;
    },

    noteReconnect: () => void (hasReconnected = true),
  };
}

/** The warning for a host whose clock is `skewMs` ahead of Discord's. */
export function describeSkew(skewMs: number): string {
  const gap = `${Math.round(Math.abs(skewMs) / 1000)} s ${skewMs > 0 ? 'ahead of' : 'behind'}`;
  return `This machine's clock is ${gap} Discord's. Games go by Discord's, but do switch on time sync`;
}
