import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { resultsOf } from '../../harness/database.ts';
import { isPrivate } from '../../harness/server.ts';
import { openServer, useServer } from '../../harness/virtual/server.ts';

const server = useServer();

describe('events', () => {
  test('one runs from a secret number to a winner and a proof', async () => {
    const { player, join } = server.table();
    const host = join('ManageEvents');
    const receipt = await host.command('event start', {
      number: 731_942,
      max: 1_000_000,
      prize: 'Nitro',
      duration: '2h',
    });
    expect(isPrivate(receipt)).toBe(true);
    const opening = await player.next('Guess the number!');
    expect(opening.content).toMatch(/Prize: Nitro[^]*1 minute between guesses[^]*Just type a number/);
    expect([opening.origin, opening.content.includes('731942')]).toEqual([undefined, false]);

    const miss = await player.answer(opening, 5);
    expect([isPrivate(miss), miss.content]).toEqual([true, '❌ 5 is not the number.']);
    expect((await player.command('answer', { value: '731942' })).content).toContain('Too soon');
    expect((await host.answer(opening, 731_942)).content).toContain('you cannot win');
    expect((await player.command('event status')).content).toContain('1 guess so far, from 1 player.');

    const winner = join();
    winner.type('731,942');
    const end = await player.next(`<@${winner.user.id}> wins`);
    const [, sealed] = /printf %s (\S+)/.exec((await player.click(end, 'Check')).content);
    expect(opening.content).toContain(createHash('sha256').update(sealed).digest('hex'));
    expect(server.bot.output()).not.toContain('731942');
  });

  test('all but status need Manage Events or Manage Server', async () => {
    const { player, join } = server.table();
    expect((await player.command('event status')).content).toContain('There is no event');
    await join('ManageGuild').command('event start');
    for (const name of ['start', 'hint', 'end']) {
      expect((await join('ManageMessages').command(`event ${name}`)).content).toContain(
        'Manage Events or Manage Server',
      );
    }
    expect((await player.command('event status')).content).toContain('An event is running');
  });

  test('it displaces a casual game, outlasts /stop, gives hints and ends on request', async () => {
    const { player, join } = server.table();
    const host = join('ManageEvents', 'ManageMessages');
    await player.command('guess', { seed: '99' });
    await host.command('event start', { number: 1 });
    await player.next(/make way for an event[^]*I had chosen 188/);
    expect((await host.command('stop')).content).toContain('does not end an event');
    expect((await player.command('guess')).content).toContain('An event is running');
    expect((await host.command('event start')).content).toContain('already running');
    await host.command('event hint');
    await player.next('Hint: the number is between 1 and 500.');
    await host.command('event end');
    await player.next(/ended early[^]*The number was 1\./);
  });

  test('a role is needed to enter, by typing and by button', async () => {
    const { discord, guild } = server;
    const { player, join } = server.table();
    const role = discord.addRole(guild, 'members');
    await join('ManageEvents').command('event start', { role, number: 7 });
    const opening = await player.next('Guess the number!');
    expect(await player.reactionTo('7')).toBe('🚫');
    expect(await player.answer(opening, 7)).toMatchObject({
      content: expect.stringContaining('This event is for'),
      pings: [],
    });
    discord.giveRole(player.user, role);
    await player.answer(opening, 7);
    await player.next('wins');
  });

  test('a host who displaces their own ranked game has quit it', async () => {
    const host = server.table().join('ManageEvents');
    await host.command('guess');
    await host.command('answer', { value: '0' });
    await host.command('event start');
    expect(resultsOf(server, host)).toEqual([{ outcome: 'quit', score: 1 }]);
  });

  test('prize text stays text', async () => {
    const { player, join } = server.table();
    await join('ManageEvents').command('event start', {
      prize: `@everyone <@${player.user.id}> **big** [x](https://a.example) ||s||`,
    });
    const opening = await player.next('Prize');
    expect(opening.pings).toEqual([]);
    expect(opening.content).toContain(
      String.raw`\@everyone <@${player.user.id}> \*\*big\*\* \[x\](https\://a.example) \|\|s\|\|`,
    );
  });

  test.each([
    [{ duration: 'soon' }, 'I cannot read that duration'],
    [{ duration: '8d' }, 'at most a week'],
    [{ hint_every: 'x' }, 'I cannot read that hint'],
    [{ number: 0 }, 'between min and max'],
  ])('%j is refused with its cause', async (options, cause) => {
    expect((await server.table().join('ManageEvents').command('event start', options)).content).toContain(cause);
  });
});

test('a guess that was turned away stays so, even after the role has come and the bot has restarted', async () => {
  const own = await openServer();
  onTestFinished(() => own.close());
  const { player, join } = own.table();
  const role = own.discord.addRole(own.guild, 'members');
  await join('ManageEvents').command('event start', { role, number: 7 });
  expect(await player.reactionTo('7')).toBe('🚫');
  await own.restart('SIGKILL', () => own.discord.giveRole(player.user, role));
  expect(await player.reactionTo('8')).toBe('❌');
  expect((await player.command('event status')).content).toContain('1 guess so far');
});
