// Skill in the game with a lie: /guess mode:liar, the daily, and the way from /guess to them.
import { describe, expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { dailyNumberOf, solveDaily } from '../../harness/daily.ts';
import { query, savedGame } from '../../harness/database.ts';
import { halve, isPrivate, labels, nameOf, statsWithChart } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();
const ask = (sql) => query(server, sql);

const skillOn = ({ content }) => Number(/Skill:? (\d+)/.exec(content)?.[1]);
const say = (player, value) => player.command('answer', { value: String(value) });

/** Plays the liar with these misses, and then finds its number. Returns the last card. */
async function beatLiar({ player, channel }, misses, options = SEED) {
  await player.command('guess', { mode: 'liar', ...options });
  const { target } = savedGame(server, channel.id).state.secret;
  for (const miss of misses) await say(player, miss);
  return say(player, target);
}

describe('the liar', () => {
  test('gives a wasted guess a lower skill, and its review shows the lie', async () => {
    const table = server.table();
    const sound = await beatLiar(table, [97, 150]);
    const wasteful = await beatLiar(table, [1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 97, 150]);
    expect(skillOn(sound)).toBeGreaterThan(skillOn(wasteful) + 20);

    const review = await table.join().click(wasteful, 'Review');
    expect([isPrivate(review), skillOn(review)]).toEqual([true, skillOn(wasteful)]);
    expect(review.content).toMatch(/luck/i);
    expect(review.attachments[0].description).toMatch(/The answer to \d+ was a lie/);
  });

  test.each([
    ['201 numbers', [], { max: 201 }],
    ['41 misses', Array(41).fill(1), SEED],
  ])('says that it has no review for %s', async (_name, misses, options) => {
    const card = await beatLiar(server.table(), misses, options);
    expect(card.content).toContain('There is no review or skill for a game of over 200 numbers');
    expect([skillOn(card), labels(card).includes('Review')]).toEqual([NaN, false]);
  });

  test('is offered after three perfect games of /guess, until it has been played', async () => {
    const { player, channel } = server.table();
    async function playPerfectly() {
      await player.command('guess');
      const card = await halve((guess) => say(player, guess));
      expect(skillOn(card)).toBe(100);
      return card;
    }
    for (let game = 0; game < 3; game++) {
      await player.command('guess', { min: 1, max: 2 });
      expect((await halve((guess) => say(player, guess), 1, 2)).content).not.toContain('when I may lie?');
    }
    const cards = [await playPerfectly(), await playPerfectly(), await playPerfectly()];
    expect(cards.map(({ content }) => content.includes('when I may lie?'))).toEqual([false, false, true]);
    expect((await player.click(cards[2], 'Guess with a lie')).content).toContain('I may lie once');
    await say(player, savedGame(server, channel.id).state.secret.target);
    expect((await playPerfectly()).content).not.toContain('when I may lie?');
  });
});

describe('the daily', () => {
  test('places a skilful game above a lucky one, on its card and on the board', async () => {
    const { player: lucky, join } = server.newGuild();
    expect((await solveDaily(lucky, ask, 6)).content).toContain('**#1** of 1 in the server so far');

    const skilful = join();
    let card = await skilful.command('daily');
    while (!labels(card).includes('Share')) {
      const numbers = labels(card).filter((label) => /^\d+$/.test(label));
      card = await skilful.click(card, numbers[Math.floor(numbers.length / 2)]);
    }
    expect(skillOn(card)).toBeGreaterThan(70);
    expect(card.content).toContain('**#1** of 2 in the server so far');
    expect((await lucky.command('daily')).content).toContain('**#2** of 2 in the server so far');
    expect((await lucky.command('leaderboard')).content).toMatch(
      new RegExp(`Daily leaderboard[^]*🥇 ${nameOf(skilful)}[^]*🥈 ${nameOf(lucky)}`),
    );
  });

  test('has a review, also when it is opened again, and is shared with its skill but without its number', async () => {
    const { player } = server.newGuild();
    const skill = skillOn(await solveDaily(player, ask, 3));
    const again = await player.command('daily');
    const review = await player.click(again, 'Review');
    expect([isPrivate(review), skillOn(review), review.attachments.length]).toEqual([true, skill, 1]);
    const shared = await player.click(again, 'Share');
    expect([skillOn(shared), labels(shared)]).toEqual([skill, ['Play']]);
  });

  test('gives no place where it counts for no server, or to a player who is off the boards', async () => {
    const { player, join } = server.newGuild();
    await join('ManageMessages').command('moderate remove', { player: player.user });
    for (const one of [player, server.visit().ada]) {
      const card = await solveDaily(one, ask);
      expect([skillOn(card) > 0, card.content.includes('so far')]).toEqual([true, false]);
    }
  });

  test('and the liar are charted by /stats', async () => {
    const table = server.table();
    await table.player.command('daily');
    await say(table.player, await dailyNumberOf(table.player, ask));
    for (let game = 0; game < 2; game++) await beatLiar(table, [], {});
    expect((await statsWithChart(table.player)).attachments[0].description).toContain('Skill with a lie');
  });
});

test("the leaderboard's menu leads to every other board, and keeps the period", async () => {
  const { player } = server.newGuild();
  const board = await player.command('leaderboard', { period: 'all' });
  const [{ options }] = board.menus;
  const choices = server.discord.commands().find(({ name }) => name === 'leaderboard').options[0].choices;
  expect(options.map(({ value }) => value)).toEqual(choices.map(({ value }) => value));
  for (const { label } of options.toReversed()) {
    const shown = await player.select(board, label);
    expect([shown.id, shown.content.split('\n')[0]]).toEqual([board.id, `### 🏆 ${label} leaderboard, all time`]);
  }
});
