// Discord resets the token of a bot that logs in too often in a day. It also says how many logins are left, which is the
// one count that outlasts a crash.
import { setTimeout as sleep } from 'node:timers/promises';
import type { APIGatewayBotInfo, APIGatewaySessionStartLimit } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';

/** Never spent, since another process may be about to spend one too. */
export const SPARE = 2;
/** For so long Discord's count is carried on by hand, which spares a request for each shard at a start. */
const FRESH_MS = 3000;
const AFTER_RESET_MS = 1000;

/** The first half of a day's logins are free. The rest are spread evenly over what is left of the day. */
export function loginWaitMs({ total, remaining, reset_after }: APIGatewaySessionStartLimit): number {
  if (remaining > total / 2) return 0;
  return remaining > SPARE ? reset_after / (remaining - SPARE + 1) : reset_after + AFTER_RESET_MS;
}

export interface Logins {
  /** What Discord last said. */
  info(): APIGatewayBotInfo;
  /** Resolves when one more login may be made, and counts it. */
  take(): Promise<void>;
}

export async function createLogins(
  fetchInfo: () => Promise<APIGatewayBotInfo>,
  monitor: Monitor,
  _clock: Clock,
): Promise<Logins> {
  let info = await fetchInfo();
  let fetchedAt = performance.now();
  let last: Promise<void> = Promise.resolve();

  async function limit(): Promise<APIGatewaySessionStartLimit> {
    if (performance.now() - fetchedAt > FRESH_MS) [info, fetchedAt] = [await fetchInfo(), performance.now()];
    return info.session_start_limit;
  }

  async function take(): Promise<void> {
    for (;;) {
      const { remaining, total } = await limit();
      const waitMs = loginWaitMs(info.session_start_limit);
      if (waitMs === 0) break;
      monitor.log.warn(
        `Discord allows ${remaining} more of the day's ${total} logins, so this one waits ${Math.ceil(waitMs / 1000)} s. Is the bot being restarted in a loop?`,
      );
      await sleep(waitMs);
      fetchedAt = -Infinity;
      if (remaining > SPARE && (await limit()).remaining > SPARE) break;
    }
    info.session_start_limit.remaining--;
  }

  return { info: () => info, take: () => (last = last.then(take)) };
}
