// The steps that bring a database of any earlier format, or an empty one, to the current format.
import type { Sql } from '../tables.ts';
import { JSON_TO_FORMAT_4 } from './format-4.ts';
import { DAILY_BOARDS_TO_FORMAT_5 } from './format-5.ts';
import { TO_FORMAT_6 } from './format-6.ts';

/** Each step is a statement that SQLite and PostgreSQL both accept, or a function such as `rewriteJson` makes. */
export type Migration = (string | ((db: Sql) => Promise<void>))[];

/** Format 1 filed games under servers that never had the bot, whose data no removal would ever have swept. */
const WITHOUT_THE_BOT = `guild_id <> '' and guild_id not in (select guild_id from servers)`;

/** A migration's place in this list is the format version that it leads to. A released one never changes: add another. */
export const MIGRATIONS: Migration[] = [
  [
    `create table meta (name text primary key, value text not null)`,
    `create table sessions (
      key text primary key, id text not null, revision bigint not null, guild_id text not null, kind text not null,
      data text not null)`,
    `create table entries (
      session_id text not null, mark text not null, round bigint not null, used bigint not null,
      last_at bigint not null, last_move text not null, primary key (session_id, mark))`,
    `create table deliveries (id text primary key, guild_id text not null, message_id text, data text not null)`,
    `create table results (
      game_id text not null, player_id text not null, guild_id text not null, kind text not null,
      outcome text not null, score bigint not null, percent bigint, points bigint, ended_at bigint not null,
      detail text, primary key (game_id, player_id))`,
    `create index results_of_player on results (player_id, ended_at)`,
    `create index results_of_guild on results (guild_id, player_id, ended_at)`,
    `create table totals (
      player_id text not null, guild_id text not null, name text not null, count bigint not null,
      sum bigint not null, min bigint not null, max bigint not null, primary key (player_id, guild_id, name))`,
    `create index totals_of_guild on totals (guild_id)`,
    `create table standings (
      guild_id text not null, board text not null, period bigint not null, player_id text not null,
      games bigint not null, points bigint not null, sort_key bigint not null, since bigint not null,
      listed bigint not null, primary key (guild_id, board, period, player_id))`,
    `create index standings_in_order on standings (guild_id, board, period, listed, sort_key, since, player_id)`,
    `create index standings_of_player on standings (player_id)`,
    `create index standings_of_period on standings (period)`,
    `create table score_bands (
      guild_id text not null, board text not null, period bigint not null, band bigint not null,
      players bigint not null, primary key (guild_id, board, period, band))`,
    `create table bans (guild_id text not null, player_id text not null, primary key (guild_id, player_id))`,
    `create table dailies (
      player_id text primary key, revision bigint not null, day bigint not null, streak bigint not null,
      best_streak bigint not null, last_won_day bigint not null, data text not null)`,
    `create table markers (mark text primary key, expires_at bigint not null)`,
    `create table servers (guild_id text primary key, removed_at bigint)`,
  ],
  [
    `create table endings (game_id text primary key, expires_at bigint not null, data text not null)`,
    `update sessions set data = '{"isGuest":true,' || substr(data, 2) where ${WITHOUT_THE_BOT}`,
    `update results set guild_id = '' where ${WITHOUT_THE_BOT}`,
    `insert into totals
      select player_id, '', name, sum(count), sum(sum), min(min), max(max) from totals
      where ${WITHOUT_THE_BOT} group by player_id, name
      on conflict (player_id, guild_id, name) do update set
        count = totals.count + excluded.count, sum = totals.sum + excluded.sum,
        min = case when excluded.min < totals.min then excluded.min else totals.min end,
        max = case when excluded.max > totals.max then excluded.max else totals.max end`,
    ...['totals', 'standings', 'score_bands', 'bans'].map((table) => `delete from ${table} where ${WITHOUT_THE_BOT}`),

    `create table player_names (
      player_id text not null, guild_id text not null, name text not null, primary key (player_id, guild_id))`,
    `create index player_names_of_guild on player_names (guild_id)`,
    `create table game_channels (guild_id text not null, channel_id text not null, primary key (guild_id, channel_id))`,
    `create table recap_channels (guild_id text primary key, channel_id text not null, recapped_day bigint not null)`,
    `create table server_dailies (
      day bigint not null, guild_id text not null, player_id text not null, tries bigint not null,
      solved bigint not null, played_at bigint not null, primary key (day, guild_id, player_id))`,
    `create table server_streaks (guild_id text primary key, streak bigint not null, last_day bigint not null)`,
    `create table event_rounds (
      channel_id text not null, ended_at bigint not null, session_id text not null, guild_id text not null,
      round bigint, outcome text not null, player_id text, prize text, primary key (channel_id, ended_at, session_id))`,
    `create index event_rounds_of_player on event_rounds (player_id)`,
    `create index event_rounds_by_age on event_rounds (ended_at)`,
    `create table event_tallies (
      session_id text not null, player_id text not null, wins bigint not null, primary key (session_id, player_id))`,
    `create index event_tallies_in_order on event_tallies (session_id, wins, player_id)`,
    `insert into event_tallies
      select sessions.id, player_id, count(*) from sessions
      join results on results.guild_id = sessions.guild_id and game_id like sessions.id || '.%'
      where sessions.kind = 'event' group by sessions.id, player_id`,
  ],
  [
    `create table server_languages (guild_id text primary key, language text not null)`,
    `alter table recap_channels add column language text not null default 'en'`,
  ],
  [
    `create table win_counts (
      player_id text not null, guild_id text not null, day bigint not null, wins bigint not null,
      primary key (player_id, guild_id))`,
    `create table unconfirmed_edits (message_id text primary key, expires_at bigint not null, data text not null)`,
    `alter table standings add column quits bigint not null default 0`,
    `alter table event_rounds add column host_id text`,
    `alter table event_rounds add column is_chosen bigint`,
    `create index event_rounds_of_host on event_rounds (host_id)`,
    `alter table entries rename column mark to pseudonym`,
    `alter table markers rename column mark to pseudonym`,
    ...JSON_TO_FORMAT_4,
  ],
  [
    `create table ratings (
      player_id text primary key, rating bigint not null, deviation bigint not null, volatility bigint not null,
      games bigint not null)`,
    `create table picks (number bigint primary key, count bigint not null)`,
    `alter table server_dailies add column skill bigint`,
    `alter table standings add column tiebreak bigint not null default 0`,
    `alter table standings add column counted text`,
    `drop index standings_in_order`,
    `create index standings_in_order on standings (guild_id, board, period, listed, sort_key, tiebreak, since, player_id)`,
    ...DAILY_BOARDS_TO_FORMAT_5,
  ],
  TO_FORMAT_6,
];
