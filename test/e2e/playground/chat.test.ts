import { expect, test } from 'vitest';
import { buttonNamed, goTo, inBrowser, log, composer, say, seen } from './browser.ts';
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
    await composer(page).fill('@hu');
    await page.getByRole('option', { name: 'role' }).click();
    await page.keyboard.press('Enter');
    const { content, guild } = await bot.nextTyped();
    expect(content).toBe(`<@&${guild.members.me.roles.botRole.id}>`);
    await seen(page, /^@Hunch$/);
  });

  test('messages that arrive below a reader are counted, and leave the reader in place', async () => {
    const { bot, page } = await openChat();
    await bot.post(`Top${'\nline'.repeat(80)}`);
    await seen(page, 'Top');
    const below = page.getByRole('status').getByRole('button', { name: 'below' });
    expect(await below.count()).toBe(0);

    const first = log(page).getByRole('article').first();
    await first.locator('header').scrollIntoViewIfNeeded();
    const place = await first.boundingBox();
    for (const text of ['One', 'Two']) await bot.post(text);
    await expect.poll(() => below.innerText()).toBe('2 new messages below');
    expect((await first.boundingBox()).y).toBeCloseTo(place.y, -1);
    await below.click();
    await below.waitFor({ state: 'detached' });
    expect((await log(page).getByText('Two').boundingBox()).y).toBeLessThan(page.viewportSize().height);
  });

  test('messages in another channel are counted until it is opened', async () => {
    const { bot, page } = await openChat();
    await bot.post('Here');
    for (const text of ['One', 'Two']) await bot.post(text, 'party');
    await buttonNamed(page, 'party, 2 new messages').waitFor();
    const notice = page.getByRole('status').filter({ hasText: 'New messages in' });
    expect(await notice.textContent()).toBe('New messages in #party');
    await goTo(page, 'party');
    await goTo(page, 'games');
    expect(await notice.count()).toBe(0);
  });

  test('a restart is explained, also after a reload, until that is acknowledged', async () => {
    const { bot, page } = await openChat();
    const notice = page.getByRole('status').filter({ hasText: 'The playground was restarted.' });
    const noticesAfterReload = async () => {
      await page.reload();
      await page.getByText('The bot is online').waitFor();
      return notice.count();
    };
    expect(await noticesAfterReload()).toBe(0);

    await bot.stop();
    await bot.startAgain();
    expect(await notice.innerText()).toContain('The chat, private cards and the threads that the bot made are gone.');
    expect(await noticesAfterReload()).toBe(1);
    await buttonNamed(page, 'Got it').click();
    expect([await notice.count(), await noticesAfterReload()]).toEqual([0, 0]);
  });
});
