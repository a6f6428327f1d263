// The results of games, and the running totals that /stats shows.
import { sql } from 'kysely';
import { weekOf } from '../../platform/calendar.ts';
import { serverDayOf } from './settings.ts';
import { addQuit, addToStandings } from './standings.ts';
import type { Sql, Tables } from '../tables.ts';

export type ResultRow = Tables['results'];
export type Total = Omit<Tables['totals'], 'player_id' | 'guild_id'>;

/** Selects a player's rows: those of one server, or without `guild_id` those from everywhere. */
export interface PlayerFilter {
  player_id: string;
  guild_id?: string;
}

export async function addToTotals(
  db: Sql,
  { player_id, guild_id }: Required<PlayerFilter>,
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

/**
 * Counts a game among the player's as soon as they join it, for a game that gives only its winner a result. The total
 * `games.KIND` has a sample for each game: 1 for a win, and otherwise 0.
 */
export const countEntry = (db: Sql, whose: Required<PlayerFilter>, kind: string): Promise<void> =>
  addToTotals(db, whose, { [`games.${kind}`]: [0] });

/** Turns a game that `countEntry` has counted into a win. If that count was deleted, the game is counted anew. */
async function countEntryAsWin(db: Sql, { player_id, guild_id, kind }: ResultRow): Promise<void> {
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

async function worsensAverage(
  db: Sql,
  whose: Required<PlayerFilter>,
  points: number,
  board: RecordOptions,
): Promise<boolean> {
  const total = (await totalsOf(db, whose)).find(({ name }) => name === board.average);
  if (!total) return false;
  return board.worst === undefined ? points * total.count < total.sum : points * total.count > total.sum;
}

export interface RecordOptions {
  /** Samples for the player's totals, by name. */
  measures?: Record<string, number[]>;
  /** What a missing game counts as. Only set for a board on which fewer points are better. */
  worst?: number;
  /** The name of a total that gets the result's points whenever the board does. */
  average?: string;
  /** The game has been counted already, by `countEntry`. */
  wasEntered?: boolean;
}

/**
 * Saves a result, unless it is saved already, and adds it to the player's totals and standings, so that reading those
 * never adds up a history. The points of a game that was quit count only where they make an average worse, so that
 * quitting neither pays nor costs by itself.
 */
export async function recordResult(db: Sql, result: ResultRow, options: RecordOptions = {}): Promise<void> {
  const insert = db.insertInto('results').values(result);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  if (numInsertedOrUpdatedRows === 0n) return;

  const { guild_id, player_id, kind, outcome, points, ended_at } = result;
  const { worst, average, wasEntered } = options;
  const [whose, isQuit] = [{ player_id, guild_id }, outcome === 'quit'];
  const measures = { ...options.measures };
  if (wasEntered) await countEntryAsWin(db, result);
  else measures[`games.${kind}`] = [Number(outcome === 'won')];
  if (points !== null && average !== undefined && (!isQuit || (await worsensAverage(db, whose, points, options))))
    measures[average] = [points];
  await addToTotals(db, whose, measures);

  if (points === null || guild_id === '') return;
  const week = weekOf(await serverDayOf(db, guild_id, ended_at));
  const game = { ...whose, board: kind, points, since: ended_at, week };
  await (isQuit ? addQuit(db, game, worst) : addToStandings(db, game, { worst }));
}

export const resultsOfGame = (db: Sql, gameId: string): Promise<ResultRow[]> =>
  db.selectFrom('results').selectAll().where('game_id', '=', gameId).execute();

export const resultOf = (db: Sql, game_id: string, player_id: string): Promise<ResultRow | undefined> =>
  db
    .selectFrom('results')
    .selectAll()
    .where((row) => row.and({ game_id, player_id }))
    .executeTakeFirst();

/**
 * How often `player` had each outcome in games against `other`. No result names an opponent, so these are the games in
 * which both have a result.
 */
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

/** A player's latest results, newest first. */
export const recentResults = (db: Sql, whose: PlayerFilter, limit: number): Promise<ResultRow[]> =>
  db
    .selectFrom('results')
    .selectAll()
    .where((row) => row.and(whose))
    .orderBy('ended_at', 'desc')
    .limit(limit)
    .execute();

/** A player's totals, added up over all servers unless `whose` names one. */
export const totalsOf = (db: Sql, whose: PlayerFilter): Promise<Total[]> =>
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
