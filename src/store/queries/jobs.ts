// A job is work that is to be done for a server at a set time, such as posting a recap. Each change of a job raises its
// revision, so of all who have read it, only one can claim or finish it. A finished job is kept for a few days, so that
// planning it again does nothing.
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

export type Job = Tables['jobs'];

/** `key` tells a server's jobs of one kind apart. For a recap, it is the day. */
type JobId = Pick<Job, 'guild_id' | 'kind' | 'key'>;

/** Plans a job, unless it has been planned or done before. */
export async function planJobOnce(db: Sql, id: JobId, due_at: number): Promise<void> {
  await db
    .insertInto('jobs')
    .values({ ...id, due_at, revision: 1, is_done: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const NEXT_REVISION = sql<number>`jobs.revision + 1`;

/** Plans a job for this time, whatever has become of it so far. */
export async function planJob(db: Sql, id: JobId, due_at: number): Promise<void> {
  await db
    .insertInto('jobs')
    .values({ ...id, due_at, revision: 1, is_done: 0 })
    .onConflict((conflict) =>
      conflict.columns(['guild_id', 'kind', 'key']).doUpdateSet({ due_at, revision: NEXT_REVISION, is_done: 0 }),
    )
    .execute();
}

/** Makes a server's unfinished jobs of these kinds due, so that each works out its time again. */
export async function wakeJobs(db: Sql, guild_id: string, kinds: string[], now: number): Promise<void> {
  await db
    .updateTable('jobs')
    .set({ due_at: now, revision: NEXT_REVISION })
    .where('guild_id', '=', guild_id)
    .where('kind', 'in', kinds)
    // As an inequality, this keeps SQLite from choosing the index of all servers' unfinished jobs.
    .where('is_done', '<>', 1)
    .execute();
}

interface Shards {
  count: number;
  ids: number[];
}

/** The unfinished jobs of these kinds whose servers are on these shards. An index has them in the order of their times. */
const waiting = (db: Sql, kinds: string[], { count, ids }: Shards): SelectQueryBuilder<Tables, 'jobs', object> =>
  db
    .selectFrom('jobs')
    .where('is_done', '=', 0)
    .where('kind', 'in', kinds)
    .where(sql`(cast(guild_id as bigint) >> 22) % ${sql.lit(count)}`, 'in', ids);

export const nextJobs = (db: Sql, kind: string, shards: Shards, limit: number): Promise<Job[]> =>
  waiting(db, [kind], shards).selectAll().orderBy('due_at').limit(limit).execute();

export const isAnyJobDue = async (db: Sql, kinds: string[], shards: Shards, by: number): Promise<boolean> =>
  (await waiting(db, kinds, shards).select('key').where('due_at', '<=', by).limit(1).executeTakeFirst()) !== undefined;

/** Deletes a job that has had no effect, so that it can be planned again. */
export async function deleteJob(db: Sql, { guild_id, kind, key, revision }: Job): Promise<void> {
  await db
    .deleteFrom('jobs')
    .where((row) => row.and({ guild_id, kind, key, revision }))
    .execute();
}

/** Moves a job to another time, or finishes it. Returns it as it then is, or undefined if someone else has changed it. */
export const moveJob = (db: Sql, job: Job, to: number | 'done'): Promise<Job | undefined> =>
  db
    .updateTable('jobs')
    .set({ revision: NEXT_REVISION, ...(to === 'done' ? { is_done: 1 } : { due_at: to }) })
    .where((row) => row.and({ guild_id: job.guild_id, kind: job.kind, key: job.key, revision: job.revision }))
    .returningAll()
    .executeTakeFirst();
