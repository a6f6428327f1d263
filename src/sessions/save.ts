import type { Result, Step } from '../games/game.ts';
import { addDeliveries } from '../store/deliveries.ts';
import { recordResult } from '../store/results.ts';
import { deleteSession, insertSession, saveEntry, sessionAt, updateSession } from '../store/sessions.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import { needsRecord, toDeliveryRow, type Letter } from './parcels.ts';
import { toRow, type Session } from './session.ts';

interface Mover {
  mark: string;
  moveId: string;
}

interface Played {
  game_id: string;
  player_id: string;
  guild_id: string;
  kind: string;
  ended_at: number;
}

export function saveResult(
  db: Sql,
  played: Played,
  { player, outcome, score, percent, points, detail, measures }: Result,
): Promise<void> {
  const row = {
    ...played,
    player_id: player ?? played.player_id,
    outcome,
    score,
    percent: percent ?? null,
    points: points ?? null,
    detail: detail ? JSON.stringify(detail) : null,
  };
  return recordResult(db, row, measures);
}

function claimRevision(db: Sql, session: Session, isOver: boolean): Promise<boolean> {
  if (isOver) return deleteSession(db, { ...session, revision: session.revision - 1 });
  return session.revision === 1 ? insertSession(db, toRow(session)) : updateSession(db, toRow(session));
}

async function writeStep(
  db: Sql,
  session: Session,
  step: Step<unknown>,
  letters: Letter[],
  mover?: Mover,
): Promise<boolean> {
  const isOver = 'over' in step;
  if (!(await claimRevision(db, session, isOver))) return false;

  if (step.entry && mover && !isOver) {
    const { round, used, lastAt } = step.entry;
    await saveEntry(db, {
      session_id: session.id,
      mark: mover.mark,
      round,
      used,
      last_at: lastAt,
      last_move: mover.moveId,
    });
  }
  const played = {
    // An event that repeats has results before it is over.
    game_id: isOver ? session.id : `${session.id}.${session.revision}`,
    player_id: session.owner,
    guild_id: session.guildId,
    kind: session.game.kind,
    ended_at: session.savedAt,
  };
  for (const result of step.results ?? []) await saveResult(db, played, result);
  const recorded = letters.filter(({ card }) => needsRecord(card));
  await addDeliveries(
    db,
    recorded.map((letter) => toDeliveryRow(letter, session.guildId)),
  );
  return true;
}

/**
 * Saves all that comes of the step that led to `session`. It is one transaction behind one compared revision, which
 * is why a move is applied once and a result recorded once. False means that another process was first.
 */
export async function saveStep(
  store: Store,
  session: Session,
  step: Step<unknown>,
  letters: Letter[],
  mover?: Mover,
): Promise<boolean> {
  const progress = { isWritten: false };
  try {
    return await store.write(async (db) => (progress.isWritten = await writeStep(db, session, step, letters, mover)));
  } catch (error) {
    if (!progress.isWritten) throw error;
    // A commit whose answer was lost may have worked, and then the player must not hear that the move did not count.
    const row = await store.read((db) => sessionAt(db, session.key));
    if ('over' in step ? row?.id !== session.id : row?.data === toRow(session).data) return true;
    throw error;
  }
}
