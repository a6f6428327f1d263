import type { Input } from '../games/game.ts';
import type { Session } from './session.ts';

/** Answers waiting for one game. The share of each player keeps a flood from shutting the others out. */
export const MOST_WAITING = 500;
export const MOST_WAITING_EACH = 50;

interface Task {
  /** Set for a move. */
  player?: string;
  run: () => Promise<void>;
}

/** A place for one game: a channel, or a player's private corner of one. Its tasks run one at a time. */
export interface Seat {
  key: string;
  session?: Session;
  queue: Task[];
  isRunning: boolean;
  timer?: NodeJS.Timeout;
  /** When the timer last had its turn. */
  wokeAt: number;
  /** An input that has to come before anything else, once it can be saved. */
  owed?: Input;
  /** Cards on their way. The game's clock stands still until they arrive. */
  undelivered: number;
  /** How long the clock has stood still since the deadline was set. */
  pausedMs: number;
  /** `stalled` is still being tried. `cutOff` is a private game that only its player's next click can reach. */
  trouble?: 'stalled' | 'cutOff';
  /** While the numbers are being hidden, moves wait: only afterwards can it be told whether they came too early. */
  isHiding: boolean;
  /** The message with the open question. */
  messageId?: string;
  /** Messages that were deleted while a card was on its way, whose id was not known yet. */
  deletedMeanwhile?: string[];
  /** Cards lost since the last move. */
  losses: number;
}

export interface Seats {
  byKey: Map<string, Seat>;
  at(key: string): Seat;
  /** Resolves when the task has run. */
  run<Value>(seat: Seat, task: () => Promise<Value>, player?: string): Promise<Value>;
  /** Goes on with the moves that were held back. */
  release(seat: Seat): void;
}

export const hasRoom = ({ queue }: Seat, player: string): boolean =>
  queue.length < MOST_WAITING && queue.filter((task) => task.player === player).length < MOST_WAITING_EACH;

export const seated = ({ byKey }: Seats, isWanted: (session: Session) => boolean): Seat[] =>
  [...byKey.values()].filter(({ session }) => session && isWanted(session));

export function createSeats(): Seats {
  const byKey = new Map<string, Seat>();

  async function drain(seat: Seat): Promise<void> {
    if (seat.isRunning) return;
    seat.isRunning = true;
    for (;;) {
      const next = seat.queue.findIndex(({ player }) => player === undefined || !seat.isHiding);
      if (next < 0) break;
      await seat.queue.splice(next, 1)[0]?.run();
      // SQLite never yields by itself, and a long queue must not hold up another channel's timer.
      if (seat.queue.length > 0) await new Promise(setImmediate);
    }
    seat.isRunning = false;
    if (!seat.session && seat.queue.length === 0 && byKey.get(seat.key) === seat) byKey.delete(seat.key);
  }

  return {
    byKey,

    at(key) {
      const seat = byKey.get(key) ?? {
        key,
        queue: [],
        isRunning: false,
        wokeAt: 0,
        undelivered: 0,
        pausedMs: 0,
        isHiding: false,
        losses: 0,
      };
      byKey.set(key, seat);
      return seat;
    },

    run: (seat, task, player) =>
      new Promise((resolve, reject) => {
        seat.queue.push({ player, run: () => task().then(resolve, reject) });
        void drain(seat);
      }),

    release(seat) {
      seat.isHiding = false;
      void drain(seat);
    },
  };
}
