import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { bandOf, playersAbove, recount, type Board } from './bands.ts';
import { isBanned, saveBan, type Ban } from './board-removals.ts';
import type { Sql, Tables } from '../tables.ts';

export const DAY_MS = 86_400_000;

/** In an average, finished games short of this many count as the worst, so one lucky game is not enough. */
export const GAMES_TO_SETTLE = 5;
export const ALL_TIME = 0;

/** The boards that add points up. Any other goes by the kind of its game. */
export const DAILY_BOARD = 'daily';
export const WINS_BOARD = 'wins';

/** The most wins that count for one player in one server, from one midnight UTC to the next. */
export const MAX_WINS_A_DAY = 3;

/** Weeks begin on Monday at 00:00 UTC, and 1970 began on a Thursday. */
export const weekOf = (time: number): number => Math.floor((time / DAY_MS + 3) / 7);
export const weekEndsAt = (week: number): number => ((week + 1) * 7 - 3) * DAY_MS;

type Row = Tables['standings'];
type Tally = Pick<Row, 'games' | 'quits' | 'points'>;
/** What one game adds to a row. `quits` is 1 if it was quit. */
type Gain = Omit<Tally, 'games'>;

export interface Standing {
  rank: number;
  player: string;
  games: number;
  /** How many more have to be finished before an average is the whole score. */
  missing: number;
  /** Of all those games together. */
  points: number;
  score: number;
}

const missingIn = ({ games, quits }: Tally): number => Math.max(GAMES_TO_SETTLE - (games - quits), 0);

// `sort_key` is the score in hundredths, negated where more is better, so that one ascending index orders any board.
const standingOf = (row: Row, rank: number): Standing => ({
  rank,
  player: row.player_id,
  games: row.games,
  missing: missingIn(row),
  points: row.points,
  score: Math.abs(row.sort_key) / 100,
});

/** A board adds points up, or averages them. `worst` is set for an average on which fewer points are better. */
type Scoring = 'total' | { worst?: number };

const signOf = (worst?: number): number => (worst === undefined ? -1 : 1);

/** An average is taken over all games. It stands for the finished ones among the first five, and the worst for the rest. */
function sortKeyOf(tally: Tally, scoring: Scoring): number {
  const { points, games } = tally;
  if (scoring === 'total') return -100 * points;
  const [{ worst }, missing] = [scoring, missingIn(tally)];
  const weighted = points * (GAMES_TO_SETTLE - missing) + (worst ?? 0) * games * missing;
  return signOf(worst) * Math.floor((100 * weighted) / (games * GAMES_TO_SETTLE));
}

/** SQLite's driver passes every number as a float, with which a division would no longer round down. */
const whole = (points: number): RawBuilder<number> => sql`cast(${points} as bigint)`;

/** The same in SQL, for a row that gains a game. */
function nextSortKey(gain: Gain, scoring: Scoring): RawBuilder<number> {
  const points = sql`(standings.points + ${whole(gain.points)})`;
  if (scoring === 'total') return sql`-100 * ${points}`;
  const { worst } = scoring;
  const [games, settled] = [sql`(standings.games + 1)`, sql.lit(GAMES_TO_SETTLE)];
  const finished = sql`(${games} - standings.quits - ${sql.lit(gain.quits)})`;
  const missing = sql`(case when ${finished} < ${settled} then ${settled} - ${finished} else 0 end)`;
  const weighted = sql`(${points} * (${settled} - ${missing}) + ${sql.lit(worst ?? 0)} * ${games} * ${missing})`;
  return sql`${sql.lit(100 * signOf(worst))} * ${weighted} / (${games} * ${settled})`;
}

const withGame = (gain: Gain, scoring: Scoring): Record<keyof Tally | 'sort_key', RawBuilder<number>> => ({
  games: sql`standings.games + 1`,
  quits: sql`standings.quits + ${sql.lit(gain.quits)}`,
  points: sql`standings.points + ${whole(gain.points)}`,
  sort_key: nextSortKey(gain, scoring),
});

