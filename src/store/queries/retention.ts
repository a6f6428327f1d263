// Tracks which servers the bot is in, and deletes data that has expired. docs/privacy.md promises these periods.
import { setImmediate as yieldToTimers } from 'node:timers/promises';
import { sql, type RawBuilder } from 'kysely';
import { DAY_MS, dayOf, HOUR_MS, LAST_ZONE, weekOf } from '../../platform/calendar.ts';
import { ALL_TIME } from './standings.ts';
import type { Store } from '../store.ts';
import { PRIMARY_KEYS, type Sql, type TableName } from '../tables.ts';

/** How long a server's data is kept after the bot was removed from it. */
export const SERVER_DATA_KEPT_MS = 30 * DAY_MS;
/** How long the rounds of past events are kept. */
export const EVENT_ROUNDS_KEPT_DAYS = 90;
/** A change of zone can bring a date back for up to 26 hours, and that date's jobs must not be done again. */
const FINISHED_JOBS_KEPT_MS = 4 * DAY_MS;
const BATCH_SIZE = 200;

/** The tables with a server's data. `servers` goes last, so that an interrupted sweep is finished by the next. */
const SERVER_TABLES = [
  'deliveries',
  'results',
  'totals',
  'standings',
  'score_bands',
  'bans',
  'player_names',
  'game_channels',
  'server_settings',
  'server_dailies',
  'streak_days',
  'role_grants',
  'event_schedules',
  'jobs',
  'event_rounds',
  'win_counts',
  'servers',
] as const;

/** Notes that the bot is in these servers, which cancels any pending deletion of their data. */
export async function markPresent(db: Sql, guildIds: string[]): Promise<void> {
  for (let from = 0; from < guildIds.length; from += BATCH_SIZE) {
    await db
      .insertInto('servers')
      .values(guildIds.slice(from, from + BATCH_SIZE).map((guild_id) => ({ guild_id, removed_at: null })))
      .onConflict((conflict) => conflict.column('guild_id').doUpdateSet({ removed_at: null }))
      .execute();
  }
}

/** Notes that the bot was removed from a server. An earlier time of removal is kept. */
export async function markRemoved(db: Sql, guild_id: string, now: number): Promise<void> {
  await db
    .insertInto('servers')
    .values({ guild_id, removed_at: now })
    .onConflict((conflict) =>
      conflict.column('guild_id').doUpdateSet({ removed_at: now }).where('servers.removed_at', 'is', null),
    )
    .execute();
}

export async function presentServers(db: Sql): Promise<string[]> {
  const rows = await db.selectFrom('servers').select('guild_id').where('removed_at', 'is', null).execute();
  return rows.map(({ guild_id }) => guild_id);
}

/** Deletes the matching rows in small batches, since SQLite blocks the event loop while it works. */
async function deleteWhere(store: Store, name: TableName, condition: RawBuilder<unknown>): Promise<void> {
  const table = sql.table(name);
  const key = sql.join(PRIMARY_KEYS[name].map((column) => sql.ref(column)));
  const batch = sql`delete from ${table} where (${key}) in (select ${key} from ${table} where ${condition} limit ${sql.lit(BATCH_SIZE)})`;
  while ((await store.write((db) => batch.execute(db))).numAffectedRows) await yieldToTimers();
}

/**
 * Deletes expired rows, and the data of servers that removed the bot long enough ago. `isOurs` picks the servers that
 * this process is responsible for.
 */
export async function sweep(store: Store, now: number, isOurs: (guildId: string) => boolean): Promise<void> {
  for (const table of ['markers', 'endings', 'unconfirmed_edits', 'role_grants'] as const)
    await deleteWhere(store, table, sql`expires_at <= ${now}`);
  // Every date before this one is over in all zones, and so is the hour in which its daily could still be finished.
  const oldestDay = dayOf(now - HOUR_MS, LAST_ZONE);
  for (const table of ['standings', 'score_bands'] as const)
    await deleteWhere(store, table, sql`period > ${ALL_TIME} and period < ${weekOf(oldestDay) - 1}`);
  await deleteWhere(store, 'win_counts', sql`day < ${oldestDay}`);
  // Yesterday's daily can still be shared. A recap can come late on the next day, and then wait for one more.
  await deleteWhere(store, 'daily_games', sql`day < ${oldestDay - 1}`);
  await deleteWhere(store, 'server_dailies', sql`day < ${oldestDay - 2}`);
  await deleteWhere(store, 'jobs', sql`is_done = 1 and due_at < ${now - FINISHED_JOBS_KEPT_MS}`);
  await deleteWhere(store, 'event_rounds', sql`ended_at < ${now - EVENT_ROUNDS_KEPT_DAYS * DAY_MS}`);
  const due = await store.read((db) =>
    db
      .selectFrom('servers')
      .select('guild_id')
      .where('removed_at', '<=', now - SERVER_DATA_KEPT_MS)
      .execute(),
  );
  for (const { guild_id } of due.filter((server) => isOurs(server.guild_id))) {
    // Games that were started there through a user install belong to their players, and are kept.
    const games = sql`guild_id = ${guild_id} and data not like '%"isUserInstall":true%'`;
    for (const table of ['entries', 'event_tallies'] as const)
      await deleteWhere(store, table, sql`session_id in (select id from sessions where ${games})`);
    await deleteWhere(store, 'sessions', games);
    for (const table of SERVER_TABLES) await deleteWhere(store, table, sql`guild_id = ${guild_id}`);
  }
}
