import { RequestMethod, Routes, type APIMessage } from 'discord.js';
import { note, type Card } from '../../card.ts';
import type { Parcel, Report } from '../../sessions/ports.ts';
import { backoffMs, type Call, type Failure } from '../api.ts';
import type { Grant, Urgency } from '../budget.ts';
import { isAlive, originalOf, type Link } from '../link.ts';
import { flagsFor, render } from '../render.ts';
import type { Buckets } from './buckets.ts';
import { holdFlash, type Delivered } from './flash.ts';
import { pause, remove, type Lane } from './lane.ts';
import { merge, nextBatch } from './merge.ts';

/** The least time between two messages that a crowd causes. */
const QUIET_MS = 1000;
const PERMISSION_POLL_MS = 500;

const WORDS = {
  unposted: 'That counted, but Discord is not letting me post in this channel.',
  blocked:
    'I may not post in this channel: give the bot View Channel and Send Messages there (in a thread, Send Messages in Threads, and unlock it)',
};

export interface Courier {
  link: Link;
  buckets: Buckets;
  /** By what the gateway has said of permissions. Undefined for a channel that it has not mentioned. */
  mayPost: (channelId: string) => boolean | undefined;
}

type Sending = NonNullable<Lane['sending']> & { last: Parcel; card: Card };

export const postCall = ({ channelId, id }: Parcel, card: Card): Call => ({
  method: RequestMethod.Post,
  route: Routes.channelMessages(channelId),
  body: { ...render(card), flags: flagsFor(card), nonce: id, enforce_nonce: true },
});

/** Fixes which parcels the next message holds. */
function startSending(lane: Lane): Sending | undefined {
  const sending = lane.sending ?? { batch: nextBatch(lane.queue, lane.skipped), skipped: lane.skipped };
  const last = sending.batch.at(-1);
  if (!last) return undefined;
  lane.sending = sending;
  if (last.card.flash) lane.flash ??= { parcel: last };
  return {
    ...sending,
    last,
    card: merge(
      sending.batch.map(({ card }) => card),
      sending.skipped,
    ),
  };
}

/** Frees the parcels to be merged anew, or dropped. Only for parcels that surely were not sent. */
function stopSending(lane: Lane): void {
  lane.sending?.sighting?.forget();
  lane.sending = undefined;
  const { flash } = lane;
  lane.flash = undefined;
  if (flash?.end && lane.queue.includes(flash.parcel)) {
    remove(lane, [flash.parcel]);
    flash.parcel.report({ kind: 'withdrawn' });
  }
}

function finish(lane: Lane, { batch, skipped }: Sending, report: Report): void {
  remove(lane, batch);
  lane.skipped -= skipped;
  lane.failures = 0;
  for (const parcel of batch) parcel.report(report);
}

async function arrive({ link, buckets }: Courier, lane: Lane, sending: Sending, delivered: Delivered): Promise<void> {
  const { batch, last } = sending;
  finish(lane, sending, { kind: 'sent', messageId: delivered.messageId });
  for (const { reply, heardAt } of batch) {
    reply?.close();
    if (heardAt !== undefined) link.monitor.replySeconds.observe((delivered.at - heardAt) / 1000);
  }
  if (batch.some(({ card }) => card.brief))
    lane.quietUntil = Date.now() + Math.max(QUIET_MS, buckets.evenGapMs(last.channelId));
  if (lane.flash) await holdFlash(link, buckets, lane, lane.flash, delivered);
  stopSending(lane);
}

function giveUp(lane: Lane, sending: Sending, channelGone: boolean): void {
  const mayShow = lane.sending?.sighting !== undefined && sending.card.flash !== undefined && !channelGone;
  finish(lane, sending, { kind: 'failed', mayShow, channelGone });
  for (const { reply } of sending.batch) void reply?.show(note(WORDS.unposted), 'player');
  stopSending(lane);
}

async function afterFailure({ link, mayPost }: Courier, lane: Lane, sending: Sending, failure: Failure): Promise<void> {
  const { channelId, giveUpAt } = sending.last;
  if (failure.failed !== 'limited' && (lane.failures === 0 || failure.failed !== 'blocked')) {
    const what = failure.failed === 'blocked' ? WORDS.blocked : 'Could not send a message';
    link.monitor.fault('discord', what, failure.error, { channel: channelId });
  }
  if (failure.failed === 'gone' || failure.failed === 'rejected' || Date.now() > giveUpAt) {
    return giveUp(lane, sending, failure.failed === 'gone');
  }
  for (const parcel of sending.batch) parcel.report({ kind: 'stalled' });
  const sighting = lane.sending?.sighting;
  if (!sighting) stopSending(lane);

  // Looking at the cached permissions is free, while each refused try counts towards a ban.
  const wake = (): void => lane.waiting?.end();
  const isBarred = failure.failed === 'blocked' && mayPost(channelId) === false;
  const poll = isBarred ? setInterval(() => mayPost(channelId) && wake(), PERMISSION_POLL_MS) : undefined;
  sighting?.whenSeen(wake);
  await pause(lane, 'retry', backoffMs(failure, failure.failed === 'limited' ? 0 : lane.failures++));
  clearInterval(poll);
}

