import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { solveDaily } from '../../harness/daily.ts';
import { query, savedGame } from '../../harness/database.ts';
import { duelIn, resign } from '../../harness/duel.ts';
import { halve, isolated, labels, nameOf, solve } from '../../harness/server.ts';
import { ownServer, useServer } from '../../harness/virtual/server.ts';

const server = useServer();
const ask = (sql) => query(server, sql);

async function playGuess(player) {
  await player.command('guess', { private: true });
  return halve((value) => player.command('answer', { value: String(value) }));
}

async function rowsOn(player, game = 'guess') {
  const { content } = await player.command('leaderboard', { game });
  return content.split('\n').filter((line) => line.startsWith('**#'));
}

const deleteData = async (player) => player.click(await player.command('privacy delete'), 'Delete');
const exported = async (player) => JSON.parse((await player.command('privacy export')).attachments[0].bytes.toString());
const storedNamesOf = ({ user }) =>
  query(server, 'select name from player_names where player_id = ?', user.id).map(({ name }) => name);

describe('names', () => {
  test('a reader who has met nobody sees names on a board, as they were last seen in that server, after a restart', async (context) => {
    const own = await ownServer(context);
    const { discord, guild } = own;
    const [{ player: ada }, { player: reader }] = [own.table(), own.table()];
    await playGuess(ada);
    discord.setNick(ada.user, guild, 'Countess');
    await ada.command('help');
    const elsewhere = own.newGuild();
    discord.setNick(ada.user, elsewhere.guild, 'Secret');
    await playGuess(elsewhere.as(ada.user));
    await own.restart('SIGTERM');
    const seen = discord.textAsSeen(await reader.command('leaderboard', { game: 'guess' }), reader.user);
    expect(seen).toContain(`🥇 ${isolated('Countess')} ·`);
    expect(seen).not.toMatch(/unknown-user|Secret/);
  });

  test.for([
    ['**x** @everyone <@1>', String.raw`\*\*x\*\* \@everyone \<\@1>`],
    ['discord.gg/abc', String.raw`discord\.gg/abc`],
    ['\u202eevil', 'evil'],
    ['\u3164\u2800', 'Plain'],
    ['مريم', 'مريم'],
    ['ޢަލީ', 'ޢަލީ'],
    ['a\u2069b', 'ab'],
  ])('the nickname %j is listed as text', async ([nick, listed]) => {
    const { guild, as } = server.newGuild();
    const player = as(server.discord.addUser('Plain'));
    server.discord.setNick(player.user, guild, nick);
    await playGuess(player);
    expect(await rowsOn(player)).toEqual([expect.stringContaining(`🥇 ${isolated(listed)} ·`)]);
  });

  test("only a player's name is stored, and it is exported and deleted", async () => {
    const { player, join } = server.newGuild();
    const onlooker = join();
    await onlooker.command('leaderboard', { game: 'guess' });
    await playGuess(player);
    expect((await exported(player)).names).toMatchObject([{ name: player.user.name }]);
    expect((await exported(onlooker)).names).toEqual([]);
    await deleteData(player);
    expect([(await exported(player)).names, storedNamesOf(player), storedNamesOf(onlooker)]).toEqual([[], [], []]);
  });

  test('a party and a duel that are played by button name their players to an onlooker', async () => {
    const { discord } = server;
    const { player: starter, join } = server.newGuild();
    const [ben, cleo, onlooker] = [join(), join(), join()];
    const seen = (message) => discord.textAsSeen(message, onlooker.user);
    const duel = await duelIn({ ada: starter, ben });
    expect(seen(duel)).toContain(`${nameOf(ben)} has not guessed yet`);
    const party = await starter.command('guess', { mode: 'party', seed: '99' });
    expect(seen(await cleo.answer(party, 5))).toContain(`${nameOf(cleo)} guessed 5`);
    await ben.answer(party, 188);
    expect(seen(await onlooker.next('🏆'))).toContain(`${nameOf(ben)} wins`);

    await starter.command('memory', { mode: 'party', rounds: 1, seconds: 1 });
    const question = await cleo.next('What was the');
    await cleo.answer(question, solve(question));
    expect(seen(await starter.command('stop'))).toContain(`#1** ${nameOf(cleo)}`);
  });
});

