// Duels against the bot, and the rating that all duels share.
import { describe, expect, test } from 'vitest';
import { query } from '../../harness/database.ts';
import { duelIn, resign } from '../../harness/duel.ts';
import { eventually, isPrivate, labels, nameOf } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const server = useServer();
const DAY_MS = 86_400_000;

function savedDuelOf({ user }) {
  const [{ key, data }] = query(
    server,
    `select key, data from sessions where kind = 'duel' and data like ?`,
    `%${user.id}%`,
  );
  return { key, ...JSON.parse(data).state };
}

const ratingOn = ({ content }, player) =>
  Number(new RegExp(`${nameOf(player)}: \\S+, to a rating of \\*\\*(\\d+)`).exec(content)?.[1]);
const boardOf = async (player, game = 'duel') => (await player.command('leaderboard', { game })).content;
const exportOf = async (player) => JSON.parse((await player.command('privacy export')).attachments[0].bytes);

/** Hides a number, misses twice and then hits. The bot may be quicker, so this goes on until the player has won. */
async function beatBot(player, options) {
  for (;;) {
    const card = await player.command('duel', options);
    await player.click(card, 'Pick for me');
    const { number } = savedDuelOf(player).secret.bot;
    const guesses = [(number % 50) + 1, (number % 50) + 1, number];
    while (!labels(card).includes('Rematch'))
      await (labels(card).includes('Truth')
        ? player.click(card, 'Truth')
        : player.answer(card, guesses.shift(), 'Guess'));
    if (card.content.includes(`${nameOf(player)} wins!`)) return card;
  }
}

