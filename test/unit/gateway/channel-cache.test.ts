import { ChannelType, PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { createChannelCache } from '../../../src/discord/gateway/channel-cache.ts';
import { createGuildCache } from '../../../src/discord/gateway/guild-cache.ts';
import { manualClock } from '../rest/support.ts';

const bits = (...names) => String(PermissionsBitField.resolve(names));
const ORDINARY = ['ViewChannel', 'SendMessages', 'SendMessagesInThreads', 'ReadMessageHistory', 'AddReactions'];

const overwrite = (id, { allow = [], deny = [] }) => ({ id, allow: bits(...allow), deny: bits(...deny) });
const channel = (id, permission_overwrites = [], type = ChannelType.GuildText) => ({
  id,
  type,
  guild_id: 'guild',
  permission_overwrites,
});
const thread = (id, locked = false) => ({
  id,
  type: ChannelType.PublicThread,
  guild_id: 'guild',
  parent_id: 'text',
  thread_metadata: { locked },
});
const botMember = (changes = {}) => ({ guild_id: 'guild', user: { id: 'bot' }, roles: ['other', 'own'], ...changes });

const GUILD = {
  id: 'guild',
  owner_id: 'owner',
  roles: [
    { id: 'guild', permissions: bits(...ORDINARY) },
    { id: 'other', permissions: '0' },
    { id: 'own', permissions: '0', tags: { bot_id: 'bot' } },
  ],
  members: [botMember(), { user: { id: 'ada' }, roles: [] }],
  channels: [channel('text'), channel('voice', [], ChannelType.GuildVoice)],
  threads: [thread('thread')],
};

function open() {
  const [clock, cache] = [manualClock(), createGuildCache('bot')];
  const receive = (t, d) => cache.update({ t, d });
  receive('GUILD_CREATE', GUILD);
  return { clock, receive, channels: createChannelCache(cache, clock) };
}

test('the cache knows the channels and threads of a server, and nothing of any other channel', () => {
  const { channels } = open();
  const facts = (id) => [channels.typeOf(id), channels.parentOf(id), channels.mayPost(id), channels.ownRole(id)];
  expect(facts('text')).toEqual([ChannelType.GuildText, undefined, true, 'own']);
  expect(facts('thread')).toEqual([ChannelType.PublicThread, 'text', true, 'own']);
  expect([...facts('dm'), channels.lacks('dm', []), channels.mayReact('dm')]).toEqual(Array(6).fill(undefined));
});

describe("the bot's permissions", () => {
  const [allow, deny] = [{ allow: ['SendMessages'] }, { deny: ['SendMessages'] }];

  test.each([
    ['a denial for everyone', { guild: deny }, false],
    ['a denial of View Channel', { guild: { deny: ['ViewChannel'] } }, false],
    ["a role's allowance over everyone's denial", { own: allow, guild: deny }, true],
    ["a role's allowance over another role's denial", { other: allow, own: deny }, true],
    ["its own denial over a role's allowance", { bot: deny, own: allow }, false],
    ["no other member's denial", { ada: deny }, true],
  ])('follow %s', (_rule, overwrites, mayPost) => {
    const { channels, receive } = open();
    const list = Object.entries(overwrites).map(([id, change]) => overwrite(id, change));
    receive('CHANNEL_UPDATE', channel('text', list));
    expect(channels.mayPost('text')).toBe(mayPost);
  });

  test('follow roles as they are made, given, changed and deleted', () => {
    const { channels, receive } = open();
    const lacksFiles = () => channels.lacks('thread', [PermissionFlagsBits.AttachFiles]).length > 0;
    const role = (...names) => ({ guild_id: 'guild', role: { id: 'new', permissions: bits(...names) } });
    const events = [
      ['GUILD_ROLE_CREATE', role('AttachFiles')],
      ['GUILD_MEMBER_UPDATE', botMember({ user: { id: 'ada' }, roles: ['new'] })],
      ['GUILD_MEMBER_UPDATE', botMember({ roles: ['new'] })],
      ['GUILD_ROLE_UPDATE', role()],
      ['GUILD_ROLE_UPDATE', role('Administrator')],
      ['GUILD_ROLE_DELETE', { guild_id: 'guild', role_id: 'new' }],
    ];
    expect(events.map((event) => (receive(...event), lacksFiles()))).toEqual([true, true, false, true, false, true]);
  });

  test('ignore the overwrite of a role that has been deleted', () => {
    const { channels, receive } = open();
    receive('CHANNEL_UPDATE', channel('text', [overwrite('other', deny)]));
    receive('GUILD_ROLE_DELETE', { guild_id: 'guild', role_id: 'other' });
    expect(channels.mayPost('text')).toBe(true);
  });

  test('keep what an update leaves out', () => {
    const { channels, receive, clock } = open();
    const until = clock.now() + 60_000;
    receive('CHANNEL_UPDATE', channel('text', [overwrite('guild', deny)]));
    receive('CHANNEL_UPDATE', { id: 'text', type: ChannelType.GuildText, guild_id: 'guild' });
    expect(channels.mayPost('text')).toBe(false);
    receive('GUILD_MEMBER_UPDATE', botMember({ communication_disabled_until: new Date(until).toISOString() }));
    receive('GUILD_MEMBER_UPDATE', botMember());
    expect(channels.timedOutUntil('text')).toBe(until);
    receive('GUILD_MEMBER_UPDATE', botMember({ communication_disabled_until: null }));
    expect(channels.timedOutUntil('text')).toBeUndefined();
  });

  test("in a thread are its parent's, where Send Messages does not count", () => {
    const { channels, receive } = open();
    receive('CHANNEL_UPDATE', channel('text', [overwrite('guild', deny)]));
    expect(channels.mayPost('thread')).toBe(true);
    receive('CHANNEL_UPDATE', channel('text', [overwrite('guild', { deny: ['SendMessagesInThreads'] })]));
    expect(channels.mayPost('thread')).toBe(false);
  });

  test("include reading a voice channel's history only with Connect", () => {
    const { channels, receive } = open();
    const may = () => [channels.mayPost('voice'), channels.mayReadHistory('voice'), channels.mayReact('voice')];
    expect(may()).toEqual([true, false, false]);
    receive('CHANNEL_UPDATE', channel('voice', [overwrite('bot', { allow: ['Connect'] })], ChannelType.GuildVoice));
    expect(may()).toEqual([true, true, true]);
  });

  test('are only for reading until its timeout ends', async () => {
    const { channels, receive, clock } = open();
    const until = clock.now() + 60_000;
    receive('GUILD_MEMBER_UPDATE', botMember({ communication_disabled_until: new Date(until).toISOString() }));
    const facts = () =>
      ['timedOutUntil', 'mayPost', 'mayReact', 'mayReadHistory'].map((ask) => channels[ask]('thread'));
    expect(facts()).toEqual([until, false, false, true]);
    await clock.advance(60_000);
    expect(facts()).toEqual([undefined, true, true, true]);
  });
});

test("a member may write by their roles, and the server's owner always may", () => {
  const { channels, receive } = open();
  const overwrites = [overwrite('guild', { deny: ['SendMessages'] }), overwrite('other', { allow: ['SendMessages'] })];
  receive('CHANNEL_UPDATE', channel('text', overwrites));
  const may = (id, roles = [], inThread = false) => channels.memberMayWrite('text', { id, roles }, inThread);
  expect([may('ada'), may('ada', ['other']), may('ada', [], true), may('owner')]).toEqual([false, true, true, true]);
  receive('GUILD_UPDATE', { id: 'guild', owner_id: 'ada' });
  expect([may('ada'), may('owner')]).toEqual([true, false]);
  expect(channels.memberMayWrite('thread', { id: 'ada', roles: [] }, true)).toBeUndefined();
});

test('threads are learnt, locked and deleted', () => {
  const { channels, receive } = open();
  receive('THREAD_CREATE', thread('made'));
  receive('THREAD_LIST_SYNC', { guild_id: 'guild', threads: [thread('synced')] });
  receive('THREAD_UPDATE', thread('locked', true));
  receive('THREAD_DELETE', { id: 'thread', guild_id: 'guild' });
  expect(['made', 'synced', 'locked', 'thread'].map(channels.mayPost)).toEqual([true, true, false, undefined]);
});

test('a deleted channel is gone, and takes its threads with it', () => {
  const { channels, receive } = open();
  receive('CHANNEL_CREATE', channel('new'));
  receive('CHANNEL_DELETE', channel('text'));
  const [isNewGone, isTextGone] = ['new', 'text'].map((id) => channels.isGone('guild', id));
  expect([isNewGone, isTextGone, channels.parentOf('thread')]).toEqual([false, true, undefined]);
});

test.each([
  ['READY', { guilds: [{ id: 'guild', unavailable: true }] }],
  ['GUILD_DELETE', { id: 'guild', unavailable: true }],
  ['GUILD_CREATE', { id: 'guild', unavailable: true }],
])('after an unavailable server in %s, no channel counts as gone until the server is sent again', (name, data) => {
  const { channels, receive } = open();
  receive(name, data);
  expect([channels.isGone('guild', 'new'), channels.mayPost('text')]).toEqual([false, true]);
  receive('GUILD_CREATE', { ...GUILD, channels: [channel('new')], threads: [] });
  expect(['new', 'text'].map((id) => channels.isGone('guild', id))).toEqual([false, true]);
});

test('a server that removes the bot is forgotten', () => {
  const { channels, receive } = open();
  receive('GUILD_DELETE', { id: 'guild' });
  receive('CHANNEL_CREATE', channel('new'));
  expect(['text', 'thread', 'new'].map(channels.typeOf)).toEqual([undefined, undefined, undefined]);
  expect(channels.isGone('guild', 'text')).toBe(false);
});
