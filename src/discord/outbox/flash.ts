import { setTimeout as sleep } from 'node:timers/promises';
import type { DeliveryEvent } from '../../engine/ports/outbox.ts';
import type { MessageRef, Sent } from '../../engine/ports/reply.ts';
import type { LocalizedCard } from '../../view/card.ts';
import type { Slot } from '../rest/budget.ts';
import type { Transport } from '../transport.ts';
import { coverFor, hide, type Hidden } from './hide.ts';
import { coverNumbers } from './recovery.ts';
import { isWithdrawn, leaveMessage, pause, type Flash, type Lane } from './send-queue.ts';

/** How long a stopped game's last card waits for a hide that keeps failing. */
const LINGER_MS = 1000;

export interface Delivered extends Sent, MessageRef {
  isEdit?: boolean;
  isReply?: boolean;
  hideSlot?: Slot;
}

function deliveryOf(hidden: Hidden, flash: Flash, messageId?: string): DeliveryEvent {
  if (hidden === 'stuck') return { kind: 'failed', mayShow: true };
  if (isWithdrawn(flash)) return { kind: 'withdrawn' };
  return typeof hidden === 'object' ? { kind: 'hidden', at: hidden.editedAt, messageId } : { kind: 'lost' };
}

/**
 * Leaves the numbers up for their time, counted from Discord's confirmation, and hides them. It holds the lane
 * meanwhile, so nothing pushes the numbers up the screen or uses the room that the hide needs. It waits for neither
 * the game's queue nor the database.
 */
export async function holdFlash(transport: Transport, lane: Lane, flash: Flash, delivered: Delivered): Promise<void> {
  const { outgoing } = flash;
  const { messageId, token, hideSlot } = delivered;
  const dueAt = delivered.at + (outgoing.card.delivery.flash?.ms ?? Infinity);
  hideSlot?.moveTo(dueAt);
  if (!flash.end) await pause(lane, 'flash', dueAt - performance.now());

  const { end } = flash;
  // The slot was booked for later. An early hide queues for another, ahead of everything else.
  if (end) hideSlot?.cancel();
  lane.onDelivery(outgoing, { kind: 'hiding' });
  const replacement = (): LocalizedCard =>
    (isWithdrawn(flash) ? undefined : outgoing.card.delivery.flash?.then) ?? coverFor(outgoing);

  const hiding = (async () => {
    const target = { channelId: outgoing.channelId, reach: outgoing.reach, messageId, token };
    const isPressed = messageId !== undefined && end?.reply?.source?.messageId === messageId;
    const byPress = isPressed ? await end.reply?.updateSource(replacement()) : undefined;
    let hidden = byPress ?? (await hide(transport, target, replacement, end ? undefined : hideSlot));
    // The token has died, and the message's id was never learnt.
    if (hidden === 'absent' && (await coverNumbers(transport, outgoing)).kind === 'failed') hidden = 'stuck';
    end?.reply?.dismiss();
    if (!end && hidden !== 'stuck') transport.monitor.hideOverrunSeconds.observe((performance.now() - dueAt) / 1000);
    const delivery = deliveryOf(hidden, flash, messageId);
    if (typeof hidden === 'string' && !isWithdrawn(flash)) leaveMessage(lane, outgoing);
    if (delivery.kind === 'hidden') lane.live.asked(outgoing.sessionId, byPress && end?.reply?.token);
    lane.onDelivery(outgoing, delivery);
  })();

  const withdrawn = new Promise<void>((resolve) => {
    if (isWithdrawn(flash)) resolve();
    else flash.onWithdrawn = resolve;
  });
  const isOver = hiding.then(() => true);
  const linger = (): Promise<boolean> =>
    flash.holdsToTheEnd ? isOver : Promise.race([isOver, sleep(LINGER_MS, false)]);
  let hasEnded = await Promise.race([isOver, withdrawn.then(linger)]);
  // A hide that is still trying would cover whatever came next in its message.
  if (!hasEnded && outgoing.reach === 'channel') return leaveMessage(lane, outgoing);
  while (!hasEnded && !lane.queue.some(({ reply }) => reply?.isOpen())) hasEnded = await linger();
}
