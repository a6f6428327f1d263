import { openDatabase } from '../faults/support.ts';

/** Reads the bot's database, in which a trigger keeps every revision of every game. */
export function openLedger(server) {
  const database = openDatabase(server);
  const keep = (change) =>
    `create trigger keep_${change} after ${change} on sessions begin insert into revisions values (new.id, new.data); end`;
  database.exec(`create table revisions (id text, data text); create index revisions_of on revisions (id);
    ${keep('insert')}; ${keep('update')}`);
  const all = (sql, ...values) => database.prepare(sql).all(...values);

  return {
    hasStarted: ({ id }) => all('select 1 from revisions where id = ? limit 1', id).length > 0,
    isOpen: ({ id }) => all('select 1 from sessions where id = ?', id).length > 0,
    revisions: ({ id }) => all('select data from revisions where id = ?', id).map(({ data }) => JSON.parse(data)),
    results: ({ id }) => all('select * from results where game_id = ?', id),
    undelivered: () => all('select * from deliveries'),
    gamesInTotals: () => all(`select total(count) as games from totals where name like 'games.%'`)[0].games,
    allResults: () => all('select 1 from results').length,
    close: () => database.close(),
  };
}
