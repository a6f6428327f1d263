// Runs the jobs of this process's servers when they are due. Jobs are rows in the database, so they outlast a restart,
// and waiting costs one query a minute, however many servers there are.
//
// A job is claimed by moving it a minute on. If its worker fails or its process dies, it is therefore simply due again.
// A worker whose effect must happen only once saves that effect in the transaction that finishes the job.
import type { Shards } from '../../discord/gateway/gateway.ts';
import type { Guilds } from '../../discord/guilds.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/calendar.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { isAnyJobDue, moveJob, nextJobs, type Job } from '../../store/queries/jobs.ts';
import type { Store } from '../../store/store.ts';

/** How often the database is asked for jobs that the workers do not know of, such as those of another process. */
const LOOK_EVERY_MS = MINUTE_MS;
/** Node's timers cannot wait for more than 24 days. */
const MAX_SLEEP_MS = DAY_MS;
const CLAIM_MS = MINUTE_MS;
/** The most jobs of one kind that run at once. It keeps the rest in the database while Discord is slow. */
const MAX_RUNNING = 20;

/** When to run a job again, or `done`. With undefined the job is left as it is, since its worker has moved it itself. */
export type NextRun = number | 'done' | undefined;

/** Does the jobs of one kind. `Services` is whatever it is given to work with. */
export interface Worker<Services> {
  kind: string;
  /** How many jobs the whole bot may start in a second. Many servers' are due together, and must leave requests for games. */
  perSecond: number;
  /** A job may be run before its time, as after a change of the settings. It then returns that time. */
  run(job: Job, services: Services): Promise<NextRun>;
}

export interface Scheduler {
  /** Call this once the gateway has sent the servers and their channels. */
  start<Services>(workers: Worker<Services>[], services: Services): void;
  /** Looks for due jobs now. Call it after planning one for the next minute, or when the clock has jumped. */
  check(): void;
  stop(): void;
}

interface Needs {
  store: Store;
  guilds: Pick<Guilds, 'has' | 'isUnavailable'>;
  shards: Shards;
  clock: Clock;
  monitor: Monitor;
}

const idOf = ({ guild_id, key }: Job): string => `${guild_id} ${key}`;

export function createScheduler({ store, guilds, shards, clock, monitor }: Needs): Scheduler {
  const stopping = new AbortController();
  /** Aborted, and replaced, by each `check`. */
  let untilCheck = new AbortController();
  let looking: Timer | undefined;

  function report(error: unknown, where?: Record<string, string>): void {
    // The database closes under the jobs that a shutdown interrupts. They are done after the next start.
    if (!stopping.signal.aborted) monitor.caught('Could not do scheduled work', error, where);
  }

  async function runClaimed(job: Job, run: (job: Job) => Promise<NextRun>): Promise<void> {
    if (guilds.isUnavailable(job.guild_id)) return;
    // A server that has removed the bot keeps its jobs for as long as its other data, in case it invites the bot again.
    const next = guilds.has(job.guild_id) ? await run(job) : clock.now() + HOUR_MS;
    if (next !== undefined) await store.write((db) => moveJob(db, job, next));
  }

  async function work<Services>(worker: Worker<Services>, services: Services): Promise<void> {
    const { kind, perSecond } = worker;
    const betweenStartsMs = (1000 * shards.count) / (perSecond * shards.ids.length);
    const running = new Map<string, Promise<void>>();

    /** Starts the next job if that is due. Returns how long it is until it will be. */
    async function startNext(): Promise<number> {
      const waiting = await store.read((db) => nextJobs(db, kind, shards, running.size + 1));
      const next = waiting.find((job) => !running.has(idOf(job)));
      const waitMs = (next?.due_at ?? Infinity) - clock.now();
      if (!next || waitMs > 0) return waitMs;
      const job = await store.write((db) => moveJob(db, next, clock.now() + CLAIM_MS));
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
      const [began, { signal }] = [clock.monotonic(), untilCheck];
      // Timers are a little late, which over thousands of jobs adds up. So the next pause makes up for it.
      nextStartAt = (began - nextStartAt < betweenStartsMs ? nextStartAt : began) + betweenStartsMs;
      const waitMs = await startNext().catch((error: unknown) => {
        report(error);
        return LOOK_EVERY_MS;
      });
      await sleepUntil(nextStartAt, stopping.signal);
      if (waitMs > 0) await sleepUntil(began + Math.min(waitMs, MAX_SLEEP_MS), signal);
      if (running.size >= MAX_RUNNING) await Promise.race(running.values());
    }
  }

  /** Wakes the workers if a job falls due before the next look. Each then sleeps until its own next job. */
  async function look(kinds: string[]): Promise<void> {
    if (await store.read((db) => isAnyJobDue(db, kinds, shards, clock.now() + LOOK_EVERY_MS))) check();
  }

  function check(): void {
    untilCheck.abort();
    untilCheck = new AbortController();
  }

  return {
    check,
    start(workers, services) {
      for (const worker of workers) void work(worker, services);
      const kinds = workers.map(({ kind }) => kind);
      looking = clock.every(LOOK_EVERY_MS, () => void look(kinds).catch(report));
    },
    stop() {
      stopping.abort();
      looking?.cancel();
      check();
    },
  };
}
