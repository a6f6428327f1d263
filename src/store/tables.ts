import type { Kysely } from 'kysely';

// Ids are text, times are milliseconds since 1970, flags are 0 or 1, and a `guild_id` is empty outside servers.
// A result's is also empty in a server without the bot.
export interface Tables {
  meta: { name: string; value: string };
  sessions: { key: string; id: string; revision: number; guild_id: string; kind: string; data: string };
  entries: { session_id: string; pseudonym: string; round: number; used: number; last_at: number; last_move: string };
  deliveries: { id: string; guild_id: string; message_id: string | null; data: string };
  endings: { game_id: string; expires_at: number; data: string };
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
  totals: { player_id: string; guild_id: string; name: string; count: number; sum: number; min: number; max: number };
  standings: {
    guild_id: string;
    board: string;
    period: number;
    player_id: string;
    games: number;
    points: number;
    sort_key: number;
    since: number;
    listed: number;
    /** How many of its `games` were quit. */
    quits: number;
  };
  score_bands: { guild_id: string; board: string; period: number; band: number; players: number };
  /** After a deletion of that player's data, `player_id` is a hash. */
  bans: { guild_id: string; player_id: string };
  dailies: {
    player_id: string;
    revision: number;
    day: number;
    streak: number;
    best_streak: number;
    last_won_day: number;
    data: string;
  };
  markers: { pseudonym: string; expires_at: number };
  servers: { guild_id: string; removed_at: number | null };
  player_names: { player_id: string; guild_id: string; name: string };
  game_channels: { guild_id: string; channel_id: string };
  server_languages: { guild_id: string; language: string };
  /** `language` is that of whoever chose the channel. The server's own goes before it. */
  recap_channels: { guild_id: string; channel_id: string; recapped_day: number; language: string };
  server_dailies: {
    day: number;
    guild_id: string;
    player_id: string;
    tries: number;
    solved: number;
    played_at: number;
  };
  server_streaks: { guild_id: string; streak: number; last_day: number };
  event_rounds: {
    channel_id: string;
    ended_at: number;
    session_id: string;
    guild_id: string;
    /** Only in an event that repeats. */
    round: number | null;
    outcome: 'found' | 'closest' | 'unwon';
    /** The winner, unless they have had their data deleted. */
    player_id: string | null;
    /** As a JSON string, since PostgreSQL does not take every character as text. */
    prize: string | null;
    /** Who started the event. It is null after they have had their data deleted, and in rounds from before format 4. */
    host_id: string | null;
    /** Whether the host chose the number, or null where that was not recorded. */
    is_chosen: number | null;
  };
  event_tallies: { session_id: string; player_id: string; wins: number };
  /** How often a player has won in a server on `day`, the last day on which they did. */
  win_counts: { player_id: string; guild_id: string; day: number; wins: number };
  /** Messages on which an edit that got no answer may still land. */
  unconfirmed_edits: { message_id: string; expires_at: number; data: string };
}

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
  unconfirmed_edits: ['message_id'],
};

export const TABLE_NAMES = Object.keys(PRIMARY_KEYS) as TableName[];
