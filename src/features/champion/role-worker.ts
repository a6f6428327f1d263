// Gives and takes the champion's role until Discord agrees with the record in `grants.ts`.
import { RequestMethod, Routes, type APIGuildMember, type RouteLike } from 'discord.js';
import type { Outcome } from '../../discord/rest/api.ts';
import { isMemberGone, isRetryable, isWorthLogging, type Failure } from '../../discord/rest/failure.ts';
import { callAsBot } from '../../discord/rest/rest.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/calendar.ts';
import type { Job } from '../../store/queries/jobs.ts';
import { settingsOf } from '../../store/queries/settings.ts';
import type { NextRun, Worker } from '../jobs/scheduler.ts';
import type { Needs } from '../services.ts';
import { changeGrant, deleteGrant, grantsIn, ROLE_JOB, type Grant } from './grants.ts';
import { whyUnfit } from './role-rules.ts';

type RoleNeeds = Needs<'store' | 'rest' | 'roles' | 'clock' | 'monitor'>;

/** How long it is until a grant is looked at again, by where it stands. */
const WAITS_MS = {
  /** Discord has not answered. */
  unanswered: MINUTE_MS,
  /** An owner has to change something first. */
  refused: HOUR_MS,
  /** The player has the role, which has to be checked for new powers. */
  held: 7 * DAY_MS,
  /** Its row is deleted. */
  closed: Infinity,
};
type Standing = keyof typeof WAITS_MS;

const request = <Body>({ rest }: RoleNeeds, method: RequestMethod, route: RouteLike): Promise<Outcome<Body>> =>
  callAsBot(rest, { priority: 'low', by: '' }, { method, route, isLowPriority: true });

async function close({ store }: RoleNeeds, grant: Grant): Promise<Standing> {
  await store.write((db) => deleteGrant(db, grant));
  return 'closed';
}

async function afterFailure(needs: RoleNeeds, grant: Grant, failure: Failure): Promise<Standing> {
  if (isMemberGone(failure)) return close(needs, grant);
  if (isWorthLogging(failure))
    needs.monitor.fault('discord', "Could not move the champion's role", failure.error, { server: grant.guild_id });
  if (isRetryable(failure)) return 'unanswered';
  await needs.store.write((db) => changeGrant(db, grant, { is_refused: 1 }));
  return 'refused';
}

/** Makes the player have the role, or not. Discord is asked first, since an earlier try may have worked unconfirmed. */
async function apply(needs: RoleNeeds, grant: Grant, shouldHave: boolean): Promise<Standing> {
  const { guild_id, role_id, player_id, state } = grant;
  const setState = (next: Grant['state']): Promise<void> =>
    needs.store.write((db) => changeGrant(db, grant, { state: next, is_refused: 0 }));
  const member = await request<APIGuildMember>(needs, RequestMethod.Get, Routes.guildMember(guild_id, player_id));
  if (member.failed) return afterFailure(needs, grant, member);
  const has = member.body.roles.includes(role_id);
  // Someone else has given it to them, so it is not the bot's to take.
  if (has && state === 'planned') return close(needs, grant);

  if (has !== shouldHave) {
    if (shouldHave) await setState('requested');
    const method = shouldHave ? RequestMethod.Put : RequestMethod.Delete;
    const changed = await request(needs, method, Routes.guildMemberRole(guild_id, player_id, role_id));
    if (changed.failed && shouldHave && changed.failed !== 'unsure') await setState('planned');
    if (changed.failed) return afterFailure(needs, grant, changed);
  }
  if (!grant.is_wanted) return close(needs, grant);
  await setState(shouldHave ? 'given' : 'planned');
  return shouldHave ? 'held' : 'refused';
}

async function settle(needs: RoleNeeds, grant: Grant, isFit: boolean): Promise<Standing> {
  const { guild_id, role_id, is_wanted, state } = grant;
  if (!needs.roles.get(guild_id, role_id) || (!is_wanted && state === 'planned')) return close(needs, grant);
  const shouldHave = is_wanted === 1 && isFit;
  if (shouldHave && state === 'given') return 'held';
  // Each request that Discord refuses counts towards an IP ban, so none is made that the cache knows to be hopeless.
  const isHopeless = needs.roles.obstacleTo(guild_id, role_id) !== undefined;
  return isHopeless || (!shouldHave && state === 'planned') ? 'refused' : apply(needs, grant, shouldHave);
}

async function run({ guild_id }: Job, needs: RoleNeeds): Promise<NextRun> {
  const { store, roles, clock } = needs;
  const [settings, grants] = await store.read(
    async (db) => [await settingsOf(db, guild_id), await grantsIn(db, guild_id)] as const,
  );
  let waitMs = Infinity;
  for (const grant of grants) {
    const standing = await settle(needs, grant, whyUnfit(roles, settings, grant.role_id) === undefined);
    waitMs = Math.min(waitMs, WAITS_MS[standing]);
  }
  return waitMs === Infinity ? 'done' : clock.now() + waitMs;
}

/** A job usually makes four requests: two for the old champion, and two for the new. */
export const roleWorker: Worker<RoleNeeds> = { kind: ROLE_JOB, perSecond: 1.5, run };
