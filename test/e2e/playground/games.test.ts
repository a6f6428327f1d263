// The real bot, started as a newcomer starts it, played in the real page.
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runHunch } from '../../harness/process.ts';
import { goTo, inBrowser, log, playAs, say, seen } from './browser.ts';

/** The bot takes a quicker second press for a double click. */
const BETWEEN_PRESSES_MS = 450;

const lastButton = (page: Page, name: string): Locator => log(page).getByRole('button', { name, exact: true }).last();

function answerTo(question: string, numbers: number[]): number | undefined {
  const [smallest, median, largest] = numbers.toSorted((a, b) => a - b);
  const answers = { smallest, median, largest, sum: numbers.reduce((a, b) => a + b) };
  return Object.entries(answers).find(([word]) => question.includes(word))?.[1];
}

inBrowser('the games in the playground', (open) => {
  let hunch: ReturnType<typeof runHunch>;
  let address: string;
  beforeAll(async () => {
    hunch = runHunch(['playground'], { env: { PLAYGROUND_PORT: '0', DISCORD_TOKEN: 'paste it here' } });
    [address] = await hunch.printed(/http:\/\/127\.0\.0\.1:\d+/);
  });
  afterAll(() => hunch.stop());

  /** Each test has a channel of its own. The suggested games show that the commands are registered. */
  async function openChannel(name: string): Promise<Page> {
    const page = await open(address);
    await goTo(page, name);
    await page.getByRole('button', { name: '/mindreader' }).waitFor();
    return page;
  }

  test('/guess is won by typing, by mention and by modal', async () => {
    const page = await openChannel('general');
    await say(page, '/guess seed:99');
    await seen(page, 'Enter a guess between 1 and 200:');
    await say(page, '259');
    await seen(page, 'Your guess was too high - try again.');
    expect(await log(page).innerText()).toContain('Your guess is out of range.  Pick a number between 1 and 200.');
    await say(page, '@Hunch 100');
    await seen(page, 'Your guess was too low - try again.');

    await lastButton(page, 'Answer').click();
    await page.getByRole('dialog').getByRole('textbox').fill('188');
    await page.keyboard.press('Enter');
    await seen(page, 'You guessed it in 3 tries.');
  });

  test('/memory takes the numbers out of the page', async () => {
    const page = await openChannel('games');
    await say(page, '/memory rounds:2');
    for (const round of [1, 2]) {
      const board = log(page).getByRole('article').filter({ hasText: 'The numbers for this round are:' });
      const shown = await board.getByRole('heading', { name: /\d+\D+\d+\D+\d+/ }).innerText();
      const id = await board.getAttribute('id');
      const numbers = shown.match(/\d+/g)?.map(Number) ?? [];
      expect(numbers, `round ${round}`).toHaveLength(3);

      const question = await page.locator(`#${id}`).getByText('What was the').innerText();
      expect(await page.locator('html').textContent()).not.toContain(shown);
      await say(page, String(answerTo(question, numbers)));
    }
    await seen(page, 'You got 2 out of 2 right.');
  });

  test('/mindreader starts with one click and is played by button', async () => {
    const page = await openChannel('side-table');
    await page.getByRole('button', { name: '/mindreader' }).click();
    for (const [question, answer] of [
      ['Is the number you picked 50?', 'No'],
      ['Is the number less than 50?', 'Yes'],
      ['Is the number you picked 25?', 'No'],
      ['Is the number less than 25?', 'No'],
      ['Is the number you picked 37?', 'Yes'],
    ] as const) {
      await seen(page, question);
      await page.waitForTimeout(BETWEEN_PRESSES_MS);
      await lastButton(page, answer).click();
    }
    await seen(page, 'I WIN!!!');
    expect(await log(page).innerText()).toContain('Number of guesses : 3');
  });

  test('a duel is played in the group DM on a phone, against a friend who has not added the bot', async () => {
    const page = await open(address, { width: 390, height: 760 }, true);
    await goTo(page, 'Friends');
    async function act(player: string, label: string, text?: string): Promise<void> {
      await playAs(page, player);
      await page.waitForTimeout(BETWEEN_PRESSES_MS);
      await lastButton(page, label).tap();
      if (text === undefined) return;
      await page.getByRole('dialog').getByRole('textbox').fill(text);
      await page.keyboard.press('Enter');
    }
    await say(page, '/duel opponent:@Cleo');
    await act('Cleo', 'Accept');
    await act('Cleo', 'Hide a number', '30');
    await act('Ada', 'Hide a number', '10');
    await act('Ada', 'Guess', '25');
    await act('Cleo', 'Lie');
    await seen(page, 'guessed 25 🔽');
    await act('Cleo', 'Guess', '10');
    await seen(page, 'lied about guess 1');
    expect(await log(page).getByRole('article').count()).toBe(1);
    expect(await log(page).evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth)).toBe(true);
  });

  test('/guess is won by tapping alone on a phone, and its review has a picture', async () => {
    const page = await open(address, { width: 390, height: 844 }, true);
    await goTo(page, 'Hunch');
    await say(page, '/guess seed:99');
    const numbers = log(page).getByRole('button', { name: /^\d+$/ });
    for (let tries = 1, tapped = 0; tapped !== 188; tries++) {
      await seen(page, `try ${tries}`);
      const offered = (await numbers.allInnerTexts()).map(Number);
      tapped = offered.includes(188) ? 188 : offered[offered.length >> 1];
      await page.waitForTimeout(BETWEEN_PRESSES_MS);
      await lastButton(page, String(tapped)).tap();
    }
    await seen(page, 'You guessed it in');
    await page.waitForTimeout(BETWEEN_PRESSES_MS);
    await lastButton(page, 'Review').tap();
    const picture = log(page).locator('.gallery img');
    await picture.waitFor();
    await expect.poll(() => picture.evaluate(({ naturalWidth }) => naturalWidth)).toBe(960);
  });

  test('a second player is refused in private, while the first watches in another tab', async () => {
    const [ada, ben] = [await openChannel('party'), await openChannel('party')];
    await playAs(ben, 'Ben');
    await say(ada, '/guess');
    await seen(ben, 'Enter a guess between 1 and 200:');
    await say(ben, '/memory');
    await seen(ben, 'Only you can see this');

    await say(ben, 'good luck');
    await expect.poll(() => log(ada).innerText()).toContain('good luck');
    expect(await log(ada).innerText()).not.toContain('Only you can see this');
  });
});
