import { readFile } from 'node:fs/promises';
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { buttonNamed, hasFocus, inBrowser, log, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

const PHONE = { width: 390, height: 844 };

const text = (content) => ({ type: 10, content });
const button = (label, more = {}) => ({ type: 2, style: 2, label, custom_id: label, ...more });
const row = (...labels) => ({ type: 1, components: labels.map((label) => button(label)) });
const section = (content, accessory) => ({ type: 9, components: [text(content)], accessory });
const gallery = (url) => ({ type: 12, items: [{ media: { url }, description: 'A number line' }] });
const card = (accent, ...components) => ({
  flags: 32768,
  components: [{ type: 17, accent_color: accent, components }],
});
const picture = () => ({ name: 'line.png', attachment: createCanvas(960, 480).toBuffer('image/png') });

const accentBar = (page) =>
  page.locator('.container').evaluate((node) => {
    const { width, backgroundColor } = globalThis.getComputedStyle(node, '::before');
    return `${width} ${backgroundColor}`;
  });

inBrowser('Components V2 in the playground', (open) => {
  async function openCard(message, viewport = undefined) {
    const bot = await startPuppet();
    const posted = await bot.post(message);
    return { bot, posted, page: await open(bot.url, viewport) };
  }

  test('a container has its components in order, and an accent bar that follows edits', async () => {
    const parts = [text('### Guess\nToo high\n-# Small print'), { type: 14 }, text('Next?'), row('1', '2')];
    const { page, posted } = await openCard(card(0x0000ff, ...parts));
    expect(await page.locator('.container').ariaSnapshot()).toBe(
      [
        '- heading "Guess" [level=5]',
        '- paragraph: Too high',
        '- paragraph: Small print',
        '- separator',
        '- paragraph: Next?',
        '- button "1"',
        '- button "2"',
      ].join('\n'),
    );
    expect(await accentBar(page)).toBe('4px rgb(0, 0, 255)');
    await posted.edit(card(undefined, text('Over')));
    await seen(page, 'Over');
    expect([await accentBar(page), await page.locator('.container').innerText()]).toEqual([
      '4px rgba(0, 0, 0, 0)',
      'Over',
    ]);
  });

  test("a section's button stands at the right of its text, has its emoji, and can be pressed", async () => {
    const play = button('Play', { emoji: { name: '🎯' } });
    const { bot, page } = await openCard(card(1, section('Find my number. '.repeat(6), play)), PHONE);
    const words = await log(page).getByText('Find my number').boundingBox();
    const control = await buttonNamed(page, 'Play').boundingBox();
    expect(control.x).toBeGreaterThan(words.x + words.width);
    expect(control.y).toBe(words.y);
    expect(await buttonNamed(page, 'Play').textContent()).toBe('🎯Play');
    await buttonNamed(page, 'Play').click();
    expect((await bot.nextInteraction()).customId).toBe('Play');
  });

  test('on a phone, a picture shrinks and a long row wraps', async () => {
    const controls = row('Answer', 'Rules', 'Play again', 'Review', 'Stop');
    const message = { ...card(1, gallery('attachment://line.png'), controls), files: [picture()] };
    const { page } = await openCard(message, PHONE);
    const image = page.getByRole('img', { name: 'A number line' });
    await expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBe(960);
    const { x, width, height } = await image.boundingBox();
    expect(x + width).toBeLessThan(PHONE.width);
    expect(width / height).toBeCloseTo(2);
    const [first, last] = [
      await buttonNamed(page, 'Answer').boundingBox(),
      await buttonNamed(page, 'Stop').boundingBox(),
    ];
    expect(last.y).toBeGreaterThan(first.y + first.height);
  });

  test('a file can be downloaded, an unused upload is not shown, and an image from elsewhere is a link', async () => {
    const elsewhere = 'http://127.0.0.1:1/line.png';
    const message = card(1, { type: 13, file: { url: 'attachment://data.json' } }, gallery(elsewhere));
    const { page } = await openCard({
      ...message,
      files: [picture(), { name: 'data.json', attachment: Buffer.from('{}') }],
    });
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('data.json').click()]);
    expect(await readFile(await download.path(), 'utf8')).toBe('{}');
    expect(await log(page).getByRole('link', { name: 'A number line' }).getAttribute('href')).toBe(elsewhere);
    expect(await log(page).locator('img').count()).toBe(0);
  });

  test('an edit leaves the buttons that it does not change, and the focus follows one that it moves', async () => {
    const { page, posted } = await openCard(card(1, text('First'), row('1', '2'), row('Stop')));
    const stop = await buttonNamed(page, 'Stop').elementHandle();
    await stop.focus();
    await posted.edit(card(2, text('Second'), { type: 14 }, row('3'), row('4'), row('Stop')));
    await seen(page, 'Second');
    expect(await stop.evaluate((node) => node.matches(':focus'))).toBe(true);
    await posted.edit(card(2, text('Third'), row('Answer', 'Stop')));
    await seen(page, 'Third');
    await hasFocus(buttonNamed(page, 'Stop'));
  });

  test('a classic message turns into a container when it is edited', async () => {
    const { page, posted } = await openCard({ content: 'Plain', components: [row('Go')] });
    await seen(page, 'Plain');
    await posted.edit({ ...card(1, text('Boxed'), row('Go')), content: null });
    await seen(page, 'Boxed');
    expect(await page.locator('.components').innerText()).toBe(await page.locator('.container').innerText());
  });
});