async function waitForRoom({ link, buckets }: Courier, lane: Lane, head: Parcel): Promise<Grant | undefined> {
  const hideMs = head.card.flash?.ms;
  const waitMs = buckets.waitMs(head.channelId, hideMs);
  if (waitMs > 0) {
    await pause(lane, 'room', waitMs);
    return undefined;
  }
  const isUnhurried = lane.queue.every(({ unhurried }) => unhurried);
  // Numbers that may be up already have to be found before they can be hidden.
  const urgency: Urgency = lane.sending && head.card.flash ? 'hide' : isUnhurried ? 'unhurried' : 'reply';
  const { granted, cancel } = link.budget.request(urgency, hideMs);
  lane.waiting = { for: isUnhurried ? 'quiet' : 'room', end: cancel };
  return granted.finally(() => (lane.waiting = undefined));
}

async function sendToChannel(courier: Courier, lane: Lane, head: Parcel): Promise<void> {
  const { link, buckets } = courier;
  const grant = lane.sending?.sighting?.seen ? undefined : await waitForRoom(courier, lane, head);
  const seenEarlier = lane.sending?.sighting?.seen;
  // Chosen only now, so that the message holds all that has piled up during the wait.
  const sending = (grant ?? seenEarlier) && startSending(lane);
  if (!sending || seenEarlier || !grant) {
    grant?.now.cancel();
    if (sending && seenEarlier)
      await arrive(courier, lane, sending, {
        messageId: seenEarlier.message.id,
        at: seenEarlier.at,
        hideSlot: grant?.later,
      });
    else grant?.later?.cancel();
    return;
  }

  const sighting = sending.sighting ?? link.sightings.expect(sending.last.id);
  const timeoutMs = Math.min((sending.card.flash ? 2000 : 4000) * (1 + lane.failures), 10_000);
  const outcome = await grant.now.spend(() =>
    link.api.asBot<APIMessage>({ ...postCall(sending.last, sending.card), sighting, timeoutMs }),
  );
  if (!outcome.failed) buckets.note(head.channelId, 'send', outcome.headers);
  const message = outcome.failed ? sighting.seen?.message : outcome.body;
  if (message) {
    sighting.forget();
    const at = (outcome.failed && sighting.seen?.at) || Date.now();
    return arrive(courier, lane, sending, { messageId: message.id, at, hideSlot: grant.later });
  }

  grant.later?.cancel();
  if (outcome.failed === 'unsure' && lane.sending) lane.sending.sighting = sighting;
  else if (!sending.sighting) sighting.forget();
  if (outcome.failed) await afterFailure(courier, lane, sending, outcome);
}

/** A private game has no channel to fall back on: a card answers a click, or replaces the answer to the last one. */
async function sendPrivately(courier: Courier, lane: Lane, sending: Sending): Promise<void> {
  const { link } = courier;
  const { reply, token } = sending.last;
  const sent = await reply?.show(sending.card, 'player');
  if (sent) return arrive(courier, lane, sending, { ...sent, token });
  if (!isAlive(token)) return giveUp(lane, sending, false);
  const outcome = await link.api.byToken({
    method: RequestMethod.Patch,
    route: originalOf(link, token),
    body: render(sending.card),
  });
  await (outcome.failed
    ? afterFailure(courier, lane, sending, outcome)
    : arrive(courier, lane, sending, { at: Date.now(), token }));
}

/** One try at the front of the lane. What was not sent is still there afterwards. */
export async function sendNext(courier: Courier, lane: Lane, head: Parcel): Promise<void> {
  const reply = lane.sending ? undefined : nextBatch(lane.queue, lane.skipped).at(-1)?.reply;
  if (!head.isPrivate && !reply?.isFresh()) return sendToChannel(courier, lane, head);
  const sending = startSending(lane);
  if (!sending) return;
  if (head.isPrivate) return sendPrivately(courier, lane, sending);
  const sent = await reply?.show(sending.card, 'channel');
  if (sent) await arrive(courier, lane, sending, { ...sent, token: reply?.token });
  else stopSending(lane);
}