/** Moves the rows that have just gained a game into their new score bands. */
async function recountAfterGame(db: Sql, rows: Row[], gain: Gain, scoring: Scoring): Promise<void> {
  // Worked out from the new rows, since old ones read beforehand could be out of date by the time of the write.
  const after = rows.filter((row) => row.listed === 1);
  const before = after
    .filter(({ games }) => games > 1)
    .map((row) => {
      const tally = { games: row.games - 1, quits: row.quits - gain.quits, points: row.points - gain.points };
      return { ...row, sort_key: sortKeyOf(tally, scoring) };
    });
  await recount(db, before, after);
}

/** One game's points, and when it ended. */
type Points = Pick<Row, 'guild_id' | 'board' | 'player_id' | 'points' | 'since'>;

export async function addToStandings(db: Sql, game: Points, scoring: Scoring): Promise<void> {
  const { guild_id, player_id, points } = game;
  const gain = { points, quits: 0 };
  const first = {
    ...game,
    ...gain,
    games: 1,
    sort_key: sortKeyOf({ ...gain, games: 1 }, scoring),
    listed: Number(!(await isBanned(db, { guild_id, player_id }))),
  };
  const rows = await db
    .insertInto('standings')
    .values([ALL_TIME, weekOf(game.since)].map((period) => ({ ...first, period })))
    .onConflict((conflict) =>
      conflict.columns(['guild_id', 'board', 'period', 'player_id']).doUpdateSet(withGame(gain, scoring)),
    )
    .returningAll()
    .execute();
  await recountAfterGame(db, rows, gain, scoring);
}

/** Adds a game that was quit to the week's average and to that of all time, but to each only if it makes that worse. */
export async function addQuit(db: Sql, { points, since, ...whose }: Points, worst?: number): Promise<void> {
  const gain = { points, quits: 1 };
  const rows = await db
    .updateTable('standings')
    .set(withGame(gain, { worst }))
    .where((row) => row.and(whose))
    .where('period', 'in', [ALL_TIME, weekOf(since)])
    .where('points', worst === undefined ? '>' : '<', sql<number>`games * ${whole(points)}`)
    .returningAll()
    .execute();
  await recountAfterGame(db, rows, gain, { worst });
}

export async function deleteStandings(db: Sql, player: string): Promise<void> {
  const rows = await db.deleteFrom('standings').where('player_id', '=', player).returningAll().execute();
  const wereListed = rows.filter((row) => row.listed === 1);
  await recount(db, wereListed, []);
}

const listed = (db: Sql, board: Board): SelectQueryBuilder<Tables, 'standings', object> =>
  db.selectFrom('standings').where((row) => row.and({ ...board, listed: 1 }));

/** Equal scores share a rank. */
async function rankOf(db: Sql, board: Board, sortKey: number): Promise<number> {
  const band = bandOf(sortKey);
  const { ahead } = await listed(db, board)
    .select(({ fn }) => fn.countAll<number>().as('ahead'))
    .where('sort_key', '>=', band)
    .where('sort_key', '<', sortKey)
    .executeTakeFirstOrThrow();
  return (await playersAbove(db, board, band)) + ahead + 1;
}

export async function standingsFrom(db: Sql, board: Board, skip: number, limit: number): Promise<Standing[]> {
  const inOrder = listed(db, board).selectAll().orderBy('sort_key').orderBy('since').orderBy('player_id');
  const rows = await inOrder.limit(limit).offset(skip).execute();
  // The first may be tied with players on the page before.
  const firstRank = rows[0] && skip > 0 ? await rankOf(db, board, rows[0].sort_key) : 1;
  return rows.map((row) => {
    const place = rows.findIndex(({ sort_key }) => sort_key === row.sort_key);
    return standingOf(row, place === 0 ? firstRank : skip + place + 1);
  });
}

export async function standingFor(db: Sql, board: Board, player: string): Promise<Standing | undefined> {
  const own = await listed(db, board).selectAll().where('player_id', '=', player).executeTakeFirst();
  return own && standingOf(own, await rankOf(db, board, own.sort_key));
}

/** Scores are kept, and go on being kept, so that the player can be put back. False if it was so already. */
export async function setBanned(db: Sql, ban: Ban, banned: boolean): Promise<boolean> {
  const isChange = await saveBan(db, ban, banned);
  const changed = await db
    .updateTable('standings')
    .set({ listed: Number(!banned) })
    .where((row) => row.and({ ...ban, listed: Number(banned) }))
    .returningAll()
    .execute();
  await (banned ? recount(db, changed, []) : recount(db, [], changed));
  return isChange;
}
