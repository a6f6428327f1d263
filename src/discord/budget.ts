/** Discord allows 50. The rest is for the few requests at start, and for hides that could not be planned. */
const REQUESTS_A_SECOND = 45;
/** Room for the round trip of a request that has not been made yet. */
const TRIP_MS = 250;
/** By this time a request has reached Discord, or never will. */
const LONGEST_TRIP_MS = 2000;
const POLL_MS = 15;

const URGENCIES = ['hide', 'reply', 'unhurried'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** The time during which a request may count against the limit: from its start to a window after its response. */
interface Use {
  from: number;
  until: number;
  isInFlight: boolean;
}

export interface Slot {
  /** Wraps the one request that the slot is for. */
  spend<Value>(request: () => Promise<Value>): Promise<Value>;
  moveTo(time: number): void;
  cancel(): void;
}

export interface Grant {
  now: Slot;
  later?: Slot;
}

/** Keeps this process under its share of the global limit. */
export interface Budget {
  /** With `laterMs` it waits until there is room for a second request that much later: the hide of the first. */
  request(urgency: Urgency, laterMs?: number): { granted: Promise<Grant | undefined>; cancel: () => void };
  spend<Value>(urgency: Urgency, request: () => Promise<Value>): Promise<Value>;
}

interface Waiter {
  laterMs?: number;
  grant: (grant: Grant) => void;
}

/** `share` is this process's part of the bot, from 0 to 1. */
export function createBudget(share: number): Budget {
  const limit = Math.max(1, Math.floor(REQUESTS_A_SECOND * share));
  const windowMs = Math.max(1000, 1000 / (REQUESTS_A_SECOND * share));
  const uses = new Set<Use>();
  const waiting = { hide: new Set<Waiter>(), reply: new Set<Waiter>(), unhurried: new Set<Waiter>() };
  let poll: NodeJS.Timeout | undefined;

  const endIfAnsweredAt = (use: Use, time: number): number => Math.min(time, use.from + LONGEST_TRIP_MS) + windowMs;

  function hasRoomAt(time: number): boolean {
    const overlapping = [...uses].filter(({ from, until }) => until > time && from < time + windowMs + TRIP_MS);
    if (overlapping.length < limit) return true;
    // The load only rises where a use begins, so those are the moments to check.
    const loadAt = (moment: number): number =>
      overlapping.filter(({ from, until }) => from <= moment && moment < until).length;
    return loadAt(time) < limit && overlapping.every(({ from }) => from <= time || loadAt(from) < limit);
  }

  function book(time: number): Slot {
    const use: Use = { from: 0, until: 0, isInFlight: false };
    const moveTo = (from: number): void =>
      void uses.add(Object.assign(use, { from, until: from + windowMs + TRIP_MS }));
    moveTo(time);
    return {
      moveTo,
      cancel: () => void uses.delete(use),
      async spend(request) {
        moveTo(Date.now());
        use.isInFlight = true;
        try {
          return await request();
        } finally {
          uses.add(Object.assign(use, { isInFlight: false, until: endIfAnsweredAt(use, Date.now()) }));
        }
      },
    };
  }

  function admit(): void {
    const now = Date.now();
    for (const use of uses) {
      if (use.isInFlight) use.until = Math.max(use.until, endIfAnsweredAt(use, now));
      if (use.until <= now) uses.delete(use);
    }
    let hasRoom = hasRoomAt(now);
    for (const queue of URGENCIES.map((urgency) => waiting[urgency])) {
      for (const waiter of queue) {
        if (!hasRoom) break;
        const { laterMs } = waiter;
        if (laterMs !== undefined && !hasRoomAt(now + laterMs)) continue;
        queue.delete(waiter);
        waiter.grant({ now: book(now), later: laterMs === undefined ? undefined : book(now + laterMs) });
        hasRoom = hasRoomAt(now);
      }
    }
    clearTimeout(poll);
    poll = URGENCIES.some((urgency) => waiting[urgency].size > 0) ? setTimeout(admit, POLL_MS) : undefined;
  }

  function enqueue(urgency: Urgency, waiter: Waiter): void {
    waiting[urgency].add(waiter);
    if (!poll) admit();
  }

  return {
    request(urgency, laterMs) {
      let cancel = (): void => undefined;
      const granted = new Promise<Grant | undefined>((grant) => {
        const waiter = { laterMs, grant };
        cancel = () => {
          if (waiting[urgency].delete(waiter)) grant(undefined);
        };
        enqueue(urgency, waiter);
      });
      return { granted, cancel };
    },

    async spend(urgency, request) {
      const { now } = await new Promise<Grant>((grant) => enqueue(urgency, { grant }));
      return now.spend(request);
    },
  };
}
