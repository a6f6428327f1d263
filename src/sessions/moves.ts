import { note, type Span } from '../card.ts';
import type { Move } from '../games/game.ts';
import type { Monitor } from '../monitor.ts';
import { entryOf } from '../store/sessions.ts';
import type { Store } from '../store/store.ts';
import type { Ticket } from './buttons.ts';
import { restartWait } from './deadline.ts';
import { NOTES } from './notes.ts';
import { addressOf } from './parcels.ts';
import type { Screen } from './ports.ts';
import type { Applied, Cause, Runner } from './runner.ts';
import type { Seat } from './seats.ts';
import type { Session } from './session.ts';

const NOTE_PATIENCE_MS = 60_000;
const MOST_CONFLICTS = 3;

export type Objection = Span | Span[];

/** Why this player may not answer this question, if they may not. */
export function objectionTo(session: Session, player: string, ticket?: Ticket): Objection | undefined {
  if (ticket && ticket.sessionId !== session.id) return NOTES.over;
  if (session.game.audience === 'solo' && player !== session.owner) return NOTES.notYours(session.owner);
  return ticket && ticket.question !== session.game.question(session.state).id ? NOTES.stale : undefined;
}

export interface Moves {
  /** Returns whether the database did its part. A `catchingUp` move that is refused goes without a word. */
  play(seat: Seat, move: Move, cause: Cause & { ticket?: Ticket; catchingUp?: boolean }): Promise<boolean>;
  /** Privately if there is a way to, and otherwise in the channel. */
  tell(session: Session | undefined, move: Move, cause: Cause, what: Objection): void;
}

export function createMoves(store: Store, screen: Screen, monitor: Monitor, runner: Runner): Moves {
  function tell(session: Session | undefined, move: Move, { reply, heardAt }: Cause, what: Objection): void {
    if (reply) void reply.show(note(what), 'player');
    if (reply || !session) return;
    const brief: Span[] = [...(session.game.audience === 'solo' ? [] : [{ player: move.player }, ' ']), what].flat();
    const address = addressOf(session, `note.${BigInt(move.id).toString(36)}`);
    screen.post({
      ...address,
      card: { ...note(brief), brief },
      heardAt,
      giveUpAt: Date.now() + NOTE_PATIENCE_MS,
      report: () => undefined,
    });
  }

  /** Adds what a game for a crowd knows of the player, and finds the id of their last move. */
  async function withHistory(session: Session, move: Move): Promise<{ move: Move; lastMove: string }> {
    if (session.game.audience === 'solo') return { move, lastMove: session.lastMove };
    const mark = store.mark(session.id, move.player);
    const row = await store.read((db) => entryOf(db, session.id, mark));
    const entry = row && { round: row.round, used: row.used, lastAt: row.last_at };
    return { move: { ...move, entrant: { mark, entry } }, lastMove: row?.last_move ?? session.id };
  }

  async function attempt(seat: Seat, heard: Move, cause: Cause & { ticket?: Ticket }): Promise<Applied | 'replayed'> {
    const { session } = seat;
    const onlyToAsker = (what: Objection): Applied => ({ refused: cause.reply ? what : null });
    if (!session) return onlyToAsker(cause.ticket ? NOTES.over : NOTES.noGame);
    const { move, lastMove } = await withHistory(session, heard);
    // Ids only grow, so an event that Discord replays, or that another process has applied, is known by its id.
    if (move.id === lastMove) return 'replayed';
    const objection = objectionTo(session, move.player, cause.ticket);
    if (objection !== undefined) return onlyToAsker(objection);
    if (BigInt(move.id) < BigInt(lastMove)) return onlyToAsker(NOTES.stale);
    if (session.game.needsSeenQuestion && seat.trouble && !cause.ticket) return onlyToAsker(NOTES.unseen);
    return runner.apply(seat, move, cause);
  }

  const play: Moves['play'] = async (seat, move, cause) => {
    let applied: Applied | 'replayed' = 'conflict';
    for (let tries = 0; applied === 'conflict' && tries < MOST_CONFLICTS; tries++) {
      applied = await attempt(seat, move, cause).catch((error: unknown) => {
        monitor.fault('database', 'Could not read a game', error, { place: seat.key });
        return 'unsaved' as const;
      });
    }
    const { session } = seat;

    if (applied === 'saved') seat.losses = 0;
    else if (applied === 'replayed') cause.reply?.drop();
    else if (typeof applied === 'object') {
      const what = applied.refused ?? (cause.reply && NOTES.stale);
      if (what !== undefined && !cause.catchingUp) tell(session, move, cause, what);
    } else {
      // The player did answer, so the wait for an answer begins again.
      restartWait(seat);
      if (!cause.catchingUp) tell(session, move, cause, NOTES.notSaved);
      return false;
    }
    return true;
  };

  return { play, tell };
}
