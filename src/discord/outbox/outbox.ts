import { isDeepStrictEqual } from 'node:util';
import type { CardSender, OnDelivery } from '../../engine/ports/outbox.ts';
import { retry } from '../../platform/retry.ts';
import { localize } from '../../view/localize.ts';
import { playersOn, withoutPlayer } from '../../view/players.ts';
import type { Try } from '../rest/failure.ts';
import { traitsOf, type Queued, type Transport } from '../transport.ts';
import { pauseAfter } from './attempt.ts';
import { createLiveCards } from './live.ts';
import { createReactions } from './reactions.ts';
import { coverNumbers, findShown } from './recovery.ts';
import { claimOf, dropUnsent, leaveMessage, pause, remove, trim, type Lane } from './send-queue.ts';
import { sendNext } from './send.ts';
import { createTidier } from './stale-buttons.ts';

/** Gets cards to Discord in order, within its limits, and reports back what became of each. */
export interface Outbox extends CardSender {
  /** The channel in which this game's card was last shown, if that was lately. */
  channelOf(sessionId: string): string | undefined;
  /** Takes a player who has had their data deleted off the cards that are waiting. */
  forget(player: string): void;
  /** Hides all numbers at once, and resolves when every lane is empty. */
  drain(): Promise<void>;
}

/** Games that share a channel must not wait for each other's numbers, or have their cards merged. */
const laneKey = (to: Pick<Queued, 'channelId' | 'holds' | 'reach'>, sessionId: string): string =>
  to.holds === 'channel' && to.reach === 'channel' ? to.channelId : sessionId;

/** Ends the flash of the sessions that `isMeant`, whether it is up or still waiting, without asking its question. */
function withdrawFlash(lane: Lane, isMeant: (outgoing: Queued) => boolean): void {
  const waitsToFlash = (outgoing: Queued): boolean =>
    outgoing.card.delivery.flash !== undefined && !outgoing.recovered && isMeant(outgoing);
  const wasFirst = lane.queue.slice(0, 1).some(waitsToFlash);
  dropUnsent(lane, waitsToFlash);
  const { flash } = lane;
  if (flash && isMeant(flash.outgoing)) {
    flash.end = { ...flash.end, asksQuestion: false };
    flash.onWithdrawn?.();
  } else if (!wasFirst) return;
  lane.waiting?.end();
}

/**
 * Whether `newer` makes this waiting card pointless: a bare question of the same game, the same menu, or a
 * note with buttons for a player who is about to get another.
 */
function isOvertaken(waiting: Queued, newer: Queued): boolean {
  const { card, sessionId, recovered } = waiting;
  if (waiting === newer || sessionId !== newer.sessionId || recovered) return false;
  if (card.delivery.ephemeral) {
    const isForSamePlayer =
      waiting.by !== undefined && waiting.by === newer.by && newer.card.delivery.ephemeral === true;
    return Boolean(card.buttons && newer.card.buttons) && (isForSamePlayer || isDeepStrictEqual(card, newer.card));
  }
  return card.lines.length === 0 && !newer.card.delivery.ephemeral;
}

const hasUntimedFlash = (lane?: Lane): boolean =>
  [lane?.flash?.outgoing, ...(lane?.queue ?? [])].some(
    (one) => one?.card.delivery.flash && one.card.delivery.flash.ms === undefined,
  );

