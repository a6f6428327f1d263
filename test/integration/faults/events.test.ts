import { describe, expect, test } from 'vitest';
import { MAX_WAITING_EACH } from '../../../src/engine/match/queue.ts';
import { countSaying } from '../../harness/cards.ts';
import { editSavedGame, endEventAt, openDatabase, query, savedGame } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { BAD_GATEWAY, BLOCKING_PAGE, strike } from '../../harness/faults.ts';
import { eventually } from '../../harness/server.ts';
import { ownServer, useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer();

describe('an event counts what was typed while the bot was down', () => {
  test('the first right guess wins, however much chat surrounds it', async () => {
    const { player, opponent } = await openEvent(server);
    await server.restart('SIGKILL', () => {
      for (let line = 0; line < 230; line++) opponent.type('is the bot down?');
      player.type('77');
      opponent.type('77');
    });
    await expectWinner(server, player, opponent);
  });

  test('a guess from before counts once, and its cooldown holds', async () => {
    const { player, opponent } = await openEvent(server);
    expect(await opponent.reactionTo('5')).toBe('❌');
    await server.restart('SIGKILL', () => [opponent, player].map(({ type }) => type('77')));
    await expectWinner(server, player, opponent);
    expect(countSaying(player, 'after 2 guesses in all')).toBe(1);
    expect(countSaying(player, '5 is not the number')).toBe(0);
  });

  test('only from players with its role', async () => {
    const role = server.discord.addRole(server.guild, 'members');
    const { player, opponent } = await openEvent(server, { role });
    server.discord.giveRole(player.user, role);
    await server.restart('SIGKILL', () => [opponent, player].map(({ type }) => type('77')));
    await expectWinner(server, player, opponent);
  });

  test("and asks about each player's roles once, also if that is rate limited", async () => {
    const role = server.discord.addRole(server.guild, 'members');
    const { player, opponent } = await openEvent(server, { role });
    server.discord.giveRole(player.user, role);
    const asksAbout =
      ({ user }) =>
      ({ route, path }) =>
        route === 'getMember' && path.endsWith(user.id);
    server.discord.inject({ match: asksAbout(player), times: 2, fault: { kind: 'rateLimit', retryAfterMs: 300 } });
    await server.restart('SIGKILL', () => [opponent, opponent, opponent, player].map(({ type }) => type('77')));
    await expectWinner(server, player, opponent);
    expect(server.discord.requests.filter(asksAbout(opponent))).toHaveLength(1);
  });

  test('or ends, if its channel was deleted meanwhile', async () => {
    const { channel } = await openEvent(server);
    await server.restart('SIGKILL', () => server.discord.deleteChannel(channel));
    await eventually(() => expect(savedGame(server, channel.id)).toBeUndefined());
  });

  test('but not a miss that was edited into a hit', async () => {
    const { player, opponent } = await openEvent(server);
    await server.restart('SIGKILL', () => {
      server.discord.editMessage(opponent.type('5'), '77');
      player.type('77');
    });
    await expectWinner(server, player, opponent);
  });

  test('up to its end, if that passed meanwhile', async () => {
    const [inTime, tooLate] = [await openEvent(server), await openEvent(server)];
    await server.restart('SIGKILL', () => {
      endEventAt(server, inTime, inTime.player.type('77').createdAt + 100);
      endEventAt(server, tooLate, tooLate.player.type('77').createdAt - 100);
    });
    await expectWinner(server, inTime.player, inTime.opponent);
    await tooLate.player.next('nobody found the number');
  });

  test('before any newer guess, and before a host can end it, even if the history is slow to come', async () => {
    const { player, opponent, host, channel } = await openEvent(server);
    const fault = strike(server, channel, 'getMessages', BAD_GATEWAY);
    await server.restart('SIGKILL', () => player.type('77'));
    opponent.type('77');
    const reply = await server.discord.replyTo(server.discord.command(host.user, channel, 'event end'));
    expect(reply.content).toContain('did not count');
    fault();
    await expectWinner(server, player, opponent);
  });

  test.each([
    ['a page from Cloudflare', BLOCKING_PAGE],
    ['a page that calls itself a success', { kind: 'page', status: 200 }],
    ['Missing Access', { kind: 'error', code: 50001 }],
    ['a code that Discord does not document', { kind: 'error', code: 99999 }],
  ])('also if the history is refused once, with %s', async (_name, fault) => {
    const { player, opponent, channel } = await openEvent(server);
    // An opening card that is still on record as unsent would be looked for first, and take the fault.
    await eventually(() =>
      expect(query(server, 'select id from deliveries where data like ?', `%${channel.id}%`)).toEqual([]),
    );
    const refused = strike(server, channel, 'getMessages', fault, 1);
    await server.restart('SIGKILL', () => player.type('77'));
    opponent.type('77');
    await expectWinner(server, player, opponent);
    expect(refused.hits).toBe(1);
  });

  test.each([
    ['Read Message History', 'ReadMessageHistory', false],
    ['Connect in a voice channel', 'Connect', true],
  ])('and is paused for as long as the bot lacks %s', async (_name, permission, isVoice) => {
    const { player, opponent, channel } = await openEvent(server, {}, { isVoice });
    const deny = (...denied) => server.discord.setOverwrite(channel, server.discord.botId, { deny: denied });
    await server.restart('SIGKILL', () => {
      player.type('77');
      deny(permission);
    });
    await eventually(async () =>
      expect((await opponent.command('answer', { value: '77' })).content).toMatch(
        /paused.*Read Message History.*Connect/,
      ),
    );
    deny();
    await expectWinner(server, player, opponent);
  });

  test('and tells nobody who only chats meanwhile that it did not count', async () => {
    const { player, opponent, channel } = await openEvent(server);
    const slow = strike(server, channel, 'getMessages', { kind: 'delay', ms: 1500 }, 1);
    await server.restart();
    await server.discord.waitFor(() => slow.hits > 0);
    for (let line = 0; line < 3 * MAX_WAITING_EACH; line++) opponent.type('is the bot back?');
    player.type('77');
    await expectWinner(server, player, opponent);
    expect(countSaying(player, 'so that did not count')).toBe(0);
  });

  test('also if its server is in an outage when the bot comes back', async () => {
    const guild = server.discord.addGuild();
    const { player, opponent } = await openEvent(server, {}, { guild });
    await server.restart('SIGKILL', () => {
      player.type('77');
      server.discord.setOutage(guild, true);
    });
    await server.table().player.command('help');
    server.discord.setOutage(guild, false);
    opponent.type('77');
    await expectWinner(server, player, opponent);
  });

  test('and its unsent cards go out in the order in which they were made', async () => {
    const { player, host, join, channel } = await openEvent(server);
    const fault = strike(server, channel, 'sendMessage', BAD_GATEWAY);
    const missTimes = async (count) => {
      for (let miss = 0; miss < count; miss++) await join().command('answer', { value: '1' });
    };
    // The hint is step 35 and the ending step 37, which are z and 11 in base 36.
    await missTimes(33);
    await host.command('event hint');
    await missTimes(1);
    await host.command('event end');
    await server.restart('SIGKILL', fault);
    const [hint, ending] = [await player.next('Hint:'), await player.next('ended early')];
    expect(hint.createdAt).toBeLessThan(ending.createdAt);
  });

  test('and gives one hint for those it missed, with the next still on the schedule', async () => {
    const { player, channel } = await openEvent(server, { hint_every: '10m' });
    const planned = savedGame(server, channel.id).state.nextHintAt;
    await server.restart('SIGKILL', () =>
      editSavedGame(server, channel.id, (game) => void (game.wakeAt = game.state.nextHintAt = planned - 30 * 60_000)),
    );
    await player.next('Hint: the number is between 1 and 500.');
    expect(savedGame(server, channel.id).state.nextHintAt).toBe(planned);
    expect(countSaying(player, 'Hint:')).toBe(1);
  });
});

test("the winner is the first by Discord's order, when the gateway delivers them the other way round", async () => {
  const { player, opponent } = await openEvent(server);
  const release = server.discord.holdEvents();
  player.type('77');
  opponent.type('77');
  release({ reversed: true });
  await expectWinner(server, player, opponent);
});

test('a guess that was lost with a gateway session still wins', async () => {
  const { player, opponent } = await openEvent(server);
  server.discord.invalidateSession();
  player.type('77');
  await server.discord.waitFor(() => server.discord.connectedShards().length > 0);
  opponent.type('77');
  await expectWinner(server, player, opponent);
});

test('guesses typed while the database is away are told that they will count, and do in their order', async (context) => {
  for (const isKilled of [false, true]) {
    const own = await ownServer(context);
    const { player, opponent } = await openEvent(own);
    const lock = openDatabase(own).exec('begin immediate');
    for (const one of [player, opponent]) {
      one.type('77');
      await one.next(`<@${one.user.id}> 💾 I could not save that yet`);
    }
    if (isKilled) await own.restart('SIGKILL', () => lock.close());
    else lock.close();
    await expectWinner(own, player, opponent);
    expect(countSaying(player, 'I could not save that, so')).toBe(0);
  }
});

test('a winner is announced, and a gap caught up with, while chat outruns the reading of the history', async (context) => {
  const own = await ownServer(context);
  const [live, resumed] = [await openEvent(own), await openEvent(own, { cooldown: 0 })];
  // A page of 100 messages takes a second, in which 150 more are written.
  for (const { channel } of [live, resumed]) strike(own, channel, 'getMessages', { kind: 'delay', ms: 1000 });
  function startChat({ opponent }) {
    const say = (lines) => Array.from({ length: lines }, () => opponent.type('what a day'));
    say(150);
    const chat = setInterval(() => say(15), 100);
    context.onTestFinished(() => clearInterval(chat));
    return chat;
  }

  const chat = startChat(live);
  live.player.type('77');
  await expectWinner(own, live.player, live.opponent);
  clearInterval(chat);

  // The gap holds a fixed amount of chat, so that a slow restart does not make more to read.
  await own.restart('SIGKILL', () => {
    for (let line = 0; line < 150; line++) resumed.opponent.type('what a day');
    resumed.player.type('77');
  });
  startChat(resumed);
  await expectWinner(own, resumed.player, resumed.opponent);
});
