// The tables of the database and their primary keys. The statements that create them are in migrations/.
import type { Kysely } from 'kysely';

/**
 * Ids are text, times are milliseconds since 1970, flags are 0 or 1, and `data` is JSON. Days and weeks are as in
 * platform/calendar.ts. A `guild_id` is empty outside servers. In `results` and `totals` it is also empty for a server without the bot.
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
  /** The dailies of the last few days. A player has each day's only once. */
  daily_games: {
    player_id: string;
    day: number;
    revision: number;
    /** The time zone that the game goes by. */
    zone: string;
    opened_at: number;
    /** The player's streak once the game is won, and the missed day that it has then just survived, if any. */
    streak: number;
    forgiven_day: number | null;
    data: string;
  };
  /** Everyone who has opened a daily: the zone of their latest, and their streak. */
  daily_players: {
    player_id: string;
    zone: string;
    streak: number;
    best_streak: number;
    /** The latest day that they have won, and the zone by which the day after it counts as missed. */
    last_won_day: number;
    won_zone: string;
    /** The last missed day that the streak has survived. */
    forgiven_day: number | null;
  };
  /** Facts that expire and name nobody, such as that a player has had today's daily. */
  markers: { pseudonym: string; expires_at: number };
  /**
   * The servers that the bot is in, or was removed from at `removed_at`. Their data is deleted some time after that.
   */
  servers: { guild_id: string; removed_at: number | null };
  /** The display name that each player was last seen with in a server. */
  player_names: { player_id: string; guild_id: string; name: string };
  /**
   * Whether public games may start in a channel or a category. The server's own id stands for every channel without a
   * rule. A server with no rows allows them everywhere.
   */
  game_channels: { guild_id: string; channel_id: string; is_allowed: number };
  /** The rest of what a server has chosen with /setup. Null is for what it has not chosen. */
  server_settings: {
    guild_id: string;
    /** The language of its public cards. */
    language: string | null;
    zone: string | null;
    recap_channel: string | null;
    recap_hour: number | null;
    /** The language of whoever chose the recap's channel, which is used if the server has none. */
    recap_language: string | null;
    host_role: string | null;
    champion_role: string | null;
  };
  /** Whose win of a daily counted for a server, and how it went, for the recap. */
  server_dailies: {
    day: number;
    guild_id: string;
    player_id: string;
    tries: number;
    /** In ten-thousandths. Null if it was not reviewed, as no daily before format 5 was. */
    skill: number | null;
    played_at: number;
  };
  /**
   * The days that keep a server's streak alive. `is_solved` is 0 for one that a change of zone has cut short, which does
   * not lengthen the streak.
   */
  streak_days: { guild_id: string; day: number; is_solved: number };
  /** The champion's roles that the bot has given or is about to give. It takes a role from nobody else. */
  role_grants: {
    guild_id: string;
    role_id: string;
    player_id: string;
    /** From `requested` on, the player may have the role from the bot. */
    state: 'planned' | 'requested' | 'given';
    /** 0 once the role is to be taken back. */
    is_wanted: number;
    /** 1 if Discord has refused the last change. */
    is_refused: number;
    /** Set if the player has had their data deleted. The row goes by then, even if the role could not be taken. */
    expires_at: number | null;
  };
  /** The events that start by themselves. */
  event_schedules: {
    id: string;
    guild_id: string;
    channel_id: string;
    host_id: string;
    /** From 0 for Monday, or null for every day. */
    weekday: number | null;
    /** Counted from midnight in the server's zone. */
    minute: number;
    is_once: number;
    /** The day and the time of the next start. */
    day: number;
    starts_at: number;
    /** The day of the last start that was made or skipped, or 0. No change of zone brings that day back. */
    last_day: number;
    data: string;
  };
  /** Work that is to be done for a server at a set time. See queries/jobs.ts. */
  jobs: { guild_id: string; kind: string; key: string; revision: number; due_at: number; is_done: number };
  /** How each number of an event ended, or why a scheduled event did not start, for the channel's record. */
  event_rounds: {
    channel_id: string;
    ended_at: number;
    session_id: string;
    guild_id: string;
    /** The round's number, only in an event that repeats. */
    round: number | null;
    outcome: 'found' | 'closest' | 'unwon' | 'skipped' | 'lapsed';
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
  daily_games: ['player_id', 'day'],
  daily_players: ['player_id'],
  markers: ['pseudonym'],
  servers: ['guild_id'],
  player_names: ['player_id', 'guild_id'],
  game_channels: ['guild_id', 'channel_id'],
  server_settings: ['guild_id'],
  server_dailies: ['day', 'guild_id', 'player_id'],
  streak_days: ['guild_id', 'day'],
  role_grants: ['guild_id', 'role_id', 'player_id'],
  event_schedules: ['id'],
  jobs: ['guild_id', 'kind', 'key'],
  event_rounds: ['channel_id', 'ended_at', 'session_id'],
  event_tallies: ['session_id', 'player_id'],
  win_counts: ['player_id', 'guild_id'],
  ratings: ['player_id'],
  picks: ['number'],
  unconfirmed_edits: ['message_id'],
};

export const TABLE_NAMES = Object.keys(PRIMARY_KEYS) as TableName[];
