import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Stands between the bot and its database, and can fail as a network does. */
export async function startProxy(databaseUrl) {
  const { hostname, port } = new URL(databaseUrl);
  const sockets = new Set();
  let mode = 'up';
  let atCommit;
  let goesAway = false;

  const server = createServer((bot) => {
    if (mode === 'refusing') return bot.destroy();
    const database = connect(Number(port || 5432), hostname);
    let isCut = false;
    let savesGame = false;
    for (const socket of [bot, database]) sockets.add(socket.on('error', () => {}));
    bot.on('close', () => isCut || database.destroy());
    database.on('close', () => bot.destroy());
    database.on('data', (data) => mode === 'silent' || bot.write(data));
    bot.on('data', (data) => {
      if (mode === 'silent') return;
      if (data.includes('begin')) savesGame = false;
      savesGame ||= /(insert into|update|delete from) "?sessions/.test(data);
      if (!atCommit || !savesGame || !data.includes('commit')) return database.write(data);
      isCut = true;
      if (atCommit === 'vanish') bot.destroy();
      else database.removeAllListeners('data').end(data).resume();
      if (goesAway) database.prependOnceListener('close', () => set('refusing'));
      atCommit = undefined;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  /** `refusing` drops every connection, while `silent` keeps them open and passes nothing on. */
  function set(next: 'up' | 'refusing' | 'silent') {
    mode = next;
    if (mode === 'refusing') dropAll();
  }

  onTestFinished(() => {
    dropAll();
    server.close();
  });
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    set,
    /**
     * Strikes the next save of a game. With `vanish` the database receives neither the commit nor the end of the
     * connection.
     */
    atNextCommit(what: 'lose the answer' | 'vanish', { andGoAway = false } = {}) {
      [atCommit, goesAway] = [what, andGoAway];
    },
  };
}
