import { join as joinPath } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { eventually, halve, isPrivate, labels } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

function query(sql, ...values) {
  const database = new Database(joinPath(server.folder, 'data/hunch.db'), { readonly: true });
  try {
    return database.prepare(sql).all(...values);
  } finally {
    database.close();
  }
}

const everythingStored = () =>
  JSON.stringify(
    query("select name from sqlite_master where type = 'table'").map(({ name }) => query(`select * from ${name}`)),
  );

const dailyNumberOf = ({ user }) =>
  JSON.parse(query('select data from daily_games where player_id = ?', user.id)[0].data).state.secret.target;

async function exported(player) {
  const reply = await player.command('privacy export');
  expect(isPrivate(reply)).toBe(true);
  return reply.attachments[0].bytes.toString();
}

const deleteData = async (player) => player.click(await player.command('privacy delete'), 'Delete');

describe('/daily', () => {
  test('it is private, follows the player to another server, and can be played once', async () => {
    const { discord } = server;
    const { player, join } = server.table();
    const onlooker = join();
    const opening = { ...(await player.command('daily')) };
    expect(opening.content).toContain('I may lie once');
    const target = dailyNumberOf(player);
    await player.answer(opening, target === 100 ? 101 : 100);
    expect((await player.answer(opening, target)).content).toContain('no longer open');

    const away = server.table(discord.addChannel(discord.addGuild())).as(player.user);
    const resumed = { ...(await away.command('daily')) };
    expect(resumed.content).toMatch(/-# 10[01]\s[🔼🔽]/u);
    expect((await away.answer(resumed, target)).content).toMatch(/Solved in 2 tries[^]*Streak: 1 day/);

    expect((await away.answer(resumed, target)).content).toContain('no longer open');

    const done = await player.command('daily');
    expect([labels(done), onlooker.sees()]).toEqual([['Share', 'Review', 'Rules'], []]);
    expect(Number(/next daily starts <t:(\d+):R>/.exec(done.content)[1]) % 86_400).toBe(0);
    await player.click(done, 'Share');
    expect((await onlooker.next('Hunch daily')).content).toContain('Solved in 2 tries.**\n🟩🎯');
    expect((await player.click(await player.command('daily'), 'Share')).content).toContain('shared that here already');
    expect(isPrivate(await away.click(await away.command('daily'), 'Share'))).toBe(false);
    expect(JSON.parse(await exported(player)).dailies[0].shared_in).toHaveLength(2);
  });

  test('each player has a number of their own', async () => {
    const { join } = server.table();
    const players = Array.from({ length: 8 }, () => join());
    await Promise.all(players.map((player) => player.command('daily')));
    expect(new Set(players.map(dailyNumberOf)).size).toBeGreaterThan(3);
  });
});

describe('/privacy', () => {
  test('a stranger gets a file too, with nothing in it', async () => {
    const { player } = server.table();
    expect(JSON.parse(await exported(player))).toMatchObject({
      player_id: player.user.id,
      results: [],
      dailies: [],
      open_games: [],
    });
  });

  test("the export has results and open games, and no open game's secret", async () => {
    const { player } = server.table();
    await player.command('guess', { seed: '99' });
    await player.command('answer', { value: '188' });
    await player.command('daily');
    await player.command('guess', { seed: 'hush-hush', max: 1e9 });
    const text = await exported(player);
    const secret = /I had chosen (\d+)/.exec((await player.command('stop')).content)[1];
    expect(JSON.parse(text)).toMatchObject({
      results: [{ kind: 'guess', score: 1 }],
      open_games: [{ kind: 'guess' }],
      dailies: [{ zone: 'UTC' }],
      daily_streak: [{ streak: 0 }],
    });
    expect(text).not.toMatch(new RegExp(`${secret}|hush-hush|"secret"|"rng"|missesBeforeLie`));
  });

  test('delete asks first, then leaves no trace, and buys no second daily', async () => {
    const { player, join } = server.table();
    const party = server.table();
    await player.command('guess');
    await halve((value) => player.command('answer', { value: String(value) }));
    await player.command('daily');
    await player.command('guess');
    await party.as(player.user).command('memory', { mode: 'party', seconds: 1 });
    await party.as(player.user).answer(await party.player.next('What was the'), 1);

    const question = await player.command('privacy delete');
    expect(question.content).toContain('hashed marker');
    expect((await player.click(question, 'Cancel')).content).toBe('Nothing was deleted.');
    expect(everythingStored()).toContain(player.user.id);
    expect((await deleteData(player)).content).toContain('Your data is deleted');
    expect(everythingStored()).not.toContain(player.user.id);

    expect((await player.command('daily')).content).toContain("You have had today's daily");
    expect(isPrivate(await join().command('guess'))).toBe(false);
    expect((await party.as(player.user).command('answer', { value: '2' })).content).toContain('Only your first answer');
    expect((await party.player.command('answer', { value: '1' })).content).toContain('Got it');
    expect(everythingStored()).not.toContain(player.user.id);
  });

  test('a game that it ends says so on its card, which then takes no move', async () => {
    const { player, join } = server.table();
    const [open, hidden] = [await player.command('guess'), await player.command('mindreader', { private: true })];
    await deleteData(player);
    await join().next('a player has had their data deleted');
    await eventually(() => expect(labels(open)).toEqual(['Play again']));
    await eventually(() => expect(hidden.content).toContain('a player has had their data deleted'));
  });

  test('delete buys no fresh event guesses, and does not let a host win', async () => {
    const { player, join } = server.table();
    const host = join('ManageEvents');
    await host.command('event start', { guesses: 1, cooldown: 0, number: 7 });
    await player.command('answer', { value: '1' });
    expect(JSON.parse(await exported(player)).guess_counters).toMatchObject([{ used: 1 }]);
    await Promise.all([deleteData(player), deleteData(host)]);
    expect(everythingStored()).not.toMatch(new RegExp(`${player.user.id}|${host.user.id}`));
    expect((await player.command('answer', { value: '7' })).content).toContain('used all your guesses');
    expect((await host.command('answer', { value: '7' })).content).toContain('you cannot win');
  });

  test("a game whose seed spells a player's id is not theirs to see or delete", async () => {
    const { player, join } = server.table();
    const named = join();
    await player.command('guess', { seed: named.user.id });
    expect(JSON.parse(await exported(named)).open_games).toEqual([]);
    await deleteData(named);
    expect((await player.command('answer', { value: '0' })).content).toContain('too low');
  });

  test('chat is never stored', async () => {
    const { player } = server.table();
    await player.command('guess', { seed: '99' });
    player.type('my password is swordfish');
    player.type('perhaps 17');
    await player.next('too low');
    expect(everythingStored()).not.toMatch(/swordfish|perhaps/);
  });
});
