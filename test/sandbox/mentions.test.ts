import { expect, test } from 'vitest';
import { answer, connect, openScene, PLAIN_INTENTS } from './scene.ts';

test('a reply brings the message that it answers, and pings its author', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  await rest.post(messages, { body: { content: 'Guess' } });
  const { heard } = await connect(sandbox);
  const [card] = sandbox.messages(channel);
  const reply = sandbox.type(ada, channel, '50', { replyTo: card });

  const { type, reference, mentions } = await sandbox.waitFor(() => heard[0]);
  expect([type, reference?.messageId, mentions.repliedUser?.id]).toEqual([19, card.id, sandbox.botId]);
  sandbox.editMessage(reply, '51');
  expect(await rest.get(messages)).toMatchObject([
    { content: '51', mentions: [{ id: sandbox.botId }], referenced_message: { id: card.id, content: 'Guess' } },
    { id: card.id },
  ]);

  sandbox.deleteMessage(card);
  expect(await rest.get(messages)).toMatchObject([{ referenced_message: null }]);
  expect(() => sandbox.type(ada, channel, '52', { replyTo: card })).toThrow('cannot reply');
});

test("without Message Content a reply can be read, unless it is to an interaction's response", async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene({ messageContent: false });
  await rest.post(messages, { body: { content: 'Regular' } });
  await answer(rest, sandbox.command(ada, channel, 'ping'), 4, { content: 'Response' });
  const { heard } = await connect(sandbox, { intents: PLAIN_INTENTS });
  const [regular, response] = sandbox.messages(channel);
  const mention = `<@${sandbox.botId}> 3`;
  sandbox.type(ada, channel, '1', { replyTo: regular });
  sandbox.type(ada, channel, '2', { replyTo: response });
  sandbox.type(ada, channel, mention, { replyTo: response });

  await expect.poll(() => heard.map(({ content }) => content)).toEqual(['1', '', mention]);
  expect(heard[1].mentions.users.has(sandbox.botId)).toBe(true);
});

test('the bot holds a role of its own name, whose mention does not make a message readable', async () => {
  const { sandbox, guild, channel, ada } = await openScene({ messageContent: false });
  const { client, heard } = await connect(sandbox, { intents: PLAIN_INTENTS });
  const { id } = sandbox.botRole(guild);
  expect(client.guilds.cache.get(guild.id)?.members.me?.roles.botRole).toMatchObject({
    id,
    name: 'Hunch',
    managed: true,
  });

  sandbox.type(ada, channel, `<@&${id}> 50`);
  const { content, mentions } = await sandbox.waitFor(() => heard[0]);
  expect([content, [...mentions.roles.keys()], mentions.users.size]).toEqual(['', [id], 0]);
});
