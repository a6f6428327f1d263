// What a player does on the playground's page. Each action waits until the bot has answered it.
import type { Locator, Page } from 'playwright-core';

/** The bot takes a second press within 400 ms for a double click, and ignores it. So every press is held this long. */
const PRESS_MS = 450;

const cards = (page: Page): Locator => page.getByRole('log').locator('article:has(.badge) .components:not(:empty)');

/** The bot's newest card, or the newest that has this text. */
export const card = (page: Page, hasText?: string): Locator => cards(page).filter({ hasText }).last();

/** The labels of the number buttons on the newest card. A game that is over has none. */
export const numbersToTap = (page: Page): Promise<string[]> =>
  card(page).getByRole('button', { name: /^\d+$/ }).allInnerTexts();

export async function goTo(page: Page, channel: string): Promise<void> {
  await page.getByRole('navigation').getByRole('button', { name: channel }).click();
  await page.getByRole('heading', { level: 2, name: channel }).waitFor();
}

export async function playAs(page: Page, player: string): Promise<void> {
  await page.getByRole('radio', { name: player }).check();
  await page.getByPlaceholder(`as ${player}`).waitFor();
}

/** Sends a command that the bot answers with a new card. */
export async function say(page: Page, line: string): Promise<void> {
  const answer = cards(page).nth(await cards(page).count());
  await page.getByRole('combobox', { name: 'Message' }).fill(line);
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await answer.waitFor();
}

export async function press(page: Page, label: string): Promise<void> {
  await card(page).getByRole('button', { name: label, exact: true }).click({ delay: PRESS_MS });
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
}

/** Presses a button that opens a modal, and submits `number` in it. */
export async function enter(page: Page, label: string, number: number): Promise<void> {
  await press(page, label);
  await page.getByRole('dialog').getByRole('textbox').fill(String(number));
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export async function skipDay(page: Page): Promise<void> {
  const button = page.getByRole('button', { name: '+1 day' });
  await button.click();
  await button.and(page.locator('[aria-disabled]')).waitFor();
  await button.and(page.locator(':not([aria-disabled])')).waitFor();
}
