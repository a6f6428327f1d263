// A removal is a moderator's order that keeps a player off a server's leaderboards. Removals are stored in the table
// `bans`. They outlast a deletion of the player's data, under a pseudonym.
import type { Store } from '../store.ts';
import type { Sql, Tables } from '../tables.ts';

export type Removal = Tables['bans'];

export const removalPseudonym = (store: Store, player: string): string => store.pseudonym('ban', player);

/** Whether the player is removed from the server's boards. A removal under a pseudonym needs `reidentifyRemoval` first. */
export const isRemovedFromBoards = async (db: Sql, removal: Removal): Promise<boolean> =>
  (await db
    .selectFrom('bans')
    .select('player_id')
    .where((row) => row.and(removal))
    .executeTakeFirst()) !== undefined;

/**
 * Like `isRemovedFromBoards`, but it also finds a removal that is stored under the player's pseudonym. It is for a read,
 * which cannot call `reidentifyRemoval` first.
 */
export const isRemovedByIdOrPseudonym = async (db: Sql, store: Store, removal: Removal): Promise<boolean> =>
  (await isRemovedFromBoards(db, removal)) ||
  isRemovedFromBoards(db, { ...removal, player_id: removalPseudonym(store, removal.player_id) });

export const removalsOf = (db: Sql, player: string): Promise<Removal[]> =>
  db.selectFrom('bans').selectAll().where('player_id', '=', player).execute();

/** Adds or lifts a removal. Returns false if there was nothing to change. */
export async function saveRemoval(db: Sql, removal: Removal, isRemoved: boolean): Promise<boolean> {
  const change = isRemoved
    ? db
        .insertInto('bans')
        .values(removal)
        .onConflict((conflict) => conflict.doNothing())
        .returningAll()
    : db
        .deleteFrom('bans')
        .where((row) => row.and(removal))
        .returningAll();
  return (await change.execute()).length > 0;
}

/** Puts a player's removals under their pseudonym, when their data is deleted. */
export async function pseudonymizeRemovals(db: Sql, store: Store, player: string): Promise<void> {
  await db
    .updateTable('bans')
    .set({ player_id: removalPseudonym(store, player) })
    .where('player_id', '=', player)
    .execute();
}

/** Undoes `pseudonymizeRemovals` in one server. Call this before anything that depends on whether the player is removed there. */
export async function reidentifyRemoval(db: Sql, store: Store, { guild_id, player_id }: Removal): Promise<void> {
  await db
    .updateTable('bans')
    .set({ player_id })
    .where((row) => row.and({ guild_id, player_id: removalPseudonym(store, player_id) }))
    .execute();
}
