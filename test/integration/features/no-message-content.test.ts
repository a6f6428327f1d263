import { describe, expect, test } from 'vitest';
import { solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer({ messageContent: false });

describe('without Message Content', () => {
  test('cards say how to answer, and button, /answer and mention all work', async () => {
    const { player } = server.table();
    const opening = await player.command('guess', { seed: '99' });
    expect(opening.content).toMatch(/buttons or \/answer, or mention me/);
    player.type('188');
    expect((await player.answer(opening, '100')).content).toContain('too low');
    expect((await player.command('answer', { value: '190' })).content).toContain('too high');
    player.type(`<@${server.discord.botId}> what?`);
    await player.next('one whole number');
    player.type(`<@${server.discord.botId}> 188`);
    await player.next('You guessed it in 3 tries.');
  });

  test("a reply and a mention of the bot's role that it cannot read get a hint", async () => {
    const { player, join } = server.table();
    const card = await player.command('guess', { mode: 'party' });
    const other = join();
    player.type('100', { replyTo: card });
    other.type(`<@&${server.discord.botRole(server.guild).id}> 100`);
    for (const one of [player, other]) await one.next(`<@${one.user.id}> 🤔 I cannot read that message`);
  });

  test('typing still works in a DM, whose cards need no such line', async () => {
    const { player } = server.table(server.discord.dm(server.discord.addUser('ada')));
    expect((await player.command('mindreader')).content).not.toContain('/answer');
    player.type('yes');
    await player.next('I WIN!!!');
  });

  test('the hidden numbers turn into a question that says how to answer', async () => {
    const { player } = server.table();
    await player.command('memory', { rounds: 1, seconds: 1 });
    const question = await player.next(/What was the[^]*\/answer/);
    expect((await player.answer(question, solve(question))).content).toContain('You got 1 out of 1 right.');
  });
});
