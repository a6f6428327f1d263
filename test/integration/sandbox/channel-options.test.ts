import { PermissionsBitField, type ChatInputCommandInteraction as CommandInteraction } from 'discord.js';
import { expect, test } from 'vitest';
import { connect, nextInteraction, openScene, recordEvents, type Scene } from './scene.ts';

const pick = (channelTypes?: unknown): object => ({
  name: 'pick',
  description: 'Pick',
  options: [{ type: 7, name: 'channel', description: 'Where', channel_types: channelTypes }],
});

const register = ({ sandbox, rest }: Scene, command: object): Promise<unknown> =>
  rest.put(`/applications/${sandbox.botId}/commands`, { body: [command] });

test("a picked channel arrives with the picker's and the bot's permissions in it", async () => {
  const scene = await openScene();
  const { sandbox, guild, channel, ada } = scene;
  await register(scene, pick());
  const games = sandbox.addChannel(guild, { name: 'games' });
  sandbox.setOverwrite(games, ada.id, { allow: ['ManageMessages'] });
  sandbox.setOverwrite(games, sandbox.botId, { deny: ['SendMessages'] });
  const { client } = await connect(sandbox);
  const events = recordEvents(client);

  sandbox.command(ada, channel, 'pick', { channel: games });
  const { options } = await nextInteraction<CommandInteraction>(client);
  expect(options.getChannel('channel')?.id).toBe(games.id);
  const picked = events[0].d.data.resolved.channels[games.id];
  expect(picked).toMatchObject({ id: games.id, name: 'games', type: 0, parent_id: null });
  expect(picked).not.toHaveProperty('permission_overwrites');
  const missing = (bits: string): string[] =>
    new PermissionsBitField(BigInt(bits)).missing(['SendMessages', 'ManageMessages']);
  expect(missing(picked.permissions)).toEqual([]);
  expect(missing(picked.app_permissions).sort()).toEqual(['ManageMessages', 'SendMessages']);
});

test('a thread names its parent, as an option and as the place of a command', async () => {
  const scene = await openScene();
  const { sandbox, channel, ada } = scene;
  await register(scene, pick([0, 11]));
  const thread = sandbox.addThread(channel);
  const { client } = await connect(sandbox);
  const events = recordEvents(client);

  sandbox.command(ada, thread, 'pick', { channel: thread.id });
  await nextInteraction(client);
  const described = { id: thread.id, type: 11, parent_id: channel.id, thread_metadata: { archived: false } };
  expect(events[0].d).toMatchObject({
    channel: described,
    data: { resolved: { channels: { [thread.id]: described } } },
  });
});

test('only a visible channel of this server and of a listed type can be picked', async () => {
  const scene = await openScene();
  const { sandbox, guild, channel, ada } = scene;
  await register(scene, pick([0]));
  const [hidden, deleted] = [sandbox.addChannel(guild), sandbox.addChannel(guild)];
  sandbox.setOverwrite(hidden, ada.id, { deny: ['ViewChannel'] });
  sandbox.deleteChannel(deleted);

  for (const picked of [hidden, deleted, sandbox.addChannel(sandbox.addGuild()), sandbox.dm(ada), ada]) {
    expect(() => sandbox.command(ada, channel, 'pick', { channel: picked })).toThrow('a channel of this server');
  }
  for (const picked of [sandbox.addThread(channel), sandbox.addChannel(guild, { isVoice: true })]) {
    expect(() => sandbox.command(ada, channel, 'pick', { channel: picked })).toThrow('that kind of channel');
  }
});

test('channel types must be known and listed once', async () => {
  const scene = await openScene();
  for (const types of [[99], [0, 0], ['text']]) {
    await expect(register(scene, pick(types))).rejects.toMatchObject({ code: 50035 });
  }
  expect(await register(scene, pick([0, 5, 15]))).toMatchObject([{ options: [{ channel_types: [0, 5, 15] }] }]);
});
