// Closes a server's week of dailies. Whoever leads that week's board is its champion, and gains a title, which /stats
// counts. If the server has chosen a champion's role, they get that too.
import { dayOf, endOfDay, LAST_ZONE, sundayOf, UTC, weekOf } from '../../platform/calendar.ts';
import type { BoardKey } from '../../store/queries/bands.ts';
import { moveJob, planJobOnce, type Job } from '../../store/queries/jobs.ts';
import { addToTotals } from '../../store/queries/results.ts';
import { settingsOf, type Settings } from '../../store/queries/settings.ts';
import { leadersOf } from '../../store/queries/standings.ts';
import type { Sql } from '../../store/tables.ts';
import { passRoleTo } from '../champion/grants.ts';
import type { NextRun, Worker } from '../jobs/scheduler.ts';
import type { Needs } from '../services.ts';
import { daily } from './game/daily.ts';
import { GRACE_MS } from './game/days.ts';
import { planRecap, recapTimeOf } from './recap/plan.ts';

export const TITLE_JOB = 'champion';

/** The total that counts a player's titles. */
export const TITLES = 'daily.titles';

export const weekBoardOf = (guild_id: string, week: number): BoardKey => ({
  guild_id,
  board: daily.kind,
  period: week,
});

/**
 * When a week is closed, which is usually the time of Sunday's recap. A server with no zone, recap channel or
 * champion's role waits until Sunday is over everywhere, since its owner may yet choose a zone in which it is still
 * Sunday.
 */
function closingTimeOf(settings: Settings, week: number): number {
  const isSetUp = (settings.zone ?? settings.recap_channel ?? settings.champion_role) !== null;
  return isSetUp ? recapTimeOf(settings, sundayOf(week)) : endOfDay(sundayOf(week), LAST_ZONE) + GRACE_MS;
}

/** Plans the close of a week, and Sunday's recap, which names the champion even if nobody plays on Sunday. */
export async function planTitle(db: Sql, settings: Settings, week: number): Promise<void> {
  const job = { guild_id: settings.guild_id, kind: TITLE_JOB, key: String(week) };
  await planJobOnce(db, job, closingTimeOf(settings, week));
  await planRecap(db, settings, sundayOf(week));
}

const run = (job: Job, { store, clock }: Needs<'store' | 'clock'>): Promise<NextRun> =>
  store.write(async (db) => {
    const { guild_id } = job;
    const [week, now] = [Number(job.key), clock.now()];
    const settings = await settingsOf(db, guild_id);
    const dueAt = closingTimeOf(settings, week);
    if (now < dueAt) return dueAt;
    // Only the process that finishes the job counts the titles.
    if (!(await moveJob(db, job, 'done'))) return undefined;

    const champions = await leadersOf(db, weekBoardOf(guild_id, week));
    for (const player_id of champions) await addToTotals(db, { guild_id, player_id }, { [TITLES]: [1] });
    // After a long downtime older weeks are closed too. Only last week's champion gets the role.
    const isLastWeek = week === weekOf(dayOf(now, settings.zone ?? UTC)) - 1;
    if (settings.champion_role !== null && champions.length > 0 && isLastWeek)
      await passRoleTo(db, { guild_id, role_id: settings.champion_role }, champions, now);
    return undefined;
  });

export const titleWorker: Worker<Needs<'store' | 'clock'>> = { kind: TITLE_JOB, perSecond: 20, run };
