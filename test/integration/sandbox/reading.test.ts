import { expect, test } from 'vitest';
import type { Message, User } from '../../../src/sandbox/index.ts';
import { answer, BUTTONS, openInstalls, webhookOf } from './scene.ts';

const QUIET = { allowed_mentions: { parse: [] } };
const mentioning = (...users: User[]): string => users.map(({ id }) => `<@${id}>`).join(' ');

async function openReading() {
  const scene = await openInstalls();
  const { sandbox, rest, channel, messages } = scene;
  async function post(content: string, more: object = QUIET): Promise<Message> {
    await rest.post(messages, { body: { content, ...more } });
    return sandbox.history(channel).at(-1);
  }
  return { ...scene, post };
}

test('a mention that pings nobody names only the reader and the bot', async () => {
  const { sandbox, ada, ben, post } = await openReading();
  const message = await post(`${mentioning(ada, ben, sandbox.bot)} <@!${ada.id}> <@1>`);
  expect(sandbox.textAsSeen(message, ada)).toBe('@Ada @unknown-user @Hunch @Ada @unknown-user');
  expect(sandbox.textAsSeen(message, ben)).toBe('@unknown-user @Ben @Hunch @unknown-user @unknown-user');
});

test('a ping, even a silent one, brings the name for that message alone', async () => {
  const { sandbox, guild, ada, ben, post } = await openReading();
  sandbox.setNick(ben, guild, 'Benji');
  const content = mentioning(ben);
  const posted = [await post(content, {}), await post(content, { flags: 4096 }), await post(content)];
  expect(posted.map((message) => sandbox.textAsSeen(message, ada))).toEqual(['@Benji', '@Benji', '@unknown-user']);
});

test('an author is known while their message is on screen in that channel', async () => {
  const { sandbox, guild, channel, ada, ben, post } = await openReading();
  const message = await post(mentioning(ben));
  sandbox.type(ben, sandbox.addChannel(guild), 'elsewhere');
  expect(sandbox.textAsSeen(message, ada)).toBe('@unknown-user');
  const typed = sandbox.type(ben, channel, 'here');
  expect(sandbox.textAsSeen(message, ada)).toBe('@Ben');
  sandbox.deleteMessage(typed);
  expect(sandbox.textAsSeen(message, ada)).toBe('@unknown-user');
});

test('a command with a public reply makes its user known, and a private reply or a click does not', async () => {
  const { sandbox, channel, rest, ada, ben, post } = await openReading();
  const message = await post(mentioning(ben), { ...QUIET, components: BUTTONS });
  await answer(rest, sandbox.command(ben, channel, 'duel'), 4, { content: 'Private', flags: 64 });
  await answer(rest, sandbox.click(ben, message, 'Go'), 4, { content: 'Pressed' });
  expect(sandbox.textAsSeen(message, ada)).toBe('@unknown-user');
  await answer(rest, sandbox.command(ben, channel, 'duel'), 4, { content: 'Public' });
  expect(sandbox.textAsSeen(message, ada)).toBe('@Ben');
});

test('the members of a chat know each other, and an outsider only from an edit that mentions them', async () => {
  const { sandbox, rest, ada, ben, group, friends } = await openReading();
  const content = mentioning(ben, sandbox.addUser('Mo'));
  for (const chat of [group, friends]) {
    const command = sandbox.command(ada, chat, 'duel');
    await answer(rest, command, 4, { content, ...QUIET });
    const reply = await sandbox.replyTo(command);
    expect(sandbox.textAsSeen(reply, ada)).toBe('@Ben @unknown-user');
    await rest.patch(`${webhookOf(sandbox, command)}/messages/@original`, { body: { content } });
    expect(sandbox.textAsSeen(reply, ada)).toBe('@Ben @Mo');
  }
});

test('escaped mentions, code and other markup stay as they were written', async () => {
  const { sandbox, ada, post } = await openReading();
  const kept = '**\\<@1>** `<@1>` ```\n<@1>\n``` <@&1> <#1> \\\\';
  expect(sandbox.textAsSeen(await post(`${kept}<@1>`), ada)).toBe(`${kept}@unknown-user`);
});

test('a message cannot be read by someone who cannot see it', async () => {
  const { sandbox, channel, rest, ada, ben, post } = await openReading();
  const command = sandbox.command(ben, channel, 'duel');
  await answer(rest, command, 4, { content: 'Private', flags: 64 });
  const [secret, open] = [await sandbox.replyTo(command), await post('Public')];
  expect(() => sandbox.textAsSeen(secret, ada)).toThrow('Ada cannot see');
  sandbox.setOverwrite(channel, ada.id, { deny: ['ViewChannel'] });
  expect(() => sandbox.textAsSeen(open, ada)).toThrow('Ada cannot see');
});
