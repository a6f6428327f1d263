// The record of who is to have the champion's role, and who has it from the bot. Changing it plans the job that makes
// Discord agree with it, which `role-worker.ts` does.
import { DAY_MS } from '../../platform/calendar.ts';
import { planJob } from '../../store/queries/jobs.ts';
import type { Sql, Tables } from '../../store/tables.ts';

export const ROLE_JOB = 'champion-role';

/** How long the id of a player who has had their data deleted is kept, at most, in order to take the role from them. */
const KEPT_AFTER_DELETION_MS = DAY_MS;

export type Grant = Tables['role_grants'];

const planRoleJob = (db: Sql, guild_id: string, now: number): Promise<void> =>
  planJob(db, { guild_id, kind: ROLE_JOB, key: '' }, now);

export const grantsIn = (db: Sql, guildId: string): Promise<Grant[]> =>
  db.selectFrom('role_grants').selectAll().where('guild_id', '=', guildId).orderBy('player_id').execute();

/** Has the roles taken back that the bot has given in a server, or only those of one player there. */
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

/** Has the role given to these players, and taken from all others who have it from the bot. */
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
        // A champion who wins again is looked at again, since someone may have taken the role from them meanwhile.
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

/** Has the role taken back from a player who is deleting their data, in every server. */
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

export async function deleteGrant(db: Sql, { guild_id, role_id, player_id }: Grant): Promise<void> {
  await db
    .deleteFrom('role_grants')
    .where((row) => row.and({ guild_id, role_id, player_id }))
    .execute();
}
