// Brings the daily's boards up to format 5, in which points are hundredths, tries break ties, and a week counts a
// player's best five days. Until then a daily scored 30 less its tries, and only the sum of those points was stored.

const DAILY = `board = 'daily'`;
const DAILY_WEEK = `${DAILY} and period > 0`;

/** One of a row's days, as JSON. What each day scored is not known, so all are taken as the row's average. */
const AVERAGE_DAY = `'[' || (points / games) || ',' || (tiebreak / games) || ']'`;

/** The first day takes what the division has left over, so that the days add up to the row's own figures. */
const FIRST_DAY = `'[' || (points / games + points % games) || ',' || (tiebreak / games + tiebreak % games) || ']'`;

const LATER_DAYS = [2, 3, 4, 5].map((day) => `case when games >= ${day} then ',' || ${AVERAGE_DAY} else '' end`);

export const DAILY_BOARDS_TO_FORMAT_5 = [
  `update standings set tiebreak = 30 * games - points, points = 100 * points where ${DAILY}`,
  `update standings set games = 5, points = points * 5 / games, tiebreak = tiebreak * 5 / games,
    sort_key = -(points * 5 / games) where ${DAILY_WEEK} and games > 5`,
  `update standings set counted = '[' || ${FIRST_DAY} || ${LATER_DAYS.join(' || ')} || ']' where ${DAILY_WEEK}`,
  `delete from score_bands where ${DAILY_WEEK}`,
  `insert into score_bands
    select guild_id, board, period, -100 * ((points + 99) / 100), count(*) from standings
    where ${DAILY_WEEK} and listed = 1 group by guild_id, board, period, -100 * ((points + 99) / 100)`,
];
