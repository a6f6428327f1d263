// Reads games from the database, and writes their steps to it.
import type { Move, Step } from '../../games/game.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { addDelivery } from '../../store/queries/deliveries.ts';
import * as rows from '../../store/queries/sessions.ts';
import { mayHaveCommitted } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import type { Start } from '../origin.ts';
import type { Outgoing } from '../ports/outbox.ts';
import { fromRow, toRow, type GamePlugin, type HookNeeds, type Session, type SessionStorage } from '../session.ts';
import { credit } from './credit.ts';
import { needsRecord, toRecord } from './delivery-log.ts';

/** A step, with everything that is saved along with it. */
export interface Change extends Pick<Start, 'alsoSave'> {
  /** The game after the step. */
  session: Session;
  step: Step;
  outgoing: Outgoing[];
  /** Set if the step's input was a move. */
  move?: Move;
  /** The input was a deadline or the end of a flash, so no player is waiting for an answer. */
  isByTimer?: boolean;
}

/**
 * - `conflict`: another process has saved a step first, and nothing was written.
 * - `unconfirmed`: the connection was lost during the commit, which may or may not have worked.
 */
type SaveResult = 'saved' | 'conflict' | 'unconfirmed';

export type GuildFilter = (guildId: string) => boolean;

export interface Persistence {
  /** The plugin whose own storage has the game with this key. Such a game is loaded on demand, for each input. */
  onDemandGameAt(key: string): GamePlugin | undefined;
  /** The keys of the on-demand games that this player could be playing now. */
  onDemandKeysOf(player: string): string[];
  load(key: string): Promise<Session | undefined>;
  /** Loads the games in the `sessions` table that belong to these servers. */
  loadAll(isOurs: GuildFilter): Promise<Session[]>;
  /** Lists the same games without reading their states. */
  list(isOurs: GuildFilter): Promise<Pick<Session, 'key' | 'id' | 'revision'>[]>;
  /** Adds the player's `entrant` to a move in a game for several, and finds the id of their last move that counted. */
  withEntrant(session: Session, move: Move): Promise<{ move: Move; lastMove: string }>;
  /**
   * Saves a change in one transaction, which first compares the game's revision. That is why a move is applied once,
   * and a result recorded once, however many processes try. It rejects if the change has surely not been saved.
   */
  save(change: Change): Promise<SaveResult>;
  /** Saves an unconfirmed change, unless it turns out to be saved. It rejects for as long as the database is away. */
  saveAgain(change: Change): Promise<'saved' | 'conflict'>;
}

interface Needs extends HookNeeds {
  games: GamePlugin[];
  monitor: Monitor;
  /** The id of this process, for the delivery log. */
  writer: string;
}

/** Where a game is saved unless its feature has storage of its own. The row is deleted when the game is over. */
const SESSIONS_TABLE: SessionStorage = {
  save(db, session, step) {
    if ('over' in step) return rows.deleteSession(db, { ...session, revision: session.revision - 1 });
    return session.revision === 1 ? rows.insertSession(db, toRow(session)) : rows.updateSession(db, toRow(session));
  },

  async isSaved(db, session, step) {
    const row = await rows.sessionAt(db, session.key);
    return 'over' in step ? row?.id !== session.id : row?.data === toRow(session).data;
  },
};

const storageOf = ({ game }: Session): SessionStorage => game.storage ?? SESSIONS_TABLE;

/** The row is written even if the game has no entry to save, since it also has the move's id, by which a replay is known. */
async function saveEntry(db: Sql, { session, step, move }: Change): Promise<void> {
  if (!move?.entrant || 'over' in step) return;
  const { pseudonym, entry: before } = move.entrant;
  const { round, used, lastAt } = step.entry ?? before ?? { round: 0, used: 0, lastAt: 0 };
  await rows.saveEntry(db, { session_id: session.id, pseudonym, round, used, last_at: lastAt, last_move: move.id });
}

export function createPersistence(needs: Needs): Persistence {
  const { store, games, clock, monitor, writer } = needs;

  /** Returns false if the revision has changed, in which case nothing is written. */
  async function write(db: Sql, change: Change): Promise<boolean> {
    const { session, step, outgoing } = change;
    if (!(await storageOf(session).save(db, session, step, store))) return false;
    await change.alsoSave?.(db);
    await saveEntry(db, change);
    await credit(db, needs, session, step);
    await session.game.hooks?.onSave?.(db, step, session, needs);
    for (const card of outgoing.filter(needsRecord)) await addDelivery(db, toRecord(card, session.guildId, writer));
    return true;
  }

  const saveAgain: Persistence['saveAgain'] = (change) =>
    store.write(async (db) => {
      const { session, step } = change;
      return (await write(db, change)) || (await storageOf(session).isSaved(db, session, step)) ? 'saved' : 'conflict';
    });

  /** A row that cannot be read is moved out of the way, so that it does not block its channel. */
  async function readOrQuarantine(row: rows.SessionRow): Promise<Session | undefined> {
    const session = fromRow(row, games);
    if (session) return session;
    const error = new Error('its saved state is unreadable');
    monitor.fault('internal', 'Set aside a game that cannot go on', error, { game: row.id });
    await store.write((db) => rows.quarantineSession(db, row));
    return undefined;
  }

  const isRunning = (row: Pick<rows.SessionRow, 'key' | 'guild_id'>, isOurs: GuildFilter): boolean =>
    !row.key.startsWith(rows.QUARANTINE_PREFIX) && isOurs(row.guild_id);

  const onDemandGameAt: Persistence['onDemandGameAt'] = (key) => games.find(({ storage }) => storage?.ownsKey(key));

  return {
    onDemandGameAt,
    saveAgain,
    onDemandKeysOf: (player) => games.flatMap(({ storage }) => storage?.keysFor(player, clock.now()) ?? []),
    list: async (isOurs) => (await store.read(rows.allSessionIds)).filter((row) => isRunning(row, isOurs)),

    async load(key) {
      const game = onDemandGameAt(key);
      if (game) return store.read(async (db) => game.storage?.load(db, key, game));
      const row = await store.read((db) => rows.sessionAt(db, key));
      return row && readOrQuarantine(row);
    },

    async loadAll(isOurs) {
      const sessions: Session[] = [];
      for (const row of await store.read(rows.allSessions)) {
        const session = isRunning(row, isOurs) && (await readOrQuarantine(row));
        if (session) sessions.push(session);
      }
      return sessions;
    },

    async withEntrant(session, move) {
      if (session.game.audience === 'solo') return { move, lastMove: session.lastMove };
      const pseudonym = store.pseudonym(session.id, move.player);
      const row = await store.read((db) => rows.entryOf(db, session.id, pseudonym));
      const entry = row && { round: row.round, used: row.used, lastAt: row.last_at };
      return { move: { ...move, entrant: { pseudonym, entry } }, lastMove: row?.last_move ?? session.id };
    },

    async save(change) {
      const transaction = { isWritten: false };
      try {
        await (change.isByTimer ? store.writeSoon : store.write)(
          async (db) => (transaction.isWritten = await write(db, change)),
        );
        return transaction.isWritten ? 'saved' : 'conflict';
      } catch (error) {
        if (!transaction.isWritten || !mayHaveCommitted(error)) throw error;
        // The commit may have worked, and then the player must not be told that their move did not count.
        return saveAgain(change).catch(() => 'unconfirmed' as const);
      }
    },
  };
}
