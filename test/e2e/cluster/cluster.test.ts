import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { dayOf, endOfDay } from '../../../src/platform/calendar.ts';
import { freshPostgres, hasPostgres, onPostgres, saySkipped } from '../../integration/store/databases.ts';
import { countSaying, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { healthOf, WATCHED } from '../../harness/monitoring.ts';
import { startBot } from '../../harness/process.ts';
import { BETWEEN_PRESSES_MS, labels, openServer, solve } from '../../harness/server.ts';
import { startProxy } from '../../harness/postgres-proxy.ts';

saySkipped('the tests of several processes on one PostgreSQL');

const shards = (ids, count) => ({ SHARD_IDS: ids, SHARD_COUNT: String(count) });

/** A process for each of `settings`, on one database. */
async function openCluster(DATABASE_URL, [first, ...others], sandboxOptions = {}) {
  const server = await openServer({ shards: 4, ...sandboxOptions }, { DATABASE_URL, ...first });
  const bots = [server.bot];
  onTestFinished(async () => {
    await Promise.all(bots.map((bot) => bot.stop('SIGKILL')));
    await server.close();
  });
  async function add(env) {
    const bot = await startBot(server.discord, { cwd: server.folder, env: { DATABASE_URL, ...env } });
    bots.push(bot);
    return bot;
  }
  await Promise.all(others.map(add));
  const tableOn = (shard) => server.table(server.discord.addChannel(server.discord.addGuild({ shard })));
  return { ...server, bots, add, tableOn };
}

const resumedBy = (bot) => Number(/"resumedGames":(\d+)/.exec(bot.output())[1]);

describe.skipIf(!hasPostgres)('two processes on one PostgreSQL', () => {
  test("each resumes its own shards' games and no others, also after the count changes", async () => {
    const cluster = await openCluster(await freshPostgres(), [shards('0', 2), shards('1', 2)]);
    const dm = cluster.table(cluster.discord.dm(cluster.discord.addUser('ada')));
    // Of two shards these are on 0, 1, 0, 1 and 0. Of three, on 0, 1, 2, 0 and 0.
    const players = [...[0, 1, 2, 3].map(cluster.tableOn), dm].map(({ player }) => player);
    for (const player of players) await player.answer(await player.command('guess', SEED), 100);
    const revisionsOf = (player) => player.sees().flatMap(({ revisions }) => revisions);
    const restarts = () =>
      players.map(
        (player) =>
          revisionsOf(player).filter(
            ({ content, buttons }) => content.includes('I was restarted') && buttons.length > 0,
          ).length,
      );

    await cluster.bots[1].stop('SIGKILL');
    expect(resumedBy(await cluster.add(shards('1', 2)))).toBe(2);
    await expect.poll(restarts).toEqual([0, 1, 0, 1, 0]);

    await Promise.all(cluster.bots.map((bot) => bot.stop('SIGKILL')));
    const regrouped = await Promise.all(['0', '1', '2'].map((id) => cluster.add(shards(id, 3))));
    expect(regrouped.map(resumedBy)).toEqual([3, 1, 1]);
    await expect.poll(restarts).toEqual([1, 2, 1, 2, 1]);
    for (const player of players) player.type('188');
    for (const player of players) await player.next('You guessed it in 2 tries.');
  });

  test('games in a server without the bot go on, whichever shard Discord chooses for each press', async () => {
    const cluster = await openCluster(await freshPostgres(), [shards('0', 2), shards('1', 2)]);
    let presses = 0;
    const changeShard = () => cluster.discord.setStrangersShard(presses++ % 2 ? 'first' : 'computed');
    const table = cluster.visit('absent', { shard: 1 });
    const { ada, ben } = table;
    changeShard();
    const duel = await duelIn(table);
    changeShard();
    const memory = await ben.command('memory', { rounds: 2, seconds: 1 });
    for (const round of ['one', 'two']) {
      changeShard();
      await ben.next(new RegExp(`Round ${round}[^]*${QUESTION}`));
      // The other process has yet to save that the question is up.
      await sleep(BETWEEN_PRESSES_MS);
      await ben.answer(memory, solve(memory));
    }
    expect([labels(memory), showsNumbers(memory)]).toEqual([['Play again'], false]);

    await cluster.bots[1].stop('SIGKILL');
    expect(resumedBy(await cluster.add(shards('1', 2)))).toBe(1);
    for (const [player, guess] of [
      [ada, 30],
      [ben, 10],
    ]) {
      changeShard();
      expect(await player.answer(duel, guess, 'Guess')).toBe(duel);
    }
    expect([duel.content, cluster.discord.violations]).toEqual([expect.stringContaining('A draw!'), []]);
  });

  test('on the same shard they never both apply a move', async () => {
    const url = await freshPostgres();
    const cluster = await openCluster(url, [shards('0', 1), shards('0', 1)]);
    // A process that takes a game over may edit its last card, so each message counts as it stood with its verdicts.
    const verdictsIn = ({ content }) => content.match(/too low|Congratulations/g)?.length ?? 0;
    const verdictsFor = (player) =>
      player.sees().reduce((sum, { revisions }) => sum + Math.max(...revisions.map(verdictsIn)), 0);
    const games = [0, 1, 2, 3].map(async () => {
      const { player, channel } = cluster.table();
      await player.command('guess', SEED);
      for (let guess = 1; guess <= 10; guess++) {
        if (guess % 2) player.type(String(guess));
        else cluster.discord.command(player.user, channel, 'answer', { value: String(guess) });
        await player.next(`${guess + 1}–200`);
      }
      for (const guess of [11, 12, 13, 14]) player.type(String(guess));
      // The ending would withdraw any card that the other process has yet to send.
      await expect.poll(() => verdictsFor(player)).toBe(14);
      player.type('188');
      await player.next('You guessed it in 15 tries.');
      return player;
    });
    const players = await Promise.all(games);
    await Promise.all(cluster.bots.map((bot) => bot.stop()));
    expect(players.map(verdictsFor)).toEqual([15, 15, 15, 15]);
    expect(await onPostgres(url, 'select score::int from results')).toEqual(Array(4).fill({ score: 15 }));
  });

  test('together they stay under the global limit', async () => {
    const cluster = await openCluster(await freshPostgres(), [shards('0', 2), shards('1', 2)], { rateLimits: {} });
    const players = Array.from({ length: 160 }, (_, table) => cluster.tableOn(table % 2).player);
    for (let from = 0; from < players.length; from += 10)
      await Promise.all(players.slice(from, from + 10).map((player) => player.command('guess', SEED)));
    for (const player of players) player.type('188');
    for (const player of players) await player.next('You guessed it in 1 try.');
    expect(cluster.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
  });

  test('a player has one /daily across both', async () => {
    const cluster = await openCluster(await freshPostgres(), [shards('0', 2), shards('1', 2)]);
    const here = cluster.tableOn(0).player;
    const there = cluster.tableOn(1).as(here.user);
    const cards = await Promise.all([here, there].map((player) => player.command('daily')));
    // Out of range, so neither can be a hit.
    const replies = await Promise.all([here.answer(cards[0], 300), there.answer(cards[1], 400)]);
    const counted = replies.flatMap(({ content }) => (content.includes('too high') ? /\d00\s🔽/.exec(content) : []));
    expect(counted).toHaveLength(1);
    for (const player of [here, there]) expect((await player.command('daily')).content).toContain(counted[0]);
  });

  test("the daily's recap comes once", async () => {
    // Discord's clock is this process's, and the bots go by Discord's. So moving it on turns their day.
    const realNow = Date.now;
    const clock = vi.spyOn(Date, 'now');
    onTestFinished(() => clock.mockRestore());
    function jumpPastMidnight(plusMs) {
      const aheadMs = endOfDay(dayOf(Date.now())) + plusMs - realNow();
      clock.mockImplementation(() => realNow() + aheadMs);
    }
    jumpPastMidnight(3_600_000);
    const url = await freshPostgres();
    // With no nonce to fall back on, a second post would show.
    const cluster = await openCluster(url, [{}], { shards: 1, nonceWindowMs: 1 });
    const [games, recaps] = [cluster.table(), cluster.table()];
    await games.join('ManageGuild').command('setup daily', { channel: recaps.channel });
    await solveDaily(games.player, (sql) => onPostgres(url, sql), 2);
    const second = await cluster.add({});

    jumpPastMidnight(3_605_000);
    games.player.type('good morning');
    await recaps.player.next(/2 tries\n.*streak: 1 day/);
    await sleep(700);
    expect(cluster.discord.requests.filter(({ route }) => route === 'sendMessage')).toHaveLength(1);
    expect(second.output()).toContain('behind Discord');
  });

  test('when the database goes away, moves do not count, and when it is back the games go on', async () => {
    const proxy = await startProxy(await freshPostgres());
    const cluster = await openCluster(
      proxy.url,
      [0, 1].map((id) => ({ ...shards(String(id), 2), ...WATCHED })),
    );
    const players = [0, 1].map((shard) => cluster.tableOn(shard).player);
    for (const player of players) await player.command('guess', SEED);
    const health = async (bot) => (await healthOf(bot)).status;

    for (const [failure, guess] of [
      ['refusing', 100],
      ['silent', 150],
    ]) {
      proxy.set(failure);
      for (const player of players) player.type('188');
      expect(await Promise.all(cluster.bots.map(health))).toEqual([503, 503]);
      for (const player of players) await player.next('did not count');
      proxy.set('up');
      for (const player of players) player.type(String(guess));
      for (const player of players) await player.next(`${guess + 1}–200`);
    }
    expect(await Promise.all(cluster.bots.map(health))).toEqual([200, 200]);
    for (const player of players)
      expect((await player.command('answer', { value: '188' })).content).toContain('You guessed it in 3 tries.');
  });
});

describe.skipIf(!hasPostgres)('a connection that breaks at a commit', () => {
  async function openGame() {
    const proxy = await startProxy(await freshPostgres());
    const cluster = await openCluster(proxy.url, [shards('0', 1)]);
    const { player } = cluster.table();
    await player.command('guess', SEED);
    return { proxy, player };
  }

  test('counts the move if the commit went through', async () => {
    const { proxy, player } = await openGame();
    for (const [guess, verdict] of [
      ['100', 'too low'],
      ['188', 'You guessed it in 2 tries.'],
    ]) {
      proxy.atNextCommit('lose the answer');
      player.type(guess);
      await player.next(verdict);
    }
    expect(countSaying(player, 'did not count')).toBe(0);
  });

  test("announces an event's winner when the database is back, though it went away in that instant", async () => {
    const url = await freshPostgres();
    const proxy = await startProxy(url);
    const cluster = await openCluster(proxy.url, [shards('0', 1)]);
    const { player } = await openEvent(cluster);
    await player.command('answer', { value: '77' });
    proxy.atNextCommit('lose the answer', { andGoAway: true });
    await cluster.bot.printed(/"level":"error"/);
    expect([await onPostgres(url, 'select outcome from results'), countSaying(player, '🏆')]).toEqual([
      [{ outcome: 'won' }],
      0,
    ]);
    proxy.set('up');
    await player.next(`<@${player.user.id}> wins`);
    expect(await onPostgres(url, 'select outcome from results')).toHaveLength(1);
  });

  test('gives a private verdict when the database is back, in place of the note that promised it', async () => {
    const proxy = await startProxy(await freshPostgres());
    const { player } = await openEvent(await openCluster(proxy.url, [shards('0', 1)]));
    proxy.atNextCommit('lose the answer', { andGoAway: true });
    const reply = await player.command('answer', { value: '5' });
    expect(reply.content).toContain('lost touch with my records');
    proxy.set('up');
    await expect.poll(() => reply.content).toContain('5 is not the number');
  });

  test('says so if that cannot be told, and counts the move once the game is no longer locked', async () => {
    const { proxy, player } = await openGame();
    proxy.atNextCommit('vanish');
    player.type('100');
    await player.next('lost touch with my records');
    // The database lets go of the abandoned transaction after ten seconds.
    await player.next('too low');
    player.type('188');
    await player.next('You guessed it in 2 tries.');
  });
});

test.skipIf(!hasPostgres)('a locked table leaves no connection waiting for it', async () => {
  const url = await freshPostgres();
  const cluster = await openCluster(url, [shards('0', 1)]);
  const players = Array.from({ length: 8 }, () => cluster.table().player);
  for (const player of players) await player.command('guess', SEED);
  const lock = new pg.Client(url);
  await lock.connect();
  await lock.query('begin; lock table sessions');

  for (const player of players) player.type('188');
  for (const player of players) await player.next('did not count');
  const waiting = "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(() => onPostgres(url, waiting), { timeout: 20_000 }).toEqual([]);
  await lock.end();
  for (const player of players) player.type('188');
  for (const player of players) await player.next('You guessed it in 1 try.');
});
