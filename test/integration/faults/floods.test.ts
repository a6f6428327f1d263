import { expect, test } from 'vitest';
import { MAX_OUTGOING } from '../../../src/discord/outbox/send-queue.ts';
import { countSaying, SEED } from '../../harness/cards.ts';
import { savedGame } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer({ rateLimits: {} });

test('a flood is answered in a few messages, and another channel plays on meanwhile', async () => {
  const [flooded, quiet] = [server.table(), server.table()];
  for (const { player } of [flooded, quiet]) await player.command('guess', SEED);
  for (let sent = 0; sent < 2000; sent++) flooded.player.type('1');
  quiet.player.type('188');
  await quiet.player.next('You guessed it in 1 try.');

  await flooded.player.next('too low');
  await flooded.player.command('stop');
  expect(flooded.player.sees().length).toBeLessThan(20);
  expect(server.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
});

test('cards that pile up while Discord is failing are bounded, and the next message counts the rest', async () => {
  const { player, join, channel } = server.table();
  await player.command('guess', { ...SEED, mode: 'party' });
  const fault = strike(server, channel, 'sendMessage', BAD_GATEWAY);
  const guesses = 3 * MAX_OUTGOING;
  for (let sent = 0; sent < guesses; sent++) join().type('1');
  await server.discord.waitFor(() => savedGame(server, channel.id).state.tries === guesses);
  fault();
  player.type('188');
  await player.next(`${guesses + 1} guesses in all`);

  const said = player
    .sees()
    .map(({ content }) => content)
    .join('\n');
  const summedUp = [...said.matchAll(/(\d+) earlier answers? not shown/g)].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
  expect(summedUp + said.match(/guessed 1\b/g).length).toBe(guesses);
  expect(countSaying(player, 'guessed 1')).toBeLessThan(5);
});
