import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { answer, connect, openScene, restFor } from './scene.ts';

const react = (rest, { channelId, id }, emoji = '🔼') =>
  rest.put(Routes.channelMessageOwnReaction(channelId, id, encodeURIComponent(emoji)));

test('reactions are kept in order and once each, and are no edits', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  const { client, received } = await connect(sandbox);
  const typed = sandbox.type(ada, channel, '50');
  const changes = [];
  client.on('messageUpdate', () => changes.push('update'));
  sandbox.onChange(({ kind }) => changes.push(kind));

  for (const emoji of ['🔼', '#️⃣', '🔼']) await (await sandbox.waitFor(() => received[0])).react(emoji);
  expect(typed.reactions).toEqual(['🔼', '#️⃣']);
  expect(sandbox.requests.at(-1)).toMatchObject({ route: 'addReaction', status: 204, channelId: channel.id });
  expect(typed.revisions).toHaveLength(1);
  expect(await rest.get(`${messages}/${typed.id}`)).toMatchObject({
    edited_timestamp: null,
    reactions: [{ emoji: { name: '🔼' }, me: true }, { emoji: { name: '#️⃣' } }],
  });
  expect(changes).toEqual(['reacted', 'reacted']);
});

test.each([
  ['AddReactions', false],
  ['ReadMessageHistory', false],
  ['Connect', true],
] as const)('a reaction needs %s', async (permission, isVoice) => {
  const { sandbox, guild, ada, rest } = await openScene();
  const channel = sandbox.addChannel(guild, { isVoice });
  sandbox.setOverwrite(channel, sandbox.botId, { deny: [permission] });
  await expect(react(rest, sandbox.type(ada, channel, '50'))).rejects.toMatchObject({ code: 50013 });
});

test('a reaction needs an emoji, a public message and a thread that is not archived', async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  const thread = sandbox.addThread(channel);
  const typed = sandbox.type(ada, thread, '50');
  await expect(react(rest, typed, 'up')).rejects.toMatchObject({ code: 10014 });
  sandbox.updateThread(thread, { archived: true });
  await expect(react(rest, typed)).rejects.toMatchObject({ code: 50083 });
  sandbox.deleteMessage(typed);
  await expect(react(rest, typed)).rejects.toMatchObject({ code: 10008 });

  const command = sandbox.command(ada, channel, 'ping');
  await answer(rest, command, 4, { content: 'Psst', flags: 64 });
  await expect(react(rest, await sandbox.replyTo(command))).rejects.toMatchObject({ code: 10008 });
});

test('a DM takes reactions until its author blocks the bot', async () => {
  const { sandbox, ada, rest } = await openScene();
  const typed = sandbox.type(ada, sandbox.dm(ada), '50');
  await react(rest, typed);
  sandbox.blockBot(ada);
  await expect(react(rest, typed, '🔽')).rejects.toMatchObject({ code: 90001, status: 403 });
  expect(typed.reactions).toEqual(['🔼']);
});

test("each channel's reactions have a bucket of their own", async () => {
  const oneAMinute = { limit: 1, windowMs: 60_000 };
  const { sandbox, guild, channel, ada, messages } = await openScene({
    rateLimits: { reaction: oneAMinute, channel: oneAMinute },
  });
  const impatient = () => restFor(sandbox, { rejectOnRateLimit: () => true });
  await react(impatient(), sandbox.type(ada, channel, '1'));
  await expect(react(impatient(), sandbox.type(ada, channel, '2'))).rejects.toMatchObject({ scope: 'user' });
  await react(impatient(), sandbox.type(ada, sandbox.addChannel(guild), '3'));
  await impatient().post(messages, { body: { content: 'Hello' } });
});
