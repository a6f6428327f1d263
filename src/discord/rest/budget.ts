/** Discord allows 50. The rest is for the few requests at start, and for hides that could not be planned. */
const REQUESTS_A_SECOND = 45;
const WITH_HIDES = 49;
/** Room for the round trip of a request that has not been made yet. */
const TRIP_MS = 250;
/** By this time a request has reached Discord, or never will. */
const LONGEST_TRIP_MS = 2000;
const POLL_MS = 15;
/** The part of the limit that one member can take, so that there is always room for the next. */
const MAX_FOR_ONE = 0.8;

/** From this part of the limit on, requests are spread out. Room then comes free evenly, and a hide never waits long. */
const BUSY = 0.5;
/** A chore goes only while less than this part of the limit is in use. */
const CALM = 1 / 3;

const PRIORITIES = ['hide', 'reply', 'low'] as const;

/** Within one urgency, members take turns. `by` is the member who caused the request, or empty for the bot's own chores. */
export interface Claim {
  priority: (typeof PRIORITIES)[number];
  by: string;
}

/** The time during which a request may count against the limit: from its start to a window after its response. */
interface Use {
  by: string;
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
  request(claim: Claim, laterMs?: number): { granted: Promise<Grant | undefined>; cancel: () => void };
  spend<Value>(claim: Claim, request: () => Promise<Value>): Promise<Value>;
  /** Room for a chore, if there is plenty just now. */
  spare(): Slot | undefined;
}

interface Waiter {
  laterMs?: number;
  grant: (grant: Grant) => void;
}

/** Each member's waiters. Whose turn is next comes first. */
type Lines = Map<string, Set<Waiter>>;

/** `share` is this process's part of the bot, from 0 to 1. */
export function createBudget(share: number): Budget {
  const limit = Math.max(1, Math.floor(REQUESTS_A_SECOND * share));
  const windowMs = Math.max(1000, 1000 / (REQUESTS_A_SECOND * share));
  const limitForHides = Math.max(limit, Math.floor(WITH_HIDES * share));
  const limitForOne = Math.ceil(limit * MAX_FOR_ONE);
  const uses = new Set<Use>();
  const waiting: Record<Claim['priority'], Lines> = { hide: new Map(), reply: new Map(), low: new Map() };
  let poll: NodeJS.Timeout | undefined;
  let nextTurnAt = 0;

  const endIfAnsweredAt = (use: Use, time: number): number => Math.min(time, use.from + LONGEST_TRIP_MS) + windowMs;

  /** Among all uses, or those of the member `by`. */
  function hasRoomAt(time: number, most: number, by?: string): boolean {
    const overlapping = [...uses].filter(
      (use) => use.until > time && use.from < time + windowMs + TRIP_MS && (by === undefined || use.by === by),
    );
    if (overlapping.length < most) return true;
    // The load only rises where a use begins, so those are the moments to check.
    const loadAt = (moment: number): number =>
      overlapping.filter(({ from, until }) => from <= moment && moment < until).length;
    return loadAt(time) < most && overlapping.every(({ from }) => from <= time || loadAt(from) < most);
  }

  function book(time: number, by: string): Slot {
    const use: Use = { by, from: 0, until: 0, isInFlight: false };
    const moveTo = (from: number): void =>
      void uses.add(Object.assign(use, { from, until: from + windowMs + TRIP_MS }));
    moveTo(time);
    return {
      moveTo,
      cancel: () => void uses.delete(use),
      async spend(request) {
        moveTo(performance.now());
        use.isInFlight = true;
        try {
          return await request();
        } finally {
          uses.add(Object.assign(use, { isInFlight: false, until: endIfAnsweredAt(use, performance.now()) }));
        }
      },
    };
  }

  /** Grants one request of each member in turn, for as long as there is room. */
  function takeTurns(lines: Lines, now: number, isShared: boolean): void {
    // Hundreds may be waiting for the same moment, and the answer holds until something is booked.
    const known = new Map<string, boolean>();
    function hasRoomIn(ms: number, by?: string): boolean {
      const key = `${ms} ${by ?? 'anyone'}`;
      const most = by === undefined ? (isShared ? limit : limitForHides) : limitForOne;
      if (!known.has(key)) known.set(key, hasRoomAt(now + ms, most, by));
      return known.get(key) === true;
    }

    for (const [by, line] of lines) {
      const isSpread = isShared && uses.size >= limit * BUSY;
      if ((isSpread && now < nextTurnAt) || !hasRoomIn(0)) return;
      const fits = (ms: number): boolean => hasRoomIn(ms) && (!isShared || hasRoomIn(ms, by));
      const waiter = [...line].find(({ laterMs = 0 }) => fits(laterMs) && fits(0));
      if (!waiter && line.size > 0) continue;
      lines.delete(by);
      if (!waiter) continue;
      line.delete(waiter);
      // Set anew, it goes to the back, where this loop comes to it again.
      if (line.size > 0) lines.set(by, line);
      const { laterMs } = waiter;
      waiter.grant({ now: book(now, by), later: laterMs === undefined ? undefined : book(now + laterMs, by) });
      known.clear();
      if (isSpread)
        nextTurnAt = Math.max(nextTurnAt, now - POLL_MS) + (windowMs / limit) * (laterMs === undefined ? 1 : 2);
    }
  }

  function admit(): void {
    const now = performance.now();
    for (const use of uses) {
      if (use.isInFlight) use.until = Math.max(use.until, endIfAnsweredAt(use, now));
      if (use.until <= now) uses.delete(use);
    }
    for (const priority of PRIORITIES) takeTurns(waiting[priority], now, priority !== 'hide');
    clearTimeout(poll);
    poll = PRIORITIES.some((priority) => waiting[priority].size > 0) ? setTimeout(admit, POLL_MS) : undefined;
  }

  function enqueue({ priority, by }: Claim, waiter: Waiter): void {
    waiting[priority].set(by, (waiting[priority].get(by) ?? new Set<Waiter>()).add(waiter));
    if (!poll) admit();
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
      admit();
      return uses.size < limit * CALM ? book(performance.now(), '') : undefined;
    },

    async spend(claim, request) {
      const { now } = await new Promise<Grant>((grant) => enqueue(claim, { grant }));
      return now.spend(request);
    },
  };
}
