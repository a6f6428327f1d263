import { systemClock, type Clock } from './clock.ts';

/** The pause after the first failure, the second, and so on. The last one goes for all further failures. */
const PAUSES_MS = {
  /** Numbers are on screen meanwhile, or the whole bot is waiting. */
  urgent: [100, 200, 400, 800, 1600, 2000],
  ordinary: [100, 200, 400, 800, 1600, 3200, 6400, 10_000],
  /** Discord allows 1,000 logins a day. These add up to over a minute, however they are jittered. */
  login: [500, 1500, 4000, 12_000, 30_000, 60_000],
};
export type Pace = keyof typeof PAUSES_MS;

/** Up to a quarter less than the table says, so that what failed together does not all come back together. */
export const pauseMs = (pace: Pace, failures: number): number =>
  Math.max(...PAUSES_MS[pace].slice(0, failures + 1)) * (1 - Math.random() / 4);

/** What a try came to. One that was `held` was not made at all, so it does not lengthen the pauses. */
export interface Tried {
  failed?: string;
  /** The wait that the other side asked for. */
  retryMs?: number;
}

type Failed<Result> = Result & { failed: string };

export interface RetryRules<Result> {
  clock?: Clock;
  repeats: (failure: Failed<Result>) => boolean;
  pace?: Pace;
  /** No try begins later than this after the first. Without it there is no end. */
  giveUpAfterMs?: number;
  /** The same as a count, which a long ban does not use up. */
  maxTries?: number;
  /** Takes the place of a plain sleep, for a wait that news may cut short. */
  wait?: (ms: number, failure: Failed<Result>) => Promise<unknown>;
}

const hasFailed = <Result extends Tried>(result: Result): result is Failed<Result> => result.failed !== undefined;

/** The one retry loop. It returns the first result that is not to be repeated, or the last one. */
export async function retry<Result extends Tried>(
  attempt: (failures: number) => Promise<Result>,
  {
    clock = systemClock,
    repeats,
    pace = 'ordinary',
    giveUpAfterMs = Infinity,
    maxTries = Infinity,
    wait = (ms) => clock.sleep(ms),
  }: RetryRules<Result>,
): Promise<Result> {
  const giveUpAt = clock.monotonic() + giveUpAfterMs;
  for (let failures = 0; ;) {
    const result = await attempt(failures);
    if (!hasFailed(result) || !repeats(result)) return result;
    const ms = Math.max(result.retryMs ?? 0, result.failed === 'held' ? 0 : pauseMs(pace, failures++));
    if (failures >= maxTries || clock.monotonic() + ms > giveUpAt) return result;
    await wait(ms, result);
  }
}
