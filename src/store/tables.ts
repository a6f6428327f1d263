// The tables of the database and their primary keys. The statements that create them are in migrations/.
import type { Kysely } from 'kysely';

/**
 * Ids are text, times are milliseconds since 1970, days are UTC days since 1970, flags are 0 or 1, and `data` is JSON.
 * A `guild_id` is empty outside servers. In `results` and `totals` it is also empty for a server without the bot.
 */
export interface Tables {
  /** The bot's own values by name, such as the format version and the key for pseudonyms. */
  meta: { name: string; value: string };
  /** The running games. `key` lets only one game run in a place, and `revision` lets only one process save a step. */
  sessions: { key: string; id: string; revision: number; guild_id: string; kind: string; data: string };
  /** Each player's guess count and last move in a running game for several players, under a pseudonym. */
  entries: { session_id: string; pseudonym: string; round: number; used: number; last_at: number; last_move: string };
  /** Cards that are saved until they have been sent, so that a restart can finish sending them. */
  deliveries: { id: string; guild_id: string; message_id: string | null; data: string };
  /** The last cards of games that ended when their message could not be edited. The next button press shows one. */
  endings: { game_id: string; expires_at: number; data: string };
  /** The result of each game for each of its players. `Result` in games/game.ts explains the columns. */
  results: {
    game_id: string;
    player_id: string;
    guild_id: string;
    kind: string;
    outcome: string;
    score: number;
    percent: number | null;
    points: number | null;
    ended_at: number;
    detail: string | null;
  };
  /**
   * Running totals of a player's results in a server, for /stats. Each `name` is one measure, such as `guess.tries`.
   */
  totals: { player_id: string; guild_id: string; name: string; count: number; sum: number; min: number; max: number };
  /** A player's row on one leaderboard of a server, for one period. */
  standings: {
    guild_id: string;
    board: string;
    /** The number of a week, or 0 for all time. */
    period: number;
    player_id: string;
    games: number;
    /** The sum of its games' points, which on the daily's board are hundredths. On a board of ratings it is 0. */
    points: number;
    /** The score in hundredths, negated where more is better, so that one ascending index orders any board. */
    sort_key: number;
    /** Of two players with the same score, the one with the lower value here has the better rank. */
    tiebreak: number;
    /** Where only a player's best few games count: the points and the tiebreak of each, as JSON. */
    counted: string | null;
    /** When the row's first game ended. Of two players with the same rank, the earlier is listed first. */
    since: number;
    /** 0 while a moderator has removed the player from the boards. */
    listed: number;
    /** How many of its `games` were quit. */
    quits: number;
  };
  /** How many listed players of a leaderboard have each whole score, which makes a rank quick to find. */
  score_bands: { guild_id: string; board: string; period: number; band: number; players: number };
  /**
   * Removals: the players whom a moderator has taken off a server's boards. After a deletion of a player's data,
   * `player_id` is a pseudonym.
   */
  bans: { guild_id: string; player_id: string };
  /** Each player's latest daily game, and their streak. */
  dailies: {
    player_id: string;
    revision: number;
    day: number;
    streak: number;
    best_streak: number;
    last_won_day: number;
    data: string;
  };
  /** Facts that expire and name nobody, such as that a player has had today's daily. */
  markers: { pseudonym: string; expires_at: number };
  /**
   * The servers that the bot is in, or was removed from at `removed_at`. Their data is deleted some time after that.
   */
  servers: { guild_id: string; removed_at: number | null };
  /** The display name that each player was last seen with in a server. */
  player_names: { player_id: string; guild_id: string; name: string };
  /** The channels to which a server limits public games. A server with no rows allows them everywhere. */
  game_channels: { guild_id: string; channel_id: string };
  /** The language that a server has chosen for its public cards. */
  server_languages: { guild_id: string; language: string };
  /**
   * Where a server gets the recap of the daily, and the last day that was recapped. `language` is that of whoever chose
   * the channel, and is used if the server has not chosen one.
   */
  recap_channels: { guild_id: string; channel_id: string; recapped_day: number; language: string };
  /** Whose daily counted for a server on a day, and how it went, for the recap. */
  server_dailies: {
    day: number;
    guild_id: string;
    player_id: string;
    tries: number;
    solved: number;
    /** In ten-thousandths. Null unless it was solved and reviewed. Dailies from before format 5 were not reviewed. */
    skill: number | null;
    played_at: number;
  };
  /** On how many days in a row, up to `last_day`, someone has solved the daily for a server. */
  server_streaks: { guild_id: string; streak: number; last_day: number };
  /** How each number of an event ended, for the channel's list of past winners. */
  event_rounds: {
    channel_id: string;
    ended_at: number;
    session_id: string;
    guild_id: string;
    /** The round's number, only in an event that repeats. */
    round: number | null;
    outcome: 'found' | 'closest' | 'unwon';
    /** The winner, unless they have had their data deleted. */
    player_id: string | null;
    /** As a JSON string, since PostgreSQL does not take every character as text. */
    prize: string | null;
    /** Who started the event. Null after they have had their data deleted, and in rounds from before format 4. */
    host_id: string | null;
    /** Whether the host chose the number, or null where that was not recorded. */
    is_chosen: number | null;
  };
  /** How many rounds each player has won in a running event that repeats. */
  event_tallies: { session_id: string; player_id: string; wins: number };
  /**
   * How often a player has won in a server on `day`, the last day on which they did. The wins board has a daily limit.
   */
  win_counts: { player_id: string; guild_id: string; day: number; wins: number };
  /** Each player's Glicko-2 rating in duels. All three figures are in millionths. */
  ratings: { player_id: string; rating: number; deviation: number; volatility: number; games: number };
  /** How often players have picked each number from 1 to 100 against the psychic. It names nobody. */
  picks: { number: number; count: number };
  /** Messages with an edit that Discord never answered. The edit may still arrive, and overwrite a newer card. */
  unconfirmed_edits: { message_id: string; expires_at: number; data: string };
}

/** A connection or a transaction, on which queries are built. */
export type Sql = Kysely<Tables>;
export type TableName = keyof Tables;

export const PRIMARY_KEYS: { [Name in TableName]: (keyof Tables[Name] & string)[] } = {
  meta: ['name'],
  sessions: ['key'],
  entries: ['session_id', 'pseudonym'],
  deliveries: ['id'],
  endings: ['game_id'],
  results: ['game_id', 'player_id'],
  totals: ['player_id', 'guild_id', 'name'],
  standings: ['guild_id', 'board', 'period', 'player_id'],
  score_bands: ['guild_id', 'board', 'period', 'band'],
  bans: ['guild_id', 'player_id'],
  dailies: ['player_id'],
  markers: ['pseudonym'],
  servers: ['guild_id'],
  player_names: ['player_id', 'guild_id'],
  game_channels: ['guild_id', 'channel_id'],
  server_languages: ['guild_id'],
  recap_channels: ['guild_id'],
  server_dailies: ['day', 'guild_id', 'player_id'],
  server_streaks: ['guild_id'],
  event_rounds: ['channel_id', 'ended_at', 'session_id'],
  event_tallies: ['session_id', 'player_id'],
  win_counts: ['player_id', 'guild_id'],
  ratings: ['player_id'],
  picks: ['number'],
  unconfirmed_edits: ['message_id'],
};

export const TABLE_NAMES = Object.keys(PRIMARY_KEYS) as TableName[];
