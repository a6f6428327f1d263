// Each player's one rating, and their rows on the duel boards of the servers in which they have duelled.
import { sql } from 'kysely';
import { ALL_TIME, changeStanding } from '../../../store/queries/standings.ts';
import type { Sql, Tables } from '../../../store/tables.ts';
import { NEWCOMER, type Rating } from './glicko.ts';

/** The kind of the game, which also names its board. */
const DUEL = 'duel';
const MILLION = 1_000_000;

/** A rating as it is stored. */
const inMillionths = ({ rating, deviation, volatility }: Rating): Rating => ({
  rating: Math.round(rating * MILLION),
  deviation: Math.round(deviation * MILLION),
  volatility: Math.round(volatility * MILLION),
});

/** A stored rating in the usual units. */
export const ratingIn = ({ rating, deviation, volatility }: Tables['ratings']): Rating => ({
  rating: rating / MILLION,
  deviation: deviation / MILLION,
  volatility: volatility / MILLION,
});

/** The ratings of those of these players who have had a rated duel. */
export async function ratingsOf(db: Sql, players: string[]): Promise<Map<string, Rating>> {
  const rows =
    players.length > 0 ? await db.selectFrom('ratings').selectAll().where('player_id', 'in', players).execute() : [];
  return new Map(rows.map((row) => [row.player_id, ratingIn(row)]));
}

/** Counts a rated duel. That also locks the player's row, so their duels are rated one after another. */
export async function countRatedDuel(db: Sql, player_id: string): Promise<void> {
  await db
    .insertInto('ratings')
    .values({ player_id, ...inMillionths(NEWCOMER), games: 1 })
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet({ games: sql`ratings.games + 1` }))
    .execute();
}

export async function saveRating(db: Sql, player_id: string, rating: Rating): Promise<void> {
  await db.updateTable('ratings').set(inMillionths(rating)).where('player_id', '=', player_id).execute();
}

/** Puts the player's rating, if they have one, on the board of every server where they have finished a duel. */
export async function updateBoards(db: Sql, player_id: string, now: number): Promise<void> {
  const row = await db.selectFrom('ratings').selectAll().where('player_id', '=', player_id).executeTakeFirst();
  if (!row) return;
  const servers = await db
    .selectFrom('totals')
    .select('guild_id')
    .where((total) => total.and({ player_id, name: `games.${DUEL}` }))
    .where('guild_id', '<>', '')
    .orderBy('guild_id')
    .execute();
  const figures = {
    games: row.games,
    points: 0,
    tiebreak: 0,
    counted: null,
    score: 100 * Math.round(ratingIn(row).rating),
  };
  for (const { guild_id } of servers)
    await changeStanding(db, { guild_id, player_id, board: DUEL, period: ALL_TIME }, now, () => figures);
}
