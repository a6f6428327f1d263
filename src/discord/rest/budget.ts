// Keeps this process under Discord's global rate limit of 50 requests a second. Every request with the bot's token
// first gets a slot here. Unlike discord.js's own limiter, this one has priorities, lets members take turns, and can
// reserve a slot in the future, which a flash needs for the edit that hides it. All times are monotonic.
import type { Clock, Timer } from '../../platform/clock.ts';

/** The limit for ordinary requests. The rest of the 50 is for the few requests at a start, and for unplanned hides. */
const REQUESTS_PER_SECOND = 45;
/** The limit for hides that have no reserved slot. */
const REQUESTS_PER_SECOND_WITH_HIDES = 49;
/** The round trip that is assumed for a request that has not been sent yet. */
const EXPECTED_TRIP_MS = 250;
/** By this time after its start, a request has reached Discord or never will. */
const LONGEST_TRIP_MS = 2000;
/** How often the queues are looked at while any request is waiting. */
const POLL_MS = 15;
/** The fraction of the limit that one member can use, so that the next member never finds it used up. */
const MEMBER_FRACTION = 0.8;
/** From this fraction of the limit on, requests are spaced. Slots then come free evenly, so no hide waits long. */
const BUSY_FRACTION = 0.5;
/** `spare` gives a slot only while less than this fraction of the limit is in use. */
const IDLE_FRACTION = 1 / 3;

/** Highest first. */
const PRIORITIES = ['hide', 'reply', 'low'] as const;

/** Says how urgent a request is and whose it is. Within one priority, members take turns. */
export interface Claim {
  priority: (typeof PRIORITIES)[number];
  /** The member who caused the request, or an empty string for the bot's own work. */
  by: string;
}

/** The right to send one request. */
export interface Slot {
  /** Sends the request, and counts it against the limit from now on. */
  spend<Value>(request: () => Promise<Value>): Promise<Value>;
  /** Moves the reservation to another time, whether or not the limit has a slot free then. */
  moveTo(time: number): void;
  /** Gives the slot back unused. */
  cancel(): void;
}

export interface Grant {
  now: Slot;
  /** The slot that was reserved for `laterMs`. */
  later?: Slot;
}

export interface Budget {
  /**
   * Queues for a slot. With `laterMs` it waits until a second slot can be reserved that much later. After `cancel`, a
   * request that is still waiting resolves with undefined.
   */
  request(claim: Claim, laterMs?: number): { granted: Promise<Grant | undefined>; cancel: () => void };
  /** Queues for a slot, and spends it on `request`. */
  spend<Value>(claim: Claim, request: () => Promise<Value>): Promise<Value>;
  /** A slot for a low-priority request, if nothing is waiting and little of the limit is in use. */
  spare(): Slot | undefined;
}

/**
 * The time during which one request counts against the limit. Discord counts a request when it arrives, which can be at
 * any moment until its response, so the booking lasts from the request's start until one window after the response.
 */
interface Booking {
  by: string;
  from: number;
  until: number;
  isInFlight: boolean;
}

interface Waiter {
  laterMs?: number;
  grant: (grant: Grant) => void;
}

/** The waiting requests of one priority, by member. The member whose turn is next comes first. */
type Queues = Map<string, Set<Waiter>>;

