// What the other tests in virtual time rely on.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SEED, showsNumbers } from '../../harness/cards.ts';
import { query } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { ownServer } from '../../harness/virtual/server.ts';

test('a killed bot finishes nothing: it hides no flash, repeats no request, saves nothing and does not reconnect', async (context) => {
  const server = await ownServer(context);
  const { discord } = server;
  const [watcher, typist] = [server.table(), server.table()];
  await typist.player.command('guess', SEED);
  const round = await watcher.player.command('memory', { seconds: 3 });
  const fault = strike(server, typist.channel, 'sendMessage', BAD_GATEWAY, 1);
  typist.player.type('100');
  await discord.waitFor(() => fault.hits > 0);

  expect(await server.bot.stop('SIGKILL')).toBeNull();
  await sleep(10);
  const traces = () => [
    discord.requests.length,
    discord.gatewayAttempts.length,
    query(server, 'select * from sessions'),
    query(server, 'select * from deliveries'),
  ];
  const atKill = traces();
  typist.player.type('188');
  await sleep(3_600_000);
  expect([traces(), discord.connectedShards(), showsNumbers(round)]).toEqual([atKill, [], true]);
});

test('work takes no time, so a flash lasts its seconds to within a round trip', async (context) => {
  const { player } = (await ownServer(context)).table();
  const { revisions } = await player.command('memory', { seconds: 30 });
  await sleep(31_000);
  expect(revisions[1].at - revisions[0].at).toBeCloseTo(30_000, -1);
});
