// Posts a server's recap of a day, exactly once.
import { PermissionFlagsBits, SnowflakeUtil } from 'discord.js';
import type { Outgoing } from '../../../engine/ports/outbox.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../platform/calendar.ts';
import { deleteJob, moveJob, type Job } from '../../../store/queries/jobs.ts';
import { settingsOf } from '../../../store/queries/settings.ts';
import { withDelivery } from '../../../view/card.ts';
import { localize } from '../../../view/localize.ts';
import type { NextRun, Worker } from '../../jobs/scheduler.ts';
import type { Needs } from '../../services.ts';
import { recapCard } from './card.ts';
import { RECAP_JOB, recapTimeOf } from './plan.ts';

const { ViewChannel, SendMessages, ReadMessageHistory } = PermissionFlagsBits;

/** What the bot needs in a recap's channel. Without the history, a restart could not tell whether a recap was posted. */
export const RECAP_PERMISSIONS = [ViewChannel, SendMessages, ReadMessageHistory];

const GIVE_UP_AFTER_MS = 12 * HOUR_MS;
/** The longest that the worker waits for a recap to be sent, so that a few stuck channels do not hold up the others. */
const WAIT_FOR_SENDING_MS = 10_000;

type RecapNeeds = Needs<'store' | 'engine' | 'names' | 'channels' | 'clock'>;

/** When to try an overdue recap again. The wait is a quarter of how late it is, from a minute up to an hour. */
const nextTryAt = (dueAt: number, now: number): number =>
  now + Math.min(Math.max(Math.round((now - dueAt) / 4), MINUTE_MS), HOUR_MS);

/** Finishes the job in the transaction that records the card, and then waits for the outbox to send it. */
async function post(
  job: Job,
  { engine, names, clock }: RecapNeeds,
  channelId: string,
  language?: string,
): Promise<void> {
  const [guildId, day] = [job.guild_id, Number(job.key)];
  // Base 36 keeps this within the 25 characters of a nonce.
  const id = `recap.${day.toString(36)}.${BigInt(guildId).toString(36)}`;
  const dealtWith = new AbortController();
  const address: Omit<Outgoing, 'card'> = {
    id,
    sessionId: '',
    channelId,
    placement: 'channel',
    after: String(SnowflakeUtil.generate({ timestamp: clock.now() - MINUTE_MS })),
    since: clock.monotonic(),
    giveUpAfterMs: GIVE_UP_AFTER_MS,
    isLowPriority: true,
    watch({ kind }) {
      if (kind !== 'stalled') dealtWith.abort();
    },
  };
  const isPosted = await engine.announce(guildId, id, async (db) => {
    const card = (await moveJob(db, job, 'done')) && (await recapCard(db, names, guildId, day));
    // `ephemeral` keeps the card apart from the channel's game: it replaces no card, and keeps its own button.
    return card && { ...address, card: localize(withDelivery(card, { ephemeral: true, durable: true }), language) };
  });
  if (isPosted) await clock.sleep(WAIT_FOR_SENDING_MS, dealtWith.signal);
}

async function run(job: Job, needs: RecapNeeds): Promise<NextRun> {
  const { store, channels, clock } = needs;
  const settings = await store.read((db) => settingsOf(db, job.guild_id));
  const { recap_channel: channelId, language, recap_language } = settings;
  const [dueAt, now] = [recapTimeOf(settings, Number(job.key)), clock.now()];
  if (now < dueAt) return dueAt;
  // The job is deleted and not finished, so that it can be planned again. An owner may yet choose a channel, together
  // with a zone or an hour that puts this recap in the future.
  if (channelId === null) {
    await store.write((db) => deleteJob(db, job));
    return undefined;
  }
  // A recap that is a whole day late is dropped, since the next one is due.
  if (now >= dueAt + DAY_MS) return 'done';
  // Each request that Discord refuses counts towards an IP ban, so a recap waits for its permissions.
  if (channels.lacks(channelId, RECAP_PERMISSIONS)?.length !== 0) return nextTryAt(dueAt, now);
  await post(job, needs, channelId, language ?? recap_language ?? undefined);
  return undefined;
}

/** At this pace, the recaps of 10,000 servers take under ten minutes. */
export const recapWorker: Worker<RecapNeeds> = { kind: RECAP_JOB, perSecond: 20, run };
