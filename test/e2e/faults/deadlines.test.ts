import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { solve } from '../../harness/server.ts';
import { endEventAt, expectWinner, openEvent, ownServer, QUESTION, savedGame } from './support.ts';
import { SETTABLE_CLOCK, setClockOff, timesLogged } from './support.ts';

const MINUTE = 60_000;
/** Time for the bot to come back, also on a busy machine. */
const LEFT_MS = 25_000;

// One test, since an event lasts at least a minute, and bringing its end forward takes a restart.
test.concurrent("an event's end waits until its players could be heard", async (context) => {
  const { expect } = context;
  const server = await ownServer(context, { shards: 3 });
  const { discord } = server;
  const guilds = [0, 1, 2].map((shard) => discord.addGuild({ shard }));
  const events = await Promise.all(guilds.map((guild) => openEvent(server, {}, { guild })));
  const [dead, late, quiet] = events;
  let endsAt;
  await server.restart('SIGKILL', () => {
    endsAt = Date.now() + LEFT_MS;
    for (const event of events) endEventAt(server, event, endsAt);
  });
  for (const { rival } of events)
    await expect.poll(async () => (await rival.command('answer', { value: '5' })).content).toContain('5 is not');

  // A connection dies without closing. Numbers are hidden all the same.
  const { player: memoriser } = server.table(discord.addChannel(guilds[0]));
  await memoriser.command('memory', { rounds: 1, seconds: 1 });
  discord.freezeGateway({ shard: 0 });
  dead.player.type('77');
  await memoriser.next(QUESTION);
  expect(discord.connectedShards()).not.toContain(0);

  // A guess from the last moments is never delivered, and is found in the history.
  discord.holdEvents();
  await sleep(endsAt - 200 - Date.now());
  const { createdAt } = late.player.type('77');
  // A very busy machine may oversleep.
  if (createdAt < endsAt) await expectWinner(server, late.player, late.rival);

  expect((await quiet.player.next('nobody found the number')).createdAt).toBeGreaterThan(endsAt);
  await expectWinner(server, dead.player, dead.rival);
  expect(timesLogged(server.bot, 'did not answer a heartbeat')).toBe(1);
});

async function playMemory(server) {
  const { player } = server.table();
  await player.command('memory', { rounds: 2, seconds: 1 });
  for (const verdict of ["That's right!", 'You got 2 out of 2 right.']) {
    player.type(String(solve(await player.next(QUESTION))));
    await player.next(verdict);
  }
}

test.concurrent.for([
  ['ahead of', 'back', 1],
  ['behind', 'forward', -1],
])(
  "a host's clock five minutes %s Discord's, then set %s an hour, changes nothing",
  async ([side, , sign], context) => {
    const { expect } = context;
    const server = await ownServer(
      context,
      { rateLimits: {} },
      { ...SETTABLE_CLOCK, SKEW_MS: String(sign * 5 * MINUTE) },
    );
    await server.bot.printed(new RegExp(`"warn".*clock is (29\\d|30\\d) s ${side} Discord's`));
    const before = Date.now();
    const [first, second] = [await openEvent(server, { duration: '2m' }), await openEvent(server, { duration: '30m' })];
    const startedAt = savedGame(server, first.channel.id).state.endsAt - 2 * MINUTE;
    expect(startedAt).toBeGreaterThan(before - 1000);
    expect(startedAt).toBeLessThan(Date.now() + 1000);
    first.player.type('77');
    await Promise.all([expectWinner(server, first.player, first.rival), playMemory(server)]);

    // This uses up the channel's limit, which discord.js times by the host's clock.
    for (let hints = 0; hints < 5; hints++) {
      await second.host.command('event hint');
      await second.host.next('Hint:');
    }
    setClockOff(server, -sign * 55 * MINUTE);
    await playMemory(server);
    second.player.type('77');
    await expectWinner(server, second.player, second.rival);
    await server.bot.printed(/"warn".*clock is 3[23]\d\d s/);
  },
);
