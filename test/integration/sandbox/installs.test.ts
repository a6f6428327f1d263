// Who has which commands where, and what the bot is told about it.
import { PermissionsBitField, type ChatInputCommandInteraction as CommandInteraction } from 'discord.js';
import { expect, test } from 'vitest';
import type { Channel } from '../../../src/sandbox/index.ts';
import {
  answer,
  BUTTONS,
  connect,
  EVERYWHERE,
  nextInteraction,
  openInstalls,
  openScene,
  recordEvents,
} from './scene.ts';

const MODAL = {
  custom_id: 'm',
  title: 'Guess',
  components: [{ type: 18, label: 'Number', component: { type: 4, custom_id: 'value', style: 1 } }],
};
const names = (commands: { name: string }[]): string[] => commands.map(({ name }) => name);

test('the application says which installs it supports, and commands follow that by default', async () => {
  for (const [userInstall, types] of [
    [undefined, [0, 1]],
    [false, [0]],
  ] as const) {
    const { sandbox, rest } = await openScene({ userInstall });
    const application = (await rest.get('/applications/@me')) as { integration_types_config: object };
    expect(Object.keys(application.integration_types_config).map(Number)).toEqual(types);
    expect(sandbox.commands()).toMatchObject([{ integration_types: types, contexts: null }]);
  }
});

test('with user installs off nobody can install, and one command for them fails the whole list', async () => {
  const { sandbox, rest, ada } = await openScene({ userInstall: false });
  expect(() => sandbox.install(ada)).toThrow('does not support');
  const body = [{ name: 'fine', description: 'Fine' }, EVERYWHERE];
  const put = rest.put(`/applications/${sandbox.botId}/commands`, { body });
  await expect(put).rejects.toMatchObject({ status: 400, code: 50035 });
  expect(names(sandbox.commands())).toEqual(['ping']);
});

test('a command is listed only where an install, its types and its contexts all cover it', async () => {
  const { sandbox, rest, ada, ben, channel, group, friends, commandsOnly, absent } = await openInstalls();
  const body = [
    EVERYWHERE,
    { name: 'plain', description: 'Neither field' },
    { ...EVERYWHERE, name: 'server', integration_types: [0] },
    { ...EVERYWHERE, name: 'own', integration_types: [1] },
    { ...EVERYWHERE, name: 'chats', contexts: [2] },
  ];
  await rest.put(`/applications/${sandbox.botId}/commands`, { body });
  const listed = (place: Channel): string[][] => [ada, ben].map((user) => names(sandbox.commandsFor(user, place)));

  const installed = [
    ['duel', 'plain', 'server', 'own'],
    ['duel', 'plain', 'server'],
  ];
  expect([listed(channel), listed(commandsOnly)]).toEqual([installed, installed]);
  expect([ada, ben].map((user) => names(sandbox.commandsFor(user, sandbox.dm(user))))).toEqual(installed);
  expect(listed(absent)).toEqual([['duel', 'plain', 'own'], []]);
  for (const chat of [group, friends]) expect(listed(chat)).toEqual([['duel', 'own', 'chats'], []]);

  expect(() => sandbox.command(ben, group, 'duel')).toThrow('cannot be used here by Ben');
  sandbox.uninstall(ada);
  expect(() => sandbox.command(ada, group, 'duel')).toThrow('cannot be used here by Ada');
});

test("a guild's own commands need the server's install, whatever types and contexts they name", async () => {
  const { sandbox, rest, ada, guild, channel, commandsOnly, absent } = await openInstalls();
  const body = [{ name: 'local', description: 'Local', integration_types: [1], contexts: [2] }];
  const put = ({ guildId }: Channel): Promise<unknown> =>
    rest.put(`/applications/${sandbox.botId}/guilds/${guildId}/commands`, { body });
  for (const place of [channel, commandsOnly]) {
    await put(place);
    expect(sandbox.command(ada, place, 'local').owners).toEqual({ server: place.guildId });
  }
  await expect(put(absent)).rejects.toMatchObject({ code: 50001 });
  sandbox.kickBot(guild);
  expect(names(sandbox.commandsFor(ada, channel))).toEqual(['duel']);
});

test('a command brings its context, its owners and the users that it names', async () => {
  const { sandbox, ada, ben, channel, group, friends, commandsOnly, absent } = await openInstalls();
  const { client } = await connect(sandbox);
  const events = recordEvents(client);
  for (const [user, place, context, owners] of [
    [ada, channel, 0, { 0: channel.guildId, 1: ada.id }],
    [ben, channel, 0, { 0: channel.guildId }],
    [ben, commandsOnly, 0, { 0: commandsOnly.guildId }],
    [ada, absent, 0, { 1: ada.id }],
    [ada, sandbox.dm(ada), 1, { 0: '0', 1: ada.id }],
    [ben, sandbox.dm(ben), 1, { 0: '0' }],
    [ada, group, 2, { 1: ada.id }],
    [ada, friends, 2, { 1: ada.id }],
  ] as const) {
    for (const opponent of [ben, sandbox.bot]) {
      sandbox.command(user, place, 'duel', { opponent });
      const interaction = await nextInteraction<CommandInteraction>(client);
      expect([interaction.context, interaction.channelId, interaction.user.id]).toEqual([context, place.id, user.id]);
      expect(events.at(-1)?.d.authorizing_integration_owners).toEqual(owners);
      expect(interaction.options.getUser('opponent')).toMatchObject({ id: opponent.id, bot: opponent.bot });
    }
  }
});

