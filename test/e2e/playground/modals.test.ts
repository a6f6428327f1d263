import { expect, test } from 'vitest';
import { buttonNamed, hasFocus, inBrowser, composer, seen } from './browser.ts';
import { card, MODAL, startPuppet } from './puppet.ts';

inBrowser('modals in the playground', (open) => {
  /** Opened by keyboard, with 188 typed in. */
  async function openModal() {
    const bot = await startPuppet();
    await bot.post(card('First', 'Answer'));
    const page = await open(bot.url);
    await buttonNamed(page, 'Answer').press('Enter');
    await (await bot.nextInteraction()).showModal(MODAL);
    const dialog = page.getByRole('dialog');
    const field = dialog.getByRole('textbox', { name: 'Your guess Between 1 and 200' });
    await field.pressSequentially('188');
    return { bot, page, dialog, field };
  }

  async function expectSubmitted(bot) {
    const submit = await bot.nextInteraction();
    expect(submit.fields.getTextInputValue('guess')).toBe('188');
    return submit;
  }

  test.each(['Enter', 'Escape'])('closed by %s, it leaves the focus in the composer, next to the card', async (key) => {
    const { bot, page } = await openModal();
    await page.keyboard.press(key);
    if (key === 'Enter') await (await expectSubmitted(bot)).update(card('Second', 'Answer'));
    await hasFocus(composer(page));
    expect(await composer(page).inputValue()).toBe('');
    await page.keyboard.press('Shift+Tab');
    await hasFocus(buttonNamed(page, 'Answer'));
  });

  test('an answer that times out stays, and can be sent again', async () => {
    const { bot, page, dialog, field } = await openModal();
    await field.press('Enter');
    await field.press('Enter');
    await expectSubmitted(bot);
    await dialog.getByText('The application did not respond.').waitFor();
    await field.press('Enter');
    await (await expectSubmitted(bot)).update(card('Second'));
    await seen(page, 'Second');
    await dialog.waitFor({ state: 'detached' });
  });

  test('an answer that fails after the modal was closed joins what is in the composer', async () => {
    const { page, field } = await openModal();
    await field.press('Enter');
    await field.press('Escape');
    await page.keyboard.type('hello');
    await page.getByRole('alert').getByText('The application did not respond.').waitFor();
    expect(await composer(page).inputValue()).toBe('188 hello');
  });

  test('it can still be sent after a reload', async () => {
    const { bot, page, field } = await openModal();
    await page.reload();
    await field.press('Enter');
    await expectSubmitted(bot);
  });

  test('across a restart it says that it cannot be sent, and keeps the answer', async () => {
    const { bot, page, dialog, field } = await openModal();
    await bot.stop();
    await page.getByText('Reconnecting…').waitFor();
    await field.press('Enter');
    await dialog.getByText('The playground is not running.').waitFor();

    await bot.startAgain();
    await dialog.getByText('The playground was restarted').waitFor();
    await page.reload();
    await dialog.getByText('The playground was restarted').waitFor();
    await field.press('Enter');
    await dialog.getByText(/^This form can no longer be sent/).waitFor();
    await buttonNamed(page, 'Cancel').click();
    expect(await composer(page).inputValue()).toBe('188');
  });
});
