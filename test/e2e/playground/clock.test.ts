import { expect, test } from 'vitest';
import { buttonNamed, inBrowser, log, openMenu, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

inBrowser("the playground's clock", (open) => {
  test.for([1280, 390])('at %i px it moves on, and the timestamps go by it', async (width) => {
    const bot = await startPuppet();
    await bot.post(`Starts <t:${Math.round(Date.now() / 1000) + 3 * 86_400}:R>`);
    const page = await open(bot.url, { width, height: 844 });
    const sentAt = () => log(page).locator('header time').innerText();
    await seen(page, 'in 3 days');

    await openMenu(page);
    await buttonNamed(page, '+1 day').press('Enter');
    await seen(page, 'in 2 days');
    await page.getByText('The bot is online').waitFor();
    expect(await sentAt()).toMatch(/^\d+\/\d+\/\d+, \d+:\d+/);

    await openMenu(page);
    const tomorrow = () =>
      new Date(Date.now() + 86_400_000).toLocaleDateString('en-GB', { weekday: 'short', timeZone: 'UTC' });
    const clock = page.getByRole('group', { name: 'Clock' });
    await expect.poll(async () => (await clock.innerText()).includes(tomorrow())).toBe(true);
    await buttonNamed(page, '+1 week').click();
    await seen(page, '5 days ago');
  });
});
