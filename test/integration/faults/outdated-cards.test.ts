// What becomes of a card once its game has a newer one. An edit of Components V2 replaces the text too, so removing the
// buttons means writing the whole card again.
import { setTimeout as sleep } from 'node:timers/promises';
import { ComponentType } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MAX_CARDS_KEPT } from '../../../src/discord/outbox/live-cards.ts';
import { COLOURS } from '../../../src/view/colours.ts';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { editSavedGame, query } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { eventually, labels, solve } from '../../harness/server.ts';
import { ownServer, useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer();

/** A card's text and dividers, in order. */
const partsOf = ({ layout: [container] }) =>
  container.components.filter(({ type }) => type !== ComponentType.ActionRow);

/** Returns a function that waits for the card to lose its buttons, and checks that it has lost nothing else. */
function asItStands(card) {
  const [content, parts] = [card.content, structuredClone(partsOf(card))];
  return async () => {
    await eventually(() => expect(labels(card)).toEqual([]));
    expect([card.content, partsOf(card), card.accent]).toEqual([content, parts, COLOURS.grey]);
  };
}

const readsIn = ({ discord }, channel) =>
  discord.requests
    .filter(({ channelId, method }) => channelId === channel.id && method === 'GET')
    .map(({ route }) => route);

/** Makes the next start post the game's card as a new message. */
const longAway = (channel) => () => editSavedGame(server, channel.id, (game) => void (game.savedAt -= 600_000));

describe('an outdated card turns grey and keeps its text', () => {
  test('without being read, while it is in memory', async () => {
    const { player, channel } = server.table();
    const expectReplyGrey = asItStands(await player.command('guess', SEED));
    player.type('100');
    const expectPostGrey = asItStands(await player.next('too low'));
    player.type('190');
    const live = await player.next('too high');
    await expectReplyGrey();
    await expectPostGrey();
    expect([live.accent, readsIn(server, channel)]).toEqual([COLOURS.blue, []]);
  });

  test('as the question that took the place of its numbers', async () => {
    const { player } = server.table();
    await player.command('memory', { rounds: 1, seconds: 1 });
    const question = await player.next(QUESTION);
    const expectGrey = asItStands(question);
    player.type(String(solve(question)));
    await expectGrey();
    expect(question.revisions.filter(showsNumbers)).toHaveLength(1);
  });

  test('as the lines of several cards that shared its message', async () => {
    const { player, join, channel } = server.table();
    await player.command('guess', { ...SEED, mode: 'party' });
    const fault = strike(server, channel, 'sendMessage', { kind: 'rateLimit', retryAfterMs: 1000 }, 1);
    for (const guess of ['1', '2']) join().type(guess);
    const expectGrey = asItStands(await player.next(/guessed 1[^]*guessed 2/));
    player.type('188');
    await expectGrey();
    expect(fault.hits).toBe(1);
  });

  test.each([
    ['a reply', () => undefined],
    ['a post', (player) => (player.type('100'), player.next('too low'))],
  ])('after a restart, if it was %s', async (_, play) => {
    const { player, channel } = server.table();
    const first = await player.command('guess', SEED);
    const expectGrey = asItStands((await play(player)) ?? first);
    await server.restart('SIGKILL', longAway(channel));
    await player.next('I was restarted');
    await expectGrey();
  });

  test('if busier games have pushed it out of memory, unless it cannot be read back', async (context) => {
    const own = await ownServer(context);
    const [byToken, byChannel, unreadable] = [own.table(), own.table(), own.table()];
    const cards = [await byToken.player.command('guess', SEED)];
    for (const { player } of [byChannel, unreadable]) {
      const expectGrey = asItStands(await player.command('guess', SEED));
      player.type('100');
      cards.push(await player.next('too low'));
      await expectGrey();
    }
    own.discord.setOverwrite(unreadable.channel, own.discord.botId, { deny: ['ReadMessageHistory'] });
    const checks = cards.map(asItStands);
    const others = own.table();
    for (let game = 0; game < MAX_CARDS_KEPT; game += 50)
      await Promise.all(Array.from({ length: 50 }, () => others.join().command('mindreader', { private: true })));

    for (const { player } of [unreadable, byToken, byChannel]) player.type('190');
    await checks[0]();
    await checks[1]();
    const tables = [byToken, byChannel, unreadable];
    expect(tables.map(({ channel }) => readsIn(own, channel))).toEqual([['getByToken'], ['getMessage'], []]);
    expect(cards[2].revisions).toHaveLength(1);
  });

  test('if its edit fails at first', async () => {
    const { player, channel } = server.table();
    const expectGrey = asItStands(await player.command('guess', SEED));
    const fault = strike(server, channel, 'editByToken', BAD_GATEWAY, 2);
    player.type('100');
    await expectGrey();
    expect(fault.hits).toBe(2);
  });
});

test('numbers that are read back from an outdated card are never written to it again', async () => {
  const { player, channel } = server.table();
  const fault = strike(server, channel, HIDES, BAD_GATEWAY);
  const flash = await player.command('memory', { rounds: 1, seconds: 30 });
  await server.restart('SIGKILL', () => {
    fault();
    // Without its record, the flash looks like any other card, as it does while another process is still to hide it.
    query(server, 'delete from deliveries where data like ?', `%${channel.id}%`);
    longAway(channel)();
  });
  await player.next('does not count against you');
  await eventually(() => expect(readsIn(server, channel)).toContain('getByToken'));
  await sleep(1000);
  expect(flash.revisions).toHaveLength(1);
  await player.command('stop');
});

describe("a duel's outdated card", () => {
  const MOVED_ON = /^### .*\n⬇️ This duel has a newer card, further down\.$/;

  test('says only that there is a newer one', async () => {
    const { player: ada, join } = server.table();
    const ben = join();
    const card = await duelIn({ ada, ben });
    await ben.click(card, 'Nudge');
    await eventually(() => expect(card.content).toMatch(MOVED_ON));
    expect([labels(card), card.accent]).toEqual([[], COLOURS.grey]);
  });

  test('has a button in a group, which brings a deleted card back', async () => {
    const table = server.visit();
    const card = await duelIn(table);
    server.discord.deleteMessage(await table.ben.click(card, 'Nudge'));
    await eventually(() => expect(card.content).toMatch(MOVED_ON));
    const again = await table.ada.click(card, 'Show the newest card');
    expect((await table.ada.answer(again, 25, 'Guess')).content).toContain('guessed 25');
  });
});
