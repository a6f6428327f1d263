import { expect, test } from 'vitest';
import { buttonNamed, hasFocus, inBrowser, log, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

const PHONE = { width: 390, height: 844 };

const BOARDS = [
  { label: 'Daily', value: 'daily', emoji: { name: '📅' }, description: 'Ranked by skill' },
  { label: 'Duel', value: 'duel', emoji: { name: '⚔️' }, description: 'Ranked by rating' },
  { label: 'Memory', value: 'memory' },
];

const row = (...components) => ({ type: 1, components });
const menuRow = (shown = undefined, more = {}) =>
  row({
    type: 3,
    custom_id: `board:${shown}`,
    placeholder: 'Choose a board',
    options: BOARDS.map((board) => ({ ...board, default: board.value === shown })),
    ...more,
  });
const buttonRow = (label) => row({ type: 2, style: 2, label, custom_id: label });
const card = (shown, more = {}) => ({
  flags: 32768,
  components: [
    { type: 17, components: [{ type: 10, content: `Showing ${shown}` }, menuRow(shown, more), buttonRow('Play')] },
  ],
});

const menu = (page) => log(page).getByRole('combobox');
const box = (page) => page.locator('.select-menu .box');

inBrowser('select menus in the playground', (open) => {
  async function openWith(message, viewport = undefined, hasTouch = false) {
    const bot = await startPuppet();
    await bot.post(message);
    return { bot, page: await open(bot.url, viewport, hasTouch) };
  }

  test('a classic message has its menu between its rows, named by the placeholder that it shows', async () => {
    const { page } = await openWith({ components: [buttonRow('Back'), menuRow(), buttonRow('Next')] });
    expect(await box(page).innerText()).toBe('Choose a board');
    const lines = (await page.locator('.components').ariaSnapshot()).split('\n');
    expect(lines.filter((line) => line.startsWith('-'))).toEqual([
      '- button "Back"',
      '- combobox "Choose a board":',
      '- button "Next"',
    ]);
  });

  test('the keyboard chooses an option, the message waits for the answer, and the focus stays', async () => {
    const { bot, page } = await openWith(card('daily'));
    expect([await box(page).innerText(), await menu(page).inputValue()]).toEqual(['📅 Daily', 'daily']);
    await menu(page).press('Space');
    await hasFocus(page.getByRole('option', { name: 'Daily' }));
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    const selection = await bot.nextInteraction();
    expect(selection).toMatchObject({ componentType: 3, customId: 'board:daily', values: ['duel'] });
    expect([await menu(page).getAttribute('aria-busy'), await buttonNamed(page, 'Play').isDisabled()]).toEqual([
      'true',
      true,
    ]);
    await selection.update(card('duel'));
    await seen(page, 'Showing duel');
    await hasFocus(menu(page));
    expect([await box(page).innerText(), await menu(page).inputValue()]).toEqual(['⚔️ Duel', 'duel']);
  });

  test('a letter jumps to an option of an open menu', async () => {
    const { bot, page } = await openWith(card('daily'));
    await menu(page).press('Space');
    await hasFocus(page.getByRole('option', { name: 'Daily' }));
    for (const key of ['m', 'Enter']) await page.keyboard.press(key);
    expect((await bot.nextInteraction()).values).toEqual(['memory']);
  });

  test('on a phone it is as wide as its card, also with a long label, and works by touch', async () => {
    const long = { label: 'W'.repeat(100), value: 'long', default: true };
    const { bot, page } = await openWith(card('long', { options: [long, ...BOARDS] }), PHONE, true);
    const [words, control] = [await log(page).getByText('Showing').boundingBox(), await menu(page).boundingBox()];
    expect([control.x, control.width]).toEqual([words.x, words.width]);
    expect(control.x + control.width).toBeLessThan(PHONE.width);
    await menu(page).tap();
    await page.getByRole('option', { name: 'Duel Ranked by rating' }).tap();
    expect((await bot.nextInteraction()).values).toEqual(['duel']);
  });

  test('options that share a label stay apart, and a choice that changes nothing can be made again', async () => {
    const options = ['one', 'two'].map((value) => ({ label: '<b>Same</b>', value }));
    const { bot, page } = await openWith({ components: [menuRow(undefined, { options, placeholder: undefined })] });
    for (const reply of ['First', 'Second']) {
      await menu(page).click();
      await log(page).getByRole('option').last().click();
      const selection = await bot.nextInteraction();
      expect([selection.values, await box(page).innerText()]).toEqual([['two'], '<b>Same</b>']);
      await selection.reply(reply);
      await expect.poll(() => box(page).innerText()).toBe('Make a selection');
    }
  });

  test('a disabled menu cannot be used', async () => {
    const { page } = await openWith(card('daily', { disabled: true }));
    expect(await menu(page).isDisabled()).toBe(true);
  });
});
