import { expect, test } from 'vitest';
import { buttonNamed, inBrowser, languageSwitch, log, composer, playAs, say, seen, switchLanguage } from './browser.ts';
import { card, MODAL, startPuppet } from './puppet.ts';

const MODES = [
  { value: 'solo', name: 'On my own', name_localizations: { ru: 'в одиночку' } },
  { value: 'party', name: 'With everyone', name_localizations: { ru: 'игра на max' } },
];
const GUESS = {
  name: 'guess',
  description: 'Guess',
  description_localizations: { de: 'Raten', 'en-GB': 'Have a guess', 'es-ES': 'Adivina' },
  options: [
    { type: 3, name: 'mode', description: 'How', description_localizations: { ru: 'Как' }, choices: MODES },
    { type: 4, name: 'max', description: 'Highest', description_localizations: { 'es-419': 'Máximo' } },
  ],
};

async function suggested(page, line) {
  await composer(page).fill(line);
  return page.getByRole('listbox').getByRole('option').allInnerTexts();
}

inBrowser('languages in the playground', (open) => {
  async function openGuess(viewport = undefined) {
    const bot = await startPuppet();
    await bot.register([GUESS]);
    return { bot, page: await open(bot.url, viewport) };
  }

  test("the switch offers the bot's languages, and suggestions follow it with Discord's fallbacks", async () => {
    const { page } = await openGuess();
    expect(await languageSwitch(page).locator('option').allTextContents()).toEqual([
      'English (United States)',
      'Deutsch',
      'English (United Kingdom)',
      'Español (Latinoamérica)',
      'Español (España)',
      'Русский',
      'Italiano (not translated)',
    ]);
    const descriptions = { de: 'Raten', 'en-US': 'Have a guess', 'es-419': 'Adivina', it: 'Guess' };
    for (const [locale, description] of Object.entries(descriptions)) {
      await switchLanguage(page, locale);
      expect(await suggested(page, '/')).toEqual([`/guess ${description}`]);
    }
  });

  test('a choice is entered by its value or by either name, spaces and all', async () => {
    const { bot, page } = await openGuess();
    await switchLanguage(page, 'ru');
    expect(await suggested(page, '/guess ')).toEqual(['mode Как', 'max Highest']);
    expect(await suggested(page, '/guess mode:В од')).toEqual(['solo в одиночку']);
    await page.keyboard.press('Enter');
    expect(await composer(page).inputValue()).toBe('/guess mode:solo ');

    // The Russian name ends in the name of an option, which Enter must not complete.
    for (const typed of ['party', 'with everyone', 'Игра на max', 'игра на max max:9']) {
      await say(page, `/guess mode:${typed}`);
      const command = await bot.nextInteraction();
      expect([command.locale, command.options.getString('mode')]).toEqual(['ru', 'party']);
      await command.reply('Fine');
    }
  });

  test('each player has their own, for times too, and it outlasts a reload and a restart', async () => {
    const { bot, page } = await openGuess();
    await bot.post(`<t:0:D>, <t:${Math.floor(Date.now() / 1000) + 7300}:R>`);
    await seen(page, 'January 1, 1970, in 2 hours');
    await switchLanguage(page, 'de');
    await seen(page, '1. Januar 1970, in 2 Stunden');
    expect(await log(page).locator('header time').innerText()).toMatch(/^\d\d:\d\d$/);
    await playAs(page, 'Ben');
    expect(await languageSwitch(page).inputValue()).toBe('en-US');
    await switchLanguage(page, 'ru');
    await page.reload();
    await seen(page, '1 января 1970 г., через 2 часа');

    await bot.stop();
    await bot.startAgain();
    await buttonNamed(page, 'Got it').waitFor();
    await playAs(page, 'Ada');
    await expect.poll(() => languageSwitch(page).inputValue()).toBe('de');
  });

  test('on a phone, the longest labels fit and Cyrillic is in the font of the page', async () => {
    const { bot, page } = await openGuess({ width: 390, height: 740 });
    const compound = 'Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungsstelle';
    const sentence = 'Сыграть ещё раз с теми же самыми настройками и тем же соперником';
    await switchLanguage(page, 'ru');
    await bot.post(card('Я загадал число', compound, sentence, 'Да', 'Нет'));
    await buttonNamed(page, 'Да').click();
    const field = { ...MODAL.components[0], label: 'Щ'.repeat(45), description: sentence };
    const press = await bot.nextInteraction();
    await press.showModal({ ...MODAL, title: compound.slice(0, 45), components: [field] });
    await page.getByRole('dialog').waitFor();

    const tooWide = await page
      .locator('html, #scroller, .language, .row, .button, dialog')
      .evaluateAll((all) => all.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.outerHTML));
    expect(tooWide).toEqual([]);
    expect(await page.evaluate(`document.fonts.load('16px Inter', 'Я').then(({ length }) => length)`)).toBe(1);
  });
});
