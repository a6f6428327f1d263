// An answer that names no game must never cost a try in a game that it was not meant for.
import { describe, expect, test } from 'vitest';
import { countSaying, SEED } from '../../harness/cards.ts';
import { query, resultsOf, savedGame } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { isPrivate, labels } from '../../harness/server.ts';
import { ownServer, useServer } from '../../harness/virtual/server.ts';

const server = useServer();

const UNSURE = 'not sure which game';
const [TO_DAILY, TO_PRIVATE] = ['My private game: Daily', 'My private game: Guess'];
const TO_EVENT = "The channel's game: Event";

const dailyTries = ({ user }, on = server) =>
  JSON.parse(query(on, 'select data from daily_games where player_id = ?', user.id)[0].data).state.tries;
const eventTries = ({ channel }, on = server) => savedGame(on, channel.id).state.tries;

describe('/answer', () => {
  test('asks before it spends a try of a daily that is open in another channel', async () => {
    const { player } = server.table();
    await player.command('daily');
    const elsewhere = server.table().as(player.user);
    const asked = await elsewhere.command('answer', { value: '0' });
    expect([isPrivate(asked), labels(asked), dailyTries(player)]).toEqual([true, [TO_DAILY], 0]);

    expect((await elsewhere.click(asked, TO_DAILY)).content).toContain('-# 0\u00a0🔼\n');
    expect((await elsewhere.command('answer', { value: '0' })).content).toContain('-# 0\u00a0🔼 · 0\u00a0🔼\n');
  });

  test('asks in the same channel too, if a game there has ended without its player', async () => {
    const { player, join } = server.table();
    await player.command('daily');
    await player.command('guess');
    await join('ManageMessages').command('stop');
    expect((await player.command('answer', { value: '0' })).content).toContain(UNSURE);
    expect(dailyTries(player)).toBe(0);
  });

  test('asks after a party that someone else has stopped', async () => {
    const { player, join } = server.table();
    const starter = join();
    await player.command('daily');
    await player.answer(await starter.command('guess', { ...SEED, mode: 'party' }), 5);
    await starter.command('stop');
    expect((await player.command('answer', { value: '0' })).content).toContain(UNSURE);
    expect(dailyTries(player)).toBe(0);
  });

  test('asks before it spends a prize guess of someone who is playing the daily there', async () => {
    const event = await openEvent(server, { guesses: 1 });
    await event.player.command('daily');
    expect(labels(await event.player.command('answer', { value: '5' }))).toEqual([TO_EVENT, TO_DAILY]);
    expect([eventTries(event), dailyTries(event.player)]).toEqual([0, 0]);
  });

  test("asks before an answer to the channel's game that has ended goes to a private one", async () => {
    const { player, join } = server.table();
    await player.command('guess', { private: true });
    await player.command('mindreader');
    await join('ManageMessages').command('stop');
    expect(labels(await player.command('answer', { value: '5' }))).toEqual([TO_PRIVATE]);
  });
});

describe('a number typed in an event by someone with a private game', () => {
  test('costs nothing, and goes to the game that they choose', async () => {
    const event = await openEvent(server, { guesses: 1 });
    const { player, opponent } = event;
    await player.command('guess', { ...SEED, private: true });
    player.type('100');
    const asked = await player.next(UNSURE);
    expect(labels(asked)).toEqual([TO_PRIVATE, TO_EVENT]);
    expect((await opponent.click(asked, TO_EVENT)).content).toContain('for someone else');
    const verdict = await player.click(asked, TO_PRIVATE);
    expect([isPrivate(verdict), verdict.content.includes('too low'), eventTries(event)]).toEqual([true, true, 0]);

    player.type('77');
    await player.click(await player.next('“77”'), TO_EVENT);
    await player.next(`<@${player.user.id}> wins`);
  });

  test('counts without a question once they have turned to the event, or finished the other game', async () => {
    const event = await openEvent(server, { cooldown: 0 });
    const { player, opponent } = event;
    for (const one of [player, opponent]) await one.command('guess', { ...SEED, private: true });
    await player.answer(player.sees()[0], 5);
    expect(await player.reactionTo('6')).toBe('❌');
    await opponent.answer(opponent.sees().at(-1), 188);
    expect(await opponent.reactionTo('7')).toBe('❌');
    expect([eventTries(event), countSaying(player, UNSURE)]).toEqual([3, 0]);
  });
});

describe('a number typed in an event', () => {
  test("is asked about if the event has just taken the channel from that player's game", async () => {
    const table = server.table();
    await table.player.command('guess', SEED);
    await table.join('ManageEvents').command('event start', { number: 77, guesses: 1 });
    await table.player.next('Guess the number!');
    table.player.type('150');
    expect([labels(await table.player.next(UNSURE)), eventTries(table)]).toEqual([[TO_EVENT], 0]);
  });

  test('counts at once for someone with a daily or a duel there, if guesses are not limited', async () => {
    const { player, opponent: ada, join } = await openEvent(server, { cooldown: 0 });
    const ben = join();
    await player.command('daily');
    await duelIn({ ada, ben });
    for (const [at, one] of [player, ada, ben].entries()) expect(await one.reactionTo(String(at + 1))).toBe('❌');
  });
});

