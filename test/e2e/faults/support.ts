import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect } from 'vitest';
import { openServer } from '../../harness/server.ts';

export const NUMBERS = 'The numbers for this round are:';
export const QUESTION = 'What was the';
/** With this seed the number is 188. */
export const SEED = { seed: '99' };
export const BAD_GATEWAY = { kind: 'status', status: 502 };
export const BLOCKING_PAGE = { kind: 'page', status: 403 };
export const HIDES = ['editMessage', 'editByToken', 'deleteMessage', 'deleteByToken'];

/** A fault can make a bot answer late or twice, but never malformed, and it must not trip over its own code. */
export async function closeChecked(server) {
  const log = server.bot.output();
  await server.close();
  expect(server.discord.violations.filter(({ kind }) => /invalid|unknown/.test(kind))).toEqual([]);
  expect(log).not.toContain('"frames"');
}

export function useFaultyServer(sandboxOptions = {}, env = {}) {
  const server = {} as Awaited<ReturnType<typeof openServer>>;
  beforeAll(async () => void Object.setPrototypeOf(server, await openServer(sandboxOptions, env)));
  afterAll(() => closeChecked(server));
  return server;
}

/** For a test whose fault strikes the whole bot. */
export async function ownServer({ onTestFinished }, sandboxOptions = {}, env = {}) {
  const server = await openServer(sandboxOptions, env);
  onTestFinished(() => closeChecked(server));
  return server;
}

/** Starting a bot is slow, so tests that run side by side share each restart: it comes when all have asked for it. */
export function sharingRestarts(server, signal = 'SIGKILL') {
  let running = 0;
  let restarted;
  const waiting = [];

  function restartIfAllWait() {
    if (running === 0 || waiting.length < running) return;
    const group = waiting.splice(0);
    restarted = server.restart(signal, () => Promise.all(group.map(({ whileDown }) => whileDown())));
    for (const { resolve } of group) resolve(restarted);
  }

  const restart = (whileDown = () => {}) =>
    new Promise((resolve) => {
      waiting.push({ whileDown, resolve });
      restartIfAllWait();
    });

  return (body) => async () => {
    running++;
    try {
      // A test that had to wait for its turn may get it while the bot is down.
      await restarted;
      await body(restart);
    } finally {
      running--;
      restartIfAllWait();
    }
  };
}

/** Strikes these routes in one channel. Returns a function that lifts the fault, and counts its `hits`. */
export function strike({ discord }, channel, routes, fault, times = Infinity) {
  const match = ({ route, channelId }) => {
    const isHit = channelId === channel.id && [routes].flat().includes(route);
    lift.hits += Number(isHit);
    return isHit;
  };
  const lift = Object.assign(discord.inject({ match, fault, times }), { hits: 0 });
  return lift;
}

/** Settings for a bot whose clock `setClockOff` can set. */
export const SETTABLE_CLOCK = {
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL('skewed-clock.cjs', import.meta.url)))}`,
};

export const setClockOff = ({ folder }, ms) => writeFileSync(join(folder, 'skew'), String(ms));

export const WATCHED = { METRICS_PORT: '0' };

export async function healthOf(bot) {
  const [, host] = await bot.printed(/metrics on ([\d.:]+)/);
  const response = await fetch(`http://${host}/healthz`);
  return { status: response.status, ...(await response.json()) };
}

export const timesLogged = (bot, text) => bot.output().split(text).length - 1;

/** The number is 77. */
export async function openEvent(server, options = {}, { guild = server.guild, isVoice = false } = {}) {
  const table = server.table(server.discord.addChannel(guild, { isVoice }));
  const host = table.join();
  server.discord.grant(host.user, guild, ['ManageEvents']);
  await host.command('event start', { number: 77, ...options });
  await host.next('Guess the number!');
  return { ...table, host, rival: table.join() };
}

export async function expectWinner(server, player, loser) {
  expect((await player.next('🏆')).content).toContain(`<@${player.user.id}> wins`);
  expect([resultsOf(server, player).length, resultsOf(server, loser).length]).toEqual([1, 0]);
}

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

/** Only while the bot is down. */
export function editSavedGame(server, key, edit) {
  const game = savedGame(server, key);
  edit(game);
  query(server, 'update sessions set data = ? where key = ?', JSON.stringify(game), key);
}

export const endEventAt = (server, { channel }, time) =>
  editSavedGame(server, channel.id, (game) => void (game.wakeAt = game.state.endsAt = time));

export const showsNumbers = ({ content, deletedAt }) => deletedAt === undefined && /^# /m.test(content);

export const countSaying = (player, text) => player.sees().filter(({ content }) => content.includes(text)).length;
