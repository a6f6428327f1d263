import { sql } from 'kysely';
import { addToStandings } from './standings.ts';
import type { Sql, Tables } from './tables.ts';

export type ResultRow = Tables['results'];
export type Total = Omit<Tables['totals'], 'player_id' | 'guild_id'>;

/** Whose results, and optionally from which server alone. */
export interface Whose {
  player_id: string;
  guild_id?: string;
}

async function addToTotals(
  db: Sql,
  { player_id, guild_id }: ResultRow,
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
 * Totals and standings are kept up as results come in, so that reading them never adds up a history. `worst` is
 * set for a board on which fewer points are better.
 */
export async function recordResult(
  db: Sql,
  result: ResultRow,
  measures: Record<string, number[]> = {},
  worst?: number,
): Promise<void> {
  const insert = db.insertInto('results').values(result);
  const { numInsertedOrUpdatedRows } = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
  if (numInsertedOrUpdatedRows === 0n) return;
  await addToTotals(db, result, { ...measures, [`games.${result.kind}`]: [Number(result.outcome === 'won')] });
  const { guild_id, player_id, kind, points, ended_at } = result;
  if (points !== null && guild_id !== '')
    await addToStandings(db, { guild_id, player_id, board: kind, points, since: ended_at }, { worst });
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
