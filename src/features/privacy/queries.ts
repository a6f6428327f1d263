// Finds and deletes everything that is stored about one player, in every feature's tables.
import { pseudonymizeRemovals } from '../../store/queries/board-removals.ts';
import type { DeliveryRow } from '../../store/queries/deliveries.ts';
import type { EndingRow } from '../../store/queries/endings.ts';
import type { EntryRow, SessionRow } from '../../store/queries/sessions.ts';
import { deleteStandings } from '../../store/queries/standings.ts';
import type { Store } from '../../store/store.ts';
import type { Sql, Tables } from '../../store/tables.ts';

/** The tables whose rows of a player are deleted. */
const DELETED = [
  'results',
  'totals',
  'standings',
  'daily_games',
  'daily_players',
  'server_dailies',
  'event_tallies',
  'player_names',
  'win_counts',
  'ratings',
] as const;
/**
 * A removal from the boards stays under a pseudonym, and an event's round stays without its winner or host. A role's
 * grant stays until the role has been taken back.
 */
const PLAYER_TABLES = [...DELETED, 'bans', 'event_rounds', 'role_grants'] as const;

export type PlayerRows = { [Name in (typeof PLAYER_TABLES)[number]]: Tables[Name][] };

/** A LIKE pattern for JSON that has the player's id anywhere in it. */
const naming = (player: string): string => `%"${player}"%`;

export async function rowsOfPlayer(db: Sql, player: string): Promise<PlayerRows> {
  const found: [string, unknown][] = [];
  for (const table of PLAYER_TABLES) {
    found.push([table, await db.selectFrom(table).selectAll().where('player_id', '=', player).execute()]);
  }
  return Object.fromEntries(found) as PlayerRows;
}

export async function deletePlayer(db: Sql, store: Store, player: string): Promise<void> {
  await deleteStandings(db, player);
  for (const table of DELETED) await db.deleteFrom(table).where('player_id', '=', player).execute();
  await pseudonymizeRemovals(db, store, player);
  await db.updateTable('event_rounds').set({ player_id: null }).where('player_id', '=', player).execute();
  await db.updateTable('event_rounds').set({ host_id: null }).where('host_id', '=', player).execute();
  await db.deleteFrom('event_schedules').where('host_id', '=', player).execute();
  for (const table of ['deliveries', 'endings', 'unconfirmed_edits'] as const)
    await db.deleteFrom(table).where('data', 'like', naming(player)).execute();
}

export const deliveriesNaming = (db: Sql, player: string): Promise<DeliveryRow[]> =>
  db.selectFrom('deliveries').selectAll().where('data', 'like', naming(player)).execute();

export const endingsNaming = (db: Sql, player: string): Promise<Omit<EndingRow, 'data'>[]> =>
  db.selectFrom('endings').select(['game_id', 'expires_at']).where('data', 'like', naming(player)).execute();

export const editsNaming = (db: Sql, player: string): Promise<Omit<Tables['unconfirmed_edits'], 'data'>[]> =>
  db
    .selectFrom('unconfirmed_edits')
    .select(['message_id', 'expires_at'])
    .where('data', 'like', naming(player))
    .execute();

export const roundsHostedBy = (db: Sql, player: string): Promise<Tables['event_rounds'][]> =>
  db.selectFrom('event_rounds').selectAll().where('host_id', '=', player).execute();

export const schedulesHostedBy = (db: Sql, player: string): Promise<Tables['event_schedules'][]> =>
  db.selectFrom('event_schedules').selectAll().where('host_id', '=', player).execute();

export const sessionsNaming = (db: Sql, player: string): Promise<SessionRow[]> =>
  db.selectFrom('sessions').selectAll().where('data', 'like', naming(player)).execute();

/** Entries name no player, so each open game of these kinds is asked for the player's pseudonym in it. */
export async function entriesOfPlayer(
  db: Sql,
  kinds: string[],
  pseudonymIn: (sessionId: string) => string,
): Promise<EntryRow[]> {
  const open = await db.selectFrom('sessions').select('id').where('kind', 'in', kinds).execute();
  const found: EntryRow[] = [];
  for (let from = 0; from < open.length; from += 100) {
    const keys = open.slice(from, from + 100).map(({ id }) => ({ session_id: id, pseudonym: pseudonymIn(id) }));
    const entries = db
      .selectFrom('entries')
      .selectAll()
      .where((row) => row.or(keys.map((key) => row.and(key))));
    found.push(...(await entries.execute()));
  }
  return found;
}
