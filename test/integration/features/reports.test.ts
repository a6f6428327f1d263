import { describe, expect, test } from 'vitest';
import { halve, isPrivate, labels, statsWithChart, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

async function playGuess(player, options = {}) {
  await player.command('guess', options);
  return halve((value) => player.command('answer', { value: String(value) }), 1, options.max);
}

const ranking = ({ content }) =>
  [...content.matchAll(/^\*\*#\d+\*\*.*?(\w+)\u2069 · \*\*([\d.]+)/gm)].map(([, name, score]) => [name, Number(score)]);

describe('review', () => {
  test('it draws each guess, and tells skill and luck apart', async () => {
    const { player } = server.table();
    await player.command('guess', { seed: '99' });
    for (const value of ['100', '101']) await player.command('answer', { value });
    const review = await player.click(await player.command('answer', { value: '188' }), 'Review');
    expect(isPrivate(review)).toBe(true);
    expect(review.attachments[0].description).toContain(
      '100, with 200 possible: among the best (73 to 128). 101, with 100 possible: cost 0.93, best 137 to 164.',
    );
    expect(review.content).toContain('**Costliest guess: 101**');
    expect(review.content).toMatch(
      /Skill: 8\d.*\n.*take 8\.15 tries on average, and the best ones 6\.76 tries\.\n.*Luck: \+5\./,
    );
  });

  test('a game over a billion numbers fits one message', async () => {
    const { player } = server.table();
    const review = await player.click(await playGuess(player, { max: 1e9, seed: '1' }), 'Review');
    expect(review.content).toContain('Skill: 100');
    expect(review.attachments[0].description.length).toBeLessThanOrEqual(1024);
  });
});

describe('/stats', () => {
  test('with no games it invites one', async () => {
    expect((await server.table().player.command('stats')).content).toMatch(/no games yet.*\/guess/);
  });

  test('games with nothing to chart get a profile card with their figures', async () => {
    const { player } = server.table();
    await player.click(await player.command('mindreader'), 'Yes');
    const stats = await statsWithChart(player);
    expect(stats.content).toContain('1 game:');
    expect(stats.attachments[0].description).toBe(`The profile card of ${player.user.name}. Games: 1. Streak: 0.`);
  });

  test('it shows games, bests, accuracy and a chart with alt text', async () => {
    const { player, join } = server.table();
    for (let game = 0; game < 3; game++) await playGuess(player);
    await player.command('memory', { rounds: 1, seconds: 1 });
    const question = await player.next('What was the');
    await player.answer(question, solve(question));

    const stats = await statsWithChart(join(), { player: player.user });
    expect(stats.content).toMatch(
      /4 games:\*\* Guess 3 · Memory 1[^]*Guess in \d[^]*skill 100[^]*100% \(1 of 1\)[^]*Daily streak/,
    );
    const [chart] = stats.attachments;
    expect(chart.bytes.subarray(1, 4).toString()).toBe('PNG');
    expect(chart.description).toMatch(/Tries per game over 3 games.*Guess skill.*Memory/);
    expect(stats.pings).toEqual([]);

    const elsewhere = await server.newGuild().player.command('stats', { player: player.user });
    expect(elsewhere.content).toContain('no games in this server');
  });
});

describe('/leaderboard', () => {
  test('it ranks good play above one good game, quitting and games that are not standard', async () => {
    const { player: steady, join } = server.newGuild();
    const [once, quitter, seeded] = [join(), join(), join()];
    await playGuess(once);
    for (let game = 0; game < 5; game++) {
      for (const player of [quitter, steady]) await playGuess(player);
    }
    await quitter.command('guess');
    await quitter.command('answer', { value: '0' });
    await quitter.command('stop');
    await playGuess(seeded, { seed: '99' });
    await playGuess(seeded, { max: 10 });

    for (const period of ['week', 'all']) {
      const board = await seeded.command('leaderboard', { game: 'guess', period });
      expect(ranking(board)).toEqual([
        [steady.user.name, 100],
        [quitter.user.name, 97.83],
        [once.user.name, 20],
      ]);
      expect([board.pings, board.content]).toEqual([[], expect.stringContaining('you are not ranked yet')]);
    }
    expect((await server.newGuild().as(steady.user).command('leaderboard', { game: 'guess' })).content).toContain(
      'Nobody is here yet',
    );
  });

  test("it is paged, always shows the asker's rank, and fetches no users", async () => {
    const { join } = server.newGuild();
    const players = Array.from({ length: 12 }, () => join());
    for (const player of [...players, ...players.slice(0, 11)]) await playGuess(player);
    const last = players[11];
    const board = await last.command('leaderboard', { game: 'guess' });
    expect([ranking(board).length, board.content]).toEqual([10, expect.stringContaining('your rank is **#12**')]);

    const copy = await players[0].click(board, 'Next');
    expect([isPrivate(copy), copy.content]).toEqual([true, expect.stringContaining('your rank is **#1**')]);
    await last.click(board, 'Next');
    expect(ranking(board).map(([name]) => name)).toEqual(players.slice(10).map(({ user }) => user.name));
    expect([labels(board), board.buttons[1].disabled]).toEqual([['Previous', 'Next'], true]);
    expect(
      server.discord.requests.filter(({ method, path }) => method === 'GET' && /users\/\d|members/.test(path)),
    ).toEqual([]);
  });

  test('a moderator takes a player off the boards, and puts them back', async () => {
    const { player, join, guild } = server.newGuild();
    const moderator = join();
    server.discord.grant(moderator.user, guild, ['ManageMessages']);
    await playGuess(player);
    expect((await join().command('moderate remove', { player: player.user })).content).toContain(
      'You need Manage Messages',
    );
    await moderator.command('moderate remove', { player: player.user });
    await playGuess(player);
    expect((await player.command('leaderboard', { game: 'guess' })).content).toMatch(
      /Nobody is here yet[^]*not on this server's boards/,
    );
    await moderator.command('moderate restore', { player: player.user });
    expect(ranking(await player.command('leaderboard', { game: 'guess' }))).toEqual([[player.user.name, 40]]);
  });
});
