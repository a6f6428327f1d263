import {
  MessageFlags,
  StringSelectMenuBuilder,
  type ChannelSelectMenuInteraction,
  type RoleSelectMenuInteraction,
  type StringSelectMenuInteraction,
} from 'discord.js';
import { describe, expect, test } from 'vitest';
import { answer, connect, nextInteraction, openScene } from './scene.ts';

const option = (label, more = {}) => ({ label, value: label.toLowerCase(), ...more });
const menu = (more = {}) => ({ type: 3, custom_id: 'board', options: [option('Daily'), option('Duel')], ...more });
const menuOf = (...options) => menu({ options });
const channelMenu = (more = {}) => ({ type: 8, custom_id: 'channels', placeholder: 'Channels', ...more });
const roleMenu = (more = {}) => ({ type: 6, custom_id: 'roles', placeholder: 'Roles', ...more });
const defaults = (type, ...ids) => ({ default_values: ids.map((id) => ({ id, type })) });
const button = (label) => ({ type: 2, style: 2, label, custom_id: label });
const row = (...components) => ({ type: 1, components });
const classic = (...components) => ({ components });
const layout = (...components) => ({ flags: MessageFlags.IsComponentsV2, components: [{ type: 17, components }] });
const x = (length) => 'x'.repeat(length);
const numberedOptions = (count, more = {}) => Array.from({ length: count }, (_, index) => option(String(index), more));

async function openWith(body) {
  const scene = await openScene();
  await scene.rest.post(scene.messages, { body });
  const [message] = scene.sandbox.messages(scene.channel);
  return {
    ...scene,
    message,
    edit: (changes) => scene.rest.patch(`${scene.messages}/${message.id}`, { body: changes }),
  };
}

async function expectViolation(body, reason) {
  const { sandbox, rest, messages } = await openScene();
  await expect(rest.post(messages, { body })).rejects.toMatchObject({ code: 50035 });
  expect(sandbox.violations).toEqual([{ kind: 'invalid request', detail: expect.stringContaining(reason) }]);
}

