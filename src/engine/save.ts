// Reads games from the store, and writes their steps to it.
import { claimDaily, isDaily, isDailySaved, loadDaily } from '../features/daily/storage.ts';
import { savePause } from '../features/duel/pairs.ts';
import type { Move, Step } from '../games/game.ts';
import type { Monitor } from '../platform/monitor.ts';
import { addDeliveries } from '../store/queries/deliveries.ts';
import {
  allSessionIds,
  allSessions,
  deleteSession,
  entryOf,
  insertSession,
  saveEntry,
  sessionAt,
  SET_ASIDE,
  setAside,
  updateSession,
  type SessionRow,
} from '../store/queries/sessions.ts';
import { mayHaveCommitted, type Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import { credit, type Keepers } from './credit.ts';
import { needsRecord, toRecord } from './delivery-log.ts';
import type { Start } from './origin.ts';
import type { Outgoing } from './ports/outbox.ts';
import { fromRow, toRow, type Session } from './session.ts';

/** A step, with all that comes of it. */
export interface Change {
  /** The game after the step. */
  session: Session;
  step: Step<unknown>;
  outgoing: Outgoing[];
  move?: Move;
  /** The player whose last played game this makes it. */
  playedBy?: string;
  /** The process that makes it. */
  writer: string;
  acknowledge?: Start['acknowledge'];
}

/** Whether no process holds the game with this key, so that it has to be read for each move. */
export const isReadOnDemand = isDaily;

async function readOrSetAside(store: Store, monitor: Monitor, row: SessionRow): Promise<Session | undefined> {
  const session = fromRow(row);
  if (session) return session;
  const error = new Error('its saved state is unreadable');
  monitor.fault('internal', 'Set aside a game that cannot go on', error, { game: row.id, place: row.key });
  await store.write((db) => setAside(db, row));
  return undefined;
}

export async function loadSession(store: Store, monitor: Monitor, key: string): Promise<Session | undefined> {
  if (isDaily(key)) return store.read((db) => loadDaily(db, key));
  const row = await store.read((db) => sessionAt(db, key));
  return row && readOrSetAside(store, monitor, row);
}

/** Which games are saved, without reading any of them. */
export async function savedGames(
  store: Store,
  isOurs: (guildId: string) => boolean,
): Promise<Pick<SessionRow, 'key' | 'id' | 'revision'>[]> {
  return (await store.read(allSessionIds)).filter((row) => !row.key.startsWith(SET_ASIDE) && isOurs(row.guild_id));
}

export async function loadSessions(
  store: Store,
  monitor: Monitor,
  isOurs: (guildId: string) => boolean,
): Promise<Session[]> {
  const sessions: Session[] = [];
  for (const row of await store.read(allSessions)) {
    const session =
      !row.key.startsWith(SET_ASIDE) && isOurs(row.guild_id) && (await readOrSetAside(store, monitor, row));
    if (session) sessions.push(session);
  }
  return sessions;
}

/** Adds what a game for several knows of the player, and finds the id of their last move. */
export async function withHistory(
  store: Store,
  session: Session,
  move: Move,
): Promise<{ move: Move; lastMove: string }> {
  if (session.game.audience === 'solo') return { move, lastMove: session.lastMove };
  const pseudonym = store.pseudonym(session.id, move.player);
  const row = await store.read((db) => entryOf(db, session.id, pseudonym));
  const entry = row && { round: row.round, used: row.used, lastAt: row.last_at };
  return { move: { ...move, entrant: { pseudonym, entry } }, lastMove: row?.last_move ?? session.id };
}

function claimRevision(db: Sql, { session, step }: Change, store: Store): Promise<boolean> {
  if (isDaily(session.key)) return claimDaily(db, session, step, store);
  if ('over' in step) return deleteSession(db, { ...session, revision: session.revision - 1 });
  return session.revision === 1 ? insertSession(db, toRow(session)) : updateSession(db, toRow(session));
}

async function isSaved(db: Sql, { session, step }: Change): Promise<boolean> {
  if (isDaily(session.key)) return isDailySaved(db, session, step);
  const row = await sessionAt(db, session.key);
  return 'over' in step ? row?.id !== session.id : row?.data === toRow(session).data;
}

async function writeChange(db: Sql, change: Change, keepers: Keepers): Promise<boolean> {
  const { store } = keepers;
  const { session, step, outgoing, move } = change;
  if (!(await claimRevision(db, change, store))) return false;

  if ('over' in step) await savePause(db, store, session, step);
  else if (move?.entrant) {
    // Even if the game notes nothing, the move's id is kept, so that a replay of it is known.
    const { round, used, lastAt } = step.entry ?? move.entrant.entry ?? { round: 0, used: 0, lastAt: 0 };
    const { pseudonym } = move.entrant;
    await saveEntry(db, { session_id: session.id, pseudonym, round, used, last_at: lastAt, last_move: move.id });
  }
  await credit(db, keepers, session, step);
  await addDeliveries(
    db,
    outgoing.filter(needsRecord).map((one) => toRecord(one, session.guildId, change.writer)),
  );
  return true;
}

/** Settles a change that is in doubt, by saving it unless it is saved. False means that another process was first. */
export const saveAgain = (keepers: Keepers, change: Change): Promise<boolean> =>
  keepers.store.write(async (db) => (await writeChange(db, change, keepers)) || isSaved(db, change));

/**
 * One transaction behind one compared revision, which is why a move is applied once and a result recorded once.
 * False means that another process was first.
 */
export async function save(keepers: Keepers, change: Change): Promise<boolean | 'unconfirmed'> {
  const progress = { isWritten: false };
  try {
    return await keepers.store.write(async (db) => (progress.isWritten = await writeChange(db, change, keepers)));
  } catch (error) {
    if (!progress.isWritten || !mayHaveCommitted(error)) throw error;
    // A commit whose answer was lost may have worked, and then the player must not hear that the move did not count.
    return saveAgain(keepers, change).catch(() => 'unconfirmed' as const);
  }
}
