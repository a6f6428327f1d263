// Paces logins to the gateway, which Discord calls identifies. Discord resets the token of a bot that logs in too often
// in a day. The pace follows Discord's own count of the logins that are left, since no count in this process survives a
// crash loop.
import type { APIGatewayBotInfo, APIGatewaySessionStartLimit } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';

/** This many of the day's logins are never used, since another process may be about to log in too. */
export const RESERVED_LOGINS = 2;
/** Discord's count is reused for this long, less the logins made since, so a start does not ask for each shard. */
const COUNT_FRESH_MS = 3000;
/** A wait for the next day ends this long after Discord's reset. */
const RESET_MARGIN_MS = 1000;

/** How long the next login waits. The first half of a day's logins go at once, and the rest are spread over the day. */
export function loginWaitMs({ total, remaining, reset_after }: APIGatewaySessionStartLimit): number {
  if (remaining > total / 2) return 0;
  return remaining > RESERVED_LOGINS ? reset_after / (remaining - RESERVED_LOGINS + 1) : reset_after + RESET_MARGIN_MS;
}

export interface Logins {
  /** Discord's latest answer to `GET /gateway/bot`. */
  info(): APIGatewayBotInfo;
  /** Resolves when one more login may be made, and counts it. Callers are served one at a time. */
  take(): Promise<void>;
}

export async function createLogins(
  fetchInfo: () => Promise<APIGatewayBotInfo>,
  monitor: Monitor,
  clock: Clock,
): Promise<Logins> {
  let info = await fetchInfo();
  let fetchedAt = clock.monotonic();
  let queue = Promise.resolve();

  async function refresh(): Promise<void> {
    info = await fetchInfo();
    fetchedAt = clock.monotonic();
  }

  async function take(): Promise<void> {
    if (clock.monotonic() - fetchedAt > COUNT_FRESH_MS) await refresh();
    for (;;) {
      const { remaining, total } = info.session_start_limit;
      const waitMs = loginWaitMs(info.session_start_limit);
      if (waitMs === 0) break;
      monitor.log.warn(
        `Discord allows ${remaining} more of the day's ${total} logins, so this one waits ${Math.ceil(waitMs / 1000)} s. Is the bot being restarted in a loop?`,
      );
      await clock.sleep(waitMs);
      await refresh();
      // The login has waited for its turn, unless it waited for the reset or another process has used up the rest
      // meanwhile.
      if (remaining > RESERVED_LOGINS && info.session_start_limit.remaining > RESERVED_LOGINS) break;
    }
    info.session_start_limit.remaining--;
  }

  return { info: () => info, take: () => (queue = queue.then(take)) };
}
