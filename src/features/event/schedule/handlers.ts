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

/** The server's schedules, less those of others in channels that this member cannot see, whose prizes may be private. */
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
    // The gateway does not say who is in a private thread, so that takes the right to see them all.
    const needed = [
      PermissionFlagsBits.ViewChannel,
      ...(mayBePrivateThread ? [PermissionFlagsBits.ManageThreads] : []),
    ];
    return channels.memberLacks(parentId ?? channel_id, member, needed)?.length === 0;
  });
}

/** Deletes the schedules whose channels are gone, so that they take up none of the server's places. Returns the rest. */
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
      const twin = others.find(
        (one) => one.channel_id === channel_id && one.weekday === times.weekday && one.minute === minute,
      );
      if (twin) return ephemeralCard(t('schedule.taken'), scheduleLine(twin));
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
      // The record of each event names its host, who may not be seen again.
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

/** Removes the schedule with this `id`, or the only one here. If it is not clear which is meant, the host gets to choose. */
export async function unscheduleEvent(request: Request, needs: HostNeeds, id?: string): Promise<void> {
  const { reply, language } = request;
  if (!(await isFromHost(request, needs))) return;
  if (reply.source) reply.deferAs('update');
  const card = await withStore(request, needs, () =>
    needs.store.write(async (db) => {
      const shown = await schedulesShownTo(request, db, needs);
      const own = shown.filter(({ host_id }) => mayControl(request, host_id));
      const meant = meantBy(request, own, id);
      const isRemoved = meant !== undefined && (await deleteSchedule(db, meant));
      // Whoever is removing from the list sees what is left of it.
      const left = isRemoved && id === undefined ? [] : own.filter((one) => !isRemoved || one !== meant);
      const otherwise = own.length > 0 ? t('schedule.which') : shown.length > 0 ? NOT_YOURS : t('schedule.none');
      const heading: Line = isRemoved ? t('schedule.removed', { event: scheduleLine(meant) }) : otherwise;
      return withMostThatFit(left.length, language, (count) => removalCard([heading], left.slice(0, count)));
    }),
  );
  if (card) await (reply.source ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
}
