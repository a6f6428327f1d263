import { expect, test } from 'vitest';
import { buttonNamed, goTo, inBrowser, log, offered, playAs, say, seen } from './browser.ts';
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

  test('a mention that did not ping is unknown until that person writes in the channel', async () => {
    const bot = await startPuppet();
    const [ada, ben] = [await open(bot.url), await open(bot.url)];
    await playAs(ben, 'Ben');
    await goTo(ben, 'party');
    await say(ben, 'elsewhere');
    const { author } = await bot.nextTyped();
    await bot.post({ content: `Quiet ${author}`, allowedMentions: { parse: [] } });
    await buttonNamed(ada, 'Reply to Hunch').click();
    await say(ada, 'who?');
    await seen(ada, '@Hunch Quiet @unknown-user');
    await bot.post(`Loud ${author}`);
    const mentions = () => log(ada).locator('.content .mention').allInnerTexts();
    await expect.poll(mentions).toEqual(['@unknown-user', '@Ben']);

    await goTo(ben, 'general');
    await seen(ben, /^Quiet @Ben/);
    await say(ben, 'me');
    await expect.poll(mentions).toEqual(['@Ben', '@Ben']);
    await seen(ada, '@Hunch Quiet @Ben');
  });
});
