import { describe, expect, test } from 'vitest';
import { MAX_WAITING_EACH } from '../../../src/engine/queue.ts';
import {
  BAD_GATEWAY,
  BLOCKING_PAGE,
  countSaying,
  editSavedGame,
  endEventAt,
  expectWinner,
  openDatabase,
  openEvent,
  ownServer,
  query,
  savedGame,
  sharingRestarts,
  strike,
  useFaultyServer,
} from './support.ts';

const server = useFaultyServer();
const killed = sharingRestarts(server);

describe.concurrent('an event counts what was typed while the bot was down', () => {
  test(
    'the first right guess wins, however much chat surrounds it',
    killed(async (restart) => {
      const { player, rival } = await openEvent(server);
      await restart(() => {
        for (let line = 0; line < 230; line++) rival.type('is the bot down?');
        player.type('77');
        rival.type('77');
      });
      await expectWinner(server, player, rival);
    }),
  );

  test(
    'a guess from before counts once, and its cooldown holds',
    killed(async (restart) => {
      const { player, rival } = await openEvent(server);
      expect(await rival.reactionTo('5')).toBe('❌');
      await restart(() => [rival, player].map(({ type }) => type('77')));
      await expectWinner(server, player, rival);
      expect(countSaying(player, 'after 2 guesses in all')).toBe(1);
      expect(countSaying(player, '5 is not the number')).toBe(0);
    }),
  );

  test(
    'only from players with its role',
    killed(async (restart) => {
      const role = server.discord.addRole(server.guild, 'members');
      const { player, rival } = await openEvent(server, { role });
      server.discord.giveRole(player.user, role);
      await restart(() => [rival, player].map(({ type }) => type('77')));
      await expectWinner(server, player, rival);
    }),
  );

  test(
    "and asks about each player's roles once, also if that is rate limited",
    killed(async (restart) => {
      const role = server.discord.addRole(server.guild, 'members');
      const { player, rival } = await openEvent(server, { role });
      server.discord.giveRole(player.user, role);
      const asksAbout =
        ({ user }) =>
        ({ route, path }) =>
          route === 'getMember' && path.endsWith(user.id);
      server.discord.inject({ match: asksAbout(player), times: 2, fault: { kind: 'rateLimit', retryAfterMs: 300 } });
      await restart(() => [rival, rival, rival, player].map(({ type }) => type('77')));
      await expectWinner(server, player, rival);
      expect(server.discord.requests.filter(asksAbout(rival))).toHaveLength(1);
    }),
  );

  test(
    'or ends, if its channel was deleted meanwhile',
    killed(async (restart) => {
      const { channel } = await openEvent(server);
      await restart(() => server.discord.deleteChannel(channel));
      await expect.poll(() => savedGame(server, channel.id)).toBeUndefined();
    }),
  );

  test(
    'but not a miss that was edited into a hit',
    killed(async (restart) => {
      const { player, rival } = await openEvent(server);
      await restart(() => {
        server.discord.editMessage(rival.type('5'), '77');
        player.type('77');
      });
      await expectWinner(server, player, rival);
    }),
  );

  test(
    'up to its end, if that passed meanwhile',
    killed(async (restart) => {
      const [inTime, tooLate] = [await openEvent(server), await openEvent(server)];
      await restart(() => {
        endEventAt(server, inTime, inTime.player.type('77').createdAt + 100);
        endEventAt(server, tooLate, tooLate.player.type('77').createdAt - 100);
      });
      await expectWinner(server, inTime.player, inTime.rival);
      await tooLate.player.next('nobody found the number');
    }),
  );

  test(
    'before any newer guess, and before a host can end it, even if the history is slow to come',
    killed(async (restart) => {
      const { player, rival, host, channel } = await openEvent(server);
      const fault = strike(server, channel, 'getMessages', BAD_GATEWAY);
      await restart(() => player.type('77'));
      rival.type('77');
      const reply = await server.discord.replyTo(server.discord.command(host.user, channel, 'event end'));
      expect(reply.content).toContain('did not count');
      fault();
      await expectWinner(server, player, rival);
    }),
  );

  test.each([
    ['a page from Cloudflare', BLOCKING_PAGE],
    ['a page that calls itself a success', { kind: 'page', status: 200 }],
    ['Missing Access', { kind: 'error', code: 50001 }],
    ['a code that Discord does not document', { kind: 'error', code: 99999 }],
  ])('also if the history is refused once, with %s', (_name, fault) =>
    killed(async (restart) => {
      const { player, rival, channel } = await openEvent(server);
      // An opening card that is still on record as unsent would be looked for first, and take the fault.
      await expect
        .poll(() => query(server, 'select id from deliveries where data like ?', `%${channel.id}%`))
        .toEqual([]);
      const refused = strike(server, channel, 'getMessages', fault, 1);
      await restart(() => player.type('77'));
      rival.type('77');
      await expectWinner(server, player, rival);
      expect(refused.hits).toBe(1);
    })(),
  );

  test.each([
    ['Read Message History', 'ReadMessageHistory', false],
    ['Connect in a voice channel', 'Connect', true],
  ])('and is paused for as long as the bot lacks %s', (_name, permission, isVoice) =>
    killed(async (restart) => {
      const { player, rival, channel } = await openEvent(server, {}, { isVoice });
      const deny = (...denied) => server.discord.setOverwrite(channel, server.discord.botId, { deny: denied });
      await restart(() => {
        player.type('77');
        deny(permission);
      });
      await expect
        .poll(async () => (await rival.command('answer', { value: '77' })).content)
        .toMatch(/paused.*Read Message History.*Connect/);
      deny();
      await expectWinner(server, player, rival);
    })(),
  );

  test(
    'and tells nobody who only chats meanwhile that it did not count',
    killed(async (restart) => {
      const { player, rival, channel } = await openEvent(server);
      const slow = strike(server, channel, 'getMessages', { kind: 'delay', ms: 1500 }, 1);
      await restart();
      await server.discord.waitFor(() => slow.hits > 0);
      for (let line = 0; line < 3 * MAX_WAITING_EACH; line++) rival.type('is the bot back?');
      player.type('77');
      await expectWinner(server, player, rival);
      expect(countSaying(player, 'so that did not count')).toBe(0);
    }),
  );

  test(
    'also if its server is in an outage when the bot comes back',
    killed(async (restart) => {
      const guild = server.discord.addGuild();
      const { player, rival } = await openEvent(server, {}, { guild });
      await restart(() => {
        player.type('77');
        server.discord.setOutage(guild, true);
      });
      await server.table().player.command('help');
      server.discord.setOutage(guild, false);
      rival.type('77');
      await expectWinner(server, player, rival);
    }),
  );

  test(
    'and its unsent cards go out in the order in which they were made',
    killed(async (restart) => {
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
      await restart(fault);
      const [hint, ending] = [await player.next('Hint:'), await player.next('ended early')];
      expect(hint.createdAt).toBeLessThan(ending.createdAt);
    }),
  );

  test(
    'and gives one hint for those it missed, with the next still on the schedule',
    killed(async (restart) => {
      const { player, channel } = await openEvent(server, { hint_every: '10m' });
      const planned = savedGame(server, channel.id).state.nextHintAt;
      await restart(() =>
        editSavedGame(server, channel.id, (game) => void (game.wakeAt = game.state.nextHintAt = planned - 30 * 60_000)),
      );
      await player.next('Hint: the number is between 1 and 500.');
      expect(savedGame(server, channel.id).state.nextHintAt).toBe(planned);
      expect(countSaying(player, 'Hint:')).toBe(1);
    }),
  );
});

