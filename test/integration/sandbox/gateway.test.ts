import { once } from 'node:events';
import { Options } from 'discord.js';
import { expect, test } from 'vitest';
import { connect, newClient, openScene, PLAIN_INTENTS } from './scene.ts';

const contents = (received: { content: string }[]): string[] => received.map(({ content }) => content);
// With its message cache on, discord.js hides a repeated event.
const UNCACHED = { makeCache: Options.cacheWithLimits({ MessageManager: 0 }) };

test('a bad token is refused', async () => {
  const { sandbox } = await openScene();
  await expect(newClient(sandbox).login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });
});

test('Message Content cannot be asked for while it is switched off', async () => {
  const { sandbox, rest } = await openScene({ messageContent: false });
  expect(await rest.get('/applications/@me')).toMatchObject({ flags: 0 });
  await expect(newClient(sandbox).login(sandbox.token)).rejects.toThrow('disallowed intents');
});

test('without Message Content only mentions, DMs and own messages can be read', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene({ messageContent: false });
  const { received } = await connect(sandbox, { intents: PLAIN_INTENTS });
  const mention = `<@${sandbox.botId}> 2`;
  sandbox.type(ada, channel, '1');
  sandbox.type(ada, channel, mention);
  sandbox.type(ada, sandbox.dm(ada), '3');
  await rest.post(messages, { body: { content: '4', nonce: 'n' } });

  await expect.poll(() => contents(received)).toEqual(['', mention, '3', '4']);
  expect(received[3]?.nonce).toBe('n');
  expect(await rest.get(messages)).toMatchObject([{ content: '4' }, { content: mention }, { content: '' }]);
});

test('events need their intent and a channel that the bot can see', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  const hidden = sandbox.addChannel(guild);
  sandbox.setOverwrite(hidden, sandbox.botId, { deny: ['ViewChannel'] });
  const { received } = await connect(sandbox, { intents: ['Guilds', 'GuildMessages', 'MessageContent'] });
  sandbox.type(ada, sandbox.dm(ada), 'direct');
  sandbox.type(ada, hidden, 'hidden');
  sandbox.type(ada, channel, 'open');
  await expect.poll(() => contents(received)).toEqual(['open']);
});

test('each shard receives its own guilds, and shard 0 the DMs', async () => {
  const { sandbox, channel, ada } = await openScene({ shards: 2, latencyMs: 10 });
  const elsewhere = sandbox.addChannel(sandbox.addGuild({ shard: 1 }));
  const bots = await Promise.all([0, 1, 1].map((shard) => connect(sandbox, { shards: [shard], shardCount: 2 })));
  sandbox.type(ada, channel, 'zero');
  sandbox.type(ada, elsewhere, 'one');
  sandbox.type(ada, sandbox.dm(ada), 'direct');
  await expect
    .poll(() => bots.map(({ received }) => contents(received)))
    .toEqual([['zero', 'direct'], ['one'], ['one']]);
});

test('a resume replays what was missed, and on request what was not', async () => {
  const { sandbox, channel, ada } = await openScene();
  const { received } = await connect(sandbox, UNCACHED);
  sandbox.type(ada, channel, 'before');
  await sandbox.waitFor(() => received[0]);
  sandbox.reconnect({ replay: 1 });
  sandbox.type(ada, channel, 'during');
  await sandbox.waitFor(() => received[2]);
  expect(contents(received)).toEqual(['before', 'before', 'during']);
});

test('an invalid session loses the events before the next one', async () => {
  const { sandbox, channel, ada } = await openScene();
  const { client, received } = await connect(sandbox);
  sandbox.invalidateSession();
  sandbox.type(ada, channel, 'lost');
  await once(client, 'shardReady');
  sandbox.type(ada, channel, 'received');
  await expect.poll(() => contents(received)).toEqual(['received']);
});

test('a close code reaches the bot', async () => {
  const { sandbox } = await openScene();
  const { client } = await connect(sandbox);
  client.on('shardError', () => undefined);
  sandbox.closeGateway(4004);
  expect((await once(client, 'shardDisconnect'))[0]).toMatchObject({ code: 4004 });
});

test('held events can be released out of order', async () => {
  const { sandbox, channel, ada } = await openScene();
  const { received } = await connect(sandbox);
  const release = sandbox.holdEvents();
  sandbox.type(ada, channel, 'first');
  sandbox.type(ada, channel, 'second');
  release({ reversed: true });
  await expect.poll(() => contents(received)).toEqual(['second', 'first']);
});

test('changes to the world reach discord.js as its own events', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  const { client } = await connect(sandbox);
  const expectEvent = async (name: string, act: () => unknown): Promise<void> => {
    act();
    await expect(once(client, name)).resolves.toBeDefined();
  };
  const thread = sandbox.addThread(channel);
  await once(client, 'threadCreate');
  await expectEvent('threadUpdate', () => sandbox.updateThread(thread, { archived: true }));
  await expectEvent('threadDelete', () => sandbox.deleteChannel(thread));
  await expectEvent('messageDelete', () => sandbox.deleteMessage(sandbox.type(ada, channel, 'oops')));
  await expectEvent('channelUpdate', () => sandbox.setOverwrite(channel, guild.id, { deny: ['SendMessages'] }));
  const cached = client.guilds.cache.get(guild.id);
  expect(cached?.members.me?.permissionsIn(channel.id).has('SendMessages')).toBe(false);

  await expectEvent('guildUnavailable', () => sandbox.setOutage(guild, true));
  await expectEvent('guildAvailable', () => sandbox.setOutage(guild, false));
  await expectEvent('guildDelete', () => sandbox.kickBot(guild));
  await expectEvent('guildCreate', () => sandbox.inviteBot(guild));
  await expectEvent('channelDelete', () => sandbox.deleteChannel(channel));
});

test('an ephemeral message comes like a DM: to shard 0, under that intent, and without its guild', async () => {
  const { sandbox, ada, rest } = await openScene({ shards: 2 });
  const channel = sandbox.addChannel(sandbox.addGuild({ shard: 1 }));
  const bots = [{ shards: [0] }, { shards: [1] }, { shards: [0], intents: ['Guilds', 'GuildMessages'] }];
  const events = await Promise.all(
    bots.map(async (options) => {
      const { client } = await connect(sandbox, { ...options, shardCount: 2 });
      const received = [];
      for (const name of ['MESSAGE_CREATE', 'MESSAGE_UPDATE'])
        client.ws.on(name, ({ content, guild_id }) => received.push([name, content, guild_id]));
      return received;
    }),
  );
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: [{ name: 'ping', description: 'Ping' }] });
  const { id, token } = sandbox.command(ada, channel, 'ping');
  await rest.post(`/interactions/${id}/${token}/callback`, { body: { type: 4, data: { content: 'one', flags: 64 } } });
  await rest.patch(`/webhooks/${sandbox.botId}/${token}/messages/@original`, { body: { content: 'two' } });

  const expected = [
    ['MESSAGE_CREATE', 'one', undefined],
    ['MESSAGE_UPDATE', 'two', undefined],
  ];
  await expect.poll(() => events).toEqual([expected, [], []]);
});
