import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { goTo, inBrowser, log, composer, playAs, say, seen } from './browser.ts';
import { startEchoBot } from './echo-bot.ts';

inBrowser('the playground page', (open) => {
  test('an empty channel suggests the first three commands, and markdown is drawn', async () => {
    const page = await open(await startEchoBot());
    const starters = page.getByRole('region', { name: 'Get started' }).getByRole('button');
    expect(await starters.locator('strong').allTextContents()).toEqual(['/ask', '/files', '/format']);
    await starters.last().click();
    await seen(page, 'Ada used /format');

    const texts = (selector: string): Promise<string[]> => page.locator(`.content ${selector}`).allInnerTexts();
    expect(await texts('h3')).toEqual(['Title']);
    expect((await texts('p'))[0]).toMatch(
      /^Two {2}spaces, bold and more, a\*b\*, \*plain\*, snake_case_name\n@Ada in #general at 12:00\sAM, in 2 hours$/,
    );
    expect(await texts(':is(strong em, li, blockquote, pre, .subtext)')).toEqual([
      'and',
      'one',
      'two',
      'quoted',
      '# code',
      'small',
    ]);
    expect(await starters.count()).toBe(0);
  });

  test('a whole typed line becomes options of the right types, and a bad one is handed back', async () => {
    const page = await open(await startEchoBot());
    await say(page, '/echo options count:10');
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('whole number from 1 to 9');
    expect(await composer(page).inputValue()).toBe('/echo options count:10');

    await say(page, '/echo options text:a b: c count:3 loud:true who:@Ben role:@Moderator colour:red');
    await seen(page, '{"text":"a b: c","count":3,"loud":true,"who":"Ben","role":"Moderator","colour":"red"}');
  });

  test('suggestions, buttons and modals work by keyboard alone', async () => {
    const page = await open(await startEchoBot());
    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('/');
    expect(await page.getByRole('listbox').getByRole('option').count()).toBe(4);
    await press('e', 'Enter', 'c', 'o', 'l', 'Tab', 'ArrowDown', 'Enter');
    expect(await composer(page).inputValue()).toBe('/echo options colour:blue ');
    await press('Enter', ...'/ask', 'Enter');
    await seen(page, 'Who are you?');
    expect(await page.getByRole('button', { name: 'No', exact: true }).isDisabled()).toBe(true);

    await press('Shift+Tab', 'Enter');
    await page.getByRole('dialog', { name: 'Introductions' }).waitFor();
    await press(...'Zed', 'Enter');
    await seen(page, 'Hello, Zed');
    expect(await log(page).innerText()).not.toContain('Who are you?');
    expect(await page.locator(':focus').getAttribute('role')).toBe('combobox');
  });

  test('a private reply and its files are for one player', async () => {
    const page = await open(await startEchoBot());
    await say(page, '/files');
    const picture = page.getByRole('img', { name: 'A chart' });
    await expect.poll(async () => (await picture.boundingBox())?.width).toBe(40);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('data.json').click()]);
    expect(await readFile(await download.path(), 'utf8')).toBe('{"a":1}');

    await playAs(page, 'Ben');
    expect(await log(page).innerText()).toBe('');
    await playAs(page, 'Ada');
    await page.getByRole('button', { name: 'Dismiss message' }).click();
    await picture.waitFor({ state: 'detached' });
  });

  test('two tabs share a channel, and HTML stays text in both', async () => {
    const url = await startEchoBot();
    const [first, second] = [await open(url), await open(url)];
    await playAs(second, 'Ben');
    const markup = '<img src=x onerror=alert(1)><b>hi</b> [x](javascript:alert(1))';
    await say(second, markup);
    for (const page of [first, second]) {
      await seen(page, markup);
      expect(await log(page).locator('img, b, a').count()).toBe(0);
    }
    await goTo(first, 'Hunch');
    expect(await log(first).innerText()).toBe('');
  });

  test('on a phone, a mention reaches the bot and its new thread can be opened', async () => {
    const page = await open(await startEchoBot(), { width: 360, height: 640 });
    await say(page, `@hunch ${'long'.repeat(50)}`);
    await seen(page, 'Over to');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await log(page).getByRole('button', { name: '#side-thread' }).click();
    await page.getByText('Welcome to #side-thread').waitFor();
  });
});