describe.each([
  ['a classic message', classic],
  ['a layout', layout],
])('a select menu in %s', (_, bodyWith) => {
  const chosen = { default: true };

  test.each([
    ['outside a row', [menu()], 'components.0.type'],
    ['beside a button', [row(button('Go'), menu())], 'alone in its row'],
    ['beside another', [row(menu(), menu({ custom_id: 'other' }))], 'alone in its row'],
    ["with a button's custom id", [row(menu()), row(button('board'))], 'custom ids must be unique'],
    ["with another's custom id", [row(menu()), row(menu())], 'custom ids must be unique'],
  ])('%s is a violation', (_, components, reason) => expectViolation(bodyWith(...components), reason));

  test.each([
    ['no custom id', menu({ custom_id: undefined }), 'custom_id'],
    ['a long custom id', menu({ custom_id: x(101) }), 'custom_id'],
    ['a long placeholder', menu({ placeholder: x(151) }), 'placeholder'],
    ['no options', menuOf(), '0.options'],
    ['26 options', menuOf(...numberedOptions(26)), '0.options'],
    ['a value twice', menuOf(option('A'), option('a')), 'values must be unique'],
    ['an empty label', menuOf(option('', { value: 'a' })), 'options.0.label'],
    ['a long label', menuOf(option(x(101), { value: 'a' })), 'options.0.label'],
    ['an empty value', menuOf(option('A', { value: '' })), 'options.0.value'],
    ['a long value', menuOf(option('A', { value: x(101) })), 'options.0.value'],
    ['a long description', menuOf(option('A', { description: x(101) })), 'options.0.description'],
    ['a word as an emoji', menuOf(option('A', { emoji: { name: 'go' } })), 'options.0.emoji'],
    ['two defaults', menuOf(option('A', chosen), option('B', chosen)), 'cannot outnumber max_values'],
    ['a negative minimum', menu({ min_values: -1 }), '0.min_values'],
    ['a maximum of 0', menu({ min_values: 0, max_values: 0 }), '0.max_values'],
    ['a minimum above its maximum', menu({ min_values: 2 }), 'cannot exceed max_values'],
    ['a maximum above its options', menu({ max_values: 3 }), 'cannot exceed the number of options'],
    ['a maximum of 26 channels', channelMenu({ max_values: 26 }), '0.max_values'],
    ['a minimum of roles above its maximum', roleMenu({ min_values: 2 }), 'cannot exceed max_values'],
    ['an unknown channel type', channelMenu({ channel_types: [7] }), 'channel_types.0'],
    ['a channel type twice', channelMenu({ channel_types: [0, 0] }), 'types must be unique'],
    ['a role as its default channel', channelMenu(defaults('role', '1')), 'default_values.0.type'],
    ['a name as its default role', roleMenu(defaults('role', 'Hosts')), 'default_values.0.id'],
    ['a default role twice', roleMenu({ ...defaults('role', '1', '1'), max_values: 2 }), 'must be unique'],
    ['too many default channels', channelMenu(defaults('channel', '1', '2')), 'number of default values'],
    ['too few default roles', roleMenu(defaults('role')), 'number of default values'],
  ])('with %s is a violation', (_, component, reason) => expectViolation(bodyWith(row(component)), reason));

  test('may reach every limit', async () => {
    const options = [option(x(100), { description: x(100), ...chosen }), ...numberedOptions(24, chosen)];
    const largest = menu({ custom_id: x(100), placeholder: x(150), options, min_values: 25, max_values: 25 });
    const { message } = await openWith(bodyWith(row(largest)));
    expect(message.menus[0].options).toHaveLength(25);
  });

  test('of channels or roles sends what was chosen, or that it was cleared', async () => {
    const channels = channelMenu({ min_values: 0, max_values: 25, channel_types: [0, 4], ...defaults('channel', '1') });
    const { sandbox, guild, channel, ada, message } = await openWith(
      bodyWith(row(channels), row(roleMenu()), row(menu({ placeholder: 'Board' }))),
    );
    const category = sandbox.addCategory(guild);
    const hosts = sandbox.addRole(guild, 'Hosts');
    const { client } = await connect(sandbox);
    expect(message.menus.map(({ lists, defaultIds }) => [lists, defaultIds])).toEqual([
      ['channels', ['1']],
      ['roles', []],
      [undefined, undefined],
    ]);
    const choose = (placeholder, ...choices) => {
      sandbox.choose(ada, message, placeholder, ...choices);
      return nextInteraction<never>(client);
    };

    const two: ChannelSelectMenuInteraction = await choose('Channels', category, channel);
    expect([two.values, two.channels.map(({ type }) => type)]).toEqual([
      [category.id, channel.id],
      [4, 0],
    ]);
    expect(two.component.toJSON()).toMatchObject(channels);
    expect(await choose('Channels')).toMatchObject({ componentType: 8, values: [] });
    const one: RoleSelectMenuInteraction = await choose('Roles', hosts);
    expect(one.roles.map(({ name }) => name)).toEqual(['Hosts']);
    expect(await choose('Board', 'Duel')).toMatchObject({ customId: 'board', values: ['duel'] });
  });

  test('is read, chosen from and updated through discord.js', async () => {
    const { sandbox, channel, ada } = await openScene();
    const { client } = await connect(sandbox);
    const boards = (shown) =>
      new StringSelectMenuBuilder()
        .setCustomId('board')
        .setPlaceholder('Choose a board')
        .addOptions(
          option('Daily', { description: 'Today', emoji: '📅', default: shown === 'daily' }),
          option('Duel', { default: shown === 'duel' }),
        );
    const card = (shown) => bodyWith(row(button('Back')), row(boards(shown).toJSON()), row(button('Next')));
    await client.channels.cache.get(channel.id).send(card('daily'));
    const [message] = sandbox.messages(channel);
    expect(message.buttons.map((each) => each.row)).toEqual([0, 2]);
    expect(message.menus).toEqual([
      {
        customId: 'board',
        placeholder: 'Choose a board',
        options: [
          { label: 'Daily', value: 'daily', description: 'Today', emoji: '📅', isDefault: true },
          { label: 'Duel', value: 'duel', isDefault: false },
        ],
        minValues: 1,
        maxValues: 1,
        disabled: false,
        row: 1,
      },
    ]);

    const selection = sandbox.select(ada, message, 'Duel');
    const received = await nextInteraction<StringSelectMenuInteraction>(client);
    expect(received.isStringSelectMenu()).toBe(true);
    expect(received).toMatchObject({ customId: 'board', values: ['duel'], user: { id: ada.id } });
    expect(received.component.options[0]).toMatchObject({ description: 'Today', emoji: { name: '📅' }, default: true });
    const rows = [row(button('Back')), row({ type: 3, placeholder: 'Choose a board' }), row(button('Next'))];
    expect(received.message.components.map((each) => each.toJSON())).toMatchObject(bodyWith(...rows).components);

    await received.update(card('duel'));
    expect(await selection.answered).toEqual({ kind: 'update', message });
    expect(message.revisions.map(({ menus }) => menus[0].options[1].isDefault)).toEqual([false, true]);
    expect(sandbox.violations).toEqual([]);
  });
});

