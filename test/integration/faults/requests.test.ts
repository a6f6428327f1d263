import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { countSaying, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { resultsOf } from '../../harness/database.ts';
import { BAD_GATEWAY, BLOCKING_PAGE, HIDES, strike } from '../../harness/faults.ts';
import { solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer();

const FAULTS = [
  ['a run of 5xx', BAD_GATEWAY, 4],
  ['a hang', { kind: 'hang' }, 1],
  ['a closed connection', { kind: 'close' }, 2],
  ['a reset connection', { kind: 'reset' }, 2],
  ['a 429', { kind: 'rateLimit', retryAfterMs: 500 }, 1],
  ['a shared 429', { kind: 'rateLimit', retryAfterMs: 500, scope: 'shared' }, 1],
  ['a page from Cloudflare', BLOCKING_PAGE, 1],
  ["Cloudflare's code 40333", { kind: 'error', code: 40333 }, 1],
  ['a 401', { kind: 'status', status: 401 }, 1],
  ['a 5xx although it worked', { ...BAD_GATEWAY, afterApplying: true }, 2],
  ['a hang although it worked', { kind: 'hang', afterApplying: true }, 1],
  ['a closed connection although it worked', { kind: 'close', afterApplying: true }, 1],
];

describe.each([
  ['by typing', {}, ['callback', 'editByToken', 'sendMessage', 'editMessage'], 3],
  ['by button', {}, ['editByToken'], 1],
  ['privately', { private: true }, ['editByToken'], 1],
])('a memory game played %s loses no round and doubles no message', (how, options, routes, messages) => {
  test.each(FAULTS)('when its requests meet %s', async (_name, fault, times) => {
    const { player, channel } = server.table();
    const faults = routes.map((route) => strike(server, channel, route, fault, times));
    server.discord.command(player.user, channel, 'memory', { rounds: 2, seconds: 1, ...options });

    for (const [name, verdict] of Object.entries({ one: "That's right!", two: 'You got 2 out of 2 right.' })) {
      const round = await player.next(new RegExp(`Round ${name}[^]*${QUESTION}`));
      if (how === 'by typing') {
        player.type(String(solve(round)));
        await player.next(verdict);
      } else {
        // A repeated edit moves the time at which the question counts as asked.
        while (!(await player.answer(round, solve(round))).content.includes(verdict));
        if (faults.length > 1) continue;
        faults[0]();
        faults.push(strike(server, channel, 'editByToken', fault, times));
      }
    }
    expect(faults.map(({ hits }) => hits)).not.toContain(0);
    expect(player.sees().filter(showsNumbers)).toEqual([]);
    expect(player.sees().filter(({ buttons, viewer }) => !viewer || buttons.length > 0)).toHaveLength(messages);
  });
});

describe('a request that keeps failing', () => {
  test('a reply that Discord never takes goes to the channel instead', async () => {
    const { player, channel } = server.table();
    await player.command('guess', SEED);
    strike(server, channel, 'callback', BAD_GATEWAY);
    server.discord.command(player.user, channel, 'answer', { value: '188' });
    await player.next('You guessed it in 1 try.');
    expect(player.sees()).toHaveLength(2);
  });

  test('a hide ends in a delete, and the round is dealt again instead of scored', async () => {
    const { player, channel } = server.table();
    const fault = strike(server, channel, ['editMessage', 'editByToken'], BAD_GATEWAY);
    const lost = await player.command('memory', { rounds: 1, seconds: 1 });
    await server.discord.waitFor(() => fault.hits > 0);
    player.type(String(Math.max(...lost.content.match(/\d+/g))));
    await player.next('does not count against you');
    expect(fault.hits).toBeGreaterThan(2);
    expect(lost.deletedAt).toBeDefined();
    fault();

    player.type(String(solve(await player.next(QUESTION))));
    await player.next('You got 1 out of 1 right.');
  });

  test('numbers that were stopped before they could be sent are never shown', async () => {
    const { player, channel } = server.table();
    const round = await player.command('memory', { seconds: 1 });
    await player.next(QUESTION);
    const fault = strike(server, channel, HIDES, { kind: 'rateLimit', retryAfterMs: 500 });
    await player.answer(round, 1);
    await server.discord.waitFor(() => fault.hits > 0);
    server.discord.command(player.user, channel, 'stop');
    await server.discord.waitFor(() => resultsOf(server, player).length > 0);
    await player.next('Game stopped');
    fault();
    await sleep(1000);
    expect(player.sees().flatMap(({ revisions }) => revisions.filter(showsNumbers))).toHaveLength(1);
  });

  test('a typed answer to a question that has not arrived does not count', async () => {
    const { player, channel } = server.table();
    await player.command('mindreader');
    const fault = strike(server, channel, 'sendMessage', BAD_GATEWAY);
    player.type('no');
    await server.discord.waitFor(() => fault.hits > 1);
    expect((await player.command('answer', { value: 'yes' })).content).toContain('has not reached you');
    fault();
    await player.next('Is the number less than 50?');
  });
});

test('a global 429 delays a reply and loses nothing', async () => {
  const { player, channel } = server.table();
  await player.command('guess', SEED);
  const fault = strike(server, channel, 'sendMessage', { kind: 'rateLimit', retryAfterMs: 1000, scope: 'global' }, 1);
  player.type('188');
  await player.next('You guessed it in 1 try.');
  expect(fault.hits).toBe(1);
});

test('a send that worked, with no word from the gateway either, is not doubled', async () => {
  const { player, channel } = server.table();
  await player.command('guess', SEED);
  const fault = strike(server, channel, 'sendMessage', { kind: 'close', afterApplying: true }, 3);
  player.type('100');
  const release = server.discord.holdEvents();
  await server.discord.waitFor(() => fault.hits === 3);
  player.type('188');
  release();
  await player.next('You guessed it in 2 tries.');
  expect(countSaying(player, 'too low')).toBe(1);
});

test('events that a resumed connection replays count once, and those that it had missed count too', async () => {
  const { player } = server.table();
  await player.answer(await player.command('guess', SEED), 100);
  player.type('190');
  await player.next('too high');
  server.discord.reconnect({ replay: 50 });
  player.type('188');
  await player.next('You guessed it in 3 tries.');
  expect(player.sees()).toHaveLength(3);
});
