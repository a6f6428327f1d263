// Reads and changes the SQLite file of a server's bot.
import { join } from 'node:path';
import Database from 'better-sqlite3';

export const openDatabase = ({ folder }) => new Database(join(folder, 'data/hunch.db'));

export function query(server, sql, ...values) {
  const database = openDatabase(server);
  try {
    const statement = database.prepare(sql);
    return statement.reader ? statement.all(...values) : statement.run(...values);
  } finally {
    database.close();
  }
}

export const resultsOf = (server, { user }) =>
  query(server, 'select outcome, score from results where player_id = ?', user.id);

export function savedGame(server, key) {
  const [row] = query(server, 'select data from sessions where key = ?', key);
  return row && JSON.parse(row.data);
}

/** Changes a saved game. Use this only while the bot is down. */
export function editSavedGame(server, key, edit) {
  const game = savedGame(server, key);
  edit(game);
  query(server, 'update sessions set data = ? where key = ?', JSON.stringify(game), key);
}

export const endEventAt = (server, { channel }, time) =>
  editSavedGame(server, channel.id, (game) => void (game.wakeAt = game.state.endsAt = time));
