// The leaderboards. Each player's row is updated as a game ends, for its week and for all time, so that showing a board
// never adds up results.
import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { bandOf, playersAbove, updateBands, type BoardKey } from './bands.ts';
import { isRemovedFromBoards, saveRemoval, type Removal } from './board-removals.ts';
import type { Sql, Tables } from '../tables.ts';

/** How many finished games an average needs. Each missing one counts as the worst, so one lucky game tops no board. */
export const GAMES_FOR_FULL_AVERAGE = 5;
/** The `period` of the all-time boards. Any other period is the number of a week. */
export const ALL_TIME = 0;

/** The board that counts wins. Any other is named after the kind of its game. */
export const WINS_BOARD = 'wins';

/** The most wins that count for one player in one server, on one of that server's days. */
export const MAX_WINS_A_DAY = 3;

type Row = Tables['standings'];
/** What a board is ordered by. Players who are equal in both share a rank. */
type Order = Pick<Row, 'sort_key' | 'tiebreak'>;
type Tally = Pick<Row, 'games' | 'quits' | 'points'>;
/** What one game adds to a row. `quits` is 1 if it was quit. */
type Gain = Omit<Tally, 'games'>;

export interface Standing {
  rank: number;
  player: string;
  games: number;
  /** How many games the player still has to finish to reach `GAMES_FOR_FULL_AVERAGE`. */
  missing: number;
  /** The sum of the points of all their games. */
  points: number;
  /** What the board is ranked by: that sum, or an average. */
  score: number;
  tiebreak: number;
}

const missingIn = ({ games, quits }: Tally): number => Math.max(GAMES_FOR_FULL_AVERAGE - (games - quits), 0);

const standingOf = (row: Row, rank: number): Standing => ({
  rank,
  player: row.player_id,
  games: row.games,
  missing: missingIn(row),
  points: row.points,
  score: Math.abs(row.sort_key) / 100,
  tiebreak: row.tiebreak,
});

/** A board adds points up, or averages them. `worst` is set for an average on which fewer points are better. */
type Scoring = 'total' | { worst?: number };

const signOf = (worst?: number): number => (worst === undefined ? -1 : 1);

/**
 * The score in hundredths, negated where more is better. An average is taken over all games, and then blended with the
 * worst score, which weighs one part in `GAMES_FOR_FULL_AVERAGE` for each game that is missing.
 */
function sortKeyOf(tally: Tally, scoring: Scoring): number {
  const { points, games } = tally;
  if (scoring === 'total') return -100 * points;
  const [{ worst }, missing] = [scoring, missingIn(tally)];
  const weighted = points * (GAMES_FOR_FULL_AVERAGE - missing) + (worst ?? 0) * games * missing;
  return signOf(worst) * Math.floor((100 * weighted) / (games * GAMES_FOR_FULL_AVERAGE));
}

/** Casts a parameter. SQLite's driver passes every number as a float, with which a division would not round down. */
const asBigint = (points: number): RawBuilder<number> => sql`cast(${points} as bigint)`;

/** `sortKeyOf` in SQL, for a row that gains a game. */
function nextSortKey(gain: Gain, scoring: Scoring): RawBuilder<number> {
  const points = sql`(standings.points + ${asBigint(gain.points)})`;
  if (scoring === 'total') return sql`-100 * ${points}`;
  const { worst } = scoring;
  const [games, settled] = [sql`(standings.games + 1)`, sql.lit(GAMES_FOR_FULL_AVERAGE)];
  const finished = sql`(${games} - standings.quits - ${sql.lit(gain.quits)})`;
  const missing = sql`(case when ${finished} < ${settled} then ${settled} - ${finished} else 0 end)`;
  const weighted = sql`(${points} * (${settled} - ${missing}) + ${sql.lit(worst ?? 0)} * ${games} * ${missing})`;
  return sql`${sql.lit(100 * signOf(worst))} * ${weighted} / (${games} * ${settled})`;
}

