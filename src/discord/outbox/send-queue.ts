// A send queue holds the cards of one channel, or of one game that must not wait for its channel. They go out in
// order, one message at a time. The queue drops cards that have become pointless, and wakes its sender when a change
// makes that sender's wait pointless.
import { isDeepStrictEqual } from 'node:util';
import type { Reply } from '../../engine/ports/reply.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Echo } from '../messages/echoes.ts';
import type { Budget, Claim, Grant } from '../rest/budget.ts';
import { isFlash, isUnsent, type Delivery } from './delivery.ts';
import { mergeable } from './merge.ts';

/** The most cards that may wait in a queue. Beyond this the oldest that can be spared is dropped, and the next message says so. */
export const MAX_OUTGOING = 40;

/** The cards that go out as one message. */
export interface Batch {
  deliveries: Delivery[];
  /** The newest card. The message takes its routes and its nonce. */
  last: Delivery;
  /** How many earlier cards were dropped because the queue was full. */
  skipped: number;
  /** The gateway's echo of the message, once a try has been made at posting it. */
  echo?: Echo;
}

export interface SendQueue {
  add(delivery: Delivery): void;
  /** The cards that still have to be sent, oldest first. */
  unsent(): Delivery[];
  /** Withdraws those of the matching cards that are only queued. */
  drop(matches: (delivery: Delivery) => boolean): void;

  /** The batch that is under way, or else the one that would go next. */
  peek(): Batch | undefined;
  /** Begins a try at sending that batch. */
  beginTry(batch: Batch): void;
  /** Ends the try. Cards that were not sent are queued again, but an unconfirmed batch stays as it is. */
  endTry(): void;

  /** The flash that is being sent, shown or hidden. The queue sends nothing else meanwhile. */
  flash(): Delivery | undefined;
  /** Has the game's flash replaced by its question now. Returns false if there is none, or it is ending already. */
  endFlash(sessionId: string, reply?: Reply): boolean;
  /** Drops the matching flashes that are queued, and has one that may be showing covered. */
  withdrawFlashes(matches: (delivery: Delivery) => boolean): void;

  /** For this long, cards with a summary wait for more of their kind to be merged with. */
  gatherFor(ms: number): void;
  /** What is left of that time. It is zero if any other card is waiting. */
  gatherMs(): number;

  /** Waits for `ms`, or until `wake` is called. */
  pause(ms: number): Promise<void>;
  /** Waits for room in the global rate limit, also for a hide `hideMs` later. Returns undefined if `wake` is called. */
  waitForGrant(budget: Budget, hideMs?: number): Promise<Grant | undefined>;
  wake(): void;
}

/**
 * Whether a newer card of the same game makes this one pointless. That goes for a question with nothing else to say,
 * and for an ephemeral card with buttons that is about to be repeated, or whose player is about to get another.
 */
function isSuperseded({ card, sessionId, by }: Delivery, newer: Delivery): boolean {
  if (sessionId !== newer.sessionId) return false;
  if (!card.delivery.ephemeral) return card.lines.length === 0 && !newer.card.delivery.ephemeral;
  const isForSamePlayer = by !== undefined && by === newer.by && newer.card.delivery.ephemeral === true;
  return Boolean(card.buttons && newer.card.buttons) && (isForSamePlayer || isDeepStrictEqual(card, newer.card));
}

/** The card that a full queue can best do without: the oldest ephemeral one, or else the oldest. */
function leastNeeded(deliveries: Delivery[]): Delivery | undefined {
  const spare = deliveries.filter(
    ({ card: { delivery } }) => !delivery.flash && !delivery.durable && !delivery.mustBeListed,
  );
  return spare.find(({ card }) => card.delivery.ephemeral) ?? spare[0];
}

/** Whose share of the global rate limit the next message takes. If several members wait for it, it is the channel's. */
function claimFor(deliveries: Delivery[]): Claim {
  const awaited = deliveries.filter(({ isLowPriority }) => !isLowPriority);
  const [first] = awaited;
  if (!first) return { priority: 'low', by: '' };
  // A flash that may be showing has to be found before it can be hidden.
  const priority = isFlash(first) && first.state.name === 'unconfirmed' ? 'hide' : 'reply';
  return { priority, by: awaited.every(({ by }) => by === first.by) ? (first.by ?? '') : first.channelId };
}

