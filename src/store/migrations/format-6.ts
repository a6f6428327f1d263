// Brings the data up to format 6, which has time zones, scheduled work and roles. Until then every day was a day in UTC,
// and a player had only their latest daily.

const DAY_MS = 86_400_000;

const SETTINGS = [
  `create table server_settings (
    guild_id text primary key, language text, zone text, recap_channel text, recap_hour bigint, recap_language text,
    host_role text, champion_role text)`,
  `insert into server_settings (guild_id, language, recap_channel, recap_language)
    select guild_id, server_languages.language, channel_id, recap_channels.language
    from (select guild_id from server_languages union select guild_id from recap_channels) as chosen
    left join server_languages using (guild_id) left join recap_channels using (guild_id)`,
  // A list of game channels kept games out of all others, which now takes a rule of its own.
  `alter table game_channels add column is_allowed bigint not null default 1`,
  `insert into game_channels select distinct guild_id, guild_id, 0 from game_channels`,
];

const DAILIES = [
  `create table daily_games (
    player_id text not null, day bigint not null, revision bigint not null, zone text not null,
    opened_at bigint not null, streak bigint not null, forgiven_day bigint, data text not null,
    primary key (player_id, day))`,
  `create index daily_games_by_day on daily_games (day)`,
  `insert into daily_games select player_id, day, revision, 'UTC', day * ${DAY_MS}, streak, null, data from dailies`,
  `create table daily_players (
    player_id text primary key, zone text not null, streak bigint not null, best_streak bigint not null,
    last_won_day bigint not null, won_zone text not null, forgiven_day bigint)`,
  `insert into daily_players select player_id, 'UTC', streak, best_streak, last_won_day, 'UTC', null from dailies`,
  // A game that is still open gets its row when it is won.
  `delete from server_dailies where solved = 0`,
  `alter table server_dailies drop column solved`,
  `create table streak_days (
    guild_id text not null, day bigint not null, is_solved bigint not null, primary key (guild_id, day))`,
  `insert into streak_days
    with recursive days (guild_id, day, remaining) as (
      select guild_id, last_day, streak from server_streaks where streak > 0
      union all select guild_id, day - 1, remaining - 1 from days where remaining > 1)
    select guild_id, day, 1 from days`,
];

/** The jobs that are still to be done are due at once. Each then works out its own time. */
const JOBS = [
  `create table jobs (
    guild_id text not null, kind text not null, key text not null, revision bigint not null, due_at bigint not null,
    is_done bigint not null, primary key (guild_id, kind, key))`,
  `create index jobs_in_order on jobs (is_done, kind, due_at)`,
  `insert into jobs
    select guild_id, 'recap', cast(recapped_day as text), 1, (recapped_day + 1) * ${DAY_MS}, 1 from recap_channels`,
  `insert into jobs
    select distinct guild_id, 'recap', cast(day as text), 1, 0, 0 from server_dailies
    left join recap_channels using (guild_id) where day > coalesce(recapped_day, 0)`,
  `insert into jobs
    select distinct guild_id, 'champion', cast(period as text), 1, 0, 0 from standings
    where board = 'daily' and period > 0`,
  // The champion is named in the recap of their week's Sunday.
  `insert into jobs
    select guild_id, 'recap', cast(cast(key as bigint) * 7 + 3 as text), 1, 0, 0 from jobs where kind = 'champion'
    on conflict do nothing`,
];

export const TO_FORMAT_6 = [
  ...SETTINGS,
  ...DAILIES,
  ...JOBS,
  `create table role_grants (
    guild_id text not null, role_id text not null, player_id text not null, state text not null,
    is_wanted bigint not null, is_refused bigint not null, expires_at bigint,
    primary key (guild_id, role_id, player_id))`,
  `create index role_grants_of_player on role_grants (player_id)`,
  `create index role_grants_by_expiry on role_grants (expires_at)`,
  `create table event_schedules (
    id text primary key, guild_id text not null, channel_id text not null, host_id text not null, weekday bigint,
    minute bigint not null, is_once bigint not null, day bigint not null, starts_at bigint not null,
    last_day bigint not null, data text not null)`,
  `create index event_schedules_of_guild on event_schedules (guild_id)`,
  `create index event_schedules_of_host on event_schedules (host_id)`,
  ...['dailies', 'recap_channels', 'server_languages', 'server_streaks'].map((table) => `drop table ${table}`),
];
