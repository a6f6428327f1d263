// Leaves a flash on screen for its time, and then hides it. The send queue sends nothing else meanwhile, so nothing
// pushes the flash up the screen or uses the rate limit that its hide needs. A hide waits for neither the game's
// queue nor the database.
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { LocalizedCard } from '../../view/card.ts';
import type { Slot } from '../rest/budget.ts';
import type { Shown } from './attempt.ts';
import { isWithdrawn, type Delivery } from './delivery.ts';
import { coverFor, type Hide } from './hide.ts';
import type { LiveCards } from './live-cards.ts';
import type { Recovery } from './recovery.ts';
import type { SendQueue } from './send-queue.ts';

/** How long the cards behind a withdrawn flash wait for a hide that keeps failing. */
const WAIT_FOR_HIDE_MS = 1000;

export interface FlashNeeds {
  hide: Hide;
  recovery: Recovery;
  liveCards: LiveCards;
  clock: Clock;
  monitor: Monitor;
  /** Whether the process is about to exit, which it must not do while a flash is showing. */
  isDraining: () => boolean;
}

/** Keeps a game's later cards out of the message of this flash, if they can be posted instead. */
export function abandonMessage(liveCards: LiveCards, queue: SendQueue, flash: Delivery): void {
  if (!flash.routes.hasChannelRoute) return;
  liveCards.abandon(flash);
  for (const { sessionId, state, routes } of queue.unsent())
    if (sessionId === flash.sessionId && state.name !== 'recovered') routes.avoidTarget();
}

/** Resolves when the queue may go on. The flash's time counts from Discord's confirmation. */
export async function runFlash(
  needs: FlashNeeds,
  queue: SendQueue,
  flash: Delivery,
  shown: Shown,
  hideSlot?: Slot,
): Promise<void> {
  const { clock, monitor, liveCards, isDraining } = needs;
  const dueAt = shown.at + (flash.card.delivery.flash?.ms ?? Infinity);
  hideSlot?.moveTo(dueAt);
  while (!flash.earlyEnd && clock.monotonic() < dueAt) await queue.pause(dueAt - clock.monotonic());

  // The slot was booked for later. An early hide waits for another, ahead of all other requests.
  const isEarly = flash.earlyEnd !== undefined;
  if (isEarly) hideSlot?.cancel();
  const hiding = hideFlash(needs, queue, flash, shown, isEarly ? undefined : hideSlot).then((isHidden) => {
    if (isHidden && !isEarly) monitor.hideOverrunSeconds.observe((clock.monotonic() - dueAt) / 1000);
  });

  // The cards behind a withdrawn flash need not wait for its hide, if they can go into another message.
  const mayGoOn = (): boolean =>
    isWithdrawn(flash) &&
    !isDraining() &&
    (flash.routes.hasChannelRoute || queue.unsent().some(({ reply }) => reply?.isOpen()));
  await new Promise<void>((resolve, reject) => {
    const check = clock.every(WAIT_FOR_HIDE_MS, () => {
      if (!mayGoOn()) return;
      check.cancel();
      // The hide goes on trying, and would cover whatever came next in its message.
      abandonMessage(liveCards, queue, flash);
      resolve();
    });
    hiding.finally(() => check.cancel()).then(resolve, reject);
  });
}

/** Replaces the flash by its question, or by a cover if it is withdrawn. Returns false if it may still be showing. */
async function hideFlash(
  { hide, recovery, liveCards }: FlashNeeds,
  queue: SendQueue,
  flash: Delivery,
  { messageId, token }: Shown,
  slot?: Slot,
): Promise<boolean> {
  const reply = flash.earlyEnd?.reply;
  flash.advance({ kind: 'hiding' });
  const replacement = (): LocalizedCard =>
    (isWithdrawn(flash) ? undefined : flash.card.delivery.flash?.then) ?? coverFor(flash);

  const wasPressed = messageId !== undefined && reply?.source?.messageId === messageId;
  const byPress = wasPressed ? await reply.updateSource(replacement()) : undefined;
  const hidden = byPress ?? (await hide(flash.routes.addressOf({ messageId, token }), replacement, slot));
  if (typeof hidden === 'object') {
    if (!isWithdrawn(flash)) liveCards.noteHidden(flash.sessionId, replacement(), byPress && reply?.token);
    flash.advance({ kind: 'hidden', at: hidden.editedAt, messageId });
    return true;
  }
  // With no route, the token has expired and the message's id was never learnt, so the message has to be looked for.
  const isGone = hidden === 'deleted' || (hidden === 'noRoute' && (await recovery.cover(flash)));
  if (!isWithdrawn(flash)) abandonMessage(liveCards, queue, flash);
  flash.advance(isGone ? { kind: 'lost' } : { kind: 'failed', mayShow: true });
  return isGone;
}
