import { sql } from 'kysely';
import { addQuit, addToStandings } from './standings.ts';
import type { Sql, Tables } from '../tables.ts';

export type ResultRow = Tables['results'];
export type Total = Omit<Tables['totals'], 'player_id' | 'guild_id'>;

/** Whose results, and optionally from which server alone. */
export interface Whose {
  player_id: string;
  guild_id?: string;
}

async function addToTotals(
  db: Sql,
  { player_id, guild_id }: Required<Whose>,
  measures: Record<string, number[]>,
): Promise<void> {
  const rows = Object.entries(measures)
    .filter(([, samples]) => samples.length > 0)
    .map(([name, samples]) => ({
      player_id,
      guild_id,
      name,
      count: samples.length,
      sum: samples.reduce((sum, sample) => sum + sample),
      min: Math.min(...samples),
      max: Math.max(...samples),
    }));
  if (rows.length === 0) return;
  await db
    .insertInto('totals')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['player_id', 'guild_id', 'name']).doUpdateSet({
        count: sql`totals.count + excluded.count`,
        sum: sql`totals.sum + excluded.sum`,
        min: sql`case when excluded.min < totals.min then excluded.min else totals.min end`,
        max: sql`case when excluded.max > totals.max then excluded.max else totals.max end`,
      }),
    )
    .execute();
}

/** Counts a game among the player's as soon as they enter it. It is for a game that gives only its winner a result. */
export const countEntry = (db: Sql, whose: Required<Whose>, kind: string): Promise<void> =>
  addToTotals(db, whose, { [`games.${kind}`]: [0] });

/** Turns a game that `countEntry` has counted into a win. If that count is gone, as after a deletion, it counts anew. */
async function markEntryWon(db: Sql, { player_id, guild_id, kind }: ResultRow): Promise<void> {
  await db
    .insertInto('totals')
    .values({ player_id, guild_id, name: `games.${kind}`, count: 1, sum: 1, min: 1, max: 1 })
    .onConflict((conflict) =>
      conflict.columns(['player_id', 'guild_id', 'name']).doUpdateSet({
        count: sql`case when totals.count > totals.sum then totals.count else totals.count + 1 end`,
        sum: sql`totals.sum + 1`,
        max: 1,
      }),
    )
    .execute();
}

async function worsensAverage(db: Sql, whose: Required<Whose>, points: number, board: Recording): Promise<boolean> {
  const total = (await totalsOf(db, whose)).find(({ name }) => name === board.average);
  if (!total) return false;
  return board.worst === undefined ? points * total.count < total.sum : points * total.count > total.sum;
}

export interface Recording {
  /** Samples for the player's totals, by name. */
  measures?: Record<string, number[]>;
  /** Set for a board on which fewer points are better. */
  worst?: number;
  /** The name of a total that gets the result's points whenever the board does. */
  average?: string;
  /** The game has been counted already, by `countEntry`. */
  wasEntered?: boolean;
}

/**
 * Totals and standings are kept up as results come in, so that reading them never adds up a history. The points of a
 * game that was quit count only where they make an average worse, so that quitting neither pays nor costs by itself.
 */
export async function recordResult(db: Sql, result: ResultRow, recording: Recording = {}): Promise<void> {
  const insert = db.insertInto('results').values(result);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  if (numInsertedOrUpdatedRows === 0n) return;

  const { guild_id, player_id, kind, outcome, points, ended_at } = result;
  const { worst, average, wasEntered } = recording;
  const [whose, isQuit] = [{ player_id, guild_id }, outcome === 'quit'];
  const measures = { ...recording.measures };
  if (wasEntered) await markEntryWon(db, result);
  else measures[`games.${kind}`] = [Number(outcome === 'won')];
  if (points !== null && average !== undefined && (!isQuit || (await worsensAverage(db, whose, points, recording))))
    measures[average] = [points];
  await addToTotals(db, whose, measures);

  if (points === null || guild_id === '') return;
  const game = { ...whose, board: kind, points, since: ended_at };
  await (isQuit ? addQuit(db, game, worst) : addToStandings(db, game, { worst }));
}

export const resultsOfGame = (db: Sql, gameId: string): Promise<ResultRow[]> =>
  db.selectFrom('results').selectAll().where('game_id', '=', gameId).execute();

/** How often each outcome was `player`'s, in games that `other` has a result in too. No result names an opponent. */
export const outcomesAgainst = (
  db: Sql,
  kind: string,
  player: string,
  other: string,
): Promise<{ outcome: string; count: number }[]> =>
  db
    .selectFrom('results as own')
    .select(({ fn }) => ['own.outcome', fn.countAll<number>().as('count')])
    .where((row) => row.and({ 'own.player_id': player, 'own.kind': kind }))
    .where((row) =>
      row.exists(
        row
          .selectFrom('results')
          .select('game_id')
          .whereRef('game_id', '=', 'own.game_id')
          .where('player_id', '=', other),
      ),
    )
    .groupBy('own.outcome')
    .execute();

/** Newest first. */
export const recentResults = (db: Sql, whose: Whose, limit: number): Promise<ResultRow[]> =>
  db
    .selectFrom('results')
    .selectAll()
    .where((row) => row.and(whose))
    .orderBy('ended_at', 'desc')
    .limit(limit)
    .execute();

export const totalsOf = (db: Sql, whose: Whose): Promise<Total[]> =>
  db
    .selectFrom('totals')
    .select(({ fn }) => [
      'name',
      fn.sum<number>('count').as('count'),
      fn.sum<number>('sum').as('sum'),
      fn.min('min').as('min'),
      fn.max('max').as('max'),
    ])
    .where((row) => row.and(whose))
    .groupBy('name')
    .execute();
