// A grant records that a player is to have the champion's role, or has it from the bot. Nothing here talks to Discord.
// Passing the role on or taking it back plans a job, in which `role-worker.ts` makes the requests.
import { DAY_MS } from '../../platform/calendar.ts';
import { planJob } from '../../store/queries/jobs.ts';
import type { Sql, Tables } from '../../store/tables.ts';

export const ROLE_JOB = 'champion-role';

/** The longest that a grant outlasts the deletion of its player's data. Taking the role back needs their id. */
const KEPT_AFTER_DELETION_MS = DAY_MS;

export type Grant = Tables['role_grants'];

const planRoleJob = (db: Sql, guild_id: string, now: number): Promise<void> =>
  planJob(db, { guild_id, kind: ROLE_JOB, key: '' }, now);

export const grantsIn = (db: Sql, guildId: string): Promise<Grant[]> =>
  db.selectFrom('role_grants').selectAll().where('guild_id', '=', guildId).orderBy('player_id').execute();

/** Plans to take back every role that the bot has given in a server, or only those of one player there. */
export async function takeRolesBack(
  db: Sql,
  whose: { guild_id: string; player_id?: string },
  now: number,
): Promise<void> {
  await db
    .updateTable('role_grants')
    .set({ is_wanted: 0 })
    .where((row) => row.and(whose))
    .execute();
  await planRoleJob(db, whose.guild_id, now);
}

/** Plans to give the role to these players, and to take it from all others who have it from the bot. */
export async function passRoleTo(
  db: Sql,
  role: Pick<Grant, 'guild_id' | 'role_id'>,
  players: string[],
  now: number,
): Promise<void> {
  await takeRolesBack(db, { guild_id: role.guild_id }, now);
  for (const player_id of players) {
    await db
      .insertInto('role_grants')
      .values({ ...role, player_id, state: 'planned', is_wanted: 1, is_refused: 0 })
      .onConflict((conflict) =>
        // Someone may have taken the role from a champion who wins again. So `given` goes back to `requested`, which
        // makes the worker ask Discord.
        conflict.columns(['guild_id', 'role_id', 'player_id']).doUpdateSet((row) => ({
          is_wanted: 1,
          expires_at: null,
          state: row
            .case()
            .when('role_grants.state', '=', 'planned')
            .then('planned' as const)
            .else('requested' as const)
            .end(),
        })),
      )
      .execute();
  }
}

/** Plans to take the role back from a player who is deleting their data, in every server. */
export async function takeRolesFrom(db: Sql, player: string, now: number): Promise<void> {
  const changed = await db
    .updateTable('role_grants')
    .set({ is_wanted: 0, expires_at: now + KEPT_AFTER_DELETION_MS })
    .where('player_id', '=', player)
    .returning('guild_id')
    .execute();
  for (const { guild_id } of changed) await planRoleJob(db, guild_id, now);
}

export async function changeGrant(
  db: Sql,
  { guild_id, role_id, player_id }: Grant,
  changes: Partial<Grant>,
): Promise<void> {
  await db
    .updateTable('role_grants')
    .set(changes)
    .where((row) => row.and({ guild_id, role_id, player_id }))
    .execute();
}

/** Keeps the grant if `is_wanted` has changed since it was read, as when its player has just won again. */
export async function deleteGrant(db: Sql, { guild_id, role_id, player_id, is_wanted }: Grant): Promise<void> {
  await db
    .deleteFrom('role_grants')
    .where((row) => row.and({ guild_id, role_id, player_id, is_wanted }))
    .execute();
}