test('after a restart, an open daily still protects a prize guess', async (context) => {
  const own = await ownServer(context);
  const event = await openEvent(own, { guesses: 1 });
  await event.player.command('daily');
  await own.restart('SIGTERM');
  event.player.type('100');
  await event.player.next(UNSURE);
  expect(labels(await event.player.command('answer', { value: '5' }))).toEqual([TO_EVENT, TO_DAILY]);
  expect(eventTries(event, own)).toBe(0);
});

test('a restart neither counts what was asked about, nor forgets where a daily is', async (context) => {
  const own = await ownServer(context);
  const [event, { player: puzzler }] = [await openEvent(own, { guesses: 1 }), own.table()];
  const { player, opponent } = event;
  await puzzler.command('daily');
  const game = await player.command('guess', { ...SEED, private: true });
  await opponent.command('guess', { private: true });
  player.type('77');
  await player.next(UNSURE);
  await player.answer(game, 188);

  await own.restart('SIGKILL', () => opponent.type('77'));
  await opponent.next(`<@${opponent.user.id}> 🤔`);
  expect([eventTries(event, own), resultsOf(own, opponent)]).toEqual([0, []]);
  expect((await own.table().as(puzzler.user).command('answer', { value: '0' })).content).toContain(UNSURE);
  expect((await puzzler.command('answer', { value: '0' })).content).toContain('-# 0\u00a0🔼\n');
});

describe('a reply', () => {
  test("to a duel's card is told to use the buttons, and is no guess in the channel's event", async () => {
    const event = await openEvent(server);
    const { player: ada, opponent: ben, join } = event;
    const card = await duelIn({ ada, ben });
    join().type('go, Ada!', { replyTo: card });
    ada.type('77', { replyTo: card });
    await ada.next('A duel is played by the buttons');
    // Before it names a winner, the event reads the last messages again.
    const third = join();
    third.type('77');
    expect((await ada.next('🏆')).content).toContain(`<@${third.user.id}> wins, after 1 guess`);
    expect(countSaying(ada, 'A duel is played by the buttons')).toBe(1);
  });

  test('with a number to a finished card is told that the game is over', async () => {
    const { player } = server.table();
    await player.command('guess');
    player.type('50', { replyTo: await player.command('stop') });
    await player.next('That game is over');
  });
});

describe('"stop"', () => {
  const mention = (text) => `<@${server.discord.botId}> ${text}`;

  test.for(['stop', 'Stop!', '/stop', 'quit'])("typed as %j by a game's player stops it", async (text) => {
    const { player } = server.table();
    await player.command('guess', SEED);
    player.type(text);
    expect((await player.next('Game stopped')).content).toContain('I had chosen 188');
    expect(resultsOf(server, player)).toEqual([{ outcome: 'quit', score: 0 }]);
  });

  test('stops it from the answer modal, and in any language if it is said to the bot', async () => {
    const { player } = server.table();
    expect((await player.answer(await player.command('guess', { private: true }), 'stop')).content).toContain(
      'stopped',
    );
    await player.command('mindreader');
    player.type(mention('хватит'));
    await player.next('Game stopped');
  });

  test("stops nothing if it is another bot's command, someone else's, or chat in a party", async () => {
    const { player, join, channel } = server.table();
    const other = join();
    await player.command('guess', SEED);
    for (const text of ['!stop', 'm!stop', "don't stop", 'quitter']) player.type(text);
    other.type('stop');
    player.type('188');
    await player.next('Congratulations');

    await player.command('guess', { ...SEED, mode: 'party' });
    player.type('stop');
    other.type(mention('stop'));
    await other.next('Only whoever started');
    expect(savedGame(server, channel.id)).toBeDefined();
    player.type(mention('stop'));
    await player.next('Game stopped');
  });

  test('is told why it ends neither the daily nor an event', async () => {
    const { player, host } = await openEvent(server);
    expect((await player.answer(await player.command('daily'), 'stop')).content).toContain('needs no stopping');
    expect((await host.command('answer', { value: 'stop' })).content).toContain('/event end');
  });
});

test('relaxed memory warns of an early answer while its numbers are still up', async () => {
  const { player } = server.table();
  const card = await player.command('memory', { mode: 'relaxed' });
  player.type('50');
  await player.next('while the numbers are up');
  expect(labels(card)).toContain('Hide');
  expect((await player.click(card, 'Hide')).content).toContain('What was the');
});

test('each opening of an answer modal has an id of its own', async () => {
  const { player } = server.table();
  const card = await player.command('guess', SEED);
  const clicks = [1, 2].map(() => server.discord.click(player.user, card, 'Answer'));
  const [first, second] = await Promise.all(clicks.map(async ({ answered }) => (await answered).modal.customId));
  expect(first).not.toBe(second);
  expect((await server.discord.replyTo(server.discord.submitModal(clicks[0], '188'))).content).toContain('1 try');
});
