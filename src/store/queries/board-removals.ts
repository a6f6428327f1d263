// Who is off a server's boards. That outlasts a deletion of the player's data, under a hash of their id.
import type { Store } from '../store.ts';
import type { Sql, Tables } from '../tables.ts';

export type Ban = Tables['bans'];

export const removalPseudonym = (store: Store, player: string): string => store.pseudonym('ban', player);

export const isBanned = async (db: Sql, ban: Ban): Promise<boolean> =>
  (await db
    .selectFrom('bans')
    .select('player_id')
    .where((row) => row.and(ban))
    .executeTakeFirst()) !== undefined;

export const bansOf = (db: Sql, player: string): Promise<Ban[]> =>
  db.selectFrom('bans').selectAll().where('player_id', '=', player).execute();

/** False if there was nothing to change. */
export async function saveBan(db: Sql, ban: Ban, banned: boolean): Promise<boolean> {
  const change = banned
    ? db
        .insertInto('bans')
        .values(ban)
        .onConflict((conflict) => conflict.doNothing())
        .returningAll()
    : db
        .deleteFrom('bans')
        .where((row) => row.and(ban))
        .returningAll();
  return (await change.execute()).length > 0;
}

export async function hashBans(db: Sql, store: Store, player: string): Promise<void> {
  await db
    .updateTable('bans')
    .set({ player_id: removalPseudonym(store, player) })
    .where('player_id', '=', player)
    .execute();
}

/** Call before anything that goes by a player's ban in this server. */
export async function unhashBan(db: Sql, store: Store, { guild_id, player_id }: Ban): Promise<void> {
  await db
    .updateTable('bans')
    .set({ player_id })
    .where((row) => row.and({ guild_id, player_id: removalPseudonym(store, player_id) }))
    .execute();
}
