import { note } from '../../card.ts';
import type { OnDelivery, Outgoing, Screen } from '../../sessions/ports.ts';
import type { Transport } from '../transport.ts';
import { dropUnsent, pause, remove, trim, type Lane } from './lane.ts';
import { coverLeftover, wasShown } from './leftovers.ts';
import { sendNext } from './send.ts';

/** Gets cards to Discord in order, within its limits, and reports back what became of each. */
export interface Outbox extends Pick<Screen, 'post' | 'lift' | 'withdraw'> {
  /** Hides all numbers at once, and resolves when every lane is empty. */
  drain(): Promise<void>;
}

const laneKey = (to: Pick<Outgoing, 'channelId' | 'reach'>, sessionId: string): string =>
  to.reach === 'tokens' ? sessionId : to.channelId;

/** Ends the flash of the sessions that `isMeant`, whether it is up or still waiting, without asking its question. */
function withdrawFlash(lane: Lane, isMeant: (outgoing: Outgoing) => boolean): void {
  const waitsToFlash = (outgoing: Outgoing): boolean =>
    outgoing.card.flash !== undefined && !outgoing.leftover && isMeant(outgoing);
  const wasFirst = lane.queue.slice(0, 1).some(waitsToFlash);
  dropUnsent(lane, waitsToFlash);
  const { flash } = lane;
  if (flash && isMeant(flash.outgoing)) {
    flash.end = { ...flash.end, asksQuestion: false };
    flash.onWithdrawn?.();
  } else if (!wasFirst) return;
  lane.waiting?.end();
}

export function createOutbox(transport: Transport, botId: string, onDelivery: OnDelivery): Outbox {
  const lanes = new Map<string, Lane>();
  const running = new Set<Promise<void>>();
  let isDraining = false;

  async function finishLeftover(lane: Lane, outgoing: Outgoing): Promise<void> {
    if (outgoing.card.flash) onDelivery(outgoing, await coverLeftover(transport, botId, outgoing));
    else if (await wasShown(transport, botId, outgoing)) onDelivery(outgoing, { kind: 'withdrawn' });
    else return void (outgoing.leftover = undefined);
    remove(lane, [outgoing]);
  }

  async function run(key: string, lane: Lane): Promise<void> {
    for (;;) {
      const [head] = lane.queue;
      const quietMs = isDraining ? 0 : lane.quietUntil - Date.now();
      if (quietMs > 0 && lane.queue.every(({ card }) => card.brief)) await pause(lane, 'quiet', quietMs);
      else if (!head) break;
      else {
        await (head.leftover ? finishLeftover(lane, head) : sendNext(transport, lane, head)).catch((error: unknown) => {
          transport.monitor.fault('internal', 'Dropped a card that could not be sent', error, {
            channel: head.channelId,
          });
          Object.assign(lane, { sending: undefined, flash: undefined });
          remove(lane, [head]);
          onDelivery(head, { kind: 'failed' });
        });
      }
    }
    lanes.delete(key);
  }

  function enqueue(lane: Lane, outgoing: Outgoing): void {
    const { card, reply } = outgoing;
    // A crowd's clicks cannot each have a message in the channel. They get a receipt, and a line in the summary.
    if (card.brief && reply) void reply.show(note(...card.lines), 'player');
    lane.queue.push(outgoing);
    if (!card.aside) withdrawFlash(lane, (earlier) => earlier !== outgoing && earlier.sessionId === outgoing.sessionId);
    trim(lane);
    const wait = lane.waiting?.for;
    if ((wait !== 'flash' && reply?.isFresh()) || (wait === 'quiet' && !card.brief)) lane.waiting?.end();
  }

  return {
    post(outgoing) {
      if (isDraining && outgoing.card.flash) return onDelivery(outgoing, { kind: 'withdrawn' });
      const key = laneKey(outgoing, outgoing.sessionId);
      const busy = lanes.get(key);
      if (busy) return enqueue(busy, outgoing);
      const lane: Lane = { onDelivery, queue: [outgoing], skipped: 0, failures: 0, quietUntil: 0 };
      lanes.set(key, lane);
      const done = run(key, lane).finally(() => running.delete(done));
      running.add(done);
    },

    lift(session, reply) {
      const lane = lanes.get(laneKey(session, session.id));
      if (lane?.flash?.outgoing.sessionId !== session.id || lane.flash.end) return false;
      lane.flash.end = { asksQuestion: true, reply };
      if (lane.waiting?.for === 'flash') lane.waiting.end();
      return true;
    },

    withdraw(session) {
      const lane = lanes.get(laneKey(session, session.id));
      if (!lane) return;
      withdrawFlash(lane, ({ sessionId }) => sessionId === session.id);
      dropUnsent(lane, ({ sessionId, leftover }) => sessionId === session.id && !leftover);
    },

    async drain() {
      isDraining = true;
      for (const lane of lanes.values()) {
        if (lane.flash) lane.flash.holdsToTheEnd = true;
        withdrawFlash(lane, () => true);
        // The next start says again where these games stand.
        dropUnsent(lane, ({ unhurried, card }) => unhurried === true && !card.durable);
        lane.waiting?.end();
      }
      await Promise.all(running);
    },
  };
}
