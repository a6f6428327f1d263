import type { Input, Resume } from '../games/game.ts';
import type { Monitor } from '../monitor.ts';
import type { Store } from '../store/store.ts';
import { dueAt, restartWait } from './deadline.ts';
import { createDeliveries, type Deliveries } from './deliveries.ts';
import { createDispatch } from './dispatch.ts';
import { createMoves, type Moves } from './moves.ts';
import type { Screen } from './ports.ts';
import { createRunner, type Cause, type Runner } from './runner.ts';
import { createSeats, type Seat, type Seats } from './seats.ts';
import type { Session } from './session.ts';

const RETRY_MS = 1000;
/** Something that deletes every card would otherwise keep a game dealing for ever. */
const MOST_LOSSES = 5;

export const UNREACHABLE: Input = { kind: 'stop', why: 'unreachable' };

export const resuming = (why: Resume['why']): Resume => ({ kind: 'resume', why, awayMs: 0 });

export interface Needs {
  store: Store;
  screen: Screen;
  monitor: Monitor;
  hearsTyping: boolean;
}

/** Keeps games going when no player is moving: it gives them their deadlines, and the inputs that they are owed. */
export interface Keeper {
  seats: Seats;
  runner: Runner;
  moves: Moves;
  deliveries: Deliveries;
  /** Queues a task, and sets the seat's timer afterwards. It never rejects. */
  run<Value>(seat: Seat, task: () => Promise<Value>, player?: string): Promise<Value | undefined>;
  /** Applies the input that the seat is owed. False if it is still owed. */
  settle(seat: Seat, cause?: Cause): Promise<boolean>;
  /** The open question has gone from the screen. */
  lose(seat: Seat): void;
  /** For good: the process is about to exit. */
  stopClocks(): void;
  isClosing(): boolean;
}

export function createKeeper(needs: Needs): Keeper {
  const { store, screen, monitor } = needs;
  const seats = createSeats();
  const deliveries = createDeliveries(store, screen, monitor);
  const dispatch = createDispatch(screen, deliveries, {
    lose,
    setTimer,
    giveUp: (seat) => owe(seat, UNREACHABLE),
    shown: (seat, at) => void run(seat, () => runner.apply(seat, { kind: 'shown', at })),
    // As a task, so that the waiting moves come after `shown` and find the game in its new phase.
    releaseMoves: (seat) => void run(seat, () => Promise.resolve(seats.release(seat))),
  });
  const runner = createRunner({ ...needs, dispatch });
  const moves = createMoves(store, screen, monitor, runner);
  let isClosing = false;

  function run<Value>(seat: Seat, task: () => Promise<Value>, player?: string): Promise<Value | undefined> {
    const guarded = async (): Promise<Value | undefined> => {
      try {
        return await task();
      } catch (error) {
        monitor.fault('internal', 'A game task failed', error, { place: seat.key });
        return undefined;
      } finally {
        setTimer(seat);
      }
    };
    return seats.run(seat, guarded, player);
  }

  function setTimer(seat: Seat): void {
    clearTimeout(seat.timer);
    const due = dueAt(seat);
    if (due === undefined || isClosing) return;
    // A deadline that the last wake could not act on is tried again soon, not at once. Moves must not put that off.
    const delayMs = Math.max((due > Date.now() ? due : seat.wokeAt + RETRY_MS) - Date.now(), 0);
    seat.timer = setTimeout(onTimer, delayMs, seat);
  }

  function onTimer(seat: Seat): void {
    void run(seat, () => wake(seat).finally(() => (seat.wokeAt = Date.now())));
  }

  async function wake(seat: Seat): Promise<void> {
    const { session } = seat;
    // Timers may fire a millisecond early.
    if (!session || isClosing || (dueAt(seat) ?? Infinity) > Date.now() + 2) return;
    // Silence is not held against players who cannot be heard, or whose answers could not have been saved.
    if (!screen.isListening(session)) restartWait(seat);
    else if (seat.owed) await settle(seat);
    else if ((await runner.apply(seat, seat.trouble === 'cutOff' ? UNREACHABLE : { kind: 'wake' })) === 'unsaved')
      restartWait(seat);
  }

  /** An event counts what was typed while nobody was listening, before anything newer. */
  async function catchUp(seat: Seat, session: Session): Promise<boolean> {
    // During an outage the channel would look empty.
    if (!screen.isListening(session)) return false;
    try {
      for await (const move of screen.missedMoves(session)) {
        if (isClosing || !(await moves.play(seat, move, { catchingUp: true }))) return false;
      }
      return true;
    } catch (error) {
      monitor.fault('discord', 'Could not read the guesses that an event missed', error, {
        channel: session.channelId,
      });
      return false;
    }
  }

  async function settle(seat: Seat, cause: Cause = {}): Promise<boolean> {
    const { owed, session } = seat;
    if (!owed || !session) return true;
    if (owed.kind === 'resume' && session.game.audience === 'event' && !(await catchUp(seat, session))) return false;
    const input = owed.kind === 'resume' ? { ...owed, awayMs: Date.now() - session.savedAt } : owed;
    const applied = await runner.apply(seat, input, cause);
    if (applied === 'unsaved' || applied === 'conflict') return seat.owed === undefined;
    if (seat.owed === owed) seat.owed = undefined;
    return true;
  }

  function owe(seat: Seat, input: Input): void {
    seat.owed = input;
    if (!isClosing) void run(seat, () => settle(seat));
  }

  function lose(seat: Seat): void {
    if (seat.owed !== UNREACHABLE) owe(seat, ++seat.losses > MOST_LOSSES ? UNREACHABLE : resuming('lost'));
  }

  function stopClocks(): void {
    isClosing = true;
    for (const seat of seats.byKey.values()) clearTimeout(seat.timer);
  }

  return { seats, runner, moves, deliveries, run, settle, lose, stopClocks, isClosing: () => isClosing };
}