test('a place without the bot is described in the interaction, and allows no viewing or sending', async () => {
  const { sandbox, ada, ben, group, friends, commandsOnly, absent } = await openInstalls();
  const { client } = await connect(sandbox);
  const events = recordEvents(client);
  async function arrival(place: Channel): Promise<Record<string, unknown>> {
    sandbox.command(ada, place, 'duel');
    const { appPermissions, memberPermissions } = await nextInteraction(client);
    return { ...events.at(-1)?.d, app: appPermissions.bitfield, maySend: memberPermissions?.has('SendMessages') };
  }
  const inChats = PermissionsBitField.resolve(['AttachFiles', 'EmbedLinks', 'MentionEveryone']);

  expect(await arrival(group)).toMatchObject({ channel: { type: 3, name: 'Friends' }, app: inChats });
  expect(await arrival(friends)).toMatchObject({ channel: { type: 1, recipients: [{ id: ben.id }] }, app: inChats });
  for (const place of [commandsOnly, absent]) {
    expect(await arrival(place)).toMatchObject({
      guild_id: place.guildId,
      guild: { id: place.guildId },
      channel: { id: place.id, type: 0 },
      member: { user: { id: ada.id } },
      maySend: true,
      app: inChats | PermissionsBitField.Flags.UseExternalEmojis,
    });
  }
});

test("anyone in a chat may click and submit, on the strength of the installer's install", async () => {
  const { sandbox, rest, ada, ben, group } = await openInstalls();
  const command = sandbox.command(ada, group, 'duel');
  await answer(rest, command, 4, { content: 'Duel', components: BUTTONS });
  const card = await sandbox.replyTo(command);
  const { client } = await connect(sandbox);
  const events = recordEvents(client);

  const click = sandbox.click(ben, card, 'Go');
  await answer(rest, click, 9, MODAL);
  await answer(rest, sandbox.submitModal(click, '7'), 7, { content: 'Seven' });
  expect(card.content).toBe('Seven');
  sandbox.uninstall(ada);
  sandbox.click(ben, card, 'Go');

  await expect
    .poll(() => events.map(({ d }) => [d.type, d.context, d.authorizing_integration_owners]))
    .toEqual([
      [3, 2, { 1: ada.id }],
      [5, 2, { 1: ada.id }],
      [3, 2, {}],
    ]);
});

test('only its members are in a chat, and a bot is never one', async () => {
  const { sandbox, rest, ada, ben, group, friends } = await openInstalls();
  const mo = sandbox.addUser('Mo');
  sandbox.install(mo);
  for (const chat of [group, friends]) {
    const command = sandbox.command(ada, chat, 'duel');
    await answer(rest, command, 4, { content: 'Duel', components: BUTTONS });
    const card = await sandbox.replyTo(command);
    expect(() => sandbox.type(mo, chat, 'Hi')).toThrow('cannot see');
    expect(() => sandbox.command(mo, chat, 'duel')).toThrow('cannot see');
    expect(() => sandbox.click(mo, card, 'Go')).toThrow('cannot see');
    expect([sandbox.messages(chat, ben), sandbox.messages(chat, mo)]).toEqual([[card], []]);
  }
  expect(sandbox.friendDm(ben, ada)).toBe(friends);
  expect(() => sandbox.friendDm(ada, ada)).toThrow('twice');
  expect(() => sandbox.addGroupDm([ada, sandbox.bot])).toThrow('A bot cannot');
  expect(() => sandbox.addGroupDm([])).toThrow('1 to 10');
});

test('a kick leaves user installs working, and an invitation makes the bot a member', async () => {
  const { sandbox, rest, ada, ben, guild, channel } = await openInstalls();
  sandbox.kickBot(guild);
  expect(() => sandbox.command(ben, channel, 'duel')).toThrow('cannot be used here');
  const { client } = await connect(sandbox);
  expect(sandbox.command(ada, channel, 'duel').owners).toEqual({ user: ada.id });
  expect((await nextInteraction(client)).guildId).toBe(guild.id);

  const newcomer = sandbox.addGuild({ bot: 'absent' });
  const lobby = sandbox.addChannel(newcomer);
  sandbox.inviteBot(newcomer);
  await expect.poll(() => client.guilds.cache.get(newcomer.id)?.members.me?.roles.botRole?.name).toBe('Hunch');
  expect(sandbox.command(ben, lobby, 'duel').owners).toEqual({ server: newcomer.id });
  await expect(rest.post(`/channels/${lobby.id}/messages`, { body: { content: 'Hi' } })).resolves.toBeDefined();
});

test('a guild without the bot reaches its own shard or the first, and a chat always the first', async () => {
  const { sandbox, ada, group } = await openInstalls({ shards: 2 });
  const stranger = sandbox.addChannel(sandbox.addGuild({ shard: 1, bot: 'absent' }));
  const home = sandbox.addChannel(sandbox.addGuild({ shard: 1 }));
  const bots = await Promise.all([0, 1].map((shard) => connect(sandbox, { shards: [shard], shardCount: 2 })));
  const events = bots.map(({ client }) => recordEvents(client));

  const [computed, chat] = [stranger, group].map((place) => sandbox.command(ada, place, 'duel').id);
  sandbox.setStrangersShard('first');
  const [first, member] = [stranger, home].map((place) => sandbox.command(ada, place, 'duel').id);
  await expect
    .poll(() => events.map((received) => received.map(({ d }) => d.id)))
    .toEqual([
      [chat, first],
      [computed, member],
    ]);
});
