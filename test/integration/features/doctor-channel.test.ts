import { describe, test } from 'vitest';
import { openHost } from '../doctor/host.ts';

const on =
  (name) =>
  ({ route }) =>
    route === name;
/** Discord's limits in a fifth of the time. */
const QUICK = { rateLimits: { channel: { limit: 5, windowMs: 1000 } } };
const SERVER_ERROR = { kind: 'status', status: 500 };
const CARD_TOPICS = ['Drawing', 'Card', 'Upload', 'Card edit', 'History', 'Plain to card'];
const hasLayout = ({ body }) => Boolean(body?.flags & 32768);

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
      Drawing: expect.stringMatching(/^ok It works/),
      Card: expect.stringMatching(/^ok Discord took its layout/),
      Upload: 'ok Discord took the picture.',
      'Card edit': expect.stringMatching(/^ok It works, and Discord dates it/),
      History: expect.stringMatching(/^ok The card reads as it was written/),
      'Plain to card': expect.stringMatching(/^ok An edit turns/),
      'Clean-up': 'ok Deleted all that was posted (3).',
    });
    const [plain, card, flash] = discord.history(channel);
    const withPicture = { layout: [{ type: 17 }], attachments: [{ contentType: 'image/png' }] };
    expect(card.revisions).toMatchObject([withPicture, withPicture]);
    expect([plain, flash].map(({ revisions }) => revisions.map(({ layout }) => Boolean(layout)))).toEqual([
      [false, false, true],
      [true, true],
    ]);
    const stayed = Number(/stayed for ([\d.]+) s/.exec(lines['3 s message'])[1]);
    expect(stayed).toBeGreaterThanOrEqual(2.99);
    expect(stayed).toBeCloseTo((flash.revisions[1].at - flash.createdAt) / 1000, 1);
    expect(discord.history(channel).flatMap(({ notified, pings }) => [notified, ...pings])).toEqual([
      false,
      false,
      false,
    ]);
    expect([code, discord.messages(channel), discord.violations, discord.gatewayAttempts]).toEqual([0, [], [], []]);
    expect(discord.requests.filter(({ status }) => status >= 400)).toEqual([]);
  });

  test('says where Discord differs from what Hunch assumes', async ({ expect, onTestFinished }) => {
    const rateLimits = { ...QUICK.rateLimits, editsShareSendBucket: false };
    const { discord, channel, doctor } = await openHost({ onTestFinished }, { rateLimits, nonceWindowMs: 0 });
    discord.inject({ match: on('editMessage'), times: Infinity, fault: { kind: 'delay', ms: 600 } });
    const { lines } = await doctor({}, channel.id);
    expect(lines['Repeated nonce']).toMatch(/^warn It made a second message/);
    expect(lines.Edit).toContain('has a limit of its own');
    expect(lines['3 s message']).toMatch(/^warn .* too long/);
    expect([discord.history(channel).length, discord.messages(channel)]).toEqual([4, []]);
  });

  test.for([
    [
      ['AddReactions', 'AttachFiles'],
      0,
      {
        Permissions: /^warn The bot lacks Attach Files, Add Reactions:/,
        Reaction: /^warn Refused/,
        Card: /^ok/,
        Upload: /^warn The bot lacks Attach Files, so the card went without/,
        'Card edit': /^ok/,
        History: /^ok/,
      },
    ],
    [['ReadMessageHistory'], 0, { History: /^warn The card is not in it.* Give the bot Read Message History/ }],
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

  const failing = (route, times) => (discord) => discord.inject({ match: on(route), times, fault: SERVER_ERROR });
  const refusingEdits = (discord) =>
    discord.inject({
      match: (request) => on('editMessage')(request) && hasLayout(request),
      times: 2,
      fault: { kind: 'error', code: 50035 },
    });
  /** Fails the first and the third read, which are those of the card. */
  function failingOnCards(discord) {
    let reads = 0;
    const match = (request) => on('getMessages')(request) && reads++ !== 1;
    discord.inject({ match, times: Infinity, fault: SERVER_ERROR });
  }

  test.for([
    ['refuses containers', (discord) => discord.refuseComponents([17]), { Card: /^warn .* Cards will be plain text/ }],
    ['refuses galleries', (discord) => discord.refuseComponents([12]), { Upload: /^warn Discord refused .*50035/ }],
    [
      'refuses edits of layouts',
      refusingEdits,
      { 'Card edit': /^warn .* lose its layout/, 'Plain to card': /^warn .* stay plain/ },
    ],
    ['cannot list a card', failingOnCards, { History: /^warn Discord can list a plain message, but not a card \(500/ }],
    ['fails to list the history once', failing('getMessages', 1), {}],
    ['cannot list any history', failing('getMessages', Infinity), { History: /^FAIL Discord cannot be reached/ }],
  ])('when Discord %s', async ([, breakDiscord, expected], { expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished }, QUICK);
    breakDiscord(discord);
    const { lines, problems } = await doctor({}, channel.id);
    // A busy machine can make the timed checks warn.
    const ofCards = problems.filter((topic) => CARD_TOPICS.includes(topic));
    expect(ofCards).toEqual(Object.keys(expected));
    for (const [topic, line] of Object.entries(expected)) expect(lines[topic]).toMatch(line);
    expect(lines['3 s message'] ?? lines.History).toMatch(/It stayed for|^FAIL Discord cannot be reached/);
    expect([discord.messages(channel), discord.violations]).toEqual([[], []]);
  });

  test('goes by its own clock if Discord does not date the edit of a card', async ({ expect, onTestFinished }) => {
    const { channel, doctor } = await openHost({ onTestFinished }, { ...QUICK, datesLayoutEdits: false });
    const { code, lines } = await doctor({}, channel.id);
    expect([code, lines['Card edit']]).toEqual([0, expect.stringMatching(/^warn It works, but Discord does not date/)]);
    expect(lines['3 s message']).toMatch(/It stayed for [\d.]+ s by this machine's clock/);
  });

  test('finds and deletes a card whose answer was lost', async ({ expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished }, QUICK);
    discord.inject({ match: hasLayout, fault: { kind: 'reset', afterApplying: true } });
    const { lines } = await doctor({}, channel.id);
    expect(lines.Upload).toMatch(/^warn Discord cannot be reached/);
    expect([lines['Clean-up'], discord.messages(channel)]).toEqual(['ok Deleted all that was posted (4).', []]);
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
