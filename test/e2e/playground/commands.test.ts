import { expect, test } from 'vitest';
import { inBrowser, composer, goTo, offered, playAs, say } from './browser.ts';
import { startPuppet } from './puppet.ts';

const SETUP = {
  name: 'setup',
  description: 'Set up',
  options: [
    {
      type: 1,
      name: 'allow',
      description: 'Allow games',
      options: [{ type: 7, name: 'channel', description: 'Where', channel_types: [0] }],
    },
  ],
};

const DUEL = {
  name: 'duel',
  description: 'Duel',
  integration_types: [0, 1],
  contexts: [0, 1, 2],
  options: [
    { type: 6, name: 'opponent', description: 'Whom' },
    {
      type: 3,
      name: 'level',
      description: 'How well the bot plays',
      choices: ['Easy', 'Medium', 'Hard'].map((name) => ({ name, value: name.toLowerCase() })),
    },
  ],
};

inBrowser('commands in the playground', (open) => {
  async function openWith(...commands) {
    const bot = await startPuppet();
    await bot.register(commands);
    return { bot, page: await open(bot.url) };
  }

  test('a channel option suggests the channels that it takes, and sends the one that is named', async () => {
    const { bot, page } = await openWith(SETUP);
    expect(await offered(page, '/setup allow channel:')).toEqual(['#general', '#games', '#party']);
    expect(await offered(page, '/setup allow channel:pa')).toEqual(['#party']);
    await page.keyboard.press('Tab');
    expect(await composer(page).inputValue()).toBe('/setup allow channel:#party ');
    await page.keyboard.press('Enter');
    const command = await bot.nextInteraction();
    expect(command.options.getChannel('channel').name).toBe('party');
    await command.reply('Allowed');

    await say(page, '/setup allow channel:#side-table');
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('does not take that kind of channel');
    await say(page, '/setup allow channel:#book-club');
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('must be a channel of this server');
  });

  test.for(['party', 'Hunch', 'Friends', 'book-club'])('in %s, a user option can name the bot', async (place) => {
    const { bot, page } = await openWith(DUEL);
    await goTo(page, place);
    async function optionsAfter(line) {
      await say(page, line);
      const command = await bot.nextInteraction();
      await command.reply('Begun');
      const opponent = command.options.getUser('opponent');
      return [opponent?.id === command.client.user.id && opponent.bot, command.options.getString('level')];
    }
    expect(await optionsAfter('/duel opponent:@Hunch')).toEqual([true, null]);
    expect(await optionsAfter('/duel opponent:Hunch')).toEqual([true, null]);
    expect(await optionsAfter('/duel opponent:hunch level:Easy')).toEqual([true, 'easy']);
    expect(await optionsAfter('/duel level:hard')).toEqual([false, 'hard']);
  });

  test('a command that asks for Manage Server is for Mo alone', async () => {
    const { page } = await openWith(
      { name: 'ping', description: 'Ping' },
      { ...SETUP, default_member_permissions: '32' },
    );
    for (const player of ['Ada', 'Ben', 'Cleo']) {
      await playAs(page, player);
      expect(await offered(page, '/')).toEqual(['/ping']);
    }
    await say(page, '/setup allow channel:#general');
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('no such command here');
    await playAs(page, 'Mo');
    expect(await offered(page, '/')).toEqual(['/ping', '/setup allow']);
  });
});
