import type { OnDelivery } from '../../engine/ports/outbox.ts';
import type { Reply } from '../../engine/ports/reply.ts';
import type { Echo } from '../messages/echoes.ts';
import type { Claim } from '../rest/budget.ts';
import type { Queued } from '../transport.ts';
import type { LiveCards } from './live.ts';

/** Cards waiting for one channel. Beyond this the oldest plain ones are dropped, and the next message says so. */
export const MAX_OUTGOING = 40;

/** What a lane waits for decides which news cuts the wait short. */
export type Wait = 'quiet' | 'room' | 'retry' | 'flash';

export interface Flash {
  outgoing: Queued;
  /** Set when it ends early. */
  end?: { asksQuestion: boolean; reply?: Reply };
  onWithdrawn?: () => void;
  /** The process is about to exit, and must not while the numbers are up. */
  holdsToTheEnd?: boolean;
}

export const isWithdrawn = (flash?: Flash): boolean => flash?.end?.asksQuestion === false;

/** The cards that make up the message that is being sent. */
export interface Sending {
  batch: Queued[];
  skipped: number;
  echo?: Echo;
  /** When a try may have worked. These cards are then repeated as they are, under the same nonce, until that is known. */
  mayBeUpSince?: number;
}

/** The cards of one channel, or of one game that goes its own way, which go out in order and one at a time. */
export interface Lane {
  onDelivery: OnDelivery;
  live: LiveCards;
  queue: Queued[];
  skipped: number;
  sending?: Sending;
  /** Of the message that is being sent. */
  failures: number;
  /** Until then, cards that a crowd causes wait to be summed up. */
  quietUntil: number;
  flash?: Flash;
  waiting?: { for: Wait; end: () => void; claim?: Claim };
}

/** Whose turn the next message takes. Once several members wait for it, it is the channel's own. */
export function claimOf({ queue, sending }: Lane): Claim {
  const awaited = queue.filter(({ isLowPriority }) => !isLowPriority);
  const [first] = awaited;
  if (!first) return { priority: 'low', by: '' };
  // Numbers that may be up already have to be found before they can be hidden.
  const priority = sending && first.card.delivery.flash ? 'hide' : 'reply';
  return { priority, by: awaited.every(({ by }) => by === first.by) ? (first.by ?? '') : first.channelId };
}

export async function pause(lane: Lane, wait: Wait, ms: number): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((end) => {
    lane.waiting = { for: wait, end };
    if (ms < Infinity) timer = setTimeout(end, ms);
  });
  clearTimeout(timer);
  lane.waiting = undefined;
}

export function remove(lane: Lane, cards: Queued[]): void {
  lane.queue = lane.queue.filter((outgoing) => !cards.includes(outgoing));
}

/** Makes the game's next card a new message, where it can have one. */
export function leaveMessage(lane: Lane, outgoing: Queued): void {
  if (outgoing.reach === 'tokens') return;
  lane.live.leave(outgoing);
  for (const later of lane.queue) {
    if (later.sessionId === outgoing.sessionId && later.editTarget && !later.recovered) later.editTarget = {};
  }
}

/** Takes the matching cards out of the queue, unless they are already on their way. */
export function dropUnsent(lane: Lane, isUnwanted: (outgoing: Queued) => boolean): void {
  const dropped = lane.queue.filter((outgoing) => isUnwanted(outgoing) && !lane.sending?.batch.includes(outgoing));
  if (dropped.length === 0) return;
  remove(lane, dropped);
  for (const outgoing of dropped) {
    outgoing.reply?.dismiss();
    lane.onDelivery(outgoing, { kind: 'withdrawn' });
  }
}

export function trim(lane: Lane): void {
  if (lane.queue.length <= MAX_OUTGOING) return;
  const isPlain = (outgoing: Queued): boolean =>
    !outgoing.card.delivery.flash &&
    !outgoing.card.delivery.durable &&
    !outgoing.card.delivery.mustBeListed &&
    !lane.sending?.batch.includes(outgoing);
  const oldest =
    lane.queue.find((outgoing) => outgoing.card.delivery.ephemeral && isPlain(outgoing)) ?? lane.queue.find(isPlain);
  lane.skipped += Number(oldest !== undefined && !oldest.card.delivery.ephemeral);
  dropUnsent(lane, (outgoing) => outgoing === oldest);
}
