import { sql } from 'kysely';
import type { Sql, Tables } from './tables.ts';

export type NameRow = Tables['player_names'];

const IF_CHANGED = sql`on conflict (player_id, guild_id) do update set name = excluded.name
  where player_names.name <> excluded.name`;

export async function saveName(db: Sql, { player_id, guild_id, name }: NameRow): Promise<void> {
  await sql`insert into player_names values (${player_id}, ${guild_id}, ${name}) ${IF_CHANGED}`.execute(db);
}

/** Saves the names of those who have played in that server. Anyone else's is not the bot's to keep. */
export async function refreshNames(db: Sql, rows: NameRow[]): Promise<void> {
  const values = rows.map(({ player_id, guild_id, name }) => sql`(${player_id}, ${guild_id}, ${name})`);
  const isIn = (table: string): unknown =>
    sql`exists (select 1 from ${sql.table(table)} where player_id = seen.player_id and guild_id = seen.guild_id)`;
  await sql`with seen (player_id, guild_id, name) as (values ${sql.join(values)})
    insert into player_names select * from seen where ${isIn('player_names')} or ${isIn('totals')}
    ${IF_CHANGED}`.execute(db);
}

export async function storedNames(db: Sql, guildId: string, players: string[]): Promise<Map<string, string>> {
  if (players.length === 0) return new Map();
  const named = db.selectFrom('player_names').selectAll().where('guild_id', '=', guildId);
  const rows = await named.where('player_id', 'in', players).execute();
  return new Map(rows.map(({ player_id, name }) => [player_id, name]));
}
