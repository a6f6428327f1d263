import type { Input, Refusal, Step } from '../games/game.ts';
import type { Monitor } from '../monitor.ts';
import { sessionAt, setAside, type SessionRow } from '../store/sessions.ts';
import type { Store } from '../store/store.ts';
import type { Dispatch } from './dispatch.ts';
import { advance } from '../games/play.ts';
import { lettersFor } from './parcels.ts';
import type { Reply, Screen } from './ports.ts';
import { saveStep } from './save.ts';
import type { Seat } from './seats.ts';
import { fromRow, type Session } from './session.ts';

/** What brought an input about. */
export interface Cause {
  reply?: Reply;
  heardAt?: number;
  unhurried?: boolean;
  /** The channel is gone, so there is nowhere to show anything. */
  unseen?: boolean;
}

/** After a `conflict` the seat holds what the other process saved. */
export type Applied = 'saved' | 'conflict' | 'unsaved' | Refusal;

interface Needs {
  store: Store;
  screen: Screen;
  monitor: Monitor;
  hearsTyping: boolean;
  /** Called with each step's cards once it is saved. */
  dispatch: Dispatch;
}

/** The one path of every input: the game, then the store, then the screen. Call it from a task of the seat. */
export interface Runner {
  apply(seat: Seat, input: Input, cause?: Cause): Promise<Applied>;
  commit(seat: Seat, session: Session, step: Step<unknown>, cause: Cause): Promise<Applied>;
  /** Seats a saved game, or sets it aside if it cannot be read. */
  seatSaved(seat: Seat, row: SessionRow | undefined): Promise<void>;
  reload(seat: Seat): Promise<void>;
}

export function createRunner({ store, screen, monitor, hearsTyping, dispatch }: Needs): Runner {
  function put(seat: Seat, session: Session | undefined): void {
    monitor.openGames.inc(Number(session !== undefined) - Number(seat.session !== undefined));
    if (session?.id !== seat.session?.id) {
      clearTimeout(seat.timer);
      Object.assign(seat, {
        owed: undefined,
        trouble: undefined,
        messageId: undefined,
        deletedMeanwhile: undefined,
        undelivered: 0,
        isHiding: false,
        losses: 0,
      });
    }
    // A step that keeps the deadline, like one answer among a crowd's, keeps the time that was added to it.
    if (session?.wakeAt !== seat.session?.wakeAt) seat.pausedMs = 0;
    seat.session = session;
  }

  async function discard(row: Pick<SessionRow, 'key' | 'id' | 'revision'>, error: unknown): Promise<void> {
    monitor.fault('internal', 'Set aside a game that cannot go on', error, { game: row.id, place: row.key });
    await store.write((db) => setAside(db, row));
  }

  async function seatSaved(seat: Seat, row: SessionRow | undefined): Promise<void> {
    const session = row && fromRow(row);
    if (seat.session && seat.session.id !== session?.id) screen.withdraw(seat.session);
    put(seat, session);
    if (row && !session) await discard(row, new Error('its saved state is unreadable'));
  }

  const reload = async (seat: Seat): Promise<void> =>
    seatSaved(seat, await store.read((db) => sessionAt(db, seat.key)));

  async function commit(
    seat: Seat,
    session: Session,
    step: Step<unknown>,
    cause: Cause,
    input?: Input,
  ): Promise<Applied> {
    const letters = cause.unseen ? [] : lettersFor(session, step, hearsTyping, cause.reply);
    const mover = input?.kind === 'move' && input.entrant ? { mark: input.entrant.mark, moveId: input.id } : undefined;
    try {
      if (!(await saveStep(store, session, step, letters, mover))) {
        await reload(seat);
        return 'conflict';
      }
    } catch (error) {
      monitor.fault('database', 'Could not save a game', error, { channel: session.channelId });
      // That the question is up stays true whether or not it is saved. The next move saves it along with itself.
      if (input?.kind === 'shown') put(seat, { ...session, revision: session.revision - 1 });
      return 'unsaved';
    }
    put(seat, 'over' in step ? undefined : session);
    if (cause.unseen) screen.withdraw(session);
    if (step.lift && !screen.lift(session, cause.reply)) cause.reply?.close();
    dispatch(seat, session, letters, cause);
    return 'saved';
  }

  async function apply(seat: Seat, input: Input, cause: Cause = {}): Promise<Applied> {
    const before = seat.session;
    if (!before) return { refused: null };
    const now = Date.now();
    let advanced: ReturnType<typeof advance>;
    try {
      advanced = advance(before.game, before, input, now);
    } catch (error) {
      // A game that throws would throw again, and hold its channel for good.
      await seatSaved(seat, undefined);
      await discard(before, error);
      return 'unsaved';
    }
    if ('refused' in advanced) return advanced;

    const { step, position } = advanced;
    const session: Session = {
      ...before,
      ...position,
      revision: before.revision + 1,
      savedAt: now,
      wakeAt: 'over' in step ? now : step.wakeAt,
      heldSince: before.heldSince + (input.kind === 'resume' && input.why === 'restart' ? input.awayMs : 0),
      lastMove: input.kind === 'move' && BigInt(input.id) > BigInt(before.lastMove) ? input.id : before.lastMove,
      token: before.isPrivate && cause.reply && step.cards.length > 0 ? cause.reply.token : before.token,
    };
    return commit(seat, session, step, cause, input);
  }

  return { apply, commit, seatSaved, reload };
}
