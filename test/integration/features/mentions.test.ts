// Whoever speaks to the bot gets an answer, and their answer never goes to the wrong game.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { FIRST_PAGE, GAMES_IN_MENU, labelOf } from '../../harness/menu.ts';
import { countSaying, SEED } from '../../harness/cards.ts';
import { resultsOf, query } from '../../harness/database.ts';
import { openEvent } from '../../harness/event.ts';
import { eventually, isPrivate, labels, nameOf } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

const MENU = 'Pick a game';
const mention = () => `<@${server.discord.botId}>`;
const roleMention = () => `<@&${server.discord.botRole(server.guild).id}>`;

/** The bot deals with a channel's messages in order, so whatever it had to say to earlier ones has come by then. */
async function afterAnotherNote({ join }) {
  const witness = join();
  witness.type(mention());
  await witness.next(MENU);
  return witness.sees().slice(0, -1);
}

describe('with no game to answer', () => {
  test.each([
    ['a mention', () => [server.table(), `hi ${mention()}`]],
    ["a mention of the bot's role", () => [server.table(), roleMention()]],
    ['a DM', () => [server.table(server.discord.dm(server.discord.addUser('ada'))), 'hello']],
  ])('%s gets the menu, and within the minute a pointer to it', async (_what, setUp) => {
    const [{ player }, text] = setUp();
    player.type(text);
    const menu = await player.next(MENU);
    expect(await player.reactionTo(text)).toBe('👆');
    expect([player.sees(), menu.pings]).toEqual([[menu], []]);
    expect((await player.click(menu, 'Mind reader')).content).toContain('Is the number you picked 50?');
  });

  test('a reply to the menu in a DM is answered, and one to a finished card is not', async () => {
    const { player } = server.table(server.discord.dm(server.discord.addUser('ada')));
    const end = await player.answer(await player.command('guess', SEED), 188);
    const thanks = player.type('gg', { replyTo: end });
    player.type('hi');
    const question = player.type('how do I play?', { replyTo: await player.next(MENU) });
    await server.discord.waitFor(() => question.reactions.length > 0);
    expect([
      thanks.reactions,
      server.discord.history({ id: end.channelId }).flatMap(({ reactions }) => reactions),
    ]).toEqual([[], ['👆']]);
  });

  test('a second mention is answered in words where the bot may not react', async () => {
    const { player, channel } = server.table();
    server.discord.setOverwrite(channel, server.discord.botId, { deny: ['AddReactions'] });
    for (const answer of [MENU, 'See above']) {
      player.type(mention());
      await player.next(answer);
    }
  });

  test("a reply to a finished card, a number and another role's mention are talk", async () => {
    const table = server.table();
    const { player } = table;
    const end = await player.answer(await player.command('guess', SEED), 188);
    player.type('gg', { replyTo: end });
    player.type('188');
    player.type(`<@&${server.discord.addRole(server.guild, 'Hunch').id}> hi`);
    expect(await afterAnotherNote(table)).toEqual([end]);
  });
});

describe('in a game', () => {
  test("a reply to its card, and a mention of the bot's role, get a verdict or a free hint", async () => {
    const { player } = server.table();
    const card = await player.command('guess', SEED);
    player.type('how does this work', { replyTo: card });
    await player.next('one whole number');
    player.type(`${roleMention()} 100`);
    player.type('188', { replyTo: await player.next('too low') });
    await player.next('You guessed it in 2 tries.');
  });

  test('a bystander who speaks to the bot is told whose it is, and one who only chats is not', async () => {
    const { player, join } = server.table();
    const card = await player.command('guess', SEED);
    const [talker, asker] = [join(), join()];
    talker.type('188');
    asker.type('188', { replyTo: card });
    await asker.next(`<@${asker.user.id}> This game belongs to ${nameOf(player)}`);
    expect(await asker.reactionTo(`${mention()} 188`)).toBe('👆');
    expect(player.sees()).toHaveLength(2);
    asker.type(`${mention()} help`);
    await asker.next(MENU);
  });

  test('a mention between two rounds of memory is answered', async () => {
    const { player } = server.table();
    await player.answer(await player.command('memory', { seconds: 1 }).then(() => player.next('What was the')), 0);
    player.type(`${mention()} 5`);
    await player.next(/That question is closed|while the numbers are up/);
  });

  test.each([
    ['guess', { private: true }, '100'],
    ['mindreader', { private: true }, 'yes'],
    ['daily', {}, '100'],
  ])('that is private, /%s, a typed answer gets one note', async (name, options, text) => {
    const table = server.table();
    const card = await table.player.command(name, options);
    // By the time of this reply the bot knows where that card is.
    await table.join().command('help');
    for (const typed of ['good morning', text, text]) table.player.type(typed);
    await table.player.next('Your game here is private');
    table.player.type(text);
    expect([(await afterAnotherNote(table)).length, card.revisions.length]).toEqual([1, 1]);
  });
});

