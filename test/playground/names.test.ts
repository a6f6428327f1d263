import { expect, test } from 'vitest';
import { goTo, inBrowser, log, offered, playAs, say, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

inBrowser('names in the playground', (open) => {
  test('a nickname is shown in its own server only, and either name makes a mention', async () => {
    const bot = await startPuppet();
    await bot.register([{ name: 'ping', description: 'Ping' }]);
    const page = await open(bot.url);
    const authors = () => log(page).locator('header strong').allInnerTexts();
    await playAs(page, 'Cleopatra');
    expect(await offered(page, '@cleop')).toEqual(['@Cleo']);
    await say(page, '@Cleopatra is @Cleo');
    const { author, content } = await bot.nextTyped();
    expect(content).toBe(`${author} is ${author}`);
    await seen(page, '@Cleopatra is @Cleopatra');
    await say(page, '/ping');
    await (await bot.nextInteraction()).reply('Pong');
    await seen(page, 'Cleopatra used /ping');
    expect(await authors()).toEqual(['Cleopatra', 'Hunch']);

    await goTo(page, 'Friends');
    await say(page, 'hello');
    await expect.poll(authors).toEqual(['Cleo']);
  });
});
