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

/** How long it is until a grant is looked at again, by its status. */
const WAITS_MS = {
  /** Discord has not answered. */
  unanswered: MINUTE_MS,
  /** An owner has to change something first. */
  refused: HOUR_MS,
  /** The player has the role. An owner may add permissions to it, and it is then taken back. */
  held: 7 * DAY_MS,
  /** Nothing is left to do, and the grant's row has been deleted. */
  closed: Infinity,
};
type GrantStatus = keyof typeof WAITS_MS;

const callDiscord = <Body>({ rest }: RoleNeeds, method: RequestMethod, route: RouteLike): Promise<Outcome<Body>> =>
  callAsBot(rest, { priority: 'low', by: '' }, { method, route, isLowPriority: true });

async function closeGrant({ store }: RoleNeeds, grant: Grant): Promise<GrantStatus> {
  await store.write((db) => deleteGrant(db, grant));
  return 'closed';
}

async function afterFailure(needs: RoleNeeds, grant: Grant, failure: Failure): Promise<GrantStatus> {
  if (isMemberGone(failure)) return closeGrant(needs, grant);
  if (isWorthLogging(failure))
    needs.monitor.fault('discord', "Could not move the champion's role", failure.error, { server: grant.guild_id });
  if (isRetryable(failure)) return 'unanswered';
  await needs.store.write((db) => changeGrant(db, grant, { is_refused: 1 }));
  return 'refused';
}

/** Gives or takes the role. The member is read first, since an earlier try may have worked without an answer. */
async function changeMember(needs: RoleNeeds, grant: Grant, shouldHave: boolean): Promise<GrantStatus> {
  const { guild_id, role_id, player_id, state } = grant;
  const setState = (next: Grant['state']): Promise<void> =>
    needs.store.write((db) => changeGrant(db, grant, { state: next, is_refused: 0 }));
  const member = await callDiscord<APIGuildMember>(needs, RequestMethod.Get, Routes.guildMember(guild_id, player_id));
  if (member.failed) return afterFailure(needs, grant, member);
  const has = member.body.roles.includes(role_id);
  // The player has the role from someone else, so the bot must never take it away.
  if (has && state === 'planned') return closeGrant(needs, grant);

  if (has !== shouldHave) {
    // This is saved first, so that after a crash the bot knows that the role may have come from it.
    if (shouldHave) await setState('requested');
    const method = shouldHave ? RequestMethod.Put : RequestMethod.Delete;
    const changed = await callDiscord(needs, method, Routes.guildMemberRole(guild_id, player_id, role_id));
    // The request has certainly had no effect, so the player does not have the role from the bot.
    if (changed.failed && shouldHave && changed.failed !== 'unsure') await setState('planned');
    if (changed.failed) return afterFailure(needs, grant, changed);
  }
  if (!grant.is_wanted) return closeGrant(needs, grant);
  // A champion whose role has become unfit keeps the grant, and gets the role again once an owner has mended it.
  await setState(shouldHave ? 'given' : 'planned');
  return shouldHave ? 'held' : 'refused';
}

/** Does what one grant still needs, if anything. `isFit` says whether its role may go to a champion. */
async function syncGrant(needs: RoleNeeds, grant: Grant, isFit: boolean): Promise<GrantStatus> {
  const { guild_id, role_id, is_wanted, state } = grant;
  const isRoleGone = !needs.roles.get(guild_id, role_id);
  const isNotGiven = state === 'planned';
  if (isRoleGone || (!is_wanted && isNotGiven)) return closeGrant(needs, grant);
  const shouldHave = is_wanted === 1 && isFit;
  if (shouldHave && state === 'given') return 'held';
  // The role is wanted but unfit, and there is nothing to take back.
  if (!shouldHave && isNotGiven) return 'refused';
  // Each request that Discord refuses counts towards an IP ban, so none is made that the cache knows to be hopeless.
  const isHopeless = needs.roles.obstacleTo(guild_id, role_id) !== undefined;
  return isHopeless ? 'refused' : changeMember(needs, grant, shouldHave);
}

async function run({ guild_id }: Job, needs: RoleNeeds): Promise<NextRun> {
  const { store, roles, clock } = needs;
  const [settings, grants] = await store.read(
    async (db) => [await settingsOf(db, guild_id), await grantsIn(db, guild_id)] as const,
  );
  let waitMs = Infinity;
  for (const grant of grants) {
    const status = await syncGrant(needs, grant, whyUnfit(roles, settings, grant.role_id) === undefined);
    waitMs = Math.min(waitMs, WAITS_MS[status]);
  }
  return waitMs === Infinity ? 'done' : clock.now() + waitMs;
}

/** A job usually makes four requests: two for the old champion, and two for the new. */
export const roleWorker: Worker<RoleNeeds> = { kind: ROLE_JOB, perSecond: 1.5, run };
