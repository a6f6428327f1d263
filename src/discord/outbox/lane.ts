import type { Parcel, Reply } from '../../sessions/ports.ts';
import type { Echo } from '../echoes.ts';

/** Cards waiting for one channel. Beyond this the oldest plain ones are dropped, and the next message says so. */
export const MOST_PARCELS = 40;

/** What a lane waits for decides which news cuts the wait short. */
export type Wait = 'quiet' | 'room' | 'retry' | 'flash';

export interface Flash {
  parcel: Parcel;
  /** Set when it ends early. */
  end?: { asksQuestion: boolean; reply?: Reply };
  onWithdrawn?: () => void;
  /** The process is about to exit, and must not while the numbers are up. */
  holdsToTheEnd?: boolean;
}

export const isWithdrawn = (flash?: Flash): boolean => flash?.end?.asksQuestion === false;

/** The parcels that make up the message that is being sent. */
export interface Sending {
  batch: Parcel[];
  skipped: number;
  echo?: Echo;
  /** A try may have worked, so these parcels are repeated as they are, under the same nonce, until that is known. */
  mayBeUp?: boolean;
}

/** The cards of one channel, or of one private game, which go out in order and one at a time. */
export interface Lane {
  queue: Parcel[];
  skipped: number;
  sending?: Sending;
  failures: number;
  /** Until then, cards that a crowd causes wait to be summed up. */
  quietUntil: number;
  flash?: Flash;
  waiting?: { for: Wait; end: () => void };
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

export function remove(lane: Lane, parcels: Parcel[]): void {
  lane.queue = lane.queue.filter((parcel) => !parcels.includes(parcel));
}

/** Takes the matching parcels out of the queue, unless they are already on their way. */
export function dropUnsent(lane: Lane, isUnwanted: (parcel: Parcel) => boolean): void {
  const dropped = lane.queue.filter((parcel) => isUnwanted(parcel) && !lane.sending?.batch.includes(parcel));
  if (dropped.length === 0) return;
  remove(lane, dropped);
  for (const parcel of dropped) {
    parcel.reply?.close();
    parcel.report({ kind: 'withdrawn' });
  }
}

export function trim(lane: Lane): void {
  if (lane.queue.length <= MOST_PARCELS) return;
  const isPlain = (parcel: Parcel): boolean =>
    !parcel.card.flash && !parcel.card.durable && !lane.sending?.batch.includes(parcel);
  const oldest = lane.queue.find((parcel) => parcel.card.aside && isPlain(parcel)) ?? lane.queue.find(isPlain);
  lane.skipped += Number(oldest !== undefined && !oldest.card.aside);
  dropUnsent(lane, (parcel) => parcel === oldest);
}
