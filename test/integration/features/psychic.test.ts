// /mindreader mode:psychic: its answers, its score, and what it learns.
import { beforeEach, expect, test } from 'vitest';
import { query } from '../../harness/database.ts';
import { isPrivate, labels, nameOf } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const server = useServer();
beforeEach(() => void query(server, 'delete from picks'));

const picks = () => query(server, 'select number, count from picks order by number');
const askedOn = ({ content }) => Number(/Is the number you picked (\d+)\?/.exec(content)?.[1]);
const start = (player, options = {}) => player.command('mindreader', { mode: 'psychic', ...options });

/** Answers truthfully for this number until the game is over. Returns the card. */
async function play(player, number, options) {
  const card = await start(player, options);
  for (let guess; (guess = askedOn(card));)
    await player.click(card, guess === number ? 'Yes' : guess > number ? 'Lower' : 'Higher');
  return card;
}

/** Beats a bot that has one guess, by saying that the number is higher or lower. Returns the card and a number that fits. */
async function beat(player, options = {}) {
  const card = await start(player, { attempts: 1, ...options });
  const guess = askedOn(card);
  await player.click(card, guess > 1 ? 'Lower' : 'Higher');
  return { card, guess, fitting: guess > 1 ? guess - 1 : 2 };
}

test('a find ends with the usual sentences, the score and how common the number is, and is learnt', async () => {
  const { player } = server.table();
  const card = await play(player, 7, { attempts: 7 });
  expect(card.content).toMatch(/I win[^]*Number of guesses : \d[^]*7 is a favourite/i);
  expect(card.content).toContain(`${nameOf(player)} **0 : 1** Hunch`);
  expect([labels(card).includes('It was…'), picks()]).toEqual([false, [{ number: 7, count: 1 }]]);
});

test('after a loss it learns the number from its player alone, once, and only if that fits the answers', async () => {
  const { player, join } = server.table();
  const { card, guess, fitting } = await beat(player);
  expect(card.content).toContain(`${nameOf(player)} **1 : 0** Hunch`);
  expect((await join().answer(card, fitting, 'It was…')).content).toContain('Only the player');
  for (const wrong of [guess, guess > 1 ? guess + 1 : 0, 101])
    expect((await player.answer(card, wrong, 'It was…')).content).toContain('does not fit your answers');
  expect(isPrivate(await player.answer(card, 'secret', 'It was…'))).toBe(true);
  expect(picks()).toEqual([]);

  const { discord } = server;
  const presses = [1, 2].map(() => discord.click(player.user, card, 'It was…'));
  await Promise.all(presses.map(({ answered }) => answered));
  await Promise.all(presses.map((press) => discord.replyTo(discord.submitModal(press, ` ${fitting} `))));
  expect(picks()).toEqual([{ number: fitting, count: 1 }]);
  expect(card.content).toMatch(new RegExp(`${fitting} is an? [^]*\\*\\*1 : 0\\*\\*`));
  expect((await player.click(card, 'Play again')).content).toContain('1 of 1');
});

test('it learns three picks a day from one player, also if they delete their data', async () => {
  const { player } = server.table();
  jumpTo(Math.ceil(Date.now() / 86_400_000) * 86_400_000 + 1000);
  const teach = () => play(player, 42, { attempts: 7 });
  for (let game = 0; game < 4; game++) await teach();
  expect(JSON.parse((await player.command('privacy export')).attachments[0].bytes).markers).toHaveLength(3);
  await player.click(await player.command('privacy delete'), 'Delete');
  await teach();
  expect(picks()).toEqual([{ number: 42, count: 3 }]);
  jumpTo(Date.now() + 86_400_000);
  await teach();
  expect(picks()).toEqual([{ number: 42, count: 4 }]);
});

test('it goes by the counts from 1 to 100, and with another max neither uses them nor adds to them', async () => {
  const { player } = server.table();
  query(server, 'insert into picks values (61, 5000)');
  async function firstGuesses(options) {
    const guesses = [];
    for (let game = 0; game < 10; game++) guesses.push((await beat(player, options)).guess);
    return guesses.filter((guess) => guess === 61).length;
  }
  expect(await firstGuesses({})).toBeGreaterThan(4);
  expect(await firstGuesses({ max: 101 })).toBeLessThan(5);
  await play(player, 7, { max: 10 });
  expect(picks()).toEqual([{ number: 61, count: 5000 }]);
});

test('answers that leave no number end the game with no score, and teach it nothing', async () => {
  const { player } = server.table();
  const card = await start(player, { max: 3 });
  while (askedOn(card)) await player.click(card, 'Higher');
  expect([card.content.includes(' : '), labels(card).includes('It was…'), picks()]).toEqual([false, false, []]);
});

test('a game goes on after a restart, with the same question', async () => {
  const { player } = server.table();
  const guess = askedOn(await start(player));
  await server.restart();
  expect((await player.command('answer', { value: 'yes' })).content).toContain(`${guess} is a`);
});
