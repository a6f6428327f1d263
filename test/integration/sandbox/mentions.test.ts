import { expect, test } from 'vitest';
import type { Message } from '../../../src/sandbox/index.ts';
import { answer, connect, openInstalls, openScene, PLAIN_INTENTS, webhookOf } from './scene.ts';

test('a reply brings the message that it answers, and pings its author', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  await rest.post(messages, { body: { content: 'Guess' } });
  const { received } = await connect(sandbox);
  const [card] = sandbox.messages(channel);
  const reply = sandbox.type(ada, channel, '50', { replyTo: card });

  const { type, reference, mentions } = await sandbox.waitFor(() => received[0]);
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
  const { received } = await connect(sandbox, { intents: PLAIN_INTENTS });
  const [regular, response] = sandbox.messages(channel);
  const mention = `<@${sandbox.botId}> 3`;
  sandbox.type(ada, channel, '1', { replyTo: regular });
  sandbox.type(ada, channel, '2', { replyTo: response });
  sandbox.type(ada, channel, mention, { replyTo: response });

  await expect.poll(() => received.map(({ content }) => content)).toEqual(['1', '', mention]);
  expect(received[1].mentions.users.has(sandbox.botId)).toBe(true);
});

test('the bot holds a role of its own name, whose mention does not make a message readable', async () => {
  const { sandbox, guild, channel, ada } = await openScene({ messageContent: false });
  const { client, received } = await connect(sandbox, { intents: PLAIN_INTENTS });
  const { id } = sandbox.botRole(guild);
  expect(client.guilds.cache.get(guild.id)?.members.me?.roles.botRole).toMatchObject({
    id,
    name: 'Hunch',
    managed: true,
  });

  sandbox.type(ada, channel, `<@&${id}> 50`);
  const { content, mentions } = await sandbox.waitFor(() => received[0]);
  expect([content, [...mentions.roles.keys()], mentions.users.size]).toEqual(['', [id], 0]);
});

test('a response notifies those that it may mention and who can see it, and no edit notifies anyone', async () => {
  const { sandbox, rest, ada, ben, group } = await openInstalls();
  const outsider = sandbox.addUser('Mo');
  const content = `<@${ada.id}> <@${ben.id}> <@${outsider.id}>`;
  async function respond(type: number, data?: object): Promise<Message | undefined> {
    const command = sandbox.command(ada, group, 'duel');
    await answer(rest, command, type, data);
    await rest.patch(`${webhookOf(sandbox, command)}/messages/@original`, { body: { content } });
    return command.outcome?.message;
  }

  const card = await respond(4, { content, allowed_mentions: { users: [ben.id, outsider.id] } });
  expect(card?.revisions[0].pings).toEqual([ben.id, outsider.id]);
  expect(card).toMatchObject({ pings: [ada.id, ben.id, outsider.id], pinged: [ben.id] });
  for (const quiet of [respond(5), respond(4, { content, flags: 64 }), respond(4, { content, flags: 4096 })]) {
    expect((await quiet)?.pinged).toEqual([]);
  }
});
