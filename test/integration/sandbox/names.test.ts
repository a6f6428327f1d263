import { expect, test } from 'vitest';
import { connect, nextInteraction, openInstalls, openScene, recordEvents } from './scene.ts';

test('global names and nicknames come with commands, user options and typed messages', async () => {
  const { sandbox, guild, channel, ben } = await openInstalls();
  const zoe = sandbox.addUser('zoe_99', { globalName: 'Zoë' });
  sandbox.setNick(zoe, guild, 'Captain');
  sandbox.setNick(ben, guild, 'Benji');
  const { client, received } = await connect(sandbox);
  const events = recordEvents(client);

  sandbox.command(zoe, channel, 'duel', { opponent: ben });
  await nextInteraction(client);
  sandbox.type(zoe, channel, '50');
  await sandbox.waitFor(() => received[0]);
  const user = { username: 'zoe_99', global_name: 'Zoë' };
  const resolved = { users: { [ben.id]: { global_name: 'Ben' } }, members: { [ben.id]: { nick: 'Benji' } } };
  expect(events.map(({ d }) => d)).toMatchObject([
    { member: { nick: 'Captain', user }, data: { resolved } },
    { member: { nick: 'Captain' }, author: user },
  ]);
});

test('a person is shown by nickname, or else by global name, or else by username', async () => {
  const { sandbox, guild, channel, ada, rest } = await openScene();
  const plain = sandbox.addUser('Plain', { globalName: null });
  const places = [channel, sandbox.addThread(channel), sandbox.addChannel(sandbox.addGuild()), sandbox.dm(ada)];
  sandbox.setNick(ada, guild, 'Countess');
  expect(places.map((place) => sandbox.displayName(ada, place))).toEqual(['Countess', 'Countess', 'Ada', 'Ada']);
  expect(sandbox.displayName(plain, channel)).toBe('plain');
  expect(await rest.get(`/guilds/${guild.id}/members/${plain.id}`)).toMatchObject({
    nick: null,
    user: { global_name: null },
  });
});

test('a nickname goes when it is cleared, or when its owner leaves', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  for (const drop of [() => sandbox.setNick(ada, guild, null), () => sandbox.leave(ada, guild)]) {
    sandbox.setNick(ada, guild, 'Countess');
    drop();
    expect(sandbox.displayName(ada, channel)).toBe('Ada');
  }
});

test('a display name has 1 to 32 characters', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  expect(() => sandbox.setNick(ada, guild, '')).toThrow('1 to 32');
  expect(() => sandbox.addUser('long', { globalName: 'x'.repeat(33) })).toThrow('1 to 32');
  sandbox.setNick(ada, guild, '🎲'.repeat(32));
  expect(sandbox.displayName(ada, channel)).toBe('🎲'.repeat(32));
});
