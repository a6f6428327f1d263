import { sql, type SelectQueryBuilder } from 'kysely';
import { bandOf, playersAbove, recount, type Board } from './bands.ts';
import type { Sql, Tables } from './tables.ts';

const DAY_MS = 86_400_000;

/** A score is the average of a player's points. Games short of this many count as the worst, so one lucky game is not enough. */
export const GAMES_TO_SETTLE = 5;
export const ALL_TIME = 0;

/** Weeks begin on Monday at 00:00 UTC, and 1970 began on a Thursday. */
export const weekOf = (time: number): number => Math.floor((time / DAY_MS + 3) / 7);
export const weekEndsAt = (week: number): number => ((week + 1) * 7 - 3) * DAY_MS;

type Row = Tables['standings'];

export interface Standing {
  rank: number;
  player: string;
  games: number;
  /** Of all those games together. */
  points: number;
  score: number;
}

// `sort_key` is the score in hundredths, negated where more is better, so that one ascending index orders any board
// and breaks its ties.
const standingOf = (row: Row, rank: number): Standing => ({
  rank,
  player: row.player_id,
  games: row.games,
  points: row.points,
  score: Math.abs(row.sort_key) / 100,
});

const signOf = (worst?: number): number => (worst === undefined ? -1 : 1);

function sortKeyOf(points: number, games: number, worst?: number): number {
  const missing = Math.max(GAMES_TO_SETTLE - games, 0);
  return signOf(worst) * Math.floor((100 * (points + missing * (worst ?? 0))) / (games + missing));
}

export const isBanned = async (db: Sql, ban: Tables['bans']): Promise<boolean> =>
  (await db
    .selectFrom('bans')
    .select('player_id')
    .where((row) => row.and(ban))
    .executeTakeFirst()) !== undefined;

export async function addToStandings(
  db: Sql,
  result: Tables['results'] & { points: number },
  worst?: number,
): Promise<void> {
  const { guild_id, player_id, points, ended_at } = result;
  const first = {
    guild_id,
    player_id,
    board: result.kind,
    games: 1,
    points,
    sort_key: sortKeyOf(points, 1, worst),
    since: ended_at,
    listed: Number(!(await isBanned(db, { guild_id, player_id }))),
  };
  const settled = sql.lit(GAMES_TO_SETTLE);
  const divisor = sql`(case when standings.games < ${settled} then ${settled} else standings.games + 1 end)`;
  const rows = await db
    .insertInto('standings')
    .values([ALL_TIME, weekOf(ended_at)].map((period) => ({ ...first, period })))
    .onConflict((conflict) =>
      conflict.columns(['guild_id', 'board', 'period', 'player_id']).doUpdateSet({
        games: sql`standings.games + 1`,
        points: sql`standings.points + excluded.points`,
        sort_key: sql`${sql.lit(100 * signOf(worst))} * (standings.points + excluded.points
          + ${sql.lit(worst ?? 0)} * (${divisor} - standings.games - 1)) / ${divisor}`,
      }),
    )
    .returningAll()
    .execute();
  // Worked out from the new rows, since old ones read beforehand could be out of date by the time of the write.
  const after = rows.filter((row) => row.listed === 1);
  const before = after
    .filter(({ games }) => games > 1)
    .map((row) => ({ ...row, sort_key: sortKeyOf(row.points - points, row.games - 1, worst) }));
  await recount(db, before, after);
}

export async function deleteStandings(db: Sql, player: string): Promise<void> {
  const rows = await db.deleteFrom('standings').where('player_id', '=', player).returningAll().execute();
  const wereListed = rows.filter((row) => row.listed === 1);
  await recount(db, wereListed, []);
}

const listed = (db: Sql, board: Board): SelectQueryBuilder<Tables, 'standings', object> =>
  db.selectFrom('standings').where((row) => row.and({ ...board, listed: 1 }));

export async function standingsFrom(db: Sql, board: Board, skip: number, limit: number): Promise<Standing[]> {
  const inOrder = listed(db, board).selectAll().orderBy('sort_key').orderBy('since').orderBy('player_id');
  const rows = await inOrder.limit(limit).offset(skip).execute();
  return rows.map((row, place) => standingOf(row, skip + place + 1));
}

export async function standingFor(db: Sql, board: Board, player: string): Promise<Standing | undefined> {
  const own = await listed(db, board).selectAll().where('player_id', '=', player).executeTakeFirst();
  if (!own) return undefined;
  const band = bandOf(own.sort_key);
  const { ahead } = await listed(db, board)
    .select(({ fn }) => fn.countAll<number>().as('ahead'))
    .where('sort_key', '>=', band)
    // PostgreSQL would not end its scan of the index at the row comparison alone.
    .where('sort_key', '<=', own.sort_key)
    .where(sql<boolean>`(sort_key, since, player_id) < (${own.sort_key}, ${own.since}, ${player})`)
    .executeTakeFirstOrThrow();
  return standingOf(own, (await playersAbove(db, board, band)) + ahead + 1);
}

/** Scores are kept, and go on being kept, so that the player can be put back. */
export async function setBanned(db: Sql, ban: Tables['bans'], banned: boolean): Promise<void> {
  if (banned)
    await db
      .insertInto('bans')
      .values(ban)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  else
    await db
      .deleteFrom('bans')
      .where((row) => row.and(ban))
      .execute();
  const changed = await db
    .updateTable('standings')
    .set({ listed: Number(!banned) })
    .where((row) => row.and({ ...ban, listed: Number(banned) }))
    .returningAll()
    .execute();
  await (banned ? recount(db, changed, []) : recount(db, [], changed));
}
