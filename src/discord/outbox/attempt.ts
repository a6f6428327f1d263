import type { DeliveryEvent } from '../../engine/ports/outbox.ts';
import { ephemeralCard, type LocalizedCard } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import { isChannelGone, isFinal, isWorthLogging, type Failure, type Try } from '../rest/failure.ts';
import { BARRED_RETRY_MS, isBarred, type Queued, type Transport } from '../transport.ts';
import { holdFlash, type Delivered } from './flash.ts';
import { coverFor } from './hide.ts';
import { merge, nextBatch } from './merge.ts';
import { coverNumbers, findShown } from './recovery.ts';
import { isWithdrawn, pause, remove, type Lane, type Sending } from './send-queue.ts';

// How a try at a message begins and ends, whichever way the message goes. It ends with its cards dealt with, one way or
// another, or with the failure that calls for the next.

/** The least time between two messages that a crowd causes. */
const QUIET_MS = 1000;
const PERMISSION_POLL_MS = 500;
const LONGEST_TIMEOUT_MS = 10_000;

const BLOCKED =
  'I may not post in this channel: give the bot View Channel and Send Messages there (in a thread, Send Messages in Threads, and unlock it)';

const TIMED_OUT =
  'I may not post in this channel, since a moderator has timed the bot out. Its cards wait for that to end';

export interface Attempt {
  sending: Sending;
  /** The newest card, whose address, nonce and reply the message has. */
  last: Queued;
  card: LocalizedCard;
  timeoutMs: number;
}

/** Fixes which cards the next message holds. */
export function beginAttempt(lane: Lane): Attempt | undefined {
  const sending = lane.sending ?? { batch: nextBatch(lane.queue, lane.skipped), skipped: lane.skipped };
  const last = sending.batch.at(-1);
  if (!last) return undefined;
  lane.sending = sending;
  if (last.card.delivery.flash) lane.flash ??= { outgoing: last };
  const cards = sending.batch.map(({ card }) => card);
  return {
    sending,
    last,
    // Withdrawn numbers are only sent again to find the message that may hold them.
    card: isWithdrawn(lane.flash) ? coverFor(last) : merge(cards, sending.skipped),
    // Numbers may be up while their answer is awaited, so that wait is shorter.
    timeoutMs: Math.min((last.card.delivery.flash ? 2000 : 4000) * (1 + lane.failures), LONGEST_TIMEOUT_MS),
  };
}

/** Frees the cards to be merged anew, or dropped. Only for cards that are done with, or surely were not sent. */
export function endAttempt(lane: Lane): void {
  const { flash, sending } = lane;
  sending?.echo?.forget();
  lane.sending = undefined;
  lane.flash = undefined;
  flash?.end?.reply?.dismiss();
  if (flash && isWithdrawn(flash) && lane.queue.includes(flash.outgoing)) {
    remove(lane, [flash.outgoing]);
    flash.outgoing.reply?.dismiss();
    lane.onDelivery(flash.outgoing, { kind: 'withdrawn' });
  }
}

export function finish(lane: Lane, { batch, skipped }: Sending, delivery: DeliveryEvent): void {
  remove(lane, batch);
  lane.skipped -= skipped;
  for (const outgoing of batch) lane.onDelivery(outgoing, delivery);
}

/** Notes where the game's card is now, also for its cards that are still waiting. */
function track(lane: Lane, { sending, card }: Attempt, { messageId, token, isEdit }: Omit<Delivered, 'at'>): void {
  const newest = sending.batch.findLast((outgoing) => !outgoing.card.delivery.ephemeral);
  if (!newest) return;
  const neverEdit = sending.batch.some((outgoing) => outgoing.card.delivery.neverEdit);
  // Numbers lose their buttons when they are hidden.
  const needsTidying = !neverEdit && !newest.card.delivery.flash && (card.buttons ?? []).length > 0;
  lane.live.shown(newest, { messageId, token, isEdit, needsTidying });
  for (const later of lane.queue) {
    if (
      later.sessionId === newest.sessionId &&
      later.editTarget &&
      !later.card.delivery.flash &&
      !sending.batch.includes(later)
    )
      later.editTarget = { messageId, token };
  }
}

