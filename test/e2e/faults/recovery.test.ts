// Each kind of fault once, against the bot as a process of its own in real time. test/integration/faults has the cases.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { openDatabase, savedGame } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { healthOf, WATCHED } from '../../harness/monitoring.ts';
import { launchBot, startBot, tempFolder } from '../../harness/process.ts';
import { eventually, solve, useFaultyServer } from '../../harness/server.ts';

const server = useFaultyServer({}, WATCHED);

async function winOneRound(player) {
  player.type(String(solve(await player.next(QUESTION))));
  await player.next('You got 1 out of 1 right.');
  expect(player.sees().filter(showsNumbers)).toEqual([]);
}

test.concurrent.each([
  ['fail', BAD_GATEWAY, 2],
  ['hang', { kind: 'hang' }, 1],
  ['are cut off', { kind: 'reset' }, 2],
  ['are rate limited', { kind: 'rateLimit', retryAfterMs: 500 }, 1],
  ['work, and lose their answers', { kind: 'close', afterApplying: true }, 1],
])('a game loses no round and doubles no message when its requests %s', async (_what, fault, times) => {
  const { player, channel } = server.table();
  const faults = ['editByToken', 'sendMessage'].map((route) => strike(server, channel, route, fault, times));
  await player.command('memory', { rounds: 1, seconds: 1 });
  await winOneRound(player);
  expect(faults.map(({ hits }) => hits)).not.toContain(0);
  expect(player.sees()).toHaveLength(2);
});

test.concurrent('a database that cannot be used ends the start with one line, and is left as it was', async () => {
  const [path, text] = [join(tempFolder(), 'hunch.db'), 'A shopping list, saved under the wrong name.'];
  writeFileSync(path, text);
  const bot = await launchBot(server.discord, { env: { DATABASE_URL: path } });
  expect(await bot.exited).toBe(1);
  expect(bot.output()).toMatch(/^The database at .*hunch\.db .*not a SQLite file.*left untouched.*\n$/);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a ban is reported, and the game goes on when it is over', async () => {
  const { player } = server.table();
  await player.command('guess', SEED);
  const lift = server.discord.inject({ match: () => true, times: Infinity, fault: { kind: 'ban' } });
  player.type('188');
  await server.bot.printed(/banned.*until a probe gets through/);
  expect(await healthOf(server.bot)).toMatchObject({ status: 503, banned: true });
  lift();
  await player.next('You guessed it in 1 try.');
  await server.bot.printed(/the ban is over/);
});

test('a guess counts once after a resumed connection, and also after a lost gateway session', async () => {
  const { discord } = server;
  const { player: typist } = server.table();
  const { player, opponent } = await openEvent(server);
  await typist.command('guess', SEED);
  typist.type('100');
  await typist.next('too low');
  discord.reconnect({ replay: 50 });
  typist.type('188');
  await typist.next('You guessed it in 2 tries.');

  discord.invalidateSession();
  player.type('77');
  await discord.waitFor(() => discord.connectedShards().length > 0);
  opponent.type('77');
  await expectWinner(server, player, opponent);
});

test('a move does not count while the database is locked, and the log is JSON without the token', async () => {
  const { player } = server.table();
  await player.command('guess', SEED);
  const lock = openDatabase(server).exec('begin immediate');
  player.type('188');
  const [health] = await Promise.all([healthOf(server.bot), player.next('did not count')]).finally(() => lock.close());
  expect(health).toMatchObject({ status: 503, database: 'down' });
  player.type('188');
  await player.next('You guessed it in 1 try.');

  const log = server.bot.output();
  expect(log).toContain(join('data', 'hunch.db'));
  expect(log).not.toContain(server.discord.token);
  for (const line of log.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg');
});

describe('a flash that is showing', () => {
  test('at kill -9 is hidden by the next start and dealt again, and an event counts what was typed meanwhile', async () => {
    const event = await openEvent(server);
    const { player, channel } = server.table();
    const lift = strike(server, channel, HIDES, { kind: 'hang' });
    const round = await player.command('memory', { rounds: 1, seconds: 1 });
    await server.restart('SIGKILL', () => {
      expect(showsNumbers(round)).toBe(true);
      lift();
      for (const one of [event.player, event.opponent]) one.type('77');
    });
    await player.next('does not count against you');
    await winOneRound(player);
    await expectWinner(server, event.player, event.opponent);
  });

  test('at SIGTERM is hidden, or left to the next start if Discord hangs, and the exit takes under five seconds', async () => {
    const [reachable, hanging] = [server.table(), server.table()];
    const lift = strike(server, hanging.channel, HIDES, { kind: 'hang' });
    const rounds = await Promise.all(
      [reachable, hanging].map(({ player }) => player.command('memory', { seconds: 30 })),
    );
    const signalledAt = Date.now();
    await server.restart('SIGTERM', async () => {
      expect(Date.now() - signalledAt).toBeLessThan(5000);
      expect([await server.bot.exited, rounds.map(showsNumbers)]).toEqual([0, [false, true]]);
      lift();
    });
    await server.discord.waitFor(() => !showsNumbers(rounds[1]));
  });
});

test('a second instance is reported, and only one of the two keeps each game', async ({ onTestFinished }) => {
  const folder = tempFolder();
  const second = await startBot(server.discord, { cwd: folder });
  onTestFinished(() => second.stop('SIGKILL'));
  const { player, channel } = server.table();
  await player.command('guess', SEED);
  await eventually(() => expect([server, { folder }].filter((one) => savedGame(one, channel.id))).toHaveLength(1));
  player.type('188');
  await player.next('You guessed it in 1 try.');
  await eventually(() =>
    expect(server.bot.output() + second.output()).toContain('Another copy of this bot is running'),
  );
  expect(player.sees()).toHaveLength(2);
});

// Last, since it ends the file's bot.
test('a token that has been reset ends the process, which says why', async () => {
  const { player } = server.table();
  await player.command('guess', SEED);
  server.discord.resetToken();
  player.type('100');
  expect(await server.bot.exited).toBe(1);
  expect(server.bot.output()).toMatch(/^Discord rejected DISCORD_TOKEN.*Reset Token/m);
});