test('a restart loses no name: of a party, of a daily that is solved elsewhere, or of a win typed meanwhile', async (context) => {
  const own = await ownServer(context);
  const { discord, guild } = own;
  const [party, event, known, { player: reader }] = [own.table(), own.table(), own.table(), own.table()];
  const seen = (message) => discord.textAsSeen(message, reader.user);
  const { player: traveller } = own.table();
  await traveller.command('daily');
  discord.setNick(known.player.user, guild, 'Countess');
  await playGuess(known.player);
  for (const { join } of [event, known]) await join('ManageEvents').command('event start', { number: 7 });
  await party.player.command('memory', { mode: 'party', seconds: 1 });
  const question = await party.player.next('What was the');
  const [stays, leaves] = [party.join(), party.join()];
  for (const player of [stays, leaves]) await player.answer(question, solve(question));
  await deleteData(leaves);
  expect(JSON.stringify(query(own, 'select data from sessions'))).not.toContain(leaves.user.id);

  await own.restart('SIGTERM', () => {
    for (const { player } of [event, known]) player.type('7');
  });
  expect(seen(await party.player.command('stop'))).toContain(`#1** ${nameOf(stays)}`);
  for (const { player } of [event, known]) await player.next('🏆');
  await solveDaily(own.table(discord.dm(traveller.user)).player, (sql) => query(own, sql));
  const wins = seen(await reader.command('leaderboard', { game: 'wins' }));
  for (const name of [event.player.user.name, 'Countess']) expect(wins).toContain(`🥇 ${isolated(name)} ·`);
  expect(seen(await reader.command('leaderboard', { game: 'daily' }))).toContain(`🥇 ${nameOf(traveller)} ·`);
});

