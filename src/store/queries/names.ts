// The display names that players were last seen with in each server, by which the leaderboards list them.
import { sql, type RawBuilder } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

export type NameRow = Tables['player_names'];

const UPDATE_IF_CHANGED = sql`on conflict (player_id, guild_id) do update set name = excluded.name
  where player_names.name <> excluded.name`;

export async function saveName(db: Sql, { player_id, guild_id, name }: NameRow): Promise<void> {
  await sql`insert into player_names values (${player_id}, ${guild_id}, ${name}) ${UPDATE_IF_CHANGED}`.execute(db);
}

/** Saves each name whose player has a name or totals in that server already. The bot keeps no names of bystanders. */
export async function refreshNames(db: Sql, rows: NameRow[]): Promise<void> {
  const values = rows.map(({ player_id, guild_id, name }) => sql`(${player_id}, ${guild_id}, ${name})`);
  const isIn = (table: string): unknown =>
    sql`exists (select 1 from ${sql.table(table)} where player_id = seen.player_id and guild_id = seen.guild_id)`;
  await sql`with seen (player_id, guild_id, name) as (values ${sql.join(values)})
    insert into player_names select * from seen where ${isIn('player_names')} or ${isIn('totals')}
    ${UPDATE_IF_CHANGED}`.execute(db);
}

/** The names of these players in a server, by their ids. */
export async function storedNames(db: Sql, guildId: string, players: string[]): Promise<Map<string, string>> {
  if (players.length === 0) return new Map();
  const named = db.selectFrom('player_names').selectAll().where('guild_id', '=', guildId);
  const rows = await named.where('player_id', 'in', players).execute();
  return new Map(rows.map(({ player_id, name }) => [player_id, name]));
}

/** Escapes the signs that mean something in a `like` pattern. */
const escapeLike = (text: string): string => text.replace(/[!%_]/g, '!$&');

/**
 * The players on a server's boards, or those who were `removed` from them, whose name contains `text`. A name that is
 * the whole text comes first. SQLite ignores the case of ASCII letters only, so the usual spellings are each tried.
 */
export function namesContaining(
  db: Sql,
  guildId: string,
  text: string,
  removed: boolean,
  limit: number,
): Promise<NameRow[]> {
  const lower = text.toLowerCase();
  const spellings = [text, lower, text.toUpperCase(), lower.replace(/^./u, (first) => first.toUpperCase())];
  const matches = spellings.map((one) => sql`lower(name) like lower(${`%${escapeLike(one)}%`}) escape '!'`);
  const isIn = (table: string): RawBuilder<boolean> => sql`exists (select 1 from ${sql.table(table)}
    where player_id = player_names.player_id and guild_id = player_names.guild_id)`;
  return db
    .selectFrom('player_names')
    .selectAll()
    .where('guild_id', '=', guildId)
    .where(sql<boolean>`(${sql.join(matches, sql` or `)})`)
    .where(removed ? isIn('bans') : sql<boolean>`${isIn('standings')} and not ${isIn('bans')}`)
    .orderBy(sql`length(name)`)
    .orderBy('name')
    .limit(limit)
    .execute();
}
