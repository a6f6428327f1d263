import type { Input, Resume } from '../games/game.ts';
import type { Monitor } from '../monitor.ts';
import type { Store } from '../store/store.ts';
import { createDeliveries, PATIENCE_MS, type Deliveries } from './deliveries.ts';
import { createMoves, type Moves } from './moves.ts';
import type { Letter } from './parcels.ts';
import type { Report, Screen } from './ports.ts';
import { createRunner, type Cause, type Runner } from './runner.ts';
import { createSeats, type Seat, type Seats } from './seats.ts';
import type { Session } from './session.ts';

const RETRY_MS = 1000;
/** A prize is worth a longer wait for a channel to open up again. */
const EVENT_PATIENCE_MS = 24 * 3_600_000;
/** Something that deletes every card would otherwise keep a game dealing for ever. */
const MOST_LOSSES = 5;

const UNREACHABLE: Input = { kind: 'stop', why: 'unreachable' };

export const resuming = (why: Resume['why']): Resume => ({ kind: 'resume', why, awayMs: 0 });

export interface Needs {
  store: Store;
  screen: Screen;
  monitor: Monitor;
  hearsTyping: boolean;
}

/** Keeps games going when no player is moving: it watches their deadlines and what becomes of their cards. */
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
  stopClocks(): void;
}

export function createKeeper(needs: Needs): Keeper {
  const { store, screen, monitor } = needs;
  const seats = createSeats();
  const deliveries = createDeliveries(store, screen, monitor);
  const runner = createRunner({ ...needs, dispatch });
  const moves = createMoves(store, screen, monitor, runner);
  let clocksRun = true;

  function dueAt(seat: Seat): number | undefined {
    if (!seat.session || !clocksRun) return undefined;
    if (seat.owed) return 0;
    if (seat.trouble === 'cutOff') return seat.session.savedAt + PATIENCE_MS;
    return seat.undelivered > 0 ? undefined : seat.session.wakeAt + seat.pausedMs;
  }

  function setTimer(seat: Seat): void {
    clearTimeout(seat.timer);
    const due = dueAt(seat);
    if (due === undefined) return;
    // A deadline that is still in the past after a task could not be acted on. Try again soon, not at once.
    const delayMs = due > Date.now() ? due - Date.now() : RETRY_MS;
    seat.timer = setTimeout(onTimer, delayMs, seat);
  }

  function onTimer(seat: Seat): void {
    void run(seat, () => wake(seat));
  }

  async function wake(seat: Seat): Promise<void> {
    const { session } = seat;
    // Timers may fire a millisecond early.
    if (!session || (dueAt(seat) ?? Infinity) > Date.now() + 2) return;
    if (!screen.isListening(session)) {
      // An answer may be waiting at Discord, so silence is not held against the player.
      if (session.game.audience !== 'event') seat.pausedMs = Date.now() - session.savedAt;
    } else if (seat.owed) await settle(seat);
    else await runner.apply(seat, seat.trouble === 'cutOff' ? UNREACHABLE : { kind: 'wake' });
  }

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

  /** An event counts what was typed while nobody was listening, before anything newer. */
  async function catchUp(seat: Seat, session: Session): Promise<boolean> {
    try {
      for await (const move of screen.missedMoves(session)) {
        if (!clocksRun || !(await moves.play(seat, move, { catchingUp: true }))) return false;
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
    if (clocksRun) void run(seat, () => settle(seat));
  }

  const lose = (seat: Seat): void => owe(seat, ++seat.losses > MOST_LOSSES ? UNREACHABLE : resuming('lost'));

  function onReport(seat: Seat, session: Session, { card }: Letter, report: Report): void {
    switch (report.kind) {
      case 'stalled':
        seat.trouble = 'stalled';
        return;
      case 'sent':
        seat.trouble = undefined;
        if (card.buttons ?? card.flash) seat.messageId = report.messageId;
        return;
      case 'hiding':
        seat.isHiding = true;
        seat.messageId = undefined;
        return;
      case 'hidden':
        seat.messageId = report.messageId;
        void run(seat, () => runner.apply(seat, { kind: 'shown', at: report.at }));
        break;
      case 'lost':
        lose(seat);
        break;
      case 'failed':
        if (session.isPrivate) seat.trouble = 'cutOff';
        // An event outlives any card but its first, without which nobody knows of it.
        else if (session.game.audience !== 'event' || session.revision === 1 || report.channelGone)
          owe(seat, UNREACHABLE);
        break;
      case 'withdrawn':
        break;
    }
    if (card.flash) {
      // Queued behind what was queued above, so the waiting moves find the game in its new phase.
      void run(seat, () => Promise.resolve(seats.release(seat)));
    }
  }

  function post(seat: Seat, session: Session, letter: Letter, { heardAt, unhurried }: Cause): void {
    const isEvent = session.game.audience === 'event';
    const isCurrent = (): boolean => seat.session?.id === session.id;
    let holdsClock = !isEvent && isCurrent();
    if (holdsClock) seat.undelivered++;

    const report = (news: Report): void => {
      deliveries.note(letter, news);
      if (!isCurrent()) return;
      onReport(seat, session, letter, news);
      const isUnderWay =
        news.kind === 'stalled' ||
        news.kind === 'hiding' ||
        (news.kind === 'sent' && letter.card.flash?.ms !== undefined);
      if (!holdsClock || isUnderWay) return;
      holdsClock = false;
      seat.undelivered--;
      seat.pausedMs = Date.now() - (seat.session ?? session).savedAt;
      setTimer(seat);
    };
    const patienceMs = isEvent && letter.card.durable ? EVENT_PATIENCE_MS : PATIENCE_MS;
    screen.post({ ...letter, heardAt, unhurried, giveUpAt: Date.now() + patienceMs, report });
  }

  function dispatch(seat: Seat, session: Session, letters: Letter[], cause: Cause): void {
    for (const letter of letters) {
      if (letter.card.aside && letter.reply) void letter.reply.show(letter.card, 'player');
      else post(seat, session, letter, cause);
    }
  }

  function stopClocks(): void {
    clocksRun = false;
    for (const seat of seats.byKey.values()) clearTimeout(seat.timer);
  }

  return { seats, runner, moves, deliveries, run, settle, lose, stopClocks };
}
