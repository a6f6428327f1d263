// The boards, /stats and the cards say what is so.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query, savedGame } from '../../harness/database.ts';
import { openEvent } from '../../harness/event.ts';
import {
  eventually,
  halve,
  isolated,
  isPrivate,
  labels,
  nameOf,
  numbersOf,
  statsWithChart,
  solve,
} from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

const answering = (player) => (value) => player.command('answer', { value: String(value) });
const deleteData = async (player) => player.click(await player.command('privacy delete'), 'Delete');
const exported = async (player) => JSON.parse((await player.command('privacy export')).attachments[0].bytes.toString());

async function playPerfectly(player) {
  await player.command('guess');
  await halve(answering(player));
}

/** The player's own line on a board, for the week and for all time, which have to agree here. */
async function ownScore(player, game) {
  const boards = await Promise.all(['week', 'all'].map((period) => player.command('leaderboard', { game, period })));
  const [week, all] = boards.map(({ content }) => /your rank is \S+ with (.*)/.exec(content)?.[1]);
  expect(week).toBe(all);
  return all;
}

describe('an unfinished game', () => {
  test('of /guess counts by its guesses, and only if they lower the average, which /stats agrees with', async () => {
    const { player, channel } = server.newGuild();
    async function quitAfter(guess) {
      await player.command('guess');
      // Both are among the best first guesses, and only one can be the number.
      await answering(player)(guess === savedGame(server, channel.id).state.secret.target ? guess + 1 : guess);
      return player.command('stop');
    }
    await quitAfter(0);
    expect(await ownScore(player, 'guess')).toBeUndefined();
    for (let game = 0; game < 5; game++) await playPerfectly(player);
    const review = await player.click(await quitAfter(100), 'Review');
    expect(review.content).toMatch(/was not finished/);
    expect(review.content).not.toMatch(/Skill: |100 at most/);
    expect(await ownScore(player, 'guess')).toBe('**100** · 5 games');

    await quitAfter(0);
    expect(await ownScore(player, 'guess')).toBe('**97.83** · 6 games');
    expect((await statsWithChart(player)).content).toContain('skill 97.8');
  });

  test('is not one of the five that settle a score, so quitting never raises it', async () => {
    const { player } = server.newGuild();
    await playPerfectly(player);
    const scores = [await ownScore(player, 'guess')];
    for (let game = 0; game < 2; game++) {
      await player.command('guess');
      await answering(player)(0);
      await player.command('stop');
      scores.push(await ownScore(player, 'guess'));
    }
    expect(scores).toEqual([
      '**20** so far · averaging 100, with 4 games to go',
      '**18.7** so far · averaging 93.5, with 4 games to go',
      '**18.26** so far · averaging 91.33, with 4 games to go',
    ]);
  });

  test.for([
    ['memory', {}, 100, '**15** so far · averaging 75, with 4 games to go'],
    ['ladder', { mode: 'ladder' }, 7, '**1** so far · averaging 5, with 4 games to go'],
  ])('of %s counts its open question as wrong', async ([game, options, average, after]) => {
    const { player, guild } = server.newGuild();
    const kind = game === 'memory' ? 'memory' : 'memory-ladder';
    for (const period of [0, Math.floor((Date.now() / 86_400_000 + 3) / 7)]) {
      const row = [guild.id, kind, period, player.user.id, average, -20 * average];
      query(server, 'insert into standings values (?, ?, ?, ?, 1, ?, ?, 0, 1, 0, 0, null)', ...row);
    }
    const before = await ownScore(player, game);
    await player.command('memory', options);
    await player.command('stop');
    expect(await ownScore(player, game)).toBe(before);

    await player.command('memory', options);
    const card = await player.next(QUESTION);
    await player.answer(card, game === 'memory' ? solve(card) : numbersOf(card).join(''));
    await player.next(QUESTION);
    await player.command('stop');
    expect(await ownScore(player, game)).toBe(after);
  });
});

describe('/stats', () => {
  test("one's own are private until they are shared", async () => {
    const { player, join } = server.newGuild();
    const onlooker = join();
    const dm = server.table(server.discord.dm(player.user)).player;
    await playPerfectly(dm);
    expect(labels(await statsWithChart(dm))).toEqual([]);
    const stats = await statsWithChart(player, { player: player.user });
    expect([labels(stats), onlooker.sees()]).toEqual([['Share'], []]);
    const shared = await player.click(stats, 'Share');
    expect([onlooker.sees(), labels(shared)]).toEqual([[shared], []]);
    expect(shared.content).toMatch(new RegExp(`for ${nameOf(player)}\\n.*Guess 1`));
  });

  test('count a party and an event once for each who guessed, whoever won', async () => {
    const { player, opponent, join } = await openEvent(server, { cooldown: 0 });
    for (const value of [5, 6]) await Promise.all([player, opponent].map((one) => answering(one)(value)));
    await answering(player)(77);
    await player.next('🏆');
    await join().command('guess', { ...SEED, mode: 'party' });
    await answering(opponent)(5);
    await answering(player)(188);
    await player.next('wins!');
    for (const one of [player, opponent])
      expect((await one.command('stats')).content).toContain('2 games:** Guess party 1 · Event 1');
  });

  test('leave relaxed rounds out of the accuracy and the chart', async () => {
    const { player } = server.table();
    const card = await player.command('memory', { mode: 'relaxed', rounds: 1 });
    await player.click(card, 'Hide');
    await player.answer(card, solve(card));
    const stats = await statsWithChart(player);
    expect(stats.content).toContain('Relaxed memory 1');
    expect(stats.content + stats.attachments[0].description).not.toMatch(/accuracy|% right/);
  });
});