describe("with a private game and the channel's both open", () => {
  const [PRIVATE, SHARED] = ['My private game: Guess', "The channel's game: Event"];

  test('/answer asks which, and takes one choice', async () => {
    const { player, opponent } = await openEvent(server, { guesses: 1 });
    await player.command('guess', { private: true, ...SEED });
    const which = await player.command('answer', { value: '100' });
    const asked = { ...which };
    expect([isPrivate(which), labels(which)]).toEqual([true, [PRIVATE, SHARED]]);
    expect((await player.click(which, PRIVATE)).content).toContain('Your guess was too low');
    await player.click(asked, SHARED);
    expect((await player.command('event status')).content).toContain('0 guesses so far');
    await eventually(() => expect(labels(which)).toEqual([]));

    await player.click(await player.command('answer', { value: '77' }), SHARED);
    await opponent.next(`<@${player.user.id}> wins`);
  });

  test('an answer that was given while numbers were up stays too early, however late the choice', async () => {
    const { player } = await openEvent(server);
    await player.command('memory', { private: true, seconds: 5 });
    const which = await player.command('answer', { value: '5' });
    await player.next('What was the');
    expect((await player.click(which, 'My private game: Memory')).content).toContain('while the numbers are up');
  });

  test('relaxed numbers are hidden on their own card, not on the question of which game', async () => {
    const { player } = await openEvent(server);
    const card = await player.command('memory', { private: true, mode: 'relaxed' });
    await player.click(await player.command('answer', { value: 'hide' }), 'My private game: Relaxed memory');
    expect(await player.next('What was the')).toBe(card);
  });

  test('answers cannot be saved up past a cooldown', async () => {
    const { player } = await openEvent(server, { cooldown: 2 });
    await player.command('guess', { private: true });
    const first = await player.command('answer', { value: '5' });
    await sleep(2100);
    const second = await player.command('answer', { value: '77' });
    await player.click(first, SHARED);
    expect((await player.click(second, SHARED)).content).toContain('Too soon');
  });

  test('a choice that /stop refuses leaves the other open', async () => {
    const { player } = await openEvent(server);
    await player.command('guess', { private: true });
    const which = await player.command('stop');
    expect((await player.click(which, SHARED)).content).toContain('does not end an event');
    expect((await player.click(which, PRIVATE)).content).toContain('Game stopped');
  });

  test('an answer that no button can hold is refused with its cause', async () => {
    const { player } = await openEvent(server);
    await player.command('guess', { private: true });
    expect((await player.command('answer', { value: '1'.repeat(100) })).content).toContain('too long');
  });

  test('/stop asks a moderator which, and leaves their own game alone', async () => {
    const { player, join } = server.table();
    const [moderator, member] = [join('ManageMessages'), join()];
    await player.command('guess');
    for (const one of [moderator, member]) await one.answer(await one.command('guess', { private: true }), 0);
    expect((await member.command('stop')).content).toContain('Game stopped');
    const end = await moderator.click(await moderator.command('stop'), "The channel's game: Guess");
    expect([end.content, isPrivate(end)]).toEqual([expect.stringContaining('A moderator stopped'), false]);
    expect(resultsOf(server, moderator)).toEqual([]);
  });
});

test('/stop never ends a daily, and /answer reaches it only when no other game is open', async () => {
  const { player, join } = server.table();
  await player.command('daily');
  expect((await player.command('stop')).content).toContain('A daily needs no stopping');
  await player.command('guess', SEED);
  expect((await player.command('answer', { value: '188' })).content).toContain('You guessed it in 1 try.');
  const other = join();
  await other.command('guess');
  expect((await player.command('answer', { value: '0' })).content).toMatch(/Daily[^]*-# 0\s🔼/);
  expect((await join().command('answer', { value: '0' })).content).toContain('This game belongs to');
  expect(countSaying(other, 'Daily')).toBe(0);
});

describe('/help', () => {
  test('is a menu in which every button starts its game, with the modes a press away', async () => {
    const { player } = server.table();
    const menu = await player.command('help');
    expect(labels(menu)).toEqual(FIRST_PAGE);
    expect(FIRST_PAGE).toEqual(expect.arrayContaining(['Guess', 'Memory', 'Mind reader', 'Daily', 'Duel']));
    const pages = [{ ...menu }, { ...(await player.click(menu, 'More modes')) }];
    expect(labels(await player.click(menu, 'Back'))).toEqual(labels(pages[0]));

    const buttons = pages.flatMap((page) => page.buttons);
    expect(buttons).toHaveLength(GAMES_IN_MENU.length + pages.length);
    for (const game of GAMES_IN_MENU) {
      const seat = server.table().player;
      const card = await seat.click({ ...(await seat.command('help')), buttons }, labelOf(game));
      const saved =
        game.kind === 'daily'
          ? query(server, `select 'daily' as kind from daily_games where player_id = ?`, seat.user.id)
          : query(server, 'select kind from sessions where id = ?', card.origin.id);
      expect([saved, isPrivate(card)], game.kind).toEqual([[{ kind: game.kind }], game.kind === 'daily']);
    }
  });

  test('names only what works in a DM, or where the bot may not post', async () => {
    const { discord } = server;
    const inDm = server.table(discord.dm(discord.addUser('ada'))).player;
    const menu = await inDm.command('help');
    expect(menu.content).not.toMatch(/\/event|\/leaderboard/);
    expect((await inDm.click(menu, 'More modes')).content).not.toContain('party');

    const { player, channel } = server.table();
    discord.setOverwrite(channel, discord.botId, { deny: ['SendMessages'] });
    const restricted = await player.command('help');
    expect(restricted.content).not.toMatch(/just type|mention me/);
    const card = await player.click(restricted, 'Guess');
    expect([isPrivate(card), labels(card).includes('Answer')]).toEqual([true, true]);
  });

  test('is backed by commands whose mode comes before their seed', () => {
    for (const name of ['guess', 'memory', 'mindreader'])
      expect(server.discord.commands().find((command) => command.name === name).options[0].name).toBe('mode');
  });
});
