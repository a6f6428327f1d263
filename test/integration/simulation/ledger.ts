import { dayOf, HOUR_MS } from '../../../src/platform/calendar.ts';
import { dailyId } from '../../../src/features/daily/storage.ts';
import { openDatabase } from '../../harness/database.ts';

/** A daily ends an hour after midnight, with no result. */
export const hasRunOut = ({ id, isDaily, owner }) =>
  isDaily && ![0, HOUR_MS].some((ago) => id === dailyId(dayOf(Date.now() - ago), owner.id));

/** These count among a player's games from their first guess, and give only the winner a result. */
const COUNTED_AT_ENTRY = `('event', 'guess-party')`;

/** Reads the bot's database, in which a trigger keeps every revision of every game. */
export function openLedger(server) {
  const database = openDatabase(server);
  const keep = (table, id) =>
    ['insert', 'update'].map(
      (change) => `create trigger keep_${table}_${change} after ${change} on ${table}
        begin insert into revisions values (${id}, new.data); end`,
    );
  const triggers = [
    ...keep('sessions', 'new.id'),
    ...keep('daily_games', `'daily.' || new.day || '.' || new.player_id`),
  ];
  database.exec(`create table revisions (id text, data text); create index revisions_of on revisions (id);
    ${triggers.join(';')}`);
  // The players ask the same few queries thousands of times.
  const statements = {};
  const all = (sql, ...values) => (statements[sql] ??= database.prepare(sql)).all(...values);

  return {
    hasStarted: ({ id }) => all('select 1 from revisions where id = ? limit 1', id).length > 0,
    isOpen: (game) =>
      (game.isDaily
        ? all(`select 1 from daily_games where player_id = ? and data ->> 'won' is null`, game.owner.id)
        : all('select 1 from sessions where id = ?', game.id)
      ).length > 0 && !hasRunOut(game),
    revisions: ({ id }) => all('select data from revisions where id = ?', id).map(({ data }) => JSON.parse(data)),
    results: ({ id, isDaily, owner }) =>
      isDaily
        ? all('select * from results where player_id = ?', owner.id)
        : all('select * from results where game_id = ?', id),
    hasUnseenEnding: ({ id }) => all('select 1 from endings where game_id = ?', id).length > 0,
    undelivered: () => all('select * from deliveries'),
    gamesInTotals: () =>
      all(
        `select total(count) as games from totals where name like 'games.%' and substr(name, 7) not in ${COUNTED_AT_ENTRY}`,
      )[0].games,
    allResults: () => all(`select 1 from results where kind not in ${COUNTED_AT_ENTRY}`).length,
    close: () => database.close(),
  };
}
