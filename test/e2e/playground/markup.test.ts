import { expect, test } from 'vitest';
import { goTo, inBrowser, log, say, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const escaped = (text) => [...text].map((mark) => (PUNCTUATION.includes(mark) ? `\\${mark}` : mark)).join('');

inBrowser('markup in the playground', (open) => {
  async function openChat() {
    const bot = await startPuppet();
    return { bot, page: await open(bot.url) };
  }

  test("a server's emoji is a small picture in the line, and comes from the playground", async () => {
    const { bot, page } = await openChat();
    await bot.post('Win <:gold_cup_1:123> or **<a:party:456>**, not `<:code:1>` or :bare:');
    await seen(page, 'Win or , not <:code:1> or :bare:');
    const pictures = log(page).getByRole('img');
    const loaded = () => pictures.evaluateAll((all) => all.map(({ alt, naturalWidth }) => naturalWidth > 0 && alt));
    await expect.poll(loaded).toEqual([':gold_cup_1:', ':party:']);
    const [first, second] = [await pictures.first().boundingBox(), await pictures.last().boundingBox()];
    expect(first.y).toBe(second.y);
    expect(first.height).toBeLessThan(30);
  });

  test('roles and channels are named, unless the id is not one of theirs', async () => {
    const { bot, page } = await openChat();
    const mentions = () => log(page).locator('.mention').allInnerTexts();
    await say(page, '@Moderator');
    const { content: role, channel, author } = await bot.nextTyped();
    await bot.post(`${channel} @everyone @here <@&${author.id}> <#${author.id}> ${role.replace('&', '')}`);
    await expect
      .poll(mentions)
      .toEqual(['@Moderator', '#general', '@everyone', '@here', '@unknown-role', '#unknown', '@unknown-user']);
    expect(await log(page).locator('button.mention').allInnerTexts()).toEqual(['#general']);

    await goTo(page, 'book-club');
    await say(page, role);
    await expect.poll(mentions).toEqual(['@unknown-role']);
  });

  test('a backslash makes any punctuation plain, and stays before a letter or a digit', async () => {
    const { bot, page } = await openChat();
    const whollyEscaped = [
      PUNCTUATION,
      '**a** ||b|| `c` ```d``` [e](https://example.com) <t:0> <#1>',
      '# f\n-# g\n> h\n- i',
    ];
    const cases = [
      ...whollyEscaped.map((text) => [escaped(text), text]),
      ['1\\. x', '1. x'],
      ['\\<@1> \\<:cup:1> \\@everyone', '<@1> <:cup:1> @everyone'],
      ['discord\\.gg/x', 'discord.gg/x'],
      ['\\a \\1 \\', '\\a \\1 \\'],
    ];
    await bot.post(cases.map(([written]) => written).join('\n'));
    const content = log(page).locator('.content');
    expect(await content.innerText()).toBe(cases.map(([, shown]) => shown).join('\n'));
    expect(await content.locator('*').evaluateAll((all) => all.map(({ tagName }) => tagName))).toEqual(['P']);
  });
});
