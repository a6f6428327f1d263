// Runs the jobs of this process's servers when they are due. Jobs are rows in the database, so they outlast a restart,
// and waiting costs one query a minute, however many servers there are.
//
// A process claims a job by postponing it for a minute. If the worker fails or the process dies, the job is due again.
// A worker whose effect must happen only once saves that effect in the transaction that finishes the job.
import type { Shards } from '../../discord/gateway/gateway.ts';
import type { Guilds } from '../../discord/guilds.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/calendar.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { isAnyJobDue, moveJob, nextJobs, type Job } from '../../store/queries/jobs.ts';
import type { Store } from '../../store/store.ts';

/** How often the database is asked for jobs that the workers do not know of, such as those of another process. */
const POLL_EVERY_MS = MINUTE_MS;
/** Node's timers cannot wait for more than 24 days. */
const MAX_SLEEP_MS = DAY_MS;
/** How far a claim postpones a job. */
const CLAIM_MS = MINUTE_MS;
/** The most jobs of one kind that run at once. While Discord is slow, the rest wait in the database. */
const MAX_RUNNING = 20;

/** When to run a job again, or `done`. A worker that has updated the job's row itself returns undefined. */
export type NextRun = number | 'done' | undefined;

/** Does the jobs of one kind. `Services` is whatever it is given to work with. */
export interface Worker<Services> {
  kind: string;
  /**
   * How many of these jobs the whole bot may start in a second. The jobs of many servers fall due together, and must
   * not use up the rate limit that games need.
   */
  perSecond: number;
  /** Does a job. After a change of the settings this may be called too early, and then only returns the right time. */
  run(job: Job, services: Services): Promise<NextRun>;
}

export interface Scheduler {
  /** Call this once the gateway has sent the servers and their channels. */
  start<Services>(workers: Worker<Services>[], services: Services): void;
  /** Looks for due jobs now. Call it after planning one for the next minute, or when the clock has jumped. */
  check(): void;
  stop(): void;
}

interface SchedulerNeeds {
  store: Store;
  guilds: Pick<Guilds, 'has' | 'isUnavailable'>;
  shards: Shards;
  clock: Clock;
  monitor: Monitor;
}

const idOf = ({ guild_id, key }: Job): string => `${guild_id} ${key}`;

export function createScheduler({ store, guilds, shards, clock, monitor }: SchedulerNeeds): Scheduler {
  const stopping = new AbortController();
  /** Each `check` aborts this, which ends the workers' sleep, and then replaces it. */
  let wakeUp = new AbortController();
  let polling: Timer | undefined;

  function report(error: unknown, where?: Record<string, string>): void {
    // The database closes under the jobs that a shutdown interrupts. They are done after the next start.
    if (!stopping.signal.aborted) monitor.caught('Could not do scheduled work', error, where);
  }

  async function runClaimed(job: Job, run: (job: Job) => Promise<NextRun>): Promise<void> {
    // While Discord reports an outage of the server, the claim is left to run out.
    if (guilds.isUnavailable(job.guild_id)) return;
    // A server that has removed the bot keeps its jobs for as long as its other data, in case it invites the bot again.
    const next = guilds.has(job.guild_id) ? await run(job) : clock.now() + HOUR_MS;
    if (next !== undefined) await store.write((db) => moveJob(db, job, next));
  }

  /** Starts a worker's jobs one by one as they fall due, until the scheduler stops. */
  async function runWorker<Services>(worker: Worker<Services>, services: Services): Promise<void> {
    const { kind, perSecond } = worker;
    // This process takes the same share of the whole bot's pace as it has of the shards.
    const betweenStartsMs = (1000 * shards.count) / (perSecond * shards.ids.length);
    const running = new Map<string, Promise<void>>();

    /** Starts the next job and returns 0 if that job is due. Otherwise it returns how long there is to wait for it. */
    async function startNext(): Promise<number> {
      const waiting = await store.read((db) => nextJobs(db, kind, shards, running.size + 1));
      const next = waiting.find((job) => !running.has(idOf(job)));
      const waitMs = (next?.due_at ?? Infinity) - clock.now();
      if (!next || waitMs > 0) return waitMs;
      const job = await store.write((db) => moveJob(db, next, clock.now() + CLAIM_MS));
      // Another process has claimed the job, or it has just been planned anew.
      if (!job) return 0;
      const finished = runClaimed(job, (claimed) => worker.run(claimed, services))
        .catch((error: unknown) => report(error, { job: kind, server: job.guild_id }))
        .finally(() => {
          running.delete(idOf(job));
          // The job may have a new time, or have planned another.
          check();
        });
      running.set(idOf(job), finished);
      return 0;
    }

    const sleepUntil = (time: number, end: AbortSignal): Promise<void> =>
      clock.sleep(Math.max(time - clock.monotonic(), 0), end);

    let nextStartAt = -Infinity;
    while (!stopping.signal.aborted) {
      const began = clock.monotonic();
      // The signal is taken before the database is read, so that a `check` during that read is not missed.
      const { signal } = wakeUp;
      // Timers are a little late, which over thousands of jobs adds up. So the next pause makes up for it.
      nextStartAt = (began - nextStartAt < betweenStartsMs ? nextStartAt : began) + betweenStartsMs;
      const waitMs = await startNext().catch((error: unknown) => {
        report(error);
        return POLL_EVERY_MS;
      });
      // The first sleep keeps the pace, so no `check` ends it. The second lasts until the next job is due.
      await sleepUntil(nextStartAt, stopping.signal);
      if (waitMs > 0) await sleepUntil(began + Math.min(waitMs, MAX_SLEEP_MS), signal);
      if (running.size >= MAX_RUNNING) await Promise.race(running.values());
    }
  }

  /** Wakes the workers if a job falls due before the next poll. Each then sleeps until its own next job. */
  async function poll(kinds: string[]): Promise<void> {
    if (await store.read((db) => isAnyJobDue(db, kinds, shards, clock.now() + POLL_EVERY_MS))) check();
  }

  function check(): void {
    wakeUp.abort();
    wakeUp = new AbortController();
  }

  return {
    check,
    start(workers, services) {
      for (const worker of workers) void runWorker(worker, services);
      const kinds = workers.map(({ kind }) => kind);
      polling = clock.every(POLL_EVERY_MS, () => void poll(kinds).catch(report));
    },
    stop() {
      stopping.abort();
      polling?.cancel();
      check();
    },
  };
}
