import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import type { Channel, User } from '../../../src/sandbox/index.ts';
import { connect, nextInteraction, openScene, type Scene } from './scene.ts';

const { ManageGuild, ManageEvents } = PermissionFlagsBits;
const COMMANDS = Object.entries({ open: null, setup: ManageGuild, both: ManageGuild | ManageEvents, admin: 0n }).map(
  ([name, bits]) => ({ name, description: name, default_member_permissions: bits === null ? null : String(bits) }),
);

async function openGuarded(): Promise<Scene & { listed: (user: User, place?: Channel) => string[] }> {
  const scene = await openScene();
  const { sandbox, rest, channel } = scene;
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: COMMANDS });
  return { ...scene, listed: (user, place = channel) => sandbox.commandsFor(user, place).map(({ name }) => name) };
}

test('a command is for members with every permission that it asks for, and "0" is for administrators', async () => {
  const { sandbox, guild, channel, ada, listed } = await openGuarded();
  expect(listed(ada)).toEqual(['open']);
  expect(() => sandbox.command(ada, channel, 'setup')).toThrow('cannot be used here by Ada');
  sandbox.grant(ada, guild, ['ManageGuild']);
  expect(listed(ada)).toEqual(['open', 'setup']);
  sandbox.grant(ada, guild, ['Administrator']);
  expect(listed(ada)).toEqual(['open', 'setup', 'both', 'admin']);
});

test("a channel's overwrites count, and a DM asks for no permissions", async () => {
  const { sandbox, guild, channel, ada, listed } = await openGuarded();
  expect(listed(ada, sandbox.dm(ada))).toEqual(['open', 'setup', 'both', 'admin']);
  sandbox.grant(ada, guild, ['ManageGuild']);
  sandbox.setOverwrite(channel, ada.id, { allow: ['ManageEvents'] });
  expect(listed(ada)).toContain('both');
  expect(listed(ada, sandbox.addChannel(guild))).not.toContain('both');
});

test('a server opens one command to its own members, who still lack the permission', async () => {
  const { sandbox, guild, channel, ada, listed } = await openGuarded();
  sandbox.allowCommand(guild, 'setup');
  expect([listed(ada), listed(ada, sandbox.addChannel(sandbox.addGuild()))]).toEqual([['open', 'setup'], ['open']]);
  const { client } = await connect(sandbox);
  sandbox.command(ada, channel, 'setup');
  expect((await nextInteraction(client)).memberPermissions?.has('ManageGuild')).toBe(false);
});

test('an override outlasts registering again, and goes with the app', async () => {
  const { sandbox, guild, ada, rest, listed } = await openGuarded();
  expect(() => sandbox.allowCommand(guild, 'missing')).toThrow('no command /missing');
  sandbox.allowCommand(guild, 'setup');
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: COMMANDS });
  expect(listed(ada)).toContain('setup');

  sandbox.kickBot(guild);
  expect(() => sandbox.allowCommand(guild, 'setup')).toThrow('no command /setup');
  sandbox.inviteBot(guild);
  expect(listed(ada)).toEqual(['open']);
});