export function createOutbox(transport: Transport, onDelivery: OnDelivery): Outbox {
  const lanes = new Map<string, Lane>();
  const running = new Set<Promise<void>>();
  const tidier = createTidier(transport, (channelId) => (lanes.get(channelId)?.queue.length ?? 0) > 0);
  const live = createLiveCards((chore) => tidier.add(chore));
  const reactions = createReactions(transport, onDelivery, write);
  let isDraining = false;

  async function finishLeftover(lane: Lane, outgoing: Queued): Promise<Try> {
    if (outgoing.card.delivery.flash) onDelivery(outgoing, await coverNumbers(transport, outgoing));
    else if (await findShown(transport, outgoing)) onDelivery(outgoing, { kind: 'withdrawn' });
    else outgoing.recovered = undefined;
    if (outgoing.recovered) remove(lane, [outgoing]);
    return {};
  }

  async function tryNext(lane: Lane, failures: number): Promise<Try> {
    const [head] = lane.queue;
    if (!head) return {};
    lane.failures = failures;
    try {
      return await (head.recovered ? finishLeftover(lane, head) : sendNext(transport, lane));
    } catch (error) {
      transport.monitor.fault('internal', 'Dropped a card that could not be sent', error, { channel: head.channelId });
      Object.assign(lane, { sending: undefined, flash: undefined });
      remove(lane, [head]);
      onDelivery(head, { kind: 'failed' });
      return {};
    }
  }

  async function run(key: string, lane: Lane): Promise<void> {
    for (;;) {
      const quietMs = isDraining ? 0 : lane.quietUntil - performance.now();
      if (quietMs > 0 && lane.queue.every(({ card }) => card.delivery.summary)) await pause(lane, 'quiet', quietMs);
      else if (lane.queue.length === 0) break;
      else {
        await retry((failures) => tryNext(lane, failures), {
          repeats: () => true,
          wait: (ms, failure) => pauseAfter(transport, lane, failure, ms),
        });
      }
    }
    lanes.delete(key);
  }

  function enqueue(lane: Lane, outgoing: Queued): void {
    const { card, reply, receipt } = outgoing;
    // A crowd's clicks cannot each have a message in the channel. They get a receipt, and a line in the summary.
    if (receipt) void reply?.show(receipt, 'ephemeral');
    lane.queue.push(outgoing);
    if (!card.delivery.ephemeral && !outgoing.recovered)
      withdrawFlash(lane, (earlier) => earlier !== outgoing && earlier.sessionId === outgoing.sessionId);
    dropUnsent(lane, (waiting) => isOvertaken(waiting, outgoing));
    trim(lane);
    const { for: wait, claim } = lane.waiting ?? {};
    // Someone who plays must not wait in the place of a card that nobody asked for, or in another member's.
    const hasNewClaim = claim !== undefined && !isDeepStrictEqual(claim, claimOf(lane));
    if ((wait !== 'flash' && reply?.canBePublic()) || (wait === 'quiet' && !card.delivery.summary) || hasNewClaim)
      lane.waiting?.end();
  }

  function write(outgoing: Queued): void {
    const usualKey = laneKey(outgoing, outgoing.sessionId);
    // Numbers that stay up until the player hides them hold their lane for minutes, so notes get one of their own.
    const key =
      outgoing.card.delivery.ephemeral && hasUntimedFlash(lanes.get(usualKey)) ? `${usualKey}:notes` : usualKey;
    const busy = lanes.get(key);
    const lane: Lane = busy ?? { onDelivery, live, queue: [outgoing], skipped: 0, failures: 0, quietUntil: 0 };
    // In a deploy the old process is still there, and will hide its numbers over whatever their message shows by then.
    if (outgoing.recovered && outgoing.card.delivery.flash) leaveMessage(lane, outgoing);
    if (busy) return enqueue(busy, outgoing);
    lanes.set(key, lane);
    const done = run(key, lane).finally(() => running.delete(done));
    running.add(done);
  }

  return {
    post(given) {
      const outgoing = { ...given, ...traitsOf(given.placement) };
      const { card, sessionId, editTarget, reactTo } = outgoing;
      if (isDraining && card.delivery.flash) return onDelivery(outgoing, { kind: 'withdrawn' });
      if (card.delivery.reaction !== undefined && reactTo !== undefined) return reactions.add(outgoing);
      if (!card.delivery.ephemeral) reactions.outdate(outgoing);
      // The game's card may have moved while this one was being saved.
      const { messageId, token, isLeft } = live.of(sessionId) ?? {};
      if (editTarget && !card.delivery.flash && !outgoing.recovered && (isLeft ? !outgoing.reply : messageId))
        outgoing.editTarget = { messageId, token };
      write(outgoing);
    },

    liveCardOf({ id }) {
      const card = live.of(id);
      if (!card) return undefined;
      const { channelId, messageId, token, since } = card;
      const isScrolledAway = messageId !== undefined && transport.tails.isScrolledAway(channelId, messageId);
      const mayPost = transport.channels.mayPost(channelId) !== false;
      return {
        messageId,
        token,
        isScrolledAway,
        mayPost,
        shownAt: transport.clock.now() - (performance.now() - since),
      };
    },

    adopt: (session) => live.adopt(session),
    channelOf: (sessionId) => live.of(sessionId)?.channelId,

    endFlash(session, reply) {
      const lane = lanes.get(laneKey({ ...session, ...traitsOf(session.placement) }, session.id));
      if (lane?.flash?.outgoing.sessionId !== session.id || lane.flash.end) return false;
      lane.flash.end = { asksQuestion: true, reply };
      if (lane.waiting?.for === 'flash') lane.waiting.end();
      return true;
    },

    withdraw(session) {
      live.forget(session.id);
      const lane = lanes.get(laneKey({ ...session, ...traitsOf(session.placement) }, session.id));
      if (!lane) return;
      withdrawFlash(lane, ({ sessionId }) => sessionId === session.id);
      dropUnsent(lane, ({ sessionId, recovered }) => sessionId === session.id && !recovered);
    },

    forget(player) {
      for (const outgoing of [...lanes.values()].flatMap(({ queue }) => queue))
        if (playersOn(outgoing.card).includes(player)) outgoing.card = localize(withoutPlayer(outgoing.card, player));
    },

    async drain() {
      isDraining = true;
      tidier.stop();
      for (const lane of lanes.values()) {
        if (lane.flash) lane.flash.holdsToTheEnd = true;
        withdrawFlash(lane, () => true);
        // The next start says again where these games stand.
        dropUnsent(lane, ({ isLowPriority, card }) => isLowPriority === true && !card.delivery.durable);
        lane.waiting?.end();
      }
      await reactions.drain();
      await Promise.all(running);
    },
  };
}