test("a menu's words count towards the 4,000 characters of a layout, which a classic message does not have", async () => {
  const worded = row(menu({ placeholder: x(10), options: [option(x(20), { description: x(30) })] }));
  await expectViolation(layout({ type: 10, content: x(3941) }, worded), 'not 4001');
  const { message } = await openWith(layout({ type: 10, content: x(3940) }, worded));
  expect(message.menus).toHaveLength(1);
  const wordy = await openWith(classic(row(menuOf(...numberedOptions(25, { label: x(100), description: x(100) })))));
  expect(wordy.message.menus).toHaveLength(1);
});

test("a menu cannot be a section's accessory", () =>
  expectViolation(layout({ type: 9, components: [{ type: 10, content: 'Hi' }], accessory: menu() }), 'accessory'));

test('a container holds more than the five rows of a classic message', async () => {
  const rows = Array.from({ length: 8 }, (_, index) => row(roleMenu({ custom_id: String(index) })));
  await expectViolation(classic(...rows), 'at most 5 action rows');
  expect((await openWith(layout(...rows))).message.menus).toHaveLength(8);
});

test('a menu offers only the channels of its types that the person can see, and the roles of the server', async () => {
  const body = classic(row(channelMenu({ channel_types: [0] })), row(roleMenu()));
  const { sandbox, guild, channel, ada, message } = await openWith(body);
  const [hidden, elsewhere] = [sandbox.addChannel(guild), sandbox.addGuild()];
  sandbox.setOverwrite(hidden, ada.id, { deny: ['ViewChannel'] });
  for (const choice of [hidden, sandbox.addCategory(guild), sandbox.addChannel(elsewhere), sandbox.botRole(guild)]) {
    expect(() => sandbox.choose(ada, message, 'Channels', choice)).toThrow('does not offer');
  }
  for (const choice of [channel, sandbox.botRole(elsewhere), 'Hosts']) {
    expect(() => sandbox.choose(ada, message, 'Roles', choice)).toThrow('does not offer');
  }
  expect(() => sandbox.choose(ada, message, 'Roles')).toThrow('1 to 1 options, not 0');
  expect(() => sandbox.choose(ada, message, 'Users')).toThrow('No menu "Users" among [Channels, Roles].');
});

test('an edit keeps a menu unless it sends components', async () => {
  const { message, edit } = await openWith(classic(row(menu())));
  await edit({ content: 'Boards' });
  await edit({ components: [] });
  expect(message.revisions.map(({ menus }) => menus.length)).toEqual([1, 1, 0]);
});

test('several options can be chosen from the menu that has them', async () => {
  const days = menu({ custom_id: 'days', options: numberedOptions(3), min_values: 2, max_values: 2 });
  const { sandbox, ada, message } = await openWith(classic(row(menu()), row(days)));
  const { client } = await connect(sandbox);
  expect(() => sandbox.select(ada, message, '0', '0')).toThrow('2 to 2 options, not 1');
  expect(() => sandbox.select(ada, message, '0', '1', '2')).toThrow('2 to 2 options, not 3');
  sandbox.select(ada, message, '2', '0');
  expect(await nextInteraction(client)).toMatchObject({ customId: 'days', values: ['2', '0'] });
});

test("nobody can choose a missing option, from a disabled menu, or in another's ephemeral message", async () => {
  const { sandbox, channel, rest, ada, message } = await openWith(classic(row(menu({ disabled: true }))));
  expect(() => sandbox.select(ada, message, 'Memory')).toThrow('No menu has "Memory" among [Daily, Duel].');
  expect(() => sandbox.select(ada, message, 'Duel')).toThrow('disabled');
  const command = sandbox.command(ada, channel, 'ping');
  await answer(rest, command, 4, { ...classic(row(menu())), flags: MessageFlags.Ephemeral });
  expect(() => sandbox.select(sandbox.addUser('Ben'), command.outcome.message, 'Duel')).toThrow('cannot see');
});