/** `share` is this process's part of the bot's shards, from 0 to 1, and so its part of the global rate limit. */
export function createBudget(share: number, clock: Clock): Budget {
  const limit = Math.max(1, Math.floor(REQUESTS_PER_SECOND * share));
  // A process whose share is under one request a second gets one request in a longer window.
  const windowMs = Math.max(1000, 1000 / (REQUESTS_PER_SECOND * share));
  const limitForHides = Math.max(limit, Math.floor(REQUESTS_PER_SECOND_WITH_HIDES * share));
  const limitForMember = Math.ceil(limit * MEMBER_FRACTION);
  const bookings = new Set<Booking>();
  const waiting: Record<Claim['priority'], Queues> = { hide: new Map(), reply: new Map(), low: new Map() };
  /** Set while any request is waiting. */
  let poll: Timer | undefined;
  /** While requests are spaced evenly, the earliest time for the next one. */
  let nextGrantAt = 0;

  const endIfAnsweredAt = ({ from }: Booking, time: number): number =>
    Math.min(time, from + LONGEST_TRIP_MS) + windowMs;

  /** Whether a booking at `time` would keep the overlapping bookings, or those of the member `by`, within `max`. */
  function canBookAt(time: number, max: number, by?: string): boolean {
    const end = time + windowMs + EXPECTED_TRIP_MS;
    const overlapping = [...bookings].filter(
      (booking) => booking.until > time && booking.from < end && (by === undefined || booking.by === by),
    );
    if (overlapping.length < max) return true;
    // The count only rises where a booking begins, so those are the moments to check.
    const countAt = (moment: number): number =>
      overlapping.filter(({ from, until }) => from <= moment && moment < until).length;
    return countAt(time) < max && overlapping.every(({ from }) => from <= time || countAt(from) < max);
  }

  function book(time: number, by: string): Slot {
    const booking: Booking = { by, from: 0, until: 0, isInFlight: false };
    // A change adds the booking again, since it may have expired and been removed meanwhile.
    const change = (changes: Partial<Booking>): void => void bookings.add(Object.assign(booking, changes));
    const moveTo = (from: number): void => change({ from, until: from + windowMs + EXPECTED_TRIP_MS });
    moveTo(time);
    return {
      moveTo,
      cancel: () => void bookings.delete(booking),
      async spend(request) {
        moveTo(clock.monotonic());
        booking.isInFlight = true;
        try {
          return await request();
        } finally {
          change({ isInFlight: false, until: endIfAnsweredAt(booking, clock.monotonic()) });
        }
      },
    };
  }

  /** Grants each member one request in turn, while slots are free. Hides are neither spaced nor limited by member. */
  function grantInTurns(queues: Queues, now: number, areHides: boolean): void {
    // Hundreds of waiters may ask about the same moment, and the answer stays the same until something is booked.
    const answers = new Map<string, boolean>();
    function isFreeIn(ms: number, by?: string): boolean {
      const key = `${ms} ${by ?? 'anyone'}`;
      const max = by === undefined ? (areHides ? limitForHides : limit) : limitForMember;
      if (!answers.has(key)) answers.set(key, canBookAt(now + ms, max, by));
      return answers.get(key) === true;
    }

    for (const [by, queue] of queues) {
      const isSpaced = !areHides && bookings.size >= limit * BUSY_FRACTION;
      if ((isSpaced && now < nextGrantAt) || !isFreeIn(0)) return;
      const fits = (ms: number): boolean => isFreeIn(ms) && (areHides || isFreeIn(ms, by));
      const waiter = [...queue].find(({ laterMs = 0 }) => fits(laterMs) && fits(0));
      // A member whose requests do not fit yet keeps their place.
      if (!waiter && queue.size > 0) continue;
      queues.delete(by);
      if (!waiter) continue;
      queue.delete(waiter);
      // Setting the key again puts the member at the back of the map, where this loop comes to them again.
      if (queue.size > 0) queues.set(by, queue);
      const { laterMs } = waiter;
      waiter.grant({ now: book(now, by), later: laterMs === undefined ? undefined : book(now + laterMs, by) });
      answers.clear();
      const slots = laterMs === undefined ? 1 : 2;
      if (isSpaced) nextGrantAt = Math.max(nextGrantAt, now - POLL_MS) + (windowMs / limit) * slots;
    }
  }

  /** Drops the bookings that have ended, and grants what then fits. */
  function update(): void {
    const now = clock.monotonic();
    for (const booking of bookings) {
      if (booking.isInFlight) booking.until = Math.max(booking.until, endIfAnsweredAt(booking, now));
      if (booking.until <= now) bookings.delete(booking);
    }
    for (const priority of PRIORITIES) grantInTurns(waiting[priority], now, priority === 'hide');
    poll = PRIORITIES.some((priority) => waiting[priority].size > 0) ? clock.after(POLL_MS, update) : undefined;
  }

  function enqueue({ priority, by }: Claim, waiter: Waiter): void {
    waiting[priority].set(by, (waiting[priority].get(by) ?? new Set<Waiter>()).add(waiter));
    if (!poll) update();
  }

  return {
    request(claim, laterMs) {
      let cancel = (): void => undefined;
      const granted = new Promise<Grant | undefined>((grant) => {
        const waiter = { laterMs, grant };
        cancel = () => {
          if (waiting[claim.priority].get(claim.by)?.delete(waiter)) grant(undefined);
        };
        enqueue(claim, waiter);
      });
      return { granted, cancel };
    },

    spare() {
      if (poll) return undefined;
      update();
      return bookings.size < limit * IDLE_FRACTION ? book(clock.monotonic(), '') : undefined;
    },

    async spend(claim, request) {
      const { now } = await new Promise<Grant>((grant) => enqueue(claim, { grant }));
      return now.spend(request);
    },
  };
}