export function createSendQueue(clock: Clock): SendQueue {
  let deliveries: Delivery[] = [];
  let skipped = 0;
  let batch: Batch | undefined;
  let gatherUntil = -Infinity;
  let waiting: { end: () => void; claim?: Claim } | undefined;

  const unsent = (): Delivery[] => (deliveries = deliveries.filter(isUnsent));
  const flash = (): Delivery | undefined => (batch && isFlash(batch.last) ? batch.last : undefined);
  const wake = (): void => waiting?.end();
  const gatherMs = (): number =>
    unsent().every(({ card }) => card.delivery.summary) ? Math.max(gatherUntil - clock.monotonic(), 0) : 0;

  function drop(matches: (delivery: Delivery) => boolean): void {
    for (const delivery of unsent())
      if (delivery.state.name === 'queued' && matches(delivery)) delivery.advance({ kind: 'withdrawn' });
  }

  function withdrawFlashes(matches: (delivery: Delivery) => boolean): void {
    const [head] = unsent();
    drop((delivery) => isFlash(delivery) && matches(delivery));
    const current = flash();
    if (current && matches(current)) {
      current.earlyEnd = { ...current.earlyEnd, isWithdrawn: true };
      wake();
    } else if (head?.state.name === 'done') wake();
  }

  return {
    unsent,
    drop,
    flash,
    withdrawFlashes,
    gatherMs,
    wake,
    gatherFor: (ms) => void (gatherUntil = clock.monotonic() + ms),

    add(added) {
      const wasGathering = gatherMs() > 0;
      if (!added.card.delivery.ephemeral && added.state.name !== 'recovered')
        withdrawFlashes(({ sessionId }) => sessionId === added.sessionId);
      drop((delivery) => isSuperseded(delivery, added));
      deliveries.push(added);
      // Cards that are being sent do not count, or a full batch would leave no place for the game's newest card.
      const queued = unsent().filter(({ state }) => state.name === 'queued');
      const spare = queued.length > MAX_OUTGOING ? leastNeeded(queued) : undefined;
      if (spare && !spare.card.delivery.ephemeral) skipped++;
      spare?.advance({ kind: 'withdrawn' });

      // A player must not wait in line as a low-priority card does, or on another member's share.
      const hasNewClaim = waiting?.claim && !isDeepStrictEqual(waiting.claim, claimFor(unsent()));
      if (wasGathering || hasNewClaim || added.reply?.canBePublic()) wake();
    },

    peek() {
      if (batch) return batch;
      const front = mergeable(unsent(), skipped);
      const last = front.at(-1);
      return last && { deliveries: front, last, skipped };
    },

    beginTry(next) {
      batch = next;
      for (const delivery of batch.deliveries) delivery.advance({ kind: 'tried' });
    },

    endTry() {
      if (!batch || batch.last.state.name === 'unconfirmed') return;
      const ended = batch;
      batch = undefined;
      ended.echo?.forget();
      const left = ended.deliveries.filter(isUnsent);
      if (left.length === 0) skipped -= ended.skipped;
      for (const delivery of left) delivery.advance({ kind: 'notSent' });
    },

    endFlash(sessionId, reply) {
      const current = flash();
      if (current?.sessionId !== sessionId || current.earlyEnd || current.state.name === 'done') return false;
      current.earlyEnd = { reply };
      if (current.state.name === 'flashing') wake();
      return true;
    },

    async pause(ms) {
      const ended = new Promise<void>((end) => (waiting = { end }));
      const timer = ms < Infinity ? clock.after(ms, wake) : undefined;
      await ended;
      timer?.cancel();
      waiting = undefined;
    },

    waitForGrant(budget, hideMs) {
      const claim = claimFor(unsent());
      const { granted, cancel } = budget.request(claim, hideMs);
      waiting = { end: cancel, claim };
      return granted.finally(() => (waiting = undefined));
    },
  };
}
