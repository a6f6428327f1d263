import { expect, test } from 'vitest';
import { buttonNamed, goTo, inBrowser, log, messageBox, say, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

inBrowser('the chat in the playground', (open) => {
  async function openChat() {
    const bot = await startPuppet();
    return { bot, page: await open(bot.url) };
  }

  test('reactions are drawn under their message', async () => {
    const { bot, page } = await openChat();
    await say(page, '50');
    const typed = await bot.nextTyped();
    for (const emoji of ['🔼', '🔥']) await typed.react(emoji);
    await expect.poll(() => log(page).getByRole('img', { name: 'Reaction' }).allInnerTexts()).toEqual(['🔼 1', '🔥 1']);
    expect(await log(page).innerText()).not.toContain('(edited)');
  });

  test('a reply reaches the bot, and quotes its message as that reads now', async () => {
    const { bot, page } = await openChat();
    const card = await bot.post('# 12 34 <b>56</b>\nRemember these');
    await buttonNamed(page, 'Reply to Hunch').click();
    await page.getByText('Replying to Hunch').waitFor();
    await say(page, '50');
    expect((await bot.nextTyped()).reference.messageId).toBe(card.id);
    await seen(page, '@Hunch 12 34 <b>56</b>');
    await say(page, '51');
    expect((await bot.nextTyped()).reference).toBeNull();

    await card.edit('Hidden');
    await seen(page, '@Hunch Hidden');
    await card.delete();
    await seen(page, 'Original message was deleted');
  });

  test('a reply is called off by Escape, or by leaving the channel', async () => {
    const { bot, page } = await openChat();
    await bot.post('Guess');
    for (const callOff of [() => page.keyboard.press('Escape'), () => goTo(page, 'games')]) {
      await buttonNamed(page, 'Reply to Hunch').click();
      await callOff();
      expect(await page.getByText('Replying to').count()).toBe(0);
    }
  });

  test("the bot's role is offered beside the bot", async () => {
    const { bot, page } = await openChat();
    await messageBox(page).fill('@hu');
    await page.getByRole('option', { name: 'role' }).click();
    await page.keyboard.press('Enter');
    const { content, guild } = await bot.nextTyped();
    expect(content).toBe(`<@&${guild.members.me.roles.botRole.id}>`);
    await seen(page, /^@Hunch$/);
  });
});