export async function arrive(transport: Transport, lane: Lane, attempt: Attempt, delivered: Delivered): Promise<Try> {
  const { sending, last } = attempt;
  track(lane, attempt, delivered);
  const { messageId, isEdit, wasDeferred, isPrivate } = delivered;
  finish(lane, sending, { kind: 'sent', messageId, isEdit: isEdit === true || wasDeferred, isPrivate });
  for (const { reply, receivedAt } of sending.batch) {
    reply?.dismiss();
    if (receivedAt !== undefined) transport.monitor.replySeconds.observe((delivered.at - receivedAt) / 1000);
  }
  // A press that updates the card adds no message, and takes nothing of any limit.
  if (sending.batch.some(({ card }) => card.delivery.summary) && !(isEdit && delivered.isReply))
    lane.quietUntil = performance.now() + Math.max(QUIET_MS, transport.buckets.evenGapMs(last.channelId));
  if (lane.flash) await holdFlash(transport, lane, lane.flash, delivered);
  endAttempt(lane);
  return {};
}

export function giveUp(lane: Lane, { sending, last }: Attempt, channelGone = false): Try {
  const mayShow = sending.mayBeUpSince !== undefined && last.card.delivery.flash !== undefined && !channelGone;
  finish(lane, sending, { kind: 'failed', mayShow, channelGone });
  if (last.isLast) lane.live.forget(last.sessionId);
  const words = last.reach === 'tokens' ? t('game.unedited') : t('game.unposted');
  for (const { reply } of sending.batch) void reply?.show(ephemeralCard(words), 'ephemeral');
  endAttempt(lane);
  return {};
}

/** Ends an attempt whose message an earlier try has posted, and someone has deleted since. */
export function finishAsDeleted(lane: Lane, { sending, last }: Attempt): Try {
  // Only the newest card has the game's open question, which may have to be asked again.
  const newest = isWithdrawn(lane.flash) ? undefined : sending.batch.findLast(({ card }) => !card.delivery.ephemeral);
  finish(lane, { ...sending, batch: sending.batch.filter((one) => one !== newest) }, { kind: 'withdrawn' });
  if (newest) finish(lane, { batch: [newest], skipped: 0 }, { kind: 'lost' });
  if (last.isLast) lane.live.forget(last.sessionId);
  for (const { reply } of sending.batch) reply?.dismiss();
  endAttempt(lane);
  return {};
}

/** Looks for a message that may be up, when no nonce can lead to it. Numbers that are found this way are void. */
export async function search(transport: Transport, lane: Lane, attempt: Attempt): Promise<Try> {
  const { sending, last } = attempt;
  for (const outgoing of sending.batch) lane.onDelivery(outgoing, { kind: 'stalled' });
  if (last.card.delivery.flash) {
    const covered = await coverNumbers(transport, last);
    finish(lane, sending, covered.kind === 'withdrawn' && !isWithdrawn(lane.flash) ? { kind: 'lost' } : covered);
  } else {
    const messageId = (await findShown(transport, last))?.id;
    if (messageId !== undefined) return arrive(transport, lane, attempt, { messageId, at: performance.now() });
  }
  endAttempt(lane);
  return {};
}

/** Gives up, or readies the lane for another try. */
export function afterFailure(transport: Transport, lane: Lane, attempt: Attempt, failure: Failure): Try {
  const { sending, last } = attempt;
  if (isWorthLogging(failure) && (lane.failures === 0 || isFinal(failure))) {
    const whyBlocked = transport.channels.timedOutUntil(last.channelId) === undefined ? BLOCKED : TIMED_OUT;
    const what = failure.failed === 'blocked' ? whyBlocked : 'Could not send a message';
    transport.monitor.fault('discord', what, failure.error, { channel: last.channelId });
  }
  // A game's card gets its try however long a ban lasts, and numbers that may be up are followed to the end.
  const mayExpire =
    last.card.delivery.flash && sending.mayBeUpSince ? false : isWorthLogging(failure) || last.card.delivery.ephemeral;
  if (isFinal(failure) || (mayExpire && performance.now() > last.since + last.giveUpAfterMs))
    return giveUp(lane, attempt, isChannelGone(failure));

  for (const outgoing of sending.batch) lane.onDelivery(outgoing, { kind: 'stalled' });
  if (sending.mayBeUpSince === undefined) endAttempt(lane);
  return failure;
}

/** The pause before the next try, which ends early if the last one turns out to have worked. */
export async function pauseAfter(transport: Transport, lane: Lane, failure: Failure, ms: number): Promise<void> {
  const [head] = lane.queue;
  if (!head || ms === 0 || lane.sending?.echo?.seen) return;
  const wake = (): void => lane.waiting?.end();
  const poll = isBarred(transport, head.channelId, failure)
    ? setInterval(() => isBarred(transport, head.channelId, failure) || wake(), PERMISSION_POLL_MS)
    : undefined;
  lane.sending?.echo?.whenSeen(wake);
  await pause(lane, 'retry', poll ? BARRED_RETRY_MS : ms);
  clearInterval(poll);
}
