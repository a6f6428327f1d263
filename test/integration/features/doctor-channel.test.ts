import { describe, test } from 'vitest';
import { openHost } from '../doctor/host.ts';

const on =
  (name) =>
  ({ route }) =>
    route === name;
/** Discord's limits in a fifth of the time. */
const QUICK = { rateLimits: { channel: { limit: 5, windowMs: 1000 } } };

describe.concurrent('hunch doctor --channel', () => {
  test('tries each thing, notifies nobody and leaves nothing', async ({ expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished });
    const { code, lines } = await doctor({}, channel.id);
    expect(lines).toMatchObject({
      Permissions: 'ok The bot has all that games use here.',
      'Silent message': expect.stringMatching(/^ok .*\(\d+ ms, 4 of 5 left for 5.00 s\)/),
      'Repeated nonce': expect.stringMatching(/^ok It gave the first message back/),
      Edit: expect.stringMatching(/^ok It works, and shares its limit with sends/),
      Reaction: expect.stringMatching(/^ok .*0 of 1 left/),
      'Round trip': expect.stringMatching(/\d+ ms, the median/),
      'Clean-up': 'ok Deleted all that was posted (2).',
    });
    const [, flash] = discord.history(channel);
    const stayed = Number(/stayed for ([\d.]+) s/.exec(lines['3 s message'])[1]);
    expect(stayed).toBeGreaterThanOrEqual(2.99);
    expect(stayed).toBeCloseTo((flash.revisions[1].at - flash.createdAt) / 1000, 1);
    expect(discord.history(channel).flatMap(({ notified, pings }) => [notified, ...pings])).toEqual([false, false]);
    expect([code, discord.messages(channel), discord.violations, discord.gatewayAttempts]).toEqual([0, [], [], []]);
    expect(discord.requests.filter(({ status }) => status >= 400)).toEqual([]);
  });

  test('says where Discord differs from what Hunch assumes', async ({ expect, onTestFinished }) => {
    const rateLimits = { ...QUICK.rateLimits, editsShareSendBucket: false };
    const { discord, channel, doctor } = await openHost({ onTestFinished }, { rateLimits, nonceWindowMs: 0 });
    discord.inject({ match: on('editMessage'), times: 2, fault: { kind: 'delay', ms: 600 } });
    const { lines } = await doctor({}, channel.id);
    expect(lines['Repeated nonce']).toMatch(/^warn It made a second message/);
    expect(lines.Edit).toContain('has a limit of its own');
    expect(lines['3 s message']).toMatch(/^warn .* too long/);
    expect([discord.history(channel).length, discord.messages(channel)]).toEqual([3, []]);
  });

  test.for([
    [
      ['AddReactions', 'AttachFiles'],
      0,
      { Permissions: /^warn The bot lacks Attach Files, Add Reactions:/, Reaction: /^warn Refused/ },
    ],
    [['SendMessages'], 1, { Permissions: /^FAIL The bot lacks Send Messages:/, 'Clean-up': /Nothing was posted/ }],
    [['ViewChannel'], 1, { Channel: /^FAIL The bot cannot see that channel/ }],
  ])('without %j', async ([deny, exitCode, expected], { expect, onTestFinished }) => {
    const { discord, guild, channel, doctor } = await openHost({ onTestFinished }, QUICK);
    discord.setOverwrite(channel, guild.id, { deny });
    const { code, lines } = await doctor({}, channel.id);
    for (const [topic, line] of Object.entries(expected)) expect(lines[topic]).toMatch(line);
    expect([code, discord.messages(channel)]).toEqual([exitCode, []]);
  });

  test("a thread goes by its parent's overwrites, where a role's beats everyone's", async ({
    expect,
    onTestFinished,
  }) => {
    const { discord, guild, channel, doctor } = await openHost({ onTestFinished }, QUICK);
    discord.setOverwrite(channel, guild.id, { deny: ['SendMessages', 'SendMessagesInThreads', 'AttachFiles'] });
    discord.setOverwrite(channel, discord.botRole(guild).id, { allow: ['SendMessagesInThreads'] });
    const { code, lines } = await doctor({}, discord.addThread(channel).id);
    expect([code, lines.Permissions]).toEqual([0, expect.stringMatching(/^warn The bot lacks Attach Files:/)]);
  });

  test('an id that is no channel', async ({ expect, onTestFinished }) => {
    const { guild, doctor } = await openHost({ onTestFinished });
    const { code, lines } = await doctor({}, guild.id);
    expect([code, lines.Channel]).toEqual([1, expect.stringMatching(/^FAIL Discord knows no such channel/)]);
  });

  test.for([
    ['sendMessage', 'Silent message'],
    ['editMessage', 'Edit'],
  ])('cleans up when the answer to %s is lost', async ([route, topic], { expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished });
    const theirs = discord.type(discord.addUser('ada'), channel, 'hello');
    discord.inject({ match: on(route), fault: { kind: 'reset', afterApplying: true } });
    discord.inject({ match: on('deleteMessage'), fault: { kind: 'status', status: 502 } });
    const { code, lines } = await doctor({}, channel.id);
    expect([code, lines[topic], lines['Clean-up']]).toEqual([
      1,
      expect.stringMatching(/^FAIL/),
      'ok Deleted all that was posted (1).',
    ]);
    expect(discord.messages(channel)).toEqual([theirs]);
  });

  test('names a message that it could not delete', async ({ expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished });
    const match = ({ method }) => method === 'PATCH' || method === 'DELETE';
    discord.inject({ match, times: Infinity, fault: { kind: 'status', status: 502 } });
    const { lines } = await doctor({}, channel.id);
    expect(lines['Clean-up']).toContain(`warn Could not delete the test message ${discord.messages(channel)[0].id}`);
  });
});
