import { expect, test } from 'vitest';
import { buttonNamed, goTo, inBrowser, log, composer, offered, playAs, say, seen } from './browser.ts';
import { card, startPuppet } from './puppet.ts';

const PHONE = { width: 390, height: 720 };
const COMMANDS = [
  {
    name: 'duel',
    description: 'Challenge someone',
    integration_types: [0, 1],
    contexts: [0, 1, 2],
    options: [
      { type: 6, name: 'opponent', description: 'Whom to play' },
      { type: 4, name: 'max', description: 'The highest number' },
    ],
  },
  { name: 'event', description: 'For servers', integration_types: [0], contexts: [0] },
];

inBrowser('places without the bot in the playground', (open) => {
  async function openIn(place) {
    const bot = await startPuppet();
    await bot.register(COMMANDS);
    const page = await open(bot.url, PHONE, true);
    await goTo(page, place);
    return { bot, page };
  }

  test('on a phone, an opponent is picked by tapping, and the challenge stands out for them alone', async () => {
    const { bot, page } = await openIn('Friends');
    await composer(page).fill('/');
    for (const name of ['/duel', 'opponent', '@Ben', 'max']) await page.getByRole('option', { name }).tap();
    await page.keyboard.type('50');
    expect(await composer(page).inputValue()).toBe('/duel opponent:@Ben max:50');
    await buttonNamed(page, 'Send').tap();

    const command = await bot.nextInteraction();
    const { id, globalName } = command.options.getUser('opponent');
    expect([command.context, globalName, command.options.getInteger('max')]).toEqual([2, 'Ben', 50]);
    await command.reply({ content: `${command.user} challenges <@${id}>`, allowedMentions: { users: [id] } });
    await seen(page, '@Ada challenges @Ben');
    expect(await log(page).locator('.pinging').count()).toBe(0);
    await playAs(page, 'Ben');
    expect(await log(page).locator('.pinging').count()).toBe(1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  });

  test('only the commands and the people of a place are suggested there', async () => {
    const { page } = await openIn('Friends');
    expect(await offered(page, '/')).toEqual(['/duel']);
    expect(await offered(page, '/duel opponent:')).toEqual(['@Ada', '@Ben', '@Cleo', '@Hunch']);
    expect(await offered(page, '@')).toEqual(['@Hunch', '@Ada', '@Ben', '@Cleo']);
    await goTo(page, 'book-club');
    expect([await offered(page, '/'), await offered(page, '@m')]).toEqual([['/duel'], ['@Mo']]);
    await goTo(page, 'general');
    expect([await offered(page, '/'), await offered(page, '@m')]).toEqual([
      ['/duel', '/event'],
      ['@Mo', '@Moderator'],
    ]);
  });

  test.for(['Friends', 'book-club'])(
    'in %s Cleo is told why she has no commands, and can press buttons',
    async (place) => {
      const { bot, page } = await openIn(place);
      await say(page, '/duel');
      const file = { attachment: Buffer.from('7'), name: 'rules.txt' };
      await (await bot.nextInteraction()).reply({ ...card('Who dares?', 'Accept'), files: [file] });
      await playAs(page, 'Cleo');
      expect(await offered(page, '/')).toEqual([]);
      expect(await page.locator('#hint').innerText()).toContain('Cleo has not added Hunch');
      await say(page, '/duel');
      await expect.poll(() => page.getByRole('alert').innerText()).toContain('Cleo has not added Hunch');

      await buttonNamed(page, 'Accept').tap();
      const press = await bot.nextInteraction();
      await press.update(`${press.user} dares`);
      await seen(page, '@Cleo dares');
      const link = await log(page).getByRole('link', { name: 'rules.txt' }).getAttribute('href');
      expect(await (await fetch(bot.url + link)).text()).toBe('7');
    },
  );

  test('what is typed in the group reaches neither the bot nor Mo', async () => {
    const { bot, page } = await openIn('Friends');
    expect(await page.locator('#note').innerText()).toContain('Hunch is not in this group');
    await say(page, '@Hunch between us');
    await seen(page, 'between us');
    await playAs(page, 'Mo');
    expect(await page.getByRole('heading', { level: 2 }).innerText()).toBe('#general');
    expect(await page.locator('body').innerText()).not.toMatch(/Friends|between us/);
    await say(page, 'in the open');
    expect((await bot.nextTyped()).content).toBe('in the open');
  });
});
