// One member's load must not hold up anyone else. Fairness is counted in the requests that go ahead of a bystander's.
import { describe, expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { query } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { statsWithChart } from '../../harness/server.ts';
import { ownServer } from '../../harness/virtual/server.ts';

const GAMES = 250;
/** What Discord takes in two seconds. In a plain queue it would be nearly all of the games. */
const MAX_AHEAD = 100;

async function openGames(server, seatAt, command = 'guess') {
  const players = Array.from({ length: GAMES }, () => seatAt(server.table()));
  for (let from = 0; from < GAMES; from += 20)
    await Promise.all(
      players.slice(from, from + 20).map((player) => player.command(command, command === 'guess' ? SEED : {})),
    );
  return players;
}

const sentBetween = ({ discord }, from, to) =>
  discord.requests.filter(({ route, at }) => route === 'sendMessage' && at > from.createdAt && at < to.createdAt)
    .length;

describe('a bystander does not wait', () => {
  test('behind one member who moves in 250 games', async (context) => {
    const server = await ownServer(context, { rateLimits: {} });
    const member = server.discord.addUser('busy');
    const games = await openGames(server, ({ as }) => as(member));
    const { player } = server.table();
    await player.command('guess', SEED);

    for (const game of games) game.type('1');
    await games[MAX_AHEAD / 2].next('too low');
    const guess = player.type('188');
    expect(sentBetween(server, guess, await player.next('You guessed it'))).toBeLessThan(MAX_AHEAD);
    await games.at(-1).next('too low');
    expect(server.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
  });

  test("behind one host's 250 events that catch up", async (context) => {
    const server = await ownServer(context, { rateLimits: {} });
    const { discord, guild } = server;
    const host = discord.addUser('busy');
    discord.grant(host, guild, ['ManageEvents']);
    await openGames(server, ({ as }) => as(host), 'event start');
    const { player, opponent, channel } = await openEvent(server);

    await server.restart('SIGKILL', () => player.type('77'));
    await expectWinner(server, player, opponent);
    const reads = discord.requests.filter(({ route }) => route === 'getMessages');
    expect(reads.findLastIndex(({ channelId }) => channelId === channel.id)).toBeLessThan(MAX_AHEAD);
  });

  test('behind the cards that say that the bot was restarted', async (context) => {
    const server = await ownServer(context, { rateLimits: {} });
    const games = await openGames(server, ({ player }) => player);
    const { player } = server.table();
    await player.command('guess', SEED);

    // After so long a game's card is posted anew.
    await server.restart('SIGKILL', () => query(server, `update sessions set data = json_set(data, '$.savedAt', 0)`));
    await server.discord.waitFor(() => games.filter((game) => game.sees().length > 1).length > MAX_AHEAD / 2);
    const guess = player.type('188');
    expect(sentBetween(server, guess, await player.next('You guessed it'))).toBeLessThan(MAX_AHEAD);
  });
});

test("one member's 350 /stats do not cost another their chart", async (context) => {
  const server = await ownServer(context);
  const [busy, bystander] = [server.table(), server.table()];
  for (const { player } of [busy, bystander]) {
    await player.command('guess', SEED);
    await player.command('answer', { value: '188' });
  }
  await statsWithChart(bystander.player);
  for (let asked = 0; asked < 350; asked++) server.discord.command(busy.player.user, busy.channel, 'stats');
  expect((await bystander.player.command('stats')).attachments).toHaveLength(1);
  await busy.player.next('Too much is being asked at once');
});