describe('an event', () => {
  test('says whether its host chose the number, and keeps that and the host on record', async () => {
    const { player, join } = server.newGuild();
    const host = join('ManageEvents');
    await host.command('event start', { number: 7, repeat: true });
    expect((await player.next('Guess the number!')).content).toContain('The host chose the number.');
    await answering(player)(7);
    expect((await player.next('Round 2')).content).toContain('drew the number at random');
    await host.command('event end');
    await host.command('event start');
    await host.command('event end');
    const record = async () => (await player.command('event status')).content.split('\n').slice(-2);
    expect(await record()).toEqual([
      expect.stringContaining(`no winner · hosted by ${nameOf(host)} · random number`),
      expect.stringContaining(`hosted by ${nameOf(host)} · host's number`),
    ]);

    const [hosts, winners] = [await exported(host), await exported(player)];
    expect([hosts.events_hosted.length, winners.event_wins.length]).toEqual([2, 1]);
    expect(JSON.stringify(hosts)).not.toContain(player.user.id);
    expect(JSON.stringify(winners)).not.toContain(host.user.id);
    await deleteData(host);
    expect((await record())[1]).toMatch(new RegExp(`${nameOf(player)} · host's number$`));
    expect(query(server, 'select * from event_rounds where host_id = ?', host.user.id)).toEqual([]);
  });
});

describe('/moderate', () => {
  async function boardWith(...names) {
    const { guild, channel, join } = server.newGuild();
    const players = names.map(() => join());
    for (const [place, player] of players.entries()) {
      server.discord.setNick(player.user, guild, names[place]);
      await solveDaily(player, (sql) => query(server, sql));
      server.discord.leave(player.user, guild);
    }
    const moderator = join('ManageMessages');
    const suggestions = async (what, text, { user } = moderator) =>
      (await server.discord.autocomplete(user, channel, `moderate ${what}`, 'name', text).answered).choices;
    return { players, moderator, join, suggestions };
  }

  test('completes the names on the boards, also of those who have left', async () => {
    const { players, moderator, join, suggestions } = await boardWith('Иван', 'Ada', '100%_ada');
    const [ivan, ada] = players.map(({ user }) => user.id);
    expect(await suggestions('remove', 'ив')).toEqual([{ name: `Иван (${ivan})`, value: ivan }]);
    const counts = await Promise.all(
      ['', 'ADA', '%', "'"].map(async (text) => (await suggestions('remove', text)).length),
    );
    expect(counts).toEqual([3, 2, 1, 0]);
    expect(await suggestions('remove', '', join())).toEqual([]);

    expect((await moderator.command('moderate remove', { name: ivan })).content).toContain(
      `${isolated('Иван')} is off`,
    );
    expect((await moderator.command('leaderboard', { game: 'daily' })).content).not.toContain('Иван');
    expect((await suggestions('restore', '')).map(({ value }) => value)).toEqual([ivan]);
    expect((await suggestions('remove', ''))[0].value).toBe(ada);
  });

  test('takes a name that is typed out, and changes nothing if it fits nobody or several', async () => {
    const { players, moderator } = await boardWith('Ada', 'Adam', 'Twin', 'Twin');
    const remove = async (options) => (await moderator.command('moderate remove', options)).content;
    for (const name of ['Twin', 'Ad', '@everyone']) expect(await remove({ name })).toContain('nothing has changed');
    for (const options of [{}, { name: 'Ada', player: players[1].user }])
      expect(await remove(options)).toContain('either');
    expect(await remove({ name: ' @ada ' })).toContain(`${isolated('Ada')} is off`);
    expect(await remove({ name: `Twin (${players[2].user.id})` })).toContain('is off');
    expect((await moderator.command('leaderboard', { game: 'daily' })).content.match(/^\*\*#/gm)).toHaveLength(2);
  });
});

describe('a card', () => {
  test('names someone who started their game by a button to a reader who has not met them', async () => {
    const { player, join } = server.table();
    const other = join();
    const card = await player.click(await player.command('help'), 'Guess');
    const notes = [await other.command('guess'), await other.answer(card, 5), await other.command('stop')];
    await player.answer(card, 0);
    notes.push(await other.click(await player.answer(card, 'stop'), 'Review'));
    for (const note of notes) expect(server.discord.textAsSeen(note, other.user)).toContain(nameOf(player));
  });

  test("shows the mind reader's number, and what a wrong memory answer was about", async () => {
    const { player } = server.table();
    expect((await player.click(await player.command('mindreader'), 'Yes')).content).toContain('Your number was 50.');
    await player.command('memory', { rounds: 1, seconds: 1 });
    const card = await player.next(QUESTION);
    expect((await player.answer(card, 999)).content).toContain(
      `The numbers were ${numbersOf(card).join(' · ')}. You answered 999.`,
    );
  });

  test('of a daily says that it is spent after a deletion, and does not point to /daily', async () => {
    const [{ player: playing }, { player: done }] = [server.table(), server.table()];
    const [open, solved] = [await playing.command('daily'), await solveDaily(done, (sql) => query(server, sql))];
    await Promise.all([playing, done].map(deleteData));
    for (const note of [await playing.answer(open, 5), await done.click(solved, 'Share')]) {
      expect(note.content).toContain("You have had today's daily");
      expect([isPrivate(note), note.content.includes('/daily')]).toEqual([true, false]);
    }
  });

  test('takes a press in steady tapping, however many were ignored as double clicks', async () => {
    const { player } = server.table();
    const card = await player.command('mindreader', { max: 1e9, attempts: 30 });
    for (let tap = 0; tap < 8; tap++) {
      await server.discord.click(player.user, card, 'Lower').answered;
      await sleep(150);
    }
    await eventually(() => expect(Number(/Guess (\d+) of/.exec(card.content)[1])).toBeGreaterThan(2));
  });
});