describe('boards', () => {
  test('equal scores share a rank', async () => {
    const { join } = server.newGuild();
    const [ada, ben, cleo] = [join(), join(), join()];
    for (const player of [ada, ada, ben, ben, cleo]) await playGuess(player);
    expect((await rowsOn(cleo)).map((row) => row.split(' ', 2).join(' '))).toEqual([
      '**#1** 🥇',
      '**#1** 🥇',
      '**#3** 🥉',
    ]);
    expect((await ben.command('leaderboard', { game: 'guess' })).content).toContain('your rank is **#1**');
  });

  test('a daily counts once for the server where it was started, and for each where it is shared', async () => {
    const [home, shared, passed] = [server.newGuild(), server.newGuild(), server.newGuild()];
    const { player } = home;
    const opening = await player.command('daily');
    expect(opening.content).toContain("Counts for this server's board.");
    expect((await player.click(opening, 'Rules')).content).toContain('It counts for the server where you started it');
    const done = await solveDaily(passed.as(player.user), ask, 4);
    expect(labels(done)).toEqual(['Share', 'Review', 'Rules']);
    for (const table of [home, shared, server.table(server.discord.addChannel(shared.guild))]) {
      const seat = table.as(player.user);
      await seat.click(await seat.command('daily'), 'Share');
    }
    const [row] = await rowsOn(player, 'daily');
    // Three guesses out of range cost three tries, and the fourth less than one.
    expect(row).toMatch(new RegExp(`^..#1.. 🥇 ${nameOf(player)} · ..1[78](\\.\\d+)? points.. · 1 daily · 4 tries$`));
    expect(await Promise.all([home, shared, passed].map(({ join }) => rowsOn(join(), 'daily')))).toEqual([
      [row],
      [row],
      [],
    ]);

    const card = await shared.player.next('Solved in 4 tries');
    expect(card.content).toContain(player.user.name);
    expect((await shared.player.click(card, 'Play')).content).toContain('I may lie once');
    expect((await passed.player.command('stats', { player: player.user })).content).toContain('Daily streak:** 1 day');
  });

  test('a daily in a DM or a server without the bot counts for no board, and says nothing of one', async () => {
    const { ada, channel } = server.visit('absent');
    expect((await ada.command('daily')).content).not.toContain('board');
    await ada.click(await solveDaily(ada, ask), 'Share');
    expect(query(server, 'select * from server_dailies where guild_id = ?', channel.guildId)).toEqual([]);
    expect(storedNamesOf(ada)).toEqual([]);
  });

  test('an event counts as a win from 100 numbers up', async () => {
    const { player, join } = server.newGuild();
    const host = join('ManageEvents');
    for (const [max, rows] of [
      [99, []],
      [100, [expect.stringContaining('**1 win**')]],
    ]) {
      await host.command('event start', { max, number: 7 });
      await player.command('answer', { value: '7' });
      await player.next('🏆 <@');
      expect(await rowsOn(host, 'wins')).toEqual(rows);
    }
  });

  test.for([
    { options: {}, isAlone: false, wins: 1 },
    { options: {}, isAlone: true, wins: 0 },
    { options: { seed: '99' }, isAlone: false, wins: 0 },
    { options: { max: 199 }, isAlone: false, wins: 0 },
  ])('a guess party: %j', async ({ options, isAlone, wins }) => {
    const { player, join, channel } = server.newGuild();
    await player.command('guess', { mode: 'party', ...options });
    await (isAlone ? player : join()).command('answer', { value: '0' });
    if (isAlone) await sleep(2000);
    const [{ data }] = query(server, 'select data from sessions where key = ?', channel.id);
    await player.command('answer', { value: String(JSON.parse(data).state.secret.target) });
    await player.next('wins!');
    expect(await rowsOn(player, 'wins')).toHaveLength(wins);
  });

  test('three wins a day count for a player in a server, against whomever', async () => {
    const [home, away] = [server.newGuild(), server.newGuild()];
    const ada = home.player;
    async function winIn({ as, join, channel }) {
      const seat = as(ada.user);
      await seat.command('guess', { mode: 'party' });
      for (const spare of [join(), join()]) await spare.command('answer', { value: '0' });
      await seat.command('answer', { value: String(savedGame(server, channel.id).state.secret.target) });
      await server.discord.waitFor(() => !savedGame(server, channel.id));
      return Number(/(\d+) wins?/.exec((await rowsOn(seat, 'wins')).join())[1]);
    }
    const totals = [];
    for (const table of [home, home, home, home, away]) totals.push(await winIn(table));
    expect(totals).toEqual([1, 2, 3, 3, 1]);
    expect((await exported(ada)).wins_counted_today).toHaveLength(2);

    query(server, 'update win_counts set day = day - 1 where player_id = ?', ada.user.id);
    expect(await winIn(home)).toBe(4);
    await deleteData(ada);
    expect((await exported(ada)).wins_counted_today).toEqual([]);
  });

  test('a duel counts once each has guessed twice, and for nobody if one of the two is removed', async () => {
    const { player: ada, join } = server.newGuild();
    const [ben, moderator] = [join(), join('ManageMessages')];
    async function duel(rounds, resigner) {
      const card = await duelIn({ ada, ben });
      for (let round = 0; round < rounds; round++) {
        for (const [guesser, hider] of [
          [ada, ben],
          [ben, ada],
        ]) {
          await guesser.answer(card, 1, 'Guess');
          await hider.click(card, 'Truth');
        }
      }
      await resign(resigner, card);
    }
    await duel(1, ben);
    expect(await rowsOn(ada, 'wins')).toEqual([]);
    for (let again = 0; again < 2; again++) await duel(2, ben);
    await moderator.command('moderate remove', { player: ben.user });
    for (const resigner of [ben, ada]) await duel(2, resigner);
    await moderator.command('moderate restore', { player: ben.user });
    expect(await rowsOn(ada, 'wins')).toEqual([`**#1** 🥇 ${nameOf(ada)} · **2 wins**`]);
  });

  test("deleting one's data does not lift a removal, and a moderator is told how things stood", async () => {
    const { player, join } = server.newGuild();
    const moderator = join('ManageMessages');
    const moderate = async (what) => (await moderator.command(`moderate ${what}`, { player: player.user })).content;
    const stored = () => JSON.stringify(['bans', 'player_names'].map((table) => ask(`select * from ${table}`)));
    expect(await moderate('restore')).toContain('has not been removed');
    await moderate('remove');
    expect((await player.command('privacy delete')).content).toContain('a hashed marker keeps that in force');
    await deleteData(player);
    expect((await exported(player)).removed_from_leaderboards).toHaveLength(1);
    expect((await player.command('leaderboard', { game: 'guess' })).content).toContain("not on this server's boards");
    expect(stored()).not.toContain(player.user.id);

    await playGuess(player);
    await solveDaily(player, ask);
    expect([await rowsOn(player), await rowsOn(player, 'daily')]).toEqual([[], []]);
    await deleteData(player);
    expect(await moderate('remove')).toContain('already');
    await deleteData(player);
    expect(await moderate('restore')).toContain('is back on');
    await playGuess(player);
    expect(await rowsOn(player)).toHaveLength(1);
  });
});
