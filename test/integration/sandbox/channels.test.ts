import { expect, test } from 'vitest';
import { BUTTONS, openScene } from './scene.ts';

const HELLO = { body: { content: 'Hello' } };
const row = (...buttons: object[]): object => ({
  type: 1,
  components: buttons.map((button) => ({ type: 2, style: 1, label: 'Go', custom_id: 'go', ...button })),
});

test.each([
  ['an empty message', { content: ' ' }, 50006],
  ['2,001 characters', { content: 'x'.repeat(2001) }, 50035],
  ['a long custom id', { components: [row({ custom_id: 'x'.repeat(101) })] }, 50035],
  ['a repeated custom id', { components: [row({}), row({})] }, 50035],
  ['six buttons in a row', { components: [row(...[...'abcdef'].map((id) => ({ custom_id: id })))] }, 50035],
  ['a long nonce', { content: 'x', nonce: 'x'.repeat(26) }, 50035],
  ['the ephemeral flag', { content: 'x', flags: 64 }, 50035],
])('a send with %s is a violation', async (_, body, code) => {
  const { sandbox, rest, messages } = await openScene();
  await expect(rest.post(messages, { body })).rejects.toMatchObject({ code });
  expect(sandbox.violations).toMatchObject([{ kind: 'invalid request' }]);
});

test('a message records its pings, its notification and its revisions', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  const content = `@everyone <@${ada.id}>`;
  await rest.post(messages, { body: { content, components: BUTTONS } });
  await rest.post(messages, { body: { content, flags: 4096, allowed_mentions: { parse: [] } } });
  const [loud, quiet] = sandbox.messages(channel);
  expect(loud).toMatchObject({ pings: [ada.id, 'everyone'], notified: true });
  expect(quiet).toMatchObject({ pings: [], notified: false });

  const route = `${messages}/${loud?.id}` as const;
  await expect(rest.patch(route, { body: { flags: 4096 } })).rejects.toMatchObject({ code: 50035 });
  expect(await rest.patch(route, HELLO)).toMatchObject({ edited_timestamp: expect.any(String) });
  expect(loud?.revisions).toMatchObject([{ content }, { content: 'Hello', buttons: [{ label: 'Go' }] }]);
  await rest.delete(route);
  await expect(rest.patch(route, HELLO)).rejects.toMatchObject({ code: 10008 });
});

test.each([
  [60_000, 1],
  [0, 2],
])('with a nonce window of %i ms, a repeated send leaves %i', async (nonceWindowMs, count) => {
  const { sandbox, channel, rest, messages } = await openScene({ nonceWindowMs });
  const body = { content: 'Once', nonce: 'n', enforce_nonce: true };
  await rest.post(messages, { body });
  await rest.post(messages, { body });
  expect(sandbox.messages(channel)).toHaveLength(count);
});

test('permissions bind the bot', async () => {
  const { sandbox, guild, channel, ada, rest, messages } = await openScene();
  const typed = sandbox.type(ada, channel, 'Mine');
  await expect(rest.patch(`${messages}/${typed.id}`, HELLO)).rejects.toMatchObject({ code: 50005 });
  await expect(rest.delete(`${messages}/${typed.id}`)).rejects.toMatchObject({ code: 50013 });

  sandbox.setOverwrite(channel, guild.id, { deny: ['SendMessages', 'ReadMessageHistory'] });
  await expect(rest.post(messages, HELLO)).rejects.toMatchObject({ code: 50013 });
  expect(await rest.get(messages)).toEqual([]);
  sandbox.setOverwrite(channel, sandbox.botId, { allow: ['SendMessages'] });
  await expect(rest.post(messages, HELLO)).resolves.toMatchObject(HELLO.body);

  sandbox.kickBot(guild);
  await expect(rest.post(messages, HELLO)).rejects.toMatchObject({ code: 50001 });
  sandbox.deleteChannel(channel);
  await expect(rest.post(messages, HELLO)).rejects.toMatchObject({ code: 10003 });
});

test('permissions and slowmode bind people, who can still click', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  await rest.post(messages, { body: { components: BUTTONS } });
  const card = await sandbox.waitFor(() => sandbox.messages(channel)[0]);
  sandbox.setSlowmode(channel, 60);
  sandbox.type(ada, channel, '1');
  expect(() => sandbox.type(ada, channel, '2')).toThrow('Slowmode');
  sandbox.setOverwrite(channel, ada.id, { deny: ['SendMessages'] });
  expect(() => sandbox.command(ada, channel, 'ping')).toThrow('may not write');
  expect(sandbox.click(ada, card, 'Go').source).toBe(card);
});

test('an archived thread takes deletes and sends but no edits, and a locked one no sends', async () => {
  const { sandbox, guild, channel, rest } = await openScene();
  await rest.post(`/channels/${channel.id}/threads`, { body: { name: 'Side', type: 11 } });
  const thread = await sandbox.waitFor(() => sandbox.channels(guild).find(({ parentId }) => parentId === channel.id));
  const messages = `/channels/${thread.id}/messages` as const;
  const { id } = (await rest.post(messages, HELLO)) as { id: string };

  sandbox.updateThread(thread, { archived: true });
  await expect(rest.patch(`${messages}/${id}`, HELLO)).rejects.toMatchObject({ code: 50083 });
  await rest.delete(`${messages}/${id}`);
  await rest.post(messages, HELLO);
  expect(thread.archived).toBe(false);
  sandbox.updateThread(thread, { locked: true });
  await expect(rest.post(messages, HELLO)).rejects.toMatchObject({ code: 160005 });
});

test('history comes in pages, newest first, without members', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  const ids = [...'abcde'].map((text) => sandbox.type(ada, channel, text).id);
  const page = async (query: string): Promise<string> => {
    const found = (await rest.get(messages, { query: new URLSearchParams(query) })) as { content: string }[];
    expect(found[0]).not.toHaveProperty('member');
    return found.map(({ content }) => content).join('');
  };
  expect(await page('limit=2')).toBe('ed');
  expect(await page(`limit=2&after=${ids[0]}`)).toBe('cb');
  expect(await page(`before=${ids[2]}`)).toBe('ba');
});

test('a member can be fetched until they leave', async () => {
  const { sandbox, guild, ada, rest } = await openScene();
  const route = `/guilds/${guild.id}/members/${ada.id}` as const;
  expect(await rest.get(route)).toMatchObject({ user: { id: ada.id }, roles: [] });
  sandbox.leave(ada, guild);
  await expect(rest.get(route)).rejects.toMatchObject({ code: 10007 });
});