const withGame = (gain: Gain, scoring: Scoring): Record<keyof Tally | 'sort_key', RawBuilder<number>> => ({
  games: sql`standings.games + 1`,
  quits: sql`standings.quits + ${sql.lit(gain.quits)}`,
  points: sql`standings.points + ${asBigint(gain.points)}`,
  sort_key: nextSortKey(gain, scoring),
});

/** Moves the rows that have just gained a game into their new score bands. */
async function updateBandsAfterGame(db: Sql, rows: Row[], gain: Gain, scoring: Scoring): Promise<void> {
  // The old scores are worked out from the new rows, since rows read before the write could be out of date.
  const after = rows.filter((row) => row.listed === 1);
  const before = after
    .filter(({ games }) => games > 1)
    .map((row) => {
      const tally = { games: row.games - 1, quits: row.quits - gain.quits, points: row.points - gain.points };
      return { ...row, sort_key: sortKeyOf(tally, scoring) };
    });
  await updateBands(db, before, after);
}

/** One game's points for a board. `since` is when the game ended, and `week` is the server's at that time. */
type GamePoints = Pick<Row, 'guild_id' | 'board' | 'player_id' | 'points' | 'since'> & { week: number };

/** Adds a finished game to the player's rows for its week and for all time. */
export async function addToStandings(db: Sql, { week, ...game }: GamePoints, scoring: Scoring): Promise<void> {
  const { guild_id, player_id, points } = game;
  const gain = { points, quits: 0 };
  const first = {
    ...game,
    ...gain,
    games: 1,
    tiebreak: 0,
    sort_key: sortKeyOf({ ...gain, games: 1 }, scoring),
    listed: Number(!(await isRemovedFromBoards(db, { guild_id, player_id }))),
  };
  const rows = await db
    .insertInto('standings')
    .values([ALL_TIME, week].map((period) => ({ ...first, period })))
    .onConflict((conflict) =>
      conflict.columns(['guild_id', 'board', 'period', 'player_id']).doUpdateSet(withGame(gain, scoring)),
    )
    .returningAll()
    .execute();
  await updateBandsAfterGame(db, rows, gain, scoring);
}

/** Adds a game that was quit to the week's average and to that of all time, but to each only if it makes that worse. */
export async function addQuit(db: Sql, game: GamePoints, worst?: number): Promise<void> {
  const { guild_id, board, player_id, points, week } = game;
  const gain = { points, quits: 1 };
  const rows = await db
    .updateTable('standings')
    .set(withGame(gain, { worst }))
    .where((row) => row.and({ guild_id, board, player_id }))
    .where('period', 'in', [ALL_TIME, week])
    .where('points', worst === undefined ? '>' : '<', sql<number>`games * ${asBigint(points)}`)
    .returningAll()
    .execute();
  await updateBandsAfterGame(db, rows, gain, { worst });
}

/** What a feature that keeps its own board works out for a row. `score` is in hundredths, and more is better. */
export type Figures = Pick<Row, 'games' | 'points' | 'tiebreak' | 'counted'> & { score: number };

/** Replaces a player's row by what `change` makes of it. `now` becomes the `since` of a new row. */
export async function changeStanding(
  db: Sql,
  key: BoardKey & Pick<Row, 'player_id'>,
  now: number,
  change: (before?: Row) => Figures,
): Promise<void> {
  const { guild_id, player_id } = key;
  const listed = Number(!(await isRemovedFromBoards(db, { guild_id, player_id })));
  // This inserts an empty row, or leaves an existing one as it is. Either way it locks the row until it is updated below.
  const before = await db
    .insertInto('standings')
    .values({ ...key, games: 0, quits: 0, points: 0, sort_key: 0, tiebreak: 0, since: now, listed })
    .onConflict((conflict) =>
      conflict.columns(['guild_id', 'board', 'period', 'player_id']).doUpdateSet({ games: sql`standings.games` }),
    )
    .returningAll()
    .executeTakeFirstOrThrow();
  const isNew = before.games === 0;
  const { score, ...figures } = change(isNew ? undefined : before);
  const after = { ...figures, sort_key: -score };
  await db
    .updateTable('standings')
    .set(after)
    .where((row) => row.and(key))
    .execute();
  if (before.listed === 1) await updateBands(db, isNew ? [] : [before], [{ ...before, ...after }]);
}

