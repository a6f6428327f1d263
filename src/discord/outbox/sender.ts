// Sends the message at the front of a send queue. Each try chooses a route, waits for the rate limits if that route
// has any, makes an attempt, and hands the result to `settle.ts`.
import { retry } from '../../platform/retry.ts';
import type { LocalizedCard } from '../../view/card.ts';
import type { Grant } from '../rest/budget.ts';
import { held, type Failure, type Try } from '../rest/failure.ts';
import { makeAttempt, type AttemptNeeds, type Result } from './attempt.ts';
import { BLOCKED_RETRY_MS, isStillBlocked } from './blocked.ts';
import { isFlash, isWithdrawn, type Delivery } from './delivery.ts';
import { coverFor } from './hide.ts';
import { merge } from './merge.ts';
import type { Route } from './routes.ts';
import type { Batch, SendQueue } from './send-queue.ts';
import { settle, type SettleNeeds } from './settle.ts';

/** How long an unconfirmed post is repeated. Discord remembers its nonce for "a few minutes". */
const REPEAT_POST_FOR_MS = 60_000;
/** How long an unconfirmed edit with a flash is repeated. After that the players may have seen it for too long. */
const REPEAT_FLASH_FOR_MS = 3000;
const PERMISSION_POLL_MS = 500;

export type SenderNeeds = AttemptNeeds & SettleNeeds;

/** Resolves when the cards at the front of the queue are done with, or have to be looked at anew. */
export async function sendNext(needs: SenderNeeds, queue: SendQueue): Promise<void> {
  async function tryOnce(failures: number): Promise<Try> {
    const [head] = queue.unsent();
    if (!head) return {};
    try {
      return await (head.state.name === 'recovered' ? recover(needs, head) : trySending(needs, queue, failures));
    } catch (error) {
      needs.monitor.fault('internal', 'Dropped a card that could not be sent', error, { channel: head.channelId });
      head.advance({ kind: 'failed' });
      return {};
    } finally {
      queue.endTry();
    }
  }
  const wait = (ms: number, failure: Failure): Promise<void> => pauseAfter(needs, queue, failure, ms);
  await retry(tryOnce, { clock: needs.clock, repeats: () => true, wait });
}

/** Deals with a card that an earlier process left. A flash is covered, and any other is queued unless it shows. */
async function recover({ recovery }: SenderNeeds, delivery: Delivery): Promise<Try> {
  if (!isFlash(delivery)) delivery.advance({ kind: (await recovery.find(delivery)) ? 'withdrawn' : 'notSent' });
  else delivery.advance((await recovery.cover(delivery)) ? { kind: 'withdrawn' } : { kind: 'failed', mayShow: true });
  return {};
}

async function trySending(needs: SenderNeeds, queue: SendQueue, failures: number): Promise<Try> {
  let batch = queue.peek();
  if (!batch) return {};
  const planned = batch.last;
  let route = planned.routes.choose(failures, planned.state.name === 'unconfirmed');
  const known = resultOfUnconfirmed(batch, route, needs.clock.monotonic());
  if (known) return settle(needs, { queue, batch, card: cardOf(batch), route, failures }, known);

  let grant: Grant | undefined;
  if (route.by === 'channel' || route.by === 'post') {
    grant = await waitForRateLimits(needs, queue, planned, route);
    // The message takes in all the cards that have come during the wait.
    batch = queue.peek();
    const hasChanged = batch?.last !== planned;
    if (!grant || !batch || (hasChanged && !suitsPost(batch.last, route))) {
      grant?.now.cancel();
      grant?.later?.cancel();
      return held(0);
    }
    if (hasChanged) route = batch.last.routes.choosePost();
  }

  queue.beginTry(batch);
  const attempt = { queue, batch, card: cardOf(batch), route, grant, failures };
  const result = await makeAttempt(needs, attempt);
  if (result.kind !== 'shown') grant?.later?.cancel();
  return settle(needs, attempt, result);
}

/** A withdrawn flash is only sent again to find the message that may show it, so its cover goes in its place. */
const cardOf = ({ deliveries, last, skipped }: Batch): LocalizedCard =>
  isWithdrawn(last) ? coverFor(last) : merge(deliveries, skipped);

/** Whether a card that came during the wait for `route` can be posted in that slot, or needs a route of its own. */
const suitsPost = (newer: Delivery, route: Route): boolean =>
  !isFlash(newer) && (route.by === 'post' || !newer.routes.editTarget());

/** The result for an unconfirmed batch that has turned up or been out for too long, and so is not repeated. */
function resultOfUnconfirmed({ last: { state, routes }, echo }: Batch, route: Route, now: number): Result | undefined {
  if (state.name !== 'unconfirmed') return undefined;
  if (echo?.seen) return { kind: 'shown', shown: { messageId: echo.seen.message.id, at: echo.seen.at } };
  if (route.by === 'none') return { kind: routes.hasChannelRoute ? 'search' : 'noRoute' };
  const repeatForMs = route.by === 'post' ? REPEAT_POST_FOR_MS : REPEAT_FLASH_FOR_MS;
  return now - state.since > repeatForMs ? { kind: 'search' } : undefined;
}

/**
 * Waits for the channel's rate limit or the global one. A flash also needs room in both for its hide. Returns
 * undefined if the queue has to be looked at again first.
 */
async function waitForRateLimits(
  { rest }: SenderNeeds,
  queue: SendQueue,
  { card, channelId }: Delivery,
  route: Route,
): Promise<Grant | undefined> {
  const hideMs = card.delivery.flash?.ms;
  const waitMs = rest.buckets.waitMs(channelId, route.by === 'post' ? 'send' : 'edit', hideMs);
  if (waitMs <= 0) return queue.waitForGrant(rest.budget, hideMs);
  await queue.pause(waitMs);
  return undefined;
}

/** Waits before the next try. The wait ends early if the last try turns out to have worked, or a permission is back. */
async function pauseAfter(
  { channels, clock }: SenderNeeds,
  queue: SendQueue,
  failure: Failure,
  ms: number,
): Promise<void> {
  const batch = ms > 0 ? queue.peek() : undefined;
  if (!batch || batch.echo?.seen) return;
  const isBlocked = (): boolean => isStillBlocked(channels, batch.last.channelId, failure);
  const poll = isBlocked() ? clock.every(PERMISSION_POLL_MS, () => isBlocked() || queue.wake()) : undefined;
  batch.echo?.whenSeen(() => queue.wake());
  await queue.pause(poll ? BLOCKED_RETRY_MS : ms);
  poll?.cancel();
}
