import { fetch } from 'undici';
import { expect, test } from 'vitest';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { openDatabase, query, resultsOf } from '../../harness/database.ts';
import { eventually, solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer({}, { METRICS_PORT: '0' });

async function get(path) {
  const [, address] = /metrics on ([\d.]+:\d+)/.exec(server.bot.output());
  const response = await fetch(`http://${address}${path}`);
  return { status: response.status, text: await response.text() };
}

const metric = async (name) =>
  Number(
    (await get('/metrics')).text
      .split('\n')
      .find((line) => line.startsWith(`${name} `))
      .split(' ')[1],
  );

test('/healthz is well and /metrics counts games, replies, hides, 429s and errors', async () => {
  expect(await get('/healthz')).toEqual({ status: 200, text: '{"database":"up","shardsDown":[]}' });
  expect((await get('/')).status).toBe(404);
  const { player } = server.table();
  const match = ({ route }) => route === 'sendMessage';
  server.discord.inject({ match, fault: { kind: 'status', status: 500 } });
  server.discord.inject({ match, fault: { kind: 'rateLimit', retryAfterMs: 100, scope: 'shared' } });
  const round = await player.command('memory', { rounds: 1, seconds: 1 });
  expect(await metric('hunch_open_games')).toBe(1);
  await player.next(QUESTION);
  player.type(String(solve(round)));
  await player.next('You got 1 out of 1 right.');

  await eventually(async () => expect(await metric('hunch_reply_seconds_count')).toBe(2));
  expect(await metric('hunch_open_games')).toBe(0);
  expect(await metric('hunch_games_finished_total{kind="memory",outcome="finished"}')).toBe(1);
  expect(await metric('hunch_games_finished_total{kind="guess",outcome="won"}')).toBe(0);
  expect(await metric('hunch_hide_overrun_seconds_count')).toBe(1);
  expect(await metric('hunch_rate_limited_total{scope="shared"}')).toBe(1);
  expect(await metric('hunch_errors_total{source="discord"}')).toBe(1);
});

test('while the database is locked, moves do not count, numbers are still hidden, and all goes on afterwards', async () => {
  const [typist, clicker, watcher, starter] = Array.from({ length: 4 }, () => server.table().player);
  await typist.command('guess', SEED);
  const opening = await clicker.command('guess', SEED);
  const round = await watcher.command('memory', { rounds: 1, seconds: 1 });

  const lock = openDatabase(server).exec('begin immediate');
  typist.type('188');
  const [typed, clicked, started, health] = await Promise.all([
    typist.next('could not save'),
    clicker.answer(opening, 188),
    starter.command('guess'),
    get('/healthz'),
    watcher.next(QUESTION),
  ]).finally(() => lock.close());
  for (const { content } of [typed, clicked, started]) expect(content).toContain('did not count');
  expect(health).toEqual({ status: 503, text: '{"database":"down","shardsDown":[]}' });

  typist.type('188');
  await typist.next('You guessed it in 1 try.');
  expect((await clicker.answer(opening, 188)).content).toContain('You guessed it in 1 try.');
  expect((await watcher.answer(round, solve(round))).content).toContain('You got 1 out of 1 right.');
  expect((await starter.command('guess')).content).toContain('Enter a guess');
  expect((await get('/healthz')).status).toBe(200);
});

test('a save that fails halfway leaves nothing of itself, and the log gives away no token or secret', async () => {
  const { player, channel } = server.table();
  const secret = 987_654_321;
  const start = server.discord.command(player.user, channel, 'guess', { min: secret - 1, max: secret });
  await server.discord.replyTo(start);
  query(server, `create trigger full before insert on totals begin select raise(abort, 'disk is full'); end`);
  server.discord.inject({ match: ({ route }) => route === 'callback', fault: { kind: 'error', code: 10062 } });
  const unanswered = server.discord.command(player.user, channel, 'help');
  expect((await player.command('stop')).content).toContain('did not count');
  query(server, 'drop trigger full');
  expect(resultsOf(server, player)).toEqual([]);
  expect((await player.command('stop')).content).toContain('Game stopped');
  expect(resultsOf(server, player)).toHaveLength(1);

  await server.bot.printed(/Could not answer an interaction/);
  const log = await server.bot.printed(/disk is full/).then(server.bot.output);
  for (const kept of [server.discord.token, start.token, unanswered.token, '98765432']) expect(log).not.toContain(kept);
  for (const line of log.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg');
});

test('/healthz fails while a shard is down', async () => {
  // The shard waits five seconds between two identifies, so the second loss lasts long enough to be seen.
  server.discord.invalidateSession();
  await server.discord.waitFor(() => server.discord.connectedShards().length > 0);
  server.discord.invalidateSession();
  await eventually(async () =>
    expect(await get('/healthz')).toEqual({ status: 503, text: '{"database":"up","shardsDown":[0]}' }),
  );
  await eventually(async () => expect((await get('/healthz')).status).toBe(200));
});
