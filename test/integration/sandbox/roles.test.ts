import { expect, test } from 'vitest';
import { answer, connect, nextInteraction, openScene, recordEvents } from './scene.ts';

async function openWithRole(options = {}) {
  const scene = await openScene(options);
  const { sandbox, guild, ada } = scene;
  const role = sandbox.addRole(guild, 'Champion');
  sandbox.updateRole(sandbox.botRole(guild), { permissions: ['ManageRoles'] });
  const path = (roleId = role.id, userId = ada.id) => `/guilds/${guild.id}/members/${userId}/roles/${roleId}` as const;
  return { ...scene, role, path };
}

test("each role goes above the earlier ones and below the bot's, and the bot is told of every change", async () => {
  const { sandbox, guild } = await openScene();
  const low = sandbox.addRole(guild, 'Low');
  const { client } = await connect(sandbox);
  const { roles } = client.guilds.cache.get(guild.id);
  const fromBottom = () => [...roles.cache.values()].sort((a, b) => a.comparePositionTo(b)).map(({ name }) => name);

  const high = sandbox.addRole(guild, 'High', { mentionable: true, managed: true });
  await expect.poll(fromBottom).toEqual(['@everyone', 'Low', 'High', 'Hunch']);
  expect(roles.cache.get(high.id)).toMatchObject({ mentionable: true, managed: true });

  sandbox.updateRole(low, { position: 5, permissions: ['KickMembers'] });
  sandbox.updateRole(sandbox.botRole(guild), { position: 3 });
  await expect.poll(fromBottom).toEqual(['@everyone', 'High', 'Hunch', 'Low']);
  expect(roles.cache.get(low.id).permissions.toArray()).toEqual(['KickMembers']);

  sandbox.giveRole(sandbox.bot, low);
  sandbox.deleteRole(low);
  await expect.poll(fromBottom).toEqual(['@everyone', 'High', 'Hunch']);
  expect(sandbox.hasRole(sandbox.bot, low)).toBe(false);
  expect(() => sandbox.giveRole(sandbox.bot, low)).toThrow('is deleted');
  expect(() => sandbox.updateRole(high, { position: 0 })).toThrow('position 0');
});

test('the owner has every permission, whatever the overwrites', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  const { client } = await connect(sandbox);
  sandbox.setOverwrite(channel, ada.id, { deny: ['ViewChannel'] });
  sandbox.setOwner(ada, guild);
  sandbox.command(ada, channel, 'ping');
  const received = await nextInteraction(client);
  expect([received.guild.ownerId, received.memberPermissions.has('ManageRoles', false)]).toEqual([ada.id, true]);
});

test('the bot gives and takes a role, also twice over and for a member above it, and gets no event', async () => {
  const { sandbox, guild, rest, ada, role, path } = await openWithRole();
  const events = recordEvents((await connect(sandbox)).client);
  const top = sandbox.addRole(guild, 'Top', { position: 2000 });
  sandbox.giveRole(ada, top);
  await rest.put(path());
  await rest.put(path());
  expect(await rest.get(`/guilds/${guild.id}/members/${ada.id}`)).toMatchObject({ roles: [top.id, role.id] });
  await rest.delete(path());
  await rest.delete(path());
  expect(sandbox.hasRole(ada, role)).toBe(false);

  await rest.put(path(role.id, sandbox.botId));
  await expect.poll(() => events.map(({ t }) => t)).toEqual(['GUILD_ROLE_CREATE', 'GUILD_MEMBER_UPDATE']);
});

test.each([
  [
    'without Manage Roles',
    50013,
    ({ sandbox, guild }) => sandbox.updateRole(sandbox.botRole(guild), { permissions: [] }),
  ],
  ['in a timeout', 50013, ({ sandbox, guild }) => sandbox.timeOut(sandbox.bot, guild, 60_000)],
  [
    'above its own, even as an administrator',
    50013,
    ({ sandbox, guild, role }) => {
      sandbox.updateRole(sandbox.botRole(guild), { permissions: ['Administrator'], position: 1 });
      sandbox.updateRole(role, { position: 2 });
    },
  ],
  ['that is deleted', 10011, ({ sandbox, role }) => sandbox.deleteRole(role)],
  ['for someone who has left', 10007, ({ sandbox, guild, ada }) => sandbox.leave(ada, guild)],
  ['after it was kicked', 10004, ({ sandbox, guild }) => sandbox.kickBot(guild)],
])('the bot cannot give or take a role %s', async (_, code, arrange) => {
  const scene = await openWithRole();
  const { sandbox, rest, ada, role, path } = scene;
  arrange(scene);
  await expect(rest.put(path())).rejects.toMatchObject({ code });
  await expect(rest.delete(path())).rejects.toMatchObject({ code });
  expect([sandbox.hasRole(ada, role), sandbox.violations]).toEqual([false, []]);
});

test('the bot cannot give a managed role, its own highest role, or @everyone', async () => {
  const { sandbox, guild, rest, path } = await openWithRole();
  const boosters = sandbox.addRole(guild, 'Boosters', { managed: true });
  const top = sandbox.addRole(guild, 'Top', { position: 2000 });
  sandbox.giveRole(sandbox.bot, top);
  for (const { id } of [boosters, top]) await expect(rest.put(path(id))).rejects.toMatchObject({ code: 50013 });
  await expect(rest.put(path(guild.id))).rejects.toMatchObject({ code: 50028 });
});

test('giving and taking roles share a rate limit in each guild, and can meet a fault', async () => {
  const rateLimits = { memberRoles: { limit: 2, windowMs: 60_000 } };
  const { sandbox, ada, role, path } = await openWithRole({ rateLimits });
  const statusOf = async (method, route) =>
    (await fetch(`${sandbox.apiUrl}/v10${route}`, { method, headers: { authorization: `Bot ${sandbox.token}` } }))
      .status;
  const fault = { kind: 'status', status: 502, afterApplying: true } as const;
  sandbox.inject({ match: ({ route }) => route === 'addMemberRole', fault });
  expect([await statusOf('PUT', path()), sandbox.hasRole(ada, role)]).toEqual([502, true]);
  expect([await statusOf('DELETE', path()), await statusOf('PUT', path())]).toEqual([204, 429]);
  expect(await statusOf('PUT', `/guilds/${sandbox.addGuild().id}/members/${ada.id}/roles/${role.id}`)).toBe(404);
});

test('an allowed role is pinged if it is mentionable or the bot has Mention Everyone', async () => {
  const { sandbox, guild, channel, rest, messages, ada } = await openScene();
  const open = sandbox.addRole(guild, 'Open', { mentionable: true });
  const closed = sandbox.addRole(guild, 'Closed');
  const content = `<@&${open.id}> <@&${closed.id}> <@&${guild.id}> @everyone`;
  const lastPings = () => {
    const { pingedRoles, pingedEveryone } = sandbox.messages(channel).at(-1);
    return [pingedRoles, pingedEveryone];
  };
  const post = (more = {}) => rest.post(messages, { body: { content, ...more } }).then(lastPings);

  expect(await post()).toEqual([[open.id], false]);
  sandbox.setOverwrite(channel, sandbox.botId, { allow: ['MentionEveryone'] });
  expect(await post()).toEqual([[open.id, closed.id], true]);
  expect(await post({ allowed_mentions: { roles: [closed.id] } })).toEqual([[closed.id], false]);
  expect(await post({ flags: 4096 })).toEqual([[], false]);
  await answer(rest, sandbox.command(ada, channel, 'ping'), 4, { content });
  expect(lastPings()).toEqual([[], false]);
});
