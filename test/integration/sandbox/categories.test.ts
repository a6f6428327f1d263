import { ChannelType, type ChatInputCommandInteraction, type TextChannel } from 'discord.js';
import { expect, test } from 'vitest';
import { connect, nextInteraction, openScene } from './scene.ts';

test('the bot knows which category a channel is in, also after a move and after the category is deleted', async () => {
  const { sandbox, guild, channel } = await openScene();
  const category = sandbox.addCategory(guild, { name: 'Play' });
  const games = sandbox.addChannel(guild, { category });
  const { client } = await connect(sandbox);
  const parents = () => [channel, games].map(({ id }) => (client.channels.cache.get(id) as TextChannel).parentId);
  expect(client.channels.cache.get(category.id).type).toBe(ChannelType.GuildCategory);
  expect(parents()).toEqual([null, category.id]);

  sandbox.moveChannel(channel, category);
  sandbox.moveChannel(games, undefined);
  await expect.poll(parents).toEqual([category.id, null]);
  sandbox.deleteChannel(category);
  await expect.poll(() => client.channels.cache.has(category.id)).toBe(false);
  expect(parents()).toEqual([null, null]);
  expect(() => sandbox.moveChannel(channel, games)).toThrow('not a category');
});

test("a new channel copies its category's overwrites, and a moved one keeps its own", async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  const category = sandbox.addCategory(guild);
  sandbox.setOverwrite(category, guild.id, { deny: ['ViewChannel'] });
  sandbox.moveChannel(channel, category);
  expect(sandbox.type(ada, channel, 'Hi').content).toBe('Hi');
  expect(() => sandbox.type(ada, sandbox.addChannel(guild, { category }), 'Hi')).toThrow('cannot see');
});

test('nobody can write in a category', async () => {
  const { sandbox, guild, rest, ada } = await openScene();
  const category = sandbox.addCategory(guild);
  expect(() => sandbox.type(ada, category, 'Hi')).toThrow('may not write');
  const post = rest.post(`/channels/${category.id}/messages`, { body: { content: 'Hi' } });
  await expect(post).rejects.toMatchObject({ code: 50008 });
});

test("a category is the value of a command's option only if that takes categories", async () => {
  const { sandbox, guild, channel, rest, ada } = await openScene();
  const option = (name, types) => ({ type: 7, name, description: name, channel_types: types });
  const options = [option('any', [0, 4]), option('text', [0])];
  await rest.put(`/applications/${sandbox.botId}/commands`, {
    body: [{ name: 'allow', description: 'Allow', options }],
  });
  const { client } = await connect(sandbox);
  const category = sandbox.addCategory(guild);
  expect(() => sandbox.command(ada, channel, 'allow', { text: category })).toThrow('kind of channel');
  sandbox.command(ada, channel, 'allow', { any: category });
  const received = await nextInteraction<ChatInputCommandInteraction>(client);
  expect(received.options.getChannel('any')).toMatchObject({ id: category.id, type: ChannelType.GuildCategory });
});