test("the winner is the first by Discord's order, when the gateway delivers them the other way round", async () => {
  const { player, rival } = await openEvent(server);
  const release = server.discord.holdEvents();
  player.type('77');
  rival.type('77');
  release({ reversed: true });
  await expectWinner(server, player, rival);
});

test('a guess that was lost with a gateway session still wins', async () => {
  const { player, rival } = await openEvent(server);
  server.discord.invalidateSession();
  player.type('77');
  await server.discord.waitFor(() => server.discord.connectedShards().length > 0);
  rival.type('77');
  await expectWinner(server, player, rival);
});

test('guesses typed while the database is away are told that they will count, and do in their order', async (context) => {
  for (const isKilled of [false, true]) {
    const own = await ownServer(context);
    const { player, rival } = await openEvent(own);
    const lock = openDatabase(own).exec('begin immediate');
    for (const one of [player, rival]) {
      one.type('77');
      await one.next(`<@${one.user.id}> 💾 I could not save that yet`);
    }
    if (isKilled) await own.restart('SIGKILL', () => lock.close());
    else lock.close();
    await expectWinner(own, player, rival);
    expect(countSaying(player, 'I could not save that, so')).toBe(0);
  }
});

test('a winner is announced, and a gap caught up with, while chat outruns the reading of the history', async (context) => {
  const own = await ownServer(context);
  const [live, resumed] = [await openEvent(own), await openEvent(own, { cooldown: 0 })];
  // A page of 100 messages takes a second, in which 150 more are written.
  for (const { channel } of [live, resumed]) strike(own, channel, 'getMessages', { kind: 'delay', ms: 1000 });
  function startChat({ rival }) {
    const say = (lines) => Array.from({ length: lines }, () => rival.type('what a day'));
    say(150);
    const chat = setInterval(() => say(15), 100);
    context.onTestFinished(() => clearInterval(chat));
    return chat;
  }

  const chat = startChat(live);
  live.player.type('77');
  await expectWinner(own, live.player, live.rival);
  clearInterval(chat);

  // The gap holds a fixed amount of chat, so that a slow restart does not make more to read.
  await own.restart('SIGKILL', () => {
    for (let line = 0; line < 150; line++) resumed.rival.type('what a day');
    resumed.player.type('77');
  });
  startChat(resumed);
  await expectWinner(own, resumed.player, resumed.rival);
});