describe.each([
  ['a server', () => server.table().player],
  ['a group DM', () => server.visit().ada],
  ["the bot's DM", () => server.table(server.discord.dm(server.discord.addUser('Ada'))).player],
])('in %s', (_name, seat) => {
  test('a duel starts at once, and the bot moves in the same edit as the player', async () => {
    const player = seat();
    const card = await player.command('duel', { level: 'hard' });
    expect([card.content.split('\n')[0], card.pinged]).toEqual([`### ⚔️ Duel · ${nameOf(player)} vs Hunch · hard`, []]);
    expect(labels(card)).toEqual(['Hide a number', 'Pick for me', 'My number', 'Resign', 'Rules']);

    let moves = 1;
    await player.answer(card, 1, 'Hide a number');
    for (; !labels(card).includes('Rematch'); moves++) {
      expect(card.content).not.toMatch(/^#+ .*Hunch(?! · hard)/m);
      await player.click(card, labels(card).includes('Truth') ? 'Truth' : labels(card)[0]);
    }
    expect(card.revisions.filter(({ content }, at, all) => content !== all[at - 1]?.content)).toHaveLength(moves + 1);
    expect(card.content).toMatch(/Hunch hid \*\*\d+\*\*/);
    expect(ratingOn(card, player)).toBeGreaterThan(0);

    // In a rematch the bot guesses first.
    const again = await player.click(card, 'Rematch');
    await player.click(again, 'Pick for me');
    expect(again.content).toMatch(/Hunch guessed \W*\d+/);
  });
});

describe('starting', () => {
  test('naming the bot is a duel at medium, and so is a plain /duel in its DM', async () => {
    const { discord } = server;
    expect((await server.table().player.command('duel', { opponent: discord.bot })).content).toContain(
      'Hunch · medium',
    );
    const { player } = server.table(discord.dm(discord.addUser('Ada')));
    expect((await player.command('duel')).content).toContain('Hunch · medium');
  });

  test('a level does not go with a person', async () => {
    const { player, join } = server.table();
    const note = await player.command('duel', { level: 'easy', opponent: join().user });
    expect([isPrivate(note), note.content]).toEqual([true, expect.stringContaining('Leave out either')]);
  });

  test('a second /duel brings back the first, so a losing one cannot be swapped', async () => {
    const { player, join } = server.table();
    await player.answer(await player.command('duel', { level: 'hard' }), 9, 'Hide a number');
    const other = await join().command('duel', { level: 'easy' });
    expect((await player.click(other, 'Pick for me')).content).toContain('This duel is between');
    const again = await player.command('duel', { level: 'easy' });
    expect(again.content).toContain('its level stays: hard');
    expect((await player.click(again, 'My number')).content).toContain('**9**');
  });

  test('a challenge that came to nothing offers the bot, in spite of the pause', async () => {
    const { player, join } = server.table();
    const friend = join();
    const card = await player.command('duel', { opponent: friend.user, max: 20 });
    await friend.click(card, 'Decline');
    expect(labels(card)).toEqual(['Hunch: easy', 'Hunch: medium', 'Hunch: hard']);
    expect((await player.click(card, 'Hunch: easy')).content).toMatch(/Hunch · easy[^]*1 to 20/);
  });
});

describe('the rating', () => {
  test('rises with a win against the bot, which adds nothing to the wins board', async () => {
    const { player } = server.newGuild();
    expect((await beatBot(player, { level: 'hard' })).content).toMatch(/: \+\d+, to a rating/);
    expect(await boardOf(player, 'wins')).toContain('Nobody is here yet');
    expect((await player.command('stats')).content).toMatch(/Duels against me:\*\* 1 won[^]*Duel rating/);
  });

  test('falls further for a loss to an easier level', async () => {
    const ratings = [];
    for (const level of ['easy', 'medium', 'hard']) {
      const { player } = server.table();
      ratings.push(ratingOn(await resign(player, await player.command('duel', { level })), player));
    }
    expect([...ratings, 1500]).toEqual([...new Set([...ratings, 1500])].sort((a, b) => a - b));
  });

  test('falls when a duel against the bot is abandoned', async () => {
    const { player } = server.newGuild();
    const card = await player.command('duel', { level: 'easy' });
    await player.click(card, 'Pick for me');
    jumpTo(Date.now() + DAY_MS - 1000);
    await player.command('help');
    await eventually(() => expect(card.content).toContain('made no move for a day'));
    expect(card.content).toContain('Hunch wins!');
    expect(ratingOn(card, player)).toBeLessThan(1500);
  });

  test('changes once a day between two people, and never with another range', async () => {
    const { player: ada, join } = server.newGuild();
    const ben = join();
    const lose = async (options) => resign(ben, await duelIn({ ada, ben }, ben, options));
    expect((await lose({ max: 51 })).content).toContain('Not rated: only duels from 1 to 50 are.');
    const first = await lose();
    expect(ratingOn(first, ada) + ratingOn(first, ben)).toBe(3000);
    expect(ratingOn(first, ada)).toBeGreaterThan(1500);
    expect((await lose()).content).toContain("Not rated: you two have had today's rated duel.");
    expect(await boardOf(ada)).toContain(`🥇 ${nameOf(ada)} · **${ratingOn(first, ada)}** (provisional) · 1 duel`);
    await ben.click(await ben.command('privacy delete'), 'Delete');
    expect((await lose()).content).toContain('Not rated');
    expect(await boardOf(ada)).toContain(`**${ratingOn(first, ada)}**`);

    jumpTo(Date.now() + DAY_MS);
    expect(ratingOn(await lose(), ada)).toBeGreaterThan(ratingOn(first, ada));
  });

  test('is one for all servers, and is ranked in those where its player has duelled', async () => {
    const [home, away, passed] = [server.newGuild(), server.newGuild(), server.newGuild()];
    const { player } = home;
    const lose = async (seat) => resign(seat, await seat.command('duel', { level: 'hard' }));
    await lose(player);
    await passed.as(player.user).command('help');
    const rating = ratingOn(await lose(away.as(player.user)), player);
    for (const table of [home, away])
      expect(await boardOf(table.join())).toContain(`${nameOf(player)} · **${rating}**`);
    expect(await boardOf(passed.join())).toContain('Nobody is here yet');
  });

  test('stops being provisional after enough close duels', async () => {
    const { player } = server.newGuild();
    for (let round = 0; round < 12; round++) {
      await beatBot(player, { level: 'medium' });
      await resign(player, await player.command('duel', { level: 'medium' }));
    }
    expect(await boardOf(player)).toMatch(/🥇 \S+ · \*\*\d+\*\* · \d+ duels/);
  });

  test("is in the player's export, which lacks the bot's number, and goes with their data", async () => {
    const { player } = server.newGuild();
    const rating = ratingOn(await resign(player, await player.command('duel', { level: 'easy' })), player);
    await player.command('duel', { level: 'hard', max: 1_000_000 });
    const data = await exportOf(player);
    expect(data.duel_rating).toMatchObject([{ rating: expect.closeTo(rating, 0), games: 1 }]);
    expect(JSON.stringify(data)).not.toMatch(new RegExp(`\\b${savedDuelOf(player).secret.bot.number}\\b`));

    await player.click(await player.command('privacy delete'), 'Delete');
    for (const table of ['ratings', 'results', 'standings'])
      expect(query(server, `select * from ${table} where player_id in (?, 'bot')`, player.user.id)).toEqual([]);
  });
});
