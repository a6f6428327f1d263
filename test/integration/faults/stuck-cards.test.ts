// Rules and Stop are on every running card. Where only a token can edit a card, a press on either brings a new token.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { NUMBERS, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { resultsOf } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { isPrivate, labels, numbersOf, solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const RULES = /^### .* · Rules\n/;

const server = useFaultyServer();

function privateGame() {
  const { player, channel } = server.table();
  return { player, channel, options: { private: true } };
}

function userInstall() {
  const { ada, cleo, channel } = server.visit();
  return { player: ada, friend: cleo, channel, options: {} };
}

/** Starts /memory, and returns its flash once the token has expired and the hide has failed. */
async function stuckFlash({ player, options }) {
  const flash = await player.command('memory', { rounds: 1, seconds: 1, ...options });
  server.discord.expireTokens();
  await sleep(5000);
  expect(showsNumbers(flash)).toBe(true);
  return flash;
}

describe.each([
  ['a private game', privateGame],
  ['a user install', userInstall],
])('in %s', (_, sitDown) => {
  test('Rules leaves a healthy card alone', async () => {
    const { player, options } = sitDown();
    const card = await player.command('guess', { ...SEED, ...options });
    const rules = await player.click(card, 'Rules');
    expect([rules.content, isPrivate(rules), card.revisions.length]).toEqual([expect.stringMatching(RULES), true, 1]);
  });

  test('Rules brings the next round to a card whose token expired after its verdict', async () => {
    const { player, options } = sitDown();
    const card = await player.command('memory', { rounds: 2, seconds: 1, ...options });
    await player.answer(card, solve(await player.next(QUESTION)));
    server.discord.expireTokens();
    await sleep(5000);
    expect(card.content).not.toContain(NUMBERS);
    expect(await player.click(card, 'Rules')).toBe(card);
    await player.next(/Round two[^]*What was the/);
    expect((await player.answer(card, solve(card))).content).toContain('You got 2 out of 2 right.');
  });

  test('Rules shows a move whose card never came', async () => {
    const { player, channel, options } = sitDown();
    const card = await player.command('mindreader', options);
    const lift = strike(server, channel, ['callback', 'editByToken'], BAD_GATEWAY);
    server.discord.click(player.user, card, 'No');
    await sleep(10_000);
    server.discord.expireTokens();
    lift();
    await sleep(10_000);
    expect(await player.click(card, 'Rules')).toBe(card);
    expect(card.content).toContain('less than 50');
  });

  test('Rules hides a flash whose token has expired, and the round is dealt again', async () => {
    const table = sitDown();
    const { player } = table;
    const flash = await stuckFlash(table);
    const numbers = numbersOf(flash);
    expect([await player.click(flash, 'Rules'), showsNumbers(flash)]).toEqual([flash, false]);
    await player.next(QUESTION);
    expect(numbersOf(flash)).not.toEqual(numbers);
    expect((await player.answer(flash, solve(flash))).content).toContain('You got 1 out of 1 right.');
  });

  test('Stop ends the game on such a flash', async () => {
    const table = sitDown();
    const flash = await stuckFlash(table);
    expect(await table.player.click(flash, 'Stop')).toBe(flash);
    expect([flash.content, showsNumbers(flash)]).toEqual([expect.stringContaining('Game stopped'), false]);
  });

  test('Stop shows the ending on such a flash, if the game has ended by itself meanwhile', async () => {
    const table = sitDown();
    const flash = await stuckFlash(table);
    await sleep(20 * 60_000);
    await table.player.click(flash, 'Stop');
    expect(showsNumbers(flash)).toBe(false);
  });
});

test("a friend's press on Rules gets the rules, and leaves another's stuck game to its player", async () => {
  const table = userInstall();
  const flash = await stuckFlash(table);
  expect((await table.friend.click(flash, 'Rules')).content).toMatch(RULES);
  expect(await table.player.click(flash, 'Rules')).toBe(flash);
  await table.player.next(QUESTION);
});

describe.each([
  ['a channel', () => ({ ...server.table(), options: {} })],
  ['a private game', privateGame],
  ['a user install', userInstall],
])('a flash in %s', (_, sitDown) => {
  test.each([
    ['timed', { seconds: 3 }],
    ['relaxed', { mode: 'relaxed' }],
  ])('that is %s is taken down by Stop, and no question follows', async (_, mode) => {
    const { player, options } = sitDown();
    const flash = await player.command('memory', { ...mode, ...options });
    server.discord.click(player.user, flash, 'Stop');
    const ending = await player.next('Game stopped');
    await sleep(5000);
    expect([ending.content, labels(ending)]).toEqual([expect.stringContaining('Game stopped'), ['Play again']]);
    expect(flash.revisions.slice(1).filter((later) => showsNumbers(later) || later.content.includes(QUESTION))).toEqual(
      [],
    );
    expect([showsNumbers(flash), resultsOf(server, player)]).toEqual([false, [{ outcome: 'quit', score: 0 }]]);
  });

  test('is hidden on time after a press on Rules', async () => {
    const { player, options } = sitDown();
    const flash = await player.command('memory', { rounds: 1, seconds: 3, ...options });
    expect((await player.click(flash, 'Rules')).content).toMatch(RULES);
    await player.next(QUESTION);
    const [shown, hidden] = flash.revisions;
    expect(hidden.at - shown.at).toBeCloseTo(3000, -2);
  });
});
