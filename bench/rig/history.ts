// Fills a database with one large server's past games. It is done in SQL, since playing a million would take an hour.
import { sql } from 'kysely';
import { dayOf, endOfDay, sundayOf, weekOf } from '../../src/platform/calendar.ts';
import { ALL_TIME, GAMES_FOR_FULL_AVERAGE, WINS_BOARD } from '../../src/store/queries/standings.ts';
import { openStore } from '../../src/store/store.ts';
import { withDatabase } from './records.ts';

export const GUILD_ID = '900000000000000000';
export const GAMES_A_PLAYER = 20;
const FIRST_PLAYER = '700000000000000000';
const FIRST_GAME = '800000000000000000';
const SPAN_MS = 28 * 86_400_000;
const GUESSES = '{"min":1,"max":200,"target":188,"guesses":[100,150,175,188]}';

/** The players take turns, so each one's rows lie all over the table. Their ability and their luck vary. */
function insertResults(results: number, now: number): string {
  const players = results / GAMES_A_PLAYER;
  return `
    with recursive games (n) as (select cast(0 as bigint) union all select n + 1 from games where n < ${results - 1}),
    played as (
      select n, n % ${players} as player, n / ${players} % 3 = 2 as is_memory,
        30 + n % ${players} * 7919 % 41 + n * n % 1000003 % 31 as form
      from games)
    insert into results (game_id, player_id, guild_id, kind, outcome, score, percent, points, ended_at, detail)
    select cast(${FIRST_GAME} + n as text), cast(${FIRST_PLAYER} + player as text), '${GUILD_ID}',
      case when is_memory then 'memory' else 'guess' end,
      case when is_memory then 'finished' else 'won' end,
      case when is_memory then form / 10 else 14 - form / 10 end,
      case when is_memory then form / 10 * 10 else form end,
      case when is_memory then form / 10 * 10 else form end,
      ${now - SPAN_MS} + n * ${SPAN_MS} / ${results},
      case when is_memory then null else '${GUESSES}' end
    from played`;
}

const insertTotals = (name: string, kind: string, sample: string): string => `
  insert into totals (player_id, guild_id, name, count, sum, min, max)
  select player_id, guild_id, '${name}', count(*), sum(${sample}), min(${sample}), max(${sample})
  from results where kind = '${kind}' group by guild_id, player_id`;

const insertStandings = (period: number, from: number): string => `
  insert into standings (guild_id, board, period, player_id, games, points, sort_key, since, listed)
  select guild_id, kind, ${period}, player_id, count(*), sum(points),
    -100 * cast(sum(points) as bigint) / (case when count(*) < ${GAMES_FOR_FULL_AVERAGE} then ${GAMES_FOR_FULL_AVERAGE} else count(*) end),
    min(ended_at), 1
  from results where ended_at >= ${from} group by guild_id, player_id, kind`;

/** Nearly everyone is tied with thousands of others. */
const INSERT_WINS = `
  insert into standings (guild_id, board, period, player_id, games, points, sort_key, since, listed)
  select guild_id, '${WINS_BOARD}', ${ALL_TIME}, player_id, count(*), count(*), -100 * count(*), min(ended_at), 1
  from results where percent >= 60 group by guild_id, player_id`;

const INSERT_BANDS = `
  insert into score_bands (guild_id, board, period, band, players)
  select guild_id, board, period, (sort_key - 99) / 100 * 100, count(*) from standings group by 1, 2, 3, 4`;

export async function fillHistory(url: string, results: number): Promise<void> {
  await (await openStore(url)).close();
  const now = Date.now();
  const isPostgres = url.startsWith('postgres');
  const statements = [
    isPostgres ? `set work_mem = '256MB'` : 'pragma cache_size = -1000000',
    insertResults(results, now),
    insertTotals('games.guess', 'guess', '1'),
    insertTotals('guess.tries', 'guess', 'score'),
    insertTotals('guess.skill', 'guess', 'points'),
    insertTotals('games.memory', 'memory', '0'),
    insertTotals('memory.right', 'memory', 'score'),
    insertStandings(ALL_TIME, 0),
    insertStandings(weekOf(dayOf(now)), endOfDay(sundayOf(weekOf(dayOf(now)) - 1))),
    INSERT_WINS,
    INSERT_BANDS,
    `insert into player_names select distinct player_id, guild_id, 'Player ' || player_id from totals`,
    // What autovacuum would have done over the weeks, and must not begin during the measurement.
    ...(isPostgres ? ['vacuum analyze'] : []),
  ];
  await withDatabase(url, (db) =>
    db.connection().execute(async (connection) => {
      for (const statement of statements) await sql.raw(statement).execute(connection);
    }),
  );
}

/** The players around the middle of an all-time board, with the rank that each must be told. */
export function midBoard(
  url: string,
  results: number,
  board: string,
  count: number,
): Promise<{ id: string; rank: number }[]> {
  const skipped = (results / GAMES_A_PLAYER - count) / 2;
  return withDatabase(url, async (db) => {
    const rows = await db
      .selectFrom('standings')
      .select(['player_id', sql<number>`rank() over (order by sort_key)`.as('rank')])
      .where((row) => row.and({ guild_id: GUILD_ID, board, period: ALL_TIME, listed: 1 }))
      .orderBy('sort_key')
      .orderBy('since')
      .orderBy('player_id')
      .offset(skipped)
      .limit(count)
      .execute();
    return rows.map(({ player_id, rank }) => ({ id: player_id, rank }));
  });
}
