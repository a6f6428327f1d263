import { expect, test } from 'vitest';
import { buttonNamed, composer, hasFocus, inBrowser, languageSwitch, menuButton, playAs } from './browser.ts';
import { startPuppet } from './puppet.ts';

inBrowser("the playground's header on a phone", (open) => {
  async function openPhone(width = 390) {
    const bot = await startPuppet();
    return { bot, page: await open(bot.url, { width, height: 844 }) };
  }

  test.for([320, 390])('is one bar at %i px, with the channel and every player', async (width) => {
    const { page } = await openPhone(width);
    expect((await page.locator('#scroller').boundingBox()).y).toBe(48);
    expect((await composer(page).boundingBox()).y).toBeGreaterThan(780);
    expect(await page.getByRole('heading', { level: 2 }).innerText()).toBe('#general');
    for (const player of ['Ben', 'Cleo', 'Mo', 'Ada']) await playAs(page, player);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });

  test('has the channels and the language in a menu that works by keyboard', async () => {
    const { page } = await openPhone();
    const channels = page.getByRole('navigation');
    expect([await channels.count(), await languageSwitch(page).count()]).toEqual([0, 0]);
    await menuButton(page).press('Enter');
    await languageSwitch(page).waitFor();
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('heading', { level: 2, name: '#games' }).waitFor();
    expect(await channels.count()).toBe(0);
    await hasFocus(menuButton(page));
  });

  test('puts an open menu back into the sidebar when the window widens', async () => {
    const { page } = await openPhone();
    await menuButton(page).click();
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.locator(':popover-open').waitFor({ state: 'detached' });
    expect(await buttonNamed(page, 'games').isVisible()).toBe(true);
  });

  test('tells of messages elsewhere, and of a playground that has stopped', async () => {
    const { bot, page } = await openPhone();
    const hasDot = () =>
      menuButton(page).evaluate((node) => globalThis.getComputedStyle(node, '::after').content !== 'none');
    expect(await hasDot()).toBe(false);
    await bot.post('Over here', 'party');
    await page.getByRole('status').filter({ hasText: 'New messages in #party' }).waitFor();
    expect(await hasDot()).toBe(true);
    await bot.stop();
    expect((await page.getByText('The playground has stopped').boundingBox()).width).toBe(390);
  });
});
