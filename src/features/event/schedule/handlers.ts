// Handles /event schedule and /event unschedule.
import { PermissionFlagsBits } from 'discord.js';
import type { Options } from '../../../discord/interactions/options.ts';
import type { Request } from '../../../discord/interactions/request.ts';
import { withMostThatFit } from '../../../discord/render/markdown.ts';
import { enrol } from '../../../engine/persistence/credit.ts';
import { readTimeOfDay } from '../../../i18n/typed/time-of-day.ts';
import { UTC } from '../../../platform/calendar.ts';
import { settingsOf } from '../../../store/queries/settings.ts';
import type { Sql } from '../../../store/tables.ts';
import { ephemeralCard } from '../../../view/card.ts';
import { t, type Line } from '../../../view/text.ts';
import type { Needs } from '../../services.ts';
import { withStore } from '../../with-store.ts';
import { isFromHost, mayControl, NOT_YOURS } from '../hosts.ts';
import { eventAskedFor, type HostNeeds } from '../options.ts';
import { confirmationCard, removalCard, scheduleLine } from './cards.ts';
import { DAYS, deleteSchedule, eventOf, MAX_SCHEDULES, nextStart } from './schedules.ts';
import { saveSchedule, schedulesIn, type Schedule, type StoredEvent } from './schedules.ts';

/** The member's own schedules, and those in channels that they can view. Any other may have a private prize. */
export async function schedulesShownTo(
  request: Request,
  db: Sql,
  { channels }: Needs<'channels'>,
): Promise<Schedule[]> {
  const member = { id: request.player, roles: request.roles };
  return (await schedulesIn(db, request.guildId)).filter((schedule) => {
    const { channel_id, host_id } = schedule;
    if (channel_id === request.channelId || host_id === request.player) return true;
    const { parentId, mayBePrivateThread } = eventOf(schedule) ?? {};
    // The gateway does not say who is in a private thread, so only a member who may see all threads is shown its
    // schedule.
    const needed = [
      PermissionFlagsBits.ViewChannel,
      ...(mayBePrivateThread ? [PermissionFlagsBits.ManageThreads] : []),
    ];
    return channels.memberLacks(parentId ?? channel_id, member, needed)?.length === 0;
  });
}

/** Deletes the schedules whose channels are gone, so that they do not count towards the limit. Returns the rest. */
async function deleteOrphans(db: Sql, { channels }: Needs<'channels'>, guildId: string): Promise<Schedule[]> {
  const kept = [];
  for (const schedule of await schedulesIn(db, guildId)) {
    if (channels.isGone(guildId, eventOf(schedule)?.parentId ?? schedule.channel_id))
      await deleteSchedule(db, schedule);
    else kept.push(schedule);
  }
  return kept;
}

export async function scheduleEvent(
  request: Request,
  needs: HostNeeds & Needs<'names' | 'scheduler' | 'clock'>,
  options: Options,
): Promise<void> {
  const { id, guildId: guild_id, channelId: channel_id, player: host_id, language } = request;
  const asked = await eventAskedFor(request, needs, options);
  if (!asked) return;
  const [day, typedTime] = [options.text('day'), options.text('time') ?? ''];
  const minute = readTimeOfDay(typedTime);
  if (minute === undefined) return request.tell(t('schedule.badTime', { time: { typed: typedTime } }));
  const times = { weekday: day === 'every-day' ? null : DAYS.findIndex((one) => one === day), minute, last_day: 0 };
  const data = JSON.stringify({
    options: asked,
    language,
    parentId: request.parentId,
    mayBePrivateThread: request.mayBePrivateThread,
  } satisfies StoredEvent);

  const card = await withStore(request, needs, () =>
    needs.store.write(async (db) => {
      const others = await deleteOrphans(db, needs, guild_id);
      if (others.length >= MAX_SCHEDULES) return ephemeralCard(t('schedule.full', { most: MAX_SCHEDULES }));
      const duplicate = others.find(
        (one) => one.channel_id === channel_id && one.weekday === times.weekday && one.minute === minute,
      );
      if (duplicate) return ephemeralCard(t('schedule.taken'), scheduleLine(duplicate));
      const { zone } = await settingsOf(db, guild_id);
      const start = nextStart(times, zone ?? UTC, needs.clock.now());
      const schedule = {
        id,
        guild_id,
        channel_id,
        host_id,
        ...times,
        ...start,
        is_once: Number(options.values.once === true),
        data,
      };
      await saveSchedule(db, schedule);
      // The host's name is stored now for the record of rounds, since the event starts without an interaction of
      // theirs.
      await enrol(db, needs, { guild_id, player_id: host_id });
      return confirmationCard(schedule, zone ?? undefined);
    }),
  );
  if (!card) return;
  needs.scheduler.check();
  await request.reply.show(card, 'ephemeral');
}

/** The schedule that a request plainly means: the one whose button was pressed, or else the only one in this channel. */
function meantBy(request: Request, schedules: Schedule[], id?: string): Schedule | undefined {
  const fitting = schedules.filter((one) => (id === undefined ? one.channel_id === request.channelId : one.id === id));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Removes the schedule that is meant, if that is clear. Returns what to say, and the schedules to offer below it. */
async function removeMeant(
  request: Request,
  db: Sql,
  needs: HostNeeds,
  id?: string,
): Promise<{ heading: Line; offered: Schedule[] }> {
  const shown = await schedulesShownTo(request, db, needs);
  const removable = shown.filter(({ host_id }) => mayControl(request, host_id));
  const meant = meantBy(request, removable, id);
  if (meant && (await deleteSchedule(db, meant))) {
    // A host who has pressed a button in the list sees what is left of that list.
    const offered = id === undefined ? [] : removable.filter((one) => one !== meant);
    return { heading: t('schedule.removed', { event: scheduleLine(meant) }), offered };
  }
  if (removable.length > 0) return { heading: t('schedule.which'), offered: removable };
  return { heading: shown.length > 0 ? NOT_YOURS : t('schedule.none'), offered: [] };
}

/** Removes the schedule with this `id`, or the only one here. If it is not clear which is meant, the host gets to choose. */
export async function unscheduleEvent(request: Request, needs: HostNeeds, id?: string): Promise<void> {
  const { reply, language } = request;
  if (!(await isFromHost(request, needs))) return;
  if (reply.source) reply.deferAs('update');
  const outcome = await withStore(request, needs, () => needs.store.write((db) => removeMeant(request, db, needs, id)));
  if (!outcome) return;
  const { heading, offered } = outcome;
  const card = withMostThatFit(offered.length, language, (count) => removalCard([heading], offered.slice(0, count)));
  await (reply.source ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
}
