import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { QUESTION } from '../../harness/cards.ts';
import { endEventAt } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { timesLogged } from '../../harness/monitoring.ts';
import { eventually } from '../../harness/server.ts';
import { ownServer } from '../../harness/virtual/server.ts';

/** Time for the bot to come back. */
const LEFT_MS = 25_000;

// One test, since an event lasts at least a minute, and bringing its end forward takes a restart.
test("an event's end waits until its players' messages can be received", async (context) => {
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
  for (const { opponent } of events)
    await eventually(async () =>
      expect((await opponent.command('answer', { value: '5' })).content).toContain('5 is not'),
    );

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
  late.player.type('77');
  await expectWinner(server, late.player, late.opponent);

  expect((await quiet.player.next('nobody found the number')).createdAt).toBeGreaterThan(endsAt);
  await expectWinner(server, dead.player, dead.opponent);
  expect(timesLogged(server.bot, 'did not answer a heartbeat')).toBe(1);
});