export async function deleteStandings(db: Sql, player: string): Promise<void> {
  const rows = await db.deleteFrom('standings').where('player_id', '=', player).returningAll().execute();
  const wereListed = rows.filter((row) => row.listed === 1);
  await updateBands(db, wereListed, []);
}

const listed = (db: Sql, board: BoardKey): SelectQueryBuilder<Tables, 'standings', object> =>
  db.selectFrom('standings').where((row) => row.and({ ...board, listed: 1 }));

async function rankOf(db: Sql, board: BoardKey, { sort_key, tiebreak }: Order): Promise<number> {
  const band = bandOf(sort_key);
  const { ahead } = await listed(db, board)
    .select(({ fn }) => fn.countAll<number>().as('ahead'))
    .where('sort_key', '>=', band)
    .where(sql<boolean>`(sort_key, tiebreak) < (${asBigint(sort_key)}, ${asBigint(tiebreak)})`)
    .executeTakeFirstOrThrow();
  return (await playersAbove(db, board, band)) + ahead + 1;
}

/** One page of a board, best first. */
export async function standingsFrom(db: Sql, board: BoardKey, skip: number, limit: number): Promise<Standing[]> {
  const inOrder = listed(db, board)
    .selectAll()
    .orderBy('sort_key')
    .orderBy('tiebreak')
    .orderBy('since')
    .orderBy('player_id');
  const rows = await inOrder.limit(limit).offset(skip).execute();
  // The first row may be tied with players on the page before.
  const firstRank = rows[0] && skip > 0 ? await rankOf(db, board, rows[0]) : 1;
  return rows.map((row) => {
    const place = rows.findIndex(({ sort_key, tiebreak }) => sort_key === row.sort_key && tiebreak === row.tiebreak);
    return standingOf(row, place === 0 ? firstRank : skip + place + 1);
  });
}

/** Everyone who has the first rank. */
export async function leadersOf(db: Sql, board: BoardKey): Promise<string[]> {
  const order = listed(db, board).select(['sort_key', 'tiebreak']).orderBy('sort_key').orderBy('tiebreak');
  const best = await order.limit(1).executeTakeFirst();
  if (!best) return [];
  const tied = listed(db, board)
    .select('player_id')
    .where((row) => row.and(best));
  return (await tied.orderBy('since').orderBy('player_id').execute()).map(({ player_id }) => player_id);
}

/** A player's own place on a board, if they are listed on it. */
export async function standingFor(db: Sql, board: BoardKey, player: string): Promise<Standing | undefined> {
  const own = await listed(db, board).selectAll().where('player_id', '=', player).executeTakeFirst();
  return own && standingOf(own, await rankOf(db, board, own));
}

/**
 * Removes a player from a server's boards, or restores them. Their scores are kept and go on being updated, so that
 * nothing is lost by a restore. Returns false if there was nothing to change.
 */
export async function setRemovedFromBoards(db: Sql, removal: Removal, isRemoved: boolean): Promise<boolean> {
  const isChange = await saveRemoval(db, removal, isRemoved);
  const changed = await db
    .updateTable('standings')
    .set({ listed: Number(!isRemoved) })
    .where((row) => row.and({ ...removal, listed: Number(isRemoved) }))
    .returningAll()
    .execute();
  await (isRemoved ? updateBands(db, changed, []) : updateBands(db, [], changed));
  return isChange;
}
