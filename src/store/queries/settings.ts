// What a server has chosen with /setup.
import { dayOf, UTC } from '../../platform/calendar.ts';
import type { Sql, Tables } from '../tables.ts';

export type Settings = Tables['server_settings'];

const NOTHING_CHOSEN: Omit<Settings, 'guild_id'> = {
  language: null,
  zone: null,
  recap_channel: null,
  recap_hour: null,
  recap_language: null,
  host_role: null,
  champion_role: null,
};

export async function settingsOf(db: Sql, guild_id: string): Promise<Settings> {
  const row = await db.selectFrom('server_settings').selectAll().where('guild_id', '=', guild_id).executeTakeFirst();
  return row ?? { guild_id, ...NOTHING_CHOSEN };
}

export async function changeSettings(db: Sql, guild_id: string, changes: Partial<Settings>): Promise<void> {
  await db
    .insertInto('server_settings')
    .values({ ...changes, guild_id })
    .onConflict((conflict) => conflict.column('guild_id').doUpdateSet(changes))
    .execute();
}

/** The time zone that a server's days, weeks and schedules go by. */
export const zoneOf = async (db: Sql, guildId: string): Promise<string> => (await settingsOf(db, guildId)).zone ?? UTC;

/** The date in a server at this time. */
export const serverDayOf = async (db: Sql, guildId: string, time: number): Promise<number> =>
  dayOf(time, await zoneOf(db, guildId));

export const serverLanguages = (db: Sql): Promise<Pick<Settings, 'guild_id' | 'language'>[]> =>
  db.selectFrom('server_settings').select(['guild_id', 'language']).where('language', 'is not', null).execute();
