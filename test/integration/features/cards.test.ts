// What every card has in common: its layout, its colour, its length, and its Rules and Stop buttons.
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { COLOURS } from '../../../src/view/colours.ts';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { GAMES_IN_MENU, labelOf } from '../../harness/menu.ts';
import { sentence } from '../../harness/sentence.ts';
import { eventually, isPrivate, labels, nameOf, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

/** Counts whatever has a letter or a digit in it, so a number is a word too. */
const wordsIn = ({ content }) => content.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)).length;
const numbersOn = (card) => labels(card).filter((label) => /^\d+$/.test(label));
const titleOf = ({ content }) => content.split('\n')[0];

describe.each(GAMES_IN_MENU.map((game) => [game.kind, game]))('%s', (kind, game) => {
  test('opens in its colour, under its name, with rules that are private and change nothing', async () => {
    const { player, join } = server.table();
    const card = await player.command(game.listing.command, { mode: game.listing.mode });
    expect([card.layout.length, card.accent]).toEqual([1, COLOURS[game.colour]]);
    expect(titleOf(card)).toContain(`### ${game.emoji} ${labelOf(game)}`);
    expect(titleOf(card).includes(nameOf(player))).toBe(game.audience === 'solo');
    expect(labels(card).includes('Stop')).toBe(kind !== 'daily' && kind !== 'duel');

    const reader = kind === 'daily' ? player : join();
    server.discord.setLocale(reader.user, 'ru');
    const rules = await reader.click(card, 'Rules');
    expect([isPrivate(rules), card.revisions.length]).toEqual([true, 1]);
    expect(titleOf(rules)).toContain(sentence('ru', 'button.rules'));
  });
});

test.each(['help', 'stats', 'leaderboard', 'event status', 'setup show', 'privacy delete'])(
  '/%s has a title and a colour',
  async (command) => {
    const player = server.newGuild().join('ManageGuild');
    await player.answer(await player.command('guess', SEED), 188);
    const card = await player.command(command);
    expect([titleOf(card).slice(0, 4), typeof card.accent]).toEqual(['### ', 'number']);
  },
);

test('a card turns green for a win, red for a loss, and grey when it is stopped', async () => {
  const { player } = server.table();
  const won = await player.answer(await player.command('guess', SEED), 188);
  const lost = await player.click(await player.command('mindreader'), 'Yes');
  const stopped = await player.click(await player.command('guess'), 'Stop');
  expect([won, lost, stopped].map(({ accent }) => accent)).toEqual([COLOURS.green, COLOURS.red, COLOURS.grey]);

  const round = await player.command('memory', { rounds: 1, seconds: 1 });
  await player.next(QUESTION);
  expect((await player.answer(round, solve(round) + 1)).accent).toBe(COLOURS.red);
});

test('the rules quote a button as it stands on the card, whoever reads them', async () => {
  const { player, join } = server.table();
  const other = join();
  server.discord.setLocale(other.user, 'de');
  const card = await duelIn({ ada: player, ben: other });
  expect((await other.click(card, 'Rules')).content).toMatch(/drück \*\*😇\sTruth\*\*[^]*\*\*🏳️\sResign\*\* beendet/);
  expect(card.buttons.filter(({ emoji }) => !emoji).map(({ label }) => label)).toEqual(numbersOn(card));
});

describe('by tapping alone', () => {
  test('/guess is played perfectly, on one card', async () => {
    const { player } = server.table();
    const card = await player.command('guess');
    expect(numbersOn(card)).toEqual(['12', '34', '56', '78', '100', '123', '145', '167', '189']);
    for (let numbers; (numbers = numbersOn(card)).length > 0;)
      await player.click(card, numbers[Math.floor(numbers.length / 2)]);
    expect([player.sees(), card.content]).toEqual([[card], expect.stringContaining('Skill 100')]);
  });

  test('a daily is solved, with at most 35 words on its card for a dozen guesses', async () => {
    const { player } = server.newGuild();
    const card = await player.command('daily');
    for (let numbers, misses = 0; (numbers = numbersOn(card)).length > 0; misses++) {
      if (misses <= 12) expect(wordsIn(card), card.content).toBeLessThanOrEqual(35);
      await player.click(card, numbers[Math.floor(numbers.length / 2)]);
    }
    expect(labels(card)).toEqual(['Share', 'Review', 'Rules']);
    expect((await player.click(card, 'Rules')).content).toContain('One square a guess');
  });

  test('nobody hides a number in a duel, since the other player would see the choices', async () => {
    const { player, join } = server.table();
    const card = await player.command('duel');
    expect(numbersOn(await join().click(card, 'Accept'))).toEqual([]);
  });
});

test('a shared daily has a picture that tells none of its numbers, and keeps its squares', async () => {
  const { player } = server.newGuild();
  const shared = await player.click(await solveDaily(player, (sql) => query(server, sql), 3), 'Share');
  expect([isPrivate(shared), shared.content]).toEqual([false, expect.stringMatching(/\n[🟩🟨🟥]{2}🎯\n/u)]);
  expect(shared.attachments[0].description).toMatch(`${player.user.name} solved the daily of `);
  expect(shared.attachments[0].description).toContain('Tries: 3. Streak: 1.');
});

describe('an event', () => {
  test('with every option opens in at most 60 words, and a later round in half as many', async () => {
    const role = server.discord.addRole(server.guild, 'Players');
    const options = { prize: 'A month of Nitro', guesses: 3, hint_every: '10m', higher_lower: true, closest: true };
    const { player, opponent } = await openEvent(server, { ...options, repeat: true, role });
    const opening = await player.next('Guess the number!');
    expect(wordsIn(opening)).toBeLessThanOrEqual(60);
    expect(opening.content).toMatch(/-# 🔒 SHA-256: `[\da-f]{64}`[^]*Just type a number/);
    expect((await player.click(opening, 'Rules')).content).toMatch(/a hint every 10 minutes[^]*secret salt/);

    server.discord.giveRole(opponent.user, role);
    opponent.type('77');
    expect(wordsIn(await player.next('Round 2'))).toBeLessThanOrEqual(30);
  });

  test.each([false, true])('can be checked by anyone, also once it is over (repeat: %s)', async (repeat) => {
    const { player, opponent, host } = await openEvent(server, { repeat });
    const opening = await player.next('Guess the number!');
    opponent.type('77');
    const closing = await player.next('The number was 77.');
    expect([closing.layout, closing.pinged]).toEqual([undefined, expect.arrayContaining([opponent.user.id])]);
    if (repeat) await host.command('event end');
    await eventually(async () => expect((await player.command('event status')).content).toContain('no event'));

    const check = await player.click(closing, 'Check');
    const [, hashed] = /`printf %s (\S+:77) \| shasum -a 256`/.exec(check.content);
    const hash = createHash('sha256').update(hashed).digest('hex');
    expect([isPrivate(check), opening.content.includes(hash), check.content.includes(hash)]).toEqual([
      true,
      true,
      true,
    ]);
    expect((await player.click(opening, 'Rules')).content).toContain('secret salt');
  });
});
