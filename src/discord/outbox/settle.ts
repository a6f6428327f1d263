// Acts on the result of a try: moves each card of the batch to its next state, and says whether to try again.
import { ephemeralCard } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { isChannelGone, isFinal, isWorthLogging, type Failure, type Try } from '../rest/failure.ts';
import type { Rest } from '../rest/rest.ts';
import type { Attempt, Result, Shown } from './attempt.ts';
import { isFlash, type Change, type Delivery } from './delivery.ts';
import { runFlash, type FlashNeeds } from './flash.ts';
import type { Pictures } from './pictures.ts';
import type { Batch } from './send-queue.ts';

/** The least time between two messages that a crowd causes. */
const GATHER_MS = 1000;

const BLOCKED =
  'I may not post in this channel: give the bot View Channel and Send Messages there (in a thread, Send Messages in Threads, and unlock it)';
const TIMED_OUT =
  'I may not post in this channel, since a moderator has timed the bot out. Its cards wait for that to end';

export interface SettleNeeds extends FlashNeeds {
  rest: Rest;
  channels: ChannelCache;
  pictures: Pictures;
}

function advanceAll({ deliveries }: Batch, change: Change): void {
  for (const delivery of deliveries) delivery.advance(change);
}

/** The card that holds the game's open question. Ephemeral cards that are merged with it are only notes. */
const gameCardOf = ({ deliveries }: Batch): Delivery | undefined =>
  deliveries.findLast(({ card }) => !card.delivery.ephemeral);

const isUnconfirmedFlash = (delivery: Delivery): boolean => isFlash(delivery) && delivery.state.name === 'unconfirmed';

/** Returns the failure if the next try should follow after a pause. */
export async function settle(needs: SettleNeeds, attempt: Attempt, result: Result): Promise<Try> {
  const { batch } = attempt;
  const { last } = batch;
  if ('mayBeSent' in result && result.mayBeSent) advanceAll(batch, { kind: 'maybeSent', at: needs.clock.monotonic() });
  switch (result.kind) {
    case 'shown':
      await onShown(needs, attempt, result.shown);
      break;
    case 'failed':
      return onFailure(needs, attempt, result.failure);
    case 'reroute':
      break;
    case 'search':
      await search(needs, attempt);
      break;
    case 'deleted':
      for (const delivery of batch.deliveries)
        delivery.advance({ kind: delivery === gameCardOf(batch) ? 'lost' : 'withdrawn' });
      if (last.isLast) needs.liveCards.forget(last.sessionId);
      break;
    case 'duplicate':
      // Older cards that were to share the message still have to go.
      last.advance({ kind: 'unacknowledged' });
      break;
    case 'noRoute':
      if (!last.routes.hasChannelRoute) return giveUp(needs, batch);
      // This is a flash whose message is gone. It may not be posted elsewhere, so its game makes a new one.
      needs.liveCards.forget(last.sessionId);
      last.advance({ kind: 'lost' });
  }
  return {};
}

async function onShown(needs: SettleNeeds, attempt: Attempt, shown: Shown): Promise<void> {
  const { queue, batch, card, grant } = attempt;
  const { messageId, token, isEdit, isReply, wasDeferred, isPrivate, at } = shown;
  noteLiveCard(needs, attempt, shown);
  advanceAll(batch, { kind: 'sent', messageId, isEdit: isEdit === true || wasDeferred, isPrivate });
  for (const { receivedAt } of batch.deliveries)
    if (receivedAt !== undefined) needs.monitor.replySeconds.observe((at - receivedAt) / 1000);
  // A press that updates its own card adds no message, and counts towards no rate limit.
  if (batch.deliveries.some(({ card }) => card.delivery.summary) && !(isEdit && isReply))
    queue.gatherFor(Math.max(GATHER_MS, needs.rest.buckets.evenGapMs(batch.last.channelId)));
  if (card.picture && !shown.hasPicture)
    void needs.pictures.add(batch.last.routes.addressOf({ messageId, token }), card);
  if (isFlash(batch.last)) await runFlash(needs, queue, batch.last, shown, grant?.later);
}

/** Notes which message shows the game's card, and aims the game's waiting cards at it. */
function noteLiveCard(
  { liveCards }: SettleNeeds,
  { queue, batch, card }: Attempt,
  { messageId, token, isEdit }: Shown,
): void {
  const gameCard = gameCardOf(batch);
  if (!gameCard) return;
  // A flash's buttons are replaced by its hide.
  const keepsButtons = isFlash(gameCard) || batch.deliveries.some((delivery) => delivery.card.delivery.neverEdit);
  const withButtons = !keepsButtons && card.buttons?.length ? card : undefined;
  liveCards.noteShown(gameCard, { messageId, token }, { isEdit, withButtons });
  for (const { sessionId, routes } of queue.unsent())
    if (sessionId === gameCard.sessionId) routes.follow({ messageId, token });
}

function onFailure(needs: SettleNeeds, { batch, failures }: Attempt, failure: Failure): Try {
  const { last } = batch;
  if (isWorthLogging(failure) && (failures === 0 || isFinal(failure))) {
    const whyBlocked = needs.channels.timedOutUntil(last.channelId) === undefined ? BLOCKED : TIMED_OUT;
    const what = failure.failed === 'blocked' ? whyBlocked : 'Could not send a message';
    needs.monitor.fault('discord', what, failure.error, { channel: last.channelId });
  }
  // A game's card outlasts any rate limit or ban, and a flash that may be showing outlasts everything.
  const mayExpire = !isUnconfirmedFlash(last) && (isWorthLogging(failure) || last.card.delivery.ephemeral);
  if (isFinal(failure) || (mayExpire && needs.clock.monotonic() > last.since + last.giveUpAfterMs))
    return giveUp(needs, batch, isChannelGone(failure));
  advanceAll(batch, { kind: 'stalled' });
  return failure;
}

function giveUp({ liveCards }: SettleNeeds, batch: Batch, channelGone = false): Try {
  const { last } = batch;
  advanceAll(batch, { kind: 'failed', mayShow: isUnconfirmedFlash(last) && !channelGone, channelGone });
  if (last.isLast) liveCards.forget(last.sessionId);
  const apology = ephemeralCard(last.routes.hasChannelRoute ? t('game.unposted') : t('game.unedited'));
  for (const { reply } of batch.deliveries) void reply?.show(apology, 'ephemeral');
  return {};
}

/** Looks for a message that may be showing. A flash is covered and counts as lost, since its time is unknown. */
async function search(needs: SettleNeeds, attempt: Attempt): Promise<void> {
  const { batch } = attempt;
  advanceAll(batch, { kind: 'stalled' });
  if (isFlash(batch.last)) {
    const isCovered = await needs.recovery.cover(batch.last);
    return batch.last.advance(isCovered ? { kind: 'lost' } : { kind: 'failed', mayShow: true });
  }
  const message = await needs.recovery.find(batch.last);
  if (message) await onShown(needs, attempt, { messageId: message.id, at: needs.clock.monotonic() });
  else advanceAll(batch, { kind: 'notSent' });
}
