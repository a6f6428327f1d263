// Starts a scheduled event when it is due, exactly once. An event that cannot start within an hour is skipped.
import { randomInt } from 'node:crypto';
import { PermissionFlagsBits, RequestMethod, Routes, SnowflakeUtil } from 'discord.js';
import type { APIGuildMember, APIThreadChannel, RouteLike } from 'discord.js';
import type { Outcome } from '../../../discord/rest/api.ts';
import { isChannelGone, isMemberGone } from '../../../discord/rest/failure.ts';
import { callAsBot } from '../../../discord/rest/rest.ts';
import { HOUR_MS } from '../../../platform/calendar.ts';
import type { Job } from '../../../store/queries/jobs.ts';
import { settingsOf, zoneOf } from '../../../store/queries/settings.ts';
import type { Sql } from '../../../store/tables.ts';
import type { NextRun, Worker } from '../../jobs/scheduler.ts';
import type { Needs } from '../../services.ts';
import { mayHost, type InChannel } from '../hosts.ts';
import { launchOf } from '../options.ts';
import { eventPlugin } from '../plugin.ts';
import { addRound } from '../queries.ts';
import { deleteSchedule, durationFor, eventOf, advanceSchedule, SCHEDULE_JOB, scheduleOf } from './schedules.ts';
import type { Schedule, StoredEvent } from './schedules.ts';

const MAX_LATE_MS = HOUR_MS;
/** How often a start that has to wait is tried again. */
const RETRY_MS = 15_000;

type StartNeeds = Needs<'store' | 'engine' | 'rest' | 'channels' | 'roles' | 'languages' | 'clock'>;

/**
 * What keeps an event from starting.
 * - `wait`: something that may pass, such as another event, a missing permission or a timeout.
 * - `lapsed`: its host has left or may no longer host there, or the role that it asks for is gone.
 * - `gone`: its channel has been deleted.
 */
type Obstacle = 'wait' | 'lapsed' | 'gone';

const askDiscord = <Body>({ rest }: StartNeeds, { host_id }: Schedule, route: RouteLike): Promise<Outcome<Body>> =>
  callAsBot(rest, { priority: 'reply', by: host_id }, { method: RequestMethod.Get, route });

async function obstacleInChannel(
  needs: StartNeeds,
  schedule: Schedule,
  parentId?: string,
): Promise<Obstacle | undefined> {
  const { guild_id, channel_id } = schedule;
  const { channels, engine } = needs;
  // A thread has the permissions of the channel that it is in.
  const permissionsChannel = parentId ?? channel_id;
  if (channels.isGone(guild_id, permissionsChannel)) return 'gone';
  if (engine.channelGame(channel_id)?.game === eventPlugin) return 'wait';
  if (!channels.mayReadHistory(permissionsChannel) || channels.mayPost(channel_id) === false) return 'wait';
  if (parentId === undefined) return undefined;
  // A thread is archived after some days without a message, and the gateway then says nothing of it.
  const thread = await askDiscord<APIThreadChannel>(needs, schedule, Routes.channel(channel_id));
  if (thread.failed) return isChannelGone(thread) ? 'gone' : 'wait';
  const mayPost = channels.lacks(parentId, [PermissionFlagsBits.SendMessagesInThreads])?.length === 0;
  return mayPost && !thread.body.thread_metadata?.locked ? undefined : 'wait';
}

/**
 * Fetches the host from Discord, and checks that they may still host in the channel. The cache cannot say, because
 * without a privileged intent the gateway does not report that a member has left or lost a role.
 */
async function hostOf(needs: StartNeeds, schedule: Schedule, parentId?: string): Promise<InChannel | Obstacle> {
  const { guild_id: guildId, host_id: player } = schedule;
  const { store, channels, clock } = needs;
  const found = await askDiscord<APIGuildMember>(needs, schedule, Routes.guildMember(guildId, player));
  if (found.failed) return isMemberGone(found) ? 'lapsed' : 'wait';
  const { roles, communication_disabled_until: timedOutUntil } = found.body;
  const [channelId, member] = [parentId ?? schedule.channel_id, { id: player, roles }];
  const host: InChannel = {
    guildId,
    player,
    roles,
    playerHas: (permission) => channels.memberLacks(channelId, member, [permission])?.length === 0,
    botHas: (permission) => channels.lacks(channelId, [permission])?.length === 0,
  };
  if (!mayHost(host, await store.read((db) => settingsOf(db, guildId)))) return 'lapsed';
  // A closed channel and a timeout usually pass, so neither ends the schedule.
  const isMuted = !channels.memberMayWrite(channelId, member, parentId !== undefined);
  return isMuted || Date.parse(timedOutUntil ?? '') > clock.now() ? 'wait' : host;
}

