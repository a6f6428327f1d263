// The one retry loop. Callers say which failures are worth another try, and this decides when it is made.
import type { Clock } from './clock.ts';

/** The pause after the first failure, after the second, and so on. The last one goes for all further failures. */
const PAUSES_MS = {
  /** For when a flash is showing meanwhile, or the whole bot is waiting. */
  urgent: [100, 200, 400, 800, 1600, 2000],
  ordinary: [100, 200, 400, 800, 1600, 3200, 6400, 10_000],
  /** Discord allows 1,000 logins a day. These pauses add up to over a minute, whatever their jitter. */
  login: [500, 1500, 4000, 12_000, 30_000, 60_000],
};
type Pace = keyof typeof PAUSES_MS;

/** The pause after so many earlier failures. It is up to a quarter shorter, so that retries do not all come together. */
export const pauseMs = (pace: Pace, failures: number): number =>
  Math.max(...PAUSES_MS[pace].slice(0, failures + 1)) * (1 - Math.random() / 4);

/** The result of a try. */
export interface Tried {
  /** Why the try failed, if it did. `held` means that it was not made at all, so it does not lengthen the pauses. */
  failed?: string;
  /** The wait that the other side has asked for. */
  retryMs?: number;
}

type Failed<Result> = Result & { failed: string };

export interface RetryRules<Result> {
  clock: Clock;
  /** Whether this failure is worth another try. */
  repeats: (failure: Failed<Result>) => boolean;
  pace?: Pace;
  /** No try begins later than this after the first. Without a limit, the tries never end. */
  giveUpAfterMs?: number;
  /** A limit on the number of tries, which unlike one on time is not used up by a long ban. */
  maxTries?: number;
  /** Takes the place of a plain sleep, for a pause that an event may cut short. */
  wait?: (ms: number, failure: Failed<Result>) => Promise<unknown>;
}

const hasFailed = <Result extends Tried>(result: Result): result is Failed<Result> => result.failed !== undefined;

/** Returns the first result that is not to be repeated, or else the last one. `attempt` is told how many have failed. */
export async function retry<Result extends Tried>(
  attempt: (failures: number) => Promise<Result>,
  rules: RetryRules<Result>,
): Promise<Result> {
  const { clock, repeats, pace = 'ordinary', giveUpAfterMs = Infinity, maxTries = Infinity, wait } = rules;
  const giveUpAt = clock.monotonic() + giveUpAfterMs;
  for (let failures = 0; ;) {
    const result = await attempt(failures);
    if (!hasFailed(result) || !repeats(result)) return result;
    const ms = Math.max(result.retryMs ?? 0, result.failed === 'held' ? 0 : pauseMs(pace, failures++));
    if (failures >= maxTries || clock.monotonic() + ms > giveUpAt) return result;
    await (wait ? wait(ms, result) : clock.sleep(ms));
  }
}
