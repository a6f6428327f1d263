import type { Browser, BrowserContext, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { findChromium } from '../../../scripts/screenshots/chromium.ts';
import { WAIT_TIMEOUT_MS } from '../../../src/sandbox/lookout.ts';

export type OpenPage = (url: string, viewport?: { width: number; height: number }, hasTouch?: boolean) => Promise<Page>;

const DESKTOP = { width: 1280, height: 720 };

/** A window costs twice what a tab does, so tests share one. Its first tab keeps it open. */
async function openWindow(browser: Browser, hasTouch: boolean): Promise<BrowserContext> {
  const context = await browser.newContext({ hasTouch, locale: 'en-US', timezoneId: 'UTC' });
  await context.newPage();
  return context;
}

/** Whatever the test, its page may neither reach past the playground nor raise an error. */
async function openPage(window: BrowserContext, url: string, viewport = DESKTOP): Promise<Page> {
  const page = await window.newPage();
  await page.setViewportSize(viewport);
  page.setDefaultTimeout(WAIT_TIMEOUT_MS);
  const hosts = new Set<string>();
  const errors: string[] = [];
  page.on('request', (request) => hosts.add(new URL(request.url()).host));
  page.on('websocket', (socket) => hosts.add(new URL(socket.url()).host));
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => {
    // A page whose playground is restarting knocks in vain.
    if (message.type() === 'error' && !message.text().startsWith('WebSocket connection to'))
      errors.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect({ hosts: [...hosts], errors }).toEqual({ hosts: [new URL(url).host], errors: [] });
  });
  await page.goto(url);
  await page.getByText('The bot is online').waitFor();
  return page;
}

/** A suite that needs Chromium, which takes minutes. It is skipped aloud unless it is asked for. */
export function inBrowser(name: string, defineTests: (open: OpenPage) => void): void {
  const isWanted = process.env.HUNCH_REQUIRE_BROWSER === '1' || Boolean(process.env.CHROMIUM_PATH);
  if (!isWanted)
    process.stderr.write(`Skipped the browser tests of ${name}: set HUNCH_REQUIRE_BROWSER=1 to run them.\n`);

  describe.runIf(isWanted)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      const executablePath = findChromium() ?? expect.fail('There is no Chromium on PATH or at CHROMIUM_PATH.');
      // Loading Playwright takes a second, which a run that skips these tests should not pay.
      const { chromium } = await import('playwright-core');
      browser = await chromium.launch({
        executablePath,
        args: ['--disable-gpu', '--disable-quic'],
      });
    });
    afterAll(() => browser?.close());
    const windows = new Map<boolean, BrowserContext>();
    defineTests(async (url, viewport, hasTouch = false) => {
      const window = windows.get(hasTouch) ?? (await openWindow(browser, hasTouch));
      windows.set(hasTouch, window);
      return openPage(window, url, viewport);
    });
  });
}

export const composer = (page: Page): Locator => page.getByRole('combobox', { name: 'Message' });
export const log = (page: Page): Locator => page.getByRole('log');
export const seen = (page: Page, text: string | RegExp): Promise<void> => log(page).getByText(text).last().waitFor();

export const buttonNamed = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const hasFocus = (locator: Locator): Promise<void> => locator.and(locator.page().locator(':focus')).waitFor();

export async function say(page: Page, line: string): Promise<void> {
  await composer(page).fill(line);
  await composer(page).press('Enter');
}

export async function offered(page: Page, line: string): Promise<string[]> {
  await composer(page).fill(line);
  return page.getByRole('option').locator('strong').allInnerTexts();
}

export const menuButton = (page: Page): Locator => buttonNamed(page, 'Channels, clock and language');

/** Opens the menu that a narrow screen has, and returns whether there is one. */
export async function openMenu(page: Page): Promise<boolean> {
  const hasMenu = await menuButton(page).isVisible();
  if (hasMenu) await menuButton(page).click();
  return hasMenu;
}

export async function goTo(page: Page, channel: string): Promise<void> {
  await openMenu(page);
  await page.getByRole('navigation').getByRole('button', { name: channel }).click();
  await page.getByRole('heading', { level: 2, name: channel }).waitFor();
}

export const languageSwitch = (page: Page): Locator => page.getByRole('combobox', { name: 'Language' });

/** Takes a Discord locale, such as 'pt-BR', and waits until the page has been drawn in it. */
export async function switchLanguage(page: Page, locale: string): Promise<void> {
  const hasMenu = await openMenu(page);
  await languageSwitch(page).selectOption(locale);
  await languageSwitch(page).locator(`option[selected][value="${locale}"]`).waitFor({ state: 'attached' });
  if (hasMenu) await page.keyboard.press('Escape');
}

export async function playAs(page: Page, player: string): Promise<void> {
  await page.getByRole('radio', { name: player }).check();
  await page.getByPlaceholder(`as ${player}`).waitFor();
}
