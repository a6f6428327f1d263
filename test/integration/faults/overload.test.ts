// A bot with more requests than it can get out. The benchmark's `capacity` shows the same for a lack of CPU time.
import { setTimeout as sleep } from 'node:timers/promises';
import { fetch } from 'undici';
import { expect, test } from 'vitest';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { timesLogged, WATCHED } from '../../harness/monitoring.ts';
import { ownServer } from '../../harness/virtual/server.ts';

/** While requests hang, 60 go out at once and 30 more every 300 ms. So the last of these waits for 1.5 s. */
const HANGING = 210;
const OVERLOADED_AFTER_MS = 1100;

/** Starts games whose first cards get no response, and waits until the queue of requests is over a second old. */
async function overload(server) {
  const tables = Array.from({ length: HANGING }, () => server.table());
  const channels = new Set(tables.map(({ channel }) => channel.id));
  server.discord.inject({ match: ({ channelId }) => channels.has(channelId), times: HANGING, fault: { kind: 'hang' } });
  for (const { player, channel } of tables) server.discord.command(player.user, channel, 'mindreader');
  await sleep(OVERLOADED_AFTER_MS);
}

test('an overloaded bot turns new games away, tells the host once, and plays on', async (context) => {
  const server = await ownServer(context, {}, WATCHED);
  const [running, ...newcomers] = [1, 2, 3].map(() => server.table().player);
  await running.command('guess', SEED);
  await overload(server);

  const [move, ...refusals] = await Promise.all([
    running.command('answer', { value: '100' }),
    ...newcomers.map((player) => player.command('guess')),
  ]);
  expect(move.content).toContain('too low');
  for (const { content } of refusals) expect(content).toContain('I have too many games running to start another.');
  expect(timesLogged(server.bot, '"waitingFor":"requests to Discord"')).toBe(1);
  const [, host] = await server.bot.printed(/metrics on ([\d.:]+)/);
  expect(await (await fetch(`http://${host}/metrics`)).text()).toContain('\nhunch_games_refused_total 2\n');

  await sleep(10_000);
  expect((await newcomers[0].command('guess')).content).toContain('between 1 and 200');
});

test('a hide goes ahead of all the requests that are waiting', async (context) => {
  const server = await ownServer(context);
  const { player } = server.table();
  await player.command('memory');
  await sleep(2900);
  await overload(server);

  const [shown, hidden] = (await player.next(QUESTION)).revisions;
  // The hide is due 100 ms into the overload, and is among the first requests that are let go, after 300 ms.
  expect(hidden.at - shown.at).toBeLessThan(3300);
});

test('edits by one token wait for its bucket, and get no 429', async (context) => {
  const server = await ownServer(context, { rateLimits: { token: { limit: 1, windowMs: 4000 } } });
  const { player } = server.table();
  const card = await player.command('memory', { private: true, rounds: 2, seconds: 1 });
  await player.next(QUESTION);
  await player.answer(card, 0);
  await player.next(new RegExp(`Round two[^]*${QUESTION}`));
  expect(server.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
});
