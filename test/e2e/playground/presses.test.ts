import { expect, test } from 'vitest';
import { buttonNamed, hasFocus, inBrowser, log, composer, seen } from './browser.ts';
import { card, startPuppet } from './puppet.ts';

inBrowser('buttons in the playground', (open) => {
  async function openCard(...screen) {
    const bot = await startPuppet();
    await bot.post(card('First', 'Yes', 'No'));
    const page = await open(bot.url, ...screen);
    return { bot, page, yes: buttonNamed(page, 'Yes'), no: buttonNamed(page, 'No') };
  }

  test('a pressed button waits until it is answered, and its card takes no other press', async () => {
    const { bot, page, yes, no } = await openCard();
    await yes.click();
    const press = await bot.nextInteraction();
    expect([await yes.getAttribute('aria-busy'), await no.isDisabled()]).toEqual(['true', true]);
    await no.dispatchEvent('click');
    await press.deferUpdate();

    await yes.click();
    expect((await bot.nextInteraction()).customId).toBe('First:Yes');
    await page.getByRole('alert').getByText('The application did not respond.').waitFor();
    expect([await yes.getAttribute('aria-busy'), await no.isDisabled()]).toEqual([null, false]);
  });

  test('a button stops waiting when the playground stops', async () => {
    const { bot, page, yes } = await openCard();
    await yes.click();
    await bot.nextInteraction();
    await bot.stop();
    await page.getByText('The playground stopped before it answered.').waitFor();
    expect(await yes.isDisabled()).toBe(false);
  });

  test('a click leaves the focus in the composer', async () => {
    const { bot, page, yes } = await openCard();
    await yes.click();
    await (await bot.nextInteraction()).update(card('Second', 'Yes', 'No'));
    await seen(page, 'Second');
    await hasFocus(composer(page));
  });

  test('a tap brings up no keyboard, and leaves no button for Enter', async () => {
    const { bot, page, yes } = await openCard({ width: 390, height: 700 }, true);
    await yes.tap();
    await bot.nextInteraction();
    expect(await page.locator(':focus').count()).toBe(0);
  });

  test('what is typed or pasted on a button goes to the composer', async () => {
    const { bot, page, yes } = await openCard();
    await yes.press('Space');
    await (await bot.nextInteraction()).deferUpdate();
    await page.keyboard.type('4 2');
    for (const key of ['ControlOrMeta+a', 'ControlOrMeta+c', 'End']) await page.keyboard.press(key);
    await yes.press('ControlOrMeta+v');
    await page.keyboard.press('Enter');
    expect((await bot.nextTyped()).content).toBe('4 24 2');
  });

  test('the keyboard stays with a card that is updated, also while it has no buttons', async () => {
    const { bot, page, no } = await openCard();
    await bot.post(card('Another game', 'Other'));
    await no.focus();
    await page.keyboard.down('Enter');
    await (await bot.nextInteraction()).update(card('Second', 'Yes', 'No'));
    await expect.poll(() => no.isDisabled()).toBe(false);
    await hasFocus(no);
    // Still held, the key repeats.
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await no.isDisabled()).toBe(false);

    await page.keyboard.press('Enter');
    const press = await bot.nextInteraction();
    await press.update(card('Watch'));
    await seen(page, 'Watch');
    await press.editReply(card('Third', 'Answer'));
    await seen(page, 'Third');
    await page.keyboard.press('Tab');
    await hasFocus(buttonNamed(page, 'Answer'));
  });

  test('the keyboard follows a press to the new card that answers it', async () => {
    const { bot, page, yes } = await openCard();
    await yes.press('Enter');
    await (await bot.nextInteraction()).reply(card('Second', 'Go on'));
    await hasFocus(log(page).getByRole('article').last().locator('.components'));
    for (const key of ['Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect((await bot.nextInteraction()).customId).toBe('Second:Go on');
  });
});