/** An id for a game that no interaction has started. Its lower bits are random, since many start in one millisecond. */
const freshId = (now: number): string =>
  String(
    SnowflakeUtil.generate({
      timestamp: now,
      workerId: BigInt(randomInt(32)),
      processId: BigInt(randomInt(32)),
      increment: BigInt(randomInt(4096)),
    }),
  );

async function start(needs: StartNeeds, schedule: Schedule, stored: StoredEvent): Promise<Obstacle | 'started'> {
  const { guild_id: guildId, channel_id: channelId, host_id: owner } = schedule;
  // Nobody could enter an event that asks for a role which has been deleted.
  if (stored.options.role !== undefined && !needs.roles.get(guildId, stored.options.role)) return 'lapsed';
  const host =
    (await obstacleInChannel(needs, schedule, stored.parentId)) ?? (await hostOf(needs, schedule, stored.parentId));
  if (typeof host === 'string') return host;
  const zone = await needs.store.read((db) => zoneOf(db, guildId));
  const now = needs.clock.now();
  const id = freshId(now);
  const durationMs = durationFor(schedule, stored.options.durationMs, zone, now);
  const started = await needs.engine.start({
    ...launchOf({ ...stored.options, durationMs }, id, host, needs),
    id,
    interactionId: id,
    guildId,
    channelId,
    owner,
    placement: 'channel',
    isScheduled: true,
    language: needs.languages.ofServer(guildId) ?? stored.language,
    async alsoSave(db) {
      if (!(await advanceSchedule(db, schedule, await zoneOf(db, guildId))))
        throw new Error('Its schedule has just been changed');
    },
  });
  return started === 'done' ? 'started' : 'wait';
}

/** Notes why there was no event, in the channel's record of rounds that /event status shows. */
function recordMissedStart(db: Sql, schedule: Schedule, outcome: 'skipped' | 'lapsed'): Promise<void> {
  const { id: session_id, guild_id, channel_id, host_id, starts_at: ended_at } = schedule;
  const prize = eventOf(schedule)?.options.prize;
  const round = {
    channel_id,
    ended_at,
    session_id,
    guild_id,
    host_id,
    outcome,
    round: null,
    player_id: null,
    is_chosen: null,
  };
  return addRound(db, { ...round, prize: prize === undefined ? null : JSON.stringify(prize) });
}

/**
 * Returning `done` does not end a schedule that repeats. `advanceSchedule` has planned its job again by then, and the
 * scheduler leaves a job alone that has changed since it was claimed.
 */
async function run({ key }: Job, needs: StartNeeds): Promise<NextRun> {
  const { store, clock } = needs;
  const schedule = await store.read((db) => scheduleOf(db, key));
  if (!schedule) return 'done';
  if (clock.now() < schedule.starts_at) return schedule.starts_at;

  const stored = eventOf(schedule);
  const isTooLate = clock.now() >= schedule.starts_at + MAX_LATE_MS;
  const outcome = isTooLate || !stored ? 'skipped' : await start(needs, schedule, stored);
  if (outcome === 'wait') return clock.now() + RETRY_MS;
  if (outcome === 'started') return 'done';
  await store.write(async (db) => {
    // This is false if another process, or the host, has changed the schedule meanwhile.
    const isOurs = await (outcome === 'skipped'
      ? advanceSchedule(db, schedule, await zoneOf(db, schedule.guild_id))
      : deleteSchedule(db, schedule));
    if (isOurs && outcome !== 'gone') await recordMissedStart(db, schedule, outcome);
  });
  return 'done';
}

/** A start makes two requests: one for its host, and its opening card. */
export const scheduleWorker: Worker<StartNeeds> = { kind: SCHEDULE_JOB, perSecond: 8, run };
