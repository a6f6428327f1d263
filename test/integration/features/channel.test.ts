import { describe, expect, test } from 'vitest';
import { isPrivate, labels, nameOf } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

describe('one game a channel', () => {
  test('a second start says privately who is playing, and offers other places', async () => {
    const { player, join } = server.table();
    await player.command('guess');
    const refusal = await join().command('memory');
    expect(refusal.content).toContain(`${nameOf(player)} is playing Guess`);
    expect([isPrivate(refusal), refusal.pings, labels(refusal)]).toEqual([
      true,
      [],
      ['Play privately', 'Play in a thread'],
    ]);
  });

  test('the longest options still fit the offers', async () => {
    const { player } = server.table();
    await player.command('guess');
    const refusal = await player.command('guess', { mode: 'liar', min: -1e9, max: -1e9, seed: 'x'.repeat(40) });
    expect(labels(refusal)).toHaveLength(2);
  });

  test('of several starts at once, one wins', async () => {
    const { join } = server.table();
    const replies = await Promise.all(Array.from({ length: 6 }, () => join().command('guess')));
    expect(replies.filter((reply) => !isPrivate(reply))).toHaveLength(1);
  });

  test("only the starter's new messages count", async () => {
    const { discord } = server;
    const { player, join, as } = server.table();
    const old = player.type('hello');
    await player.command('guess', { seed: '99' });
    join().type('188');
    as(discord.addUser('other bot', { bot: true })).type('188');
    player.type('188', { webhook: true });
    player.type('188', { type: 18 });
    discord.editMessage(old, '188');
    player.type('5');
    await player.next('too low');
    player.type('188');
    await player.next('You guessed it in 2 tries.');
    expect(player.sees()).toHaveLength(3);
  });

  test("a stranger's and a stale click get a private note and change nothing", async () => {
    const { player, join } = server.table();
    const first = { ...(await player.command('mindreader')) };
    const strangers = await join().click(first, 'Yes');
    const second = await player.click(first, 'No');
    const stale = await player.click(first, 'Yes');
    expect([strangers, second, stale].map(isPrivate)).toEqual([true, false, true]);
    expect(strangers.content).toContain('belongs to');
    expect(stale.content).toContain('no longer open');
    expect((await player.click(second, 'Yes')).content).toContain('Is the number you picked 25?');

    await player.command('stop');
    await player.command('mindreader');
    expect((await player.click(first, 'Yes')).content).toContain('That game is over');
  });

  test('a modal that was left open while the game moved on changes nothing', async () => {
    const { discord } = server;
    const { player } = server.table();
    const click = discord.click(player.user, await player.command('guess', { seed: '99' }), 'Answer');
    expect((await click.answered).modal.fields).toHaveLength(1);
    player.type('1');
    await player.next('too low');
    expect((await discord.replyTo(discord.submitModal(click, '188'))).content).toContain('no longer open');
  });

  test('no button makes the bot post for someone who may not write', async () => {
    const { discord, guild } = server;
    const { player, join, channel } = server.table();
    const readOnly = join();
    const party = await player.command('guess', { mode: 'party' });
    const refusal = await readOnly.command('guess');
    discord.setOverwrite(channel, readOnly.user.id, { deny: ['SendMessages'] });
    const notes = [await readOnly.answer(party, 5), await readOnly.click(refusal, 'Play in a thread')];
    notes.push(await readOnly.click(await player.command('stop'), 'Play again'));
    expect(notes.map(isPrivate)).toEqual([true, true, true]);
    expect(player.sees()).toHaveLength(2);
    expect(discord.channels(guild).filter(({ parentId }) => parentId === channel.id)).toEqual([]);
  });

  test('/stop is for the player and for moderators', async () => {
    const { player, join } = server.table();
    expect((await player.command('stop')).content).toContain('There is no game');
    await player.command('guess', { seed: '99' });
    const refusal = await join().command('stop');
    expect([isPrivate(refusal), refusal.content]).toEqual([true, expect.stringContaining('Manage Messages')]);
    const end = await join('ManageMessages').command('stop');
    expect([isPrivate(end), end.content]).toEqual([false, expect.stringContaining('I had chosen 188')]);
  });

  test.each([
    ['guess', { min: 10, max: 5 }, 'min (10) is above max (5)'],
    ['guess', { min: -1e9, max: 1e9 }, 'a billion'],
    ['guess', { mode: 'party', private: true }, 'cannot be private'],
    ['memory', { mode: 'ladder', rounds: 3 }, 'rounds has no meaning with mode:ladder'],
    ['memory', { mode: 'relaxed', seconds: 3 }, 'seconds has no meaning'],
    ['mindreader', { mode: 'liar', attempts: 3 }, 'attempts has no meaning'],
    ['answer', { value: '5' }, 'There is no game'],
  ])('/%s %j gets a private reply that names the cause', async (name, options, cause) => {
    const reply = await server.table().player.command(name, options);
    expect([isPrivate(reply), reply.content]).toEqual([true, expect.stringContaining(cause)]);
  });

  test('a missing permission is named, and private play still works', async () => {
    const { player, channel } = server.table();
    server.discord.setOverwrite(channel, server.discord.botId, { deny: ['SendMessages'] });
    const refusal = await player.command('guess', { seed: '99' });
    expect(refusal.content).toBe('Ask a moderator to give me Send Messages in this channel, which I need for that.');
    expect((await player.answer(await player.click(refusal, 'Play privately'), 188)).content).toContain(
      'Congratulations',
    );
  });

  test('every option has bounds, and /help fits one screen and names every command for players', async () => {
    const commands = server.discord.commands();
    const leaves = (options = []) =>
      options.flatMap((option) => (option.type === 1 ? leaves(option.options) : [option]));
    const isUnbounded = (option) =>
      (option.type === 4 && (option.min_value === undefined || option.max_value === undefined)) ||
      (option.type === 3 && !option.choices && option.max_length === undefined);
    expect(commands.flatMap(({ options }) => leaves(options)).filter(isUnbounded)).toEqual([]);

    const { content } = await server.table().player.command('help');
    expect(content.split('\n').length).toBeLessThan(18);
    expect(commands.map(({ name }) => name).filter((name) => !content.includes(`/${name}`))).toEqual([
      'help',
      'setup',
      'moderate',
    ]);
  });
});
