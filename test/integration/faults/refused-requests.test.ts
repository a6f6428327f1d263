import { describe, expect, test } from 'vitest';
import { countSaying, NUMBERS, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { savedGame } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { BAD_GATEWAY, BLOCKING_PAGE, strike } from '../../harness/faults.ts';
import { eventually, isPrivate, labels, numbersOf, solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';
import { isUpload } from './requests-sent.ts';

const server = useFaultyServer();
const DEAD_TOKEN = { kind: 'error', code: 50027 };

describe("an event's cards", () => {
  test.each([
    ['a page from Cloudflare', BLOCKING_PAGE],
    ['code 40333', { kind: 'error', code: 40333 }],
    ['a code that Discord does not document', { kind: 'error', code: 99999 }],
    ['a 404 with no code', { kind: 'status', status: 404 }],
  ])('the winner is announced after %s', async (_name, fault) => {
    const { player, opponent, channel } = await openEvent(server);
    const refused = strike(server, channel, 'sendMessage', fault, 1);
    player.type('77');
    await expectWinner(server, player, opponent);
    expect(refused.hits).toBe(1);
  });

  async function startAgainst(fault) {
    const { join, channel } = server.table();
    const host = join('ManageEvents');
    const lift = strike(server, channel, 'sendMessage', fault);
    return { host, channel, lift, reply: await host.command('event start') };
  }

  test('the host is told while the opening card is held up, and again when it is out', async () => {
    const { host, lift, reply } = await startAgainst(BAD_GATEWAY);
    await eventually(() => expect(reply.content).toContain('could not post its opening card yet'));
    lift();
    await host.next('Guess the number!');
    await eventually(() => expect(reply.content).toContain('🎪 Your event has started.'));
  });

  test('the host is told if it is refused for good, and the channel is free', async () => {
    const { channel, reply } = await startAgainst({ kind: 'error', code: 200000 });
    await eventually(() => expect(reply.content).toContain('your event has not taken place'));
    await eventually(() => expect(savedGame(server, channel.id)).toBeUndefined());
  });

  test('none is posted if the start could not be acknowledged', async () => {
    const { join, channel } = server.table();
    const host = join('ManageEvents');
    const refused = strike(server, channel, 'callback', { kind: 'error', code: 10062 }, 1);
    server.discord.command(host.user, channel, 'event start');
    await server.discord.waitFor(() => refused.hits > 0 && !savedGame(server, channel.id));
    expect((await host.command('event status')).content).toContain('There is no event');
    expect(countSaying(host, 'Guess the number!')).toBe(0);
  });

  test('it is not ended early while its last guesses cannot be read', async () => {
    const { host, channel } = await openEvent(server);
    strike(server, channel, 'getMessages', BAD_GATEWAY, 1);
    expect((await host.command('event end')).content).toContain('did not count');
    expect(savedGame(server, channel.id)).toBeDefined();
    await eventually(async () => expect((await host.command('event end')).content).not.toContain('did not count'));
    await host.next('ended early');
  });

  test("an event does not start in a voice channel's chat without Connect, though a game does", async () => {
    const { join, channel } = server.table(server.discord.addChannel(server.guild, { isVoice: true }));
    server.discord.setOverwrite(channel, server.discord.botId, { deny: ['Connect'] });
    const host = join('ManageEvents');
    expect((await host.command('event start')).content).toContain('give me Connect in this channel');
    expect((await host.command('guess')).content).toContain('Enter a guess');
  });
});

describe('numbers that an outage left up for longer than their token lived', () => {
  /** Returns once Discord is back. */
  async function outage({ player, channel }, options) {
    const BY_TOKEN = ['editByToken', 'deleteByToken'];
    const channelDown = strike(server, channel, ['editMessage', 'deleteMessage'], BAD_GATEWAY);
    const tokenDown = strike(server, channel, BY_TOKEN, BAD_GATEWAY);
    const round = await player.command('memory', { rounds: 1, seconds: 1, ...options });
    await server.discord.waitFor(() => tokenDown.hits > 0);
    const dead = strike(server, channel, BY_TOKEN, DEAD_TOKEN);
    tokenDown();
    await server.discord.waitFor(() => dead.hits > 0);
    channelDown();
    return { round, revive: dead };
  }

  test('are hidden by the channel route', async () => {
    const table = server.table();
    const { round } = await outage(table, {});
    table.player.type(String(solve(await table.player.next(QUESTION))));
    await table.player.next('You got 1 out of 1 right.');
    expect(showsNumbers(round)).toBe(false);
  });

  test('are void in a private game, where the next press replaces them', async () => {
    const table = server.table();
    const { player } = table;
    const { round, revive } = await outage(table, { private: true });
    const stuck = numbersOf(round);
    await server.discord.waitFor(
      () => savedGame(server, `${table.channel.id}:${player.user.id}`).state.phase === 'pause',
    );
    expect(showsNumbers(round)).toBe(true);
    revive();

    expect(await player.click(round, 'Rules')).toBe(round);
    expect(round.content).not.toContain(stuck.join('  ·  '));
    const again = await player.next(QUESTION);
    expect((await player.answer(again, solve(again))).content).toContain('You got 1 out of 1 right.');
    expect(player.sees().filter(showsNumbers)).toEqual([]);
  });

  test('Rules does not skip a round that is going well', async () => {
    const { player } = server.table();
    const round = await player.command('memory', { rounds: 1, seconds: 3, private: true });
    expect((await player.click(round, 'Rules')).content).toMatch(/^### .* · Rules\n/);
    expect(showsNumbers(round)).toBe(true);
    await player.next(QUESTION);
    expect(round.revisions.filter(({ content }) => content.includes(NUMBERS))).toHaveLength(1);
  });
});

test.each([
  ['Discord refuses', { kind: 'error', code: 40005 }],
  ['Cloudflare stops', BLOCKING_PAGE],
])('a picture that %s leaves the stats as text', async (_name, fault) => {
  const { player, channel } = server.table();
  await player.command('guess', SEED);
  await player.command('answer', { value: '188' });
  const match = (request) => request.channelId === channel.id && isUpload(request);
  server.discord.inject({ match, times: Infinity, fault });
  const stats = await player.command('stats');
  expect([stats.content, stats.attachments]).toEqual([expect.stringContaining('1 game'), []]);
  expect(server.discord.requests.some(match)).toBe(true);
});

test('a private thread that the bot is not in gets advice and private play, and a mention mends it', async () => {
  const { discord, guild } = server;
  const { player, join } = server.table(discord.addThread(discord.addChannel(guild), { isPrivate: true }));
  const advice = await player.command('guess', SEED);
  expect([advice.content, labels(advice)]).toEqual([expect.stringContaining('Mention me in it'), ['Play privately']]);
  expect((await join('ManageEvents').command('event start')).content).toContain('Mention me in it');
  const card = await player.click(advice, 'Play privately');
  expect(isPrivate(card)).toBe(true);
  expect((await player.answer(card, 188)).content).toContain('You guessed it in 1 try.');

  const friend = join();
  friend.type(`<@${discord.botId}>`);
  await friend.command('guess', SEED);
  friend.type('188');
  await friend.next('You guessed it in 1 try.');
});
