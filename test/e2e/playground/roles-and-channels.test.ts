import { expect, test } from 'vitest';
import { buttonNamed, composer, hasFocus, inBrowser, log, offered, playAs, say, seen } from './browser.ts';
import { startPuppet } from './puppet.ts';

const PHONE = { width: 390, height: 844 };

const row = (menu) => ({ type: 1, components: [{ min_values: 0, ...menu }] });
const chosen = (type, ids) => ids.map((id) => ({ id, type }));
const panel = ({ channels = [], roles = [], ...more } = {}) => ({
  flags: 32768,
  components: [
    {
      type: 17,
      components: [
        { type: 10, content: `${channels.length} channels and ${roles.length} roles` },
        row({
          type: 8,
          custom_id: 'channels',
          placeholder: 'Game channels',
          channel_types: [0, 4],
          max_values: 25,
          default_values: chosen('channel', channels),
          ...more,
        }),
        row({ type: 6, custom_id: 'role', placeholder: 'Host role', default_values: chosen('role', roles) }),
      ],
    },
  ],
});

const boxes = (page) => page.locator('.select-menu .box').allInnerTexts();
const checkbox = (page, name) => page.getByRole('checkbox', { name });

inBrowser('roles and categories in the playground', (open) => {
  async function openWith(message, viewport = undefined, hasTouch = false) {
    const bot = await startPuppet();
    await bot.post(message);
    return { bot, page: await open(bot.url, viewport, hasTouch) };
  }

  test('a role menu lists the roles from the top, sends one, and can be cleared', async () => {
    const { bot, page } = await openWith(panel());
    await page.getByRole('combobox', { name: 'Host role' }).click();
    expect(await log(page).getByRole('option').allInnerTexts()).toEqual([
      '@Hunch',
      '@Moderator',
      '@Hosts',
      '@Champion',
    ]);
    await page.getByRole('option', { name: 'Hosts' }).click();
    const selection = await bot.nextInteraction();
    expect(selection.roles.map(({ name }) => name)).toEqual(['Hosts']);
    await selection.update(panel({ roles: selection.values }));
    await seen(page, '1 roles');
    expect(await boxes(page)).toEqual(['Game channels', '@Hosts']);
    await buttonNamed(page, 'Clear Host role').click();
    expect(await bot.nextInteraction()).toMatchObject({ customId: 'role', values: [] });
  });

  test('the keyboard ticks several channels, which are sent once, when the list closes with a change', async () => {
    const { bot, page } = await openWith(panel());
    const menu = buttonNamed(page, 'Game channels');
    for (const keys of [['Escape'], ['Space', 'ArrowDown', 'Enter', 'Escape']]) {
      await menu.press('Enter');
      await hasFocus(checkbox(page, '#general'));
      for (const key of keys) await page.keyboard.press(key);
    }
    const selection = await bot.nextInteraction();
    expect(selection.channels.map(({ name }) => name)).toEqual(['general', 'Arcade']);
    await selection.update(panel({ channels: selection.values }));
    await seen(page, '2 channels');
    await hasFocus(menu);
    expect(await boxes(page)).toEqual(['#general, 📁 Arcade', 'Host role']);

    await menu.press('Enter');
    await hasFocus(checkbox(page, '#general'));
    for (const key of ['Space', 'End', 'Tab', 'Tab']) await page.keyboard.press(key);
    expect((await bot.nextInteraction()).channels.map(({ name }) => name)).toEqual(['Arcade']);
  });

  test('on a phone the list is on the screen, and takes neither too few channels nor too many', async () => {
    const { bot, page } = await openWith(panel({ min_values: 2, max_values: 2, default_values: null }), PHONE, true);
    await buttonNamed(page, 'Game channels').tap();
    const { x, y, width, height } = await page.getByRole('group', { name: 'Game channels' }).boundingBox();
    expect(Math.min(x, y, PHONE.width - x - width, PHONE.height - y - height)).toBeGreaterThan(0);
    await checkbox(page, '#general').tap();
    await buttonNamed(page, 'Done').tap();

    await buttonNamed(page, 'Game channels').tap();
    for (const name of ['#games', '#party']) await checkbox(page, name).tap();
    expect(await checkbox(page, '#general').isDisabled()).toBe(true);
    await composer(page).tap();
    expect((await bot.nextInteraction()).channels.map(({ name }) => name)).toEqual(['games', 'party']);
  });

  test("a command's options offer the category and @everyone, and a message names the category", async () => {
    const { bot, page } = await openWith('Hello');
    const options = [
      { type: 7, name: 'channel', description: 'Where', channel_types: [0, 4] },
      { type: 8, name: 'role', description: 'Who' },
    ];
    await bot.register([{ name: 'allow', description: 'Allow', options }]);
    await expect.poll(() => offered(page, '/allow channel:')).toEqual(['#general', '#Arcade', '#games', '#party']);
    expect(await offered(page, '/allow role:')).toEqual(['@Moderator', '@Hosts', '@Champion', '@everyone']);
    await say(page, '/allow channel:#Arcade role:@everyone');
    const command = await bot.nextInteraction();
    expect(command.options.getRole('role').id).toBe(command.guildId);
    await command.reply(`Allowed in ${command.options.getChannel('channel')}`);
    await seen(page, 'Allowed in #Arcade');
  });

  test('a role or @everyone highlights a message only for those whom it really pings', async () => {
    const { page } = await openWith('Hello');
    const highlighted = () => log(page).locator('.pinging .content').allInnerTexts();
    for (const player of ['Ada', 'Mo']) {
      await playAs(page, player);
      for (const whom of ['@Hosts', '@everyone']) {
        await say(page, `${whom} from ${player}`);
        await seen(page, `${whom} from ${player}`);
      }
    }
    await playAs(page, 'Ben');
    expect(await highlighted()).toEqual(['@Hosts from Mo', '@everyone from Mo']);
    await playAs(page, 'Ada');
    expect(await highlighted()).toEqual(['@everyone from Mo']);
  });
});
