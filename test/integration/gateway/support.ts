import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { createDiscordClock } from '../../../src/discord/clock.ts';
import { createApi } from '../../../src/discord/rest/api.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { WAIT_TIMEOUT_MS } from '../../../src/sandbox/lookout.ts';
import { manualClock, recordingMonitor } from '../../unit/rest/support.ts';

/** Waits for something that real sockets bring about, while the test's clock stands still. */
export const until = (condition) => vi.waitUntil(condition, { interval: 2, timeout: WAIT_TIMEOUT_MS });

/** Gives anything that was wrongly sent the time to arrive. */
export const letSocketsSettle = () => sleep(50);

/** A sandbox, and the bot's API client for it. The client's time moves only by `host.advance`. */
export async function openDiscord(options = {}) {
  const discord = await startSandbox(options);
  onTestFinished(() => discord.close());
  const [host, { monitor, logged }] = [manualClock(), recordingMonitor()];
  const clock = createDiscordClock(host, monitor, () => {});
  const api = createApi(discord.token, discord.apiUrl, clock, monitor);
  return { discord, host, clock, monitor, logged, api };
}
