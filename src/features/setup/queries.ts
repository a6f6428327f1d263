// What a server has chosen with /setup.
import type { Sql, Tables } from '../../store/tables.ts';

export type RecapChannel = Tables['recap_channels'];

export async function gameChannelsOf(db: Sql, guildId: string): Promise<string[]> {
  const listed = db.selectFrom('game_channels').select('channel_id').where('guild_id', '=', guildId);
  return (await listed.orderBy('channel_id').execute()).map(({ channel_id }) => channel_id);
}

export async function addGameChannel(db: Sql, row: Tables['game_channels']): Promise<void> {
  await db
    .insertInto('game_channels')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function removeGameChannel(db: Sql, row: Tables['game_channels']): Promise<void> {
  await db
    .deleteFrom('game_channels')
    .where((saved) => saved.and(row))
    .execute();
}

export const serverLanguages = (db: Sql): Promise<Tables['server_languages'][]> =>
  db.selectFrom('server_languages').selectAll().execute();

export async function serverLanguageOf(db: Sql, guildId: string): Promise<string | undefined> {
  const row = await db.selectFrom('server_languages').selectAll().where('guild_id', '=', guildId).executeTakeFirst();
  return row?.language;
}

export async function setServerLanguage(db: Sql, guild_id: string, language: string | undefined): Promise<void> {
  await (language === undefined
    ? db.deleteFrom('server_languages').where('guild_id', '=', guild_id).execute()
    : db
        .insertInto('server_languages')
        .values({ guild_id, language })
        .onConflict((conflict) => conflict.column('guild_id').doUpdateSet({ language }))
        .execute());
}

export const recapChannelOf = (db: Sql, guildId: string): Promise<RecapChannel | undefined> =>
  db.selectFrom('recap_channels').selectAll().where('guild_id', '=', guildId).executeTakeFirst();

/** A recap that only moves to another channel keeps its `recapped_day`. */
export async function setRecapChannel(db: Sql, row: RecapChannel): Promise<void> {
  await db
    .insertInto('recap_channels')
    .values(row)
    .onConflict((conflict) =>
      conflict.column('guild_id').doUpdateSet({ channel_id: row.channel_id, language: row.language }),
    )
    .execute();
}

export async function removeRecapChannel(db: Sql, guildId: string): Promise<void> {
  await db.deleteFrom('recap_channels').where('guild_id', '=', guildId).execute();
}

/** The servers that had players on this day, and have not had its recap. */
export const recapsDue = (db: Sql, day: number): Promise<RecapChannel[]> =>
  db
    .selectFrom('recap_channels')
    .selectAll()
    .where('recapped_day', '<', day)
    .where((row) =>
      row.exists(
        row
          .selectFrom('server_dailies')
          .select('day')
          .where('day', '=', day)
          .whereRef('server_dailies.guild_id', '=', 'recap_channels.guild_id'),
      ),
    )
    .execute();

/** Returns true for the one caller, in any process, that gets to post this day's recap. */
export async function claimRecap(db: Sql, { guild_id, channel_id }: RecapChannel, day: number): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('recap_channels')
    .set({ recapped_day: day })
    .where((row) => row.and({ guild_id, channel_id }))
    .where('recapped_day', '<', day)
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}
