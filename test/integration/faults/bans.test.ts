import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { BAD_GATEWAY, BLOCKING_PAGE } from '../../harness/faults.ts';
import { healthOf, timesLogged, WATCHED } from '../../harness/monitoring.ts';
import { solve } from '../../harness/server.ts';
import { ownServer } from '../../harness/virtual/server.ts';

const everything = ({ discord }, fault) => discord.inject({ match: () => true, times: Infinity, fault });

async function openGames(server, count) {
  const players = Array.from({ length: count }, () => server.table().player);
  for (let from = 0; from < count; from += 10)
    await Promise.all(players.slice(from, from + 10).map((player) => player.command('guess', SEED)));
  return players;
}

describe('a ban', () => {
  test.for([
    ['429s that name no wait', { kind: 'ban' }],
    ['pages from Cloudflare', BLOCKING_PAGE],
  ])('by %s is met by one probe for all, is reported once, and costs no game', async ([, fault], context) => {
    const server = await ownServer(context, {}, WATCHED);
    const { discord, bot } = server;
    const players = await openGames(server, 120);
    const { player: memoriser } = server.table();
    const round = await memoriser.command('memory', { rounds: 1, seconds: 3 });

    const lift = everything(server, fault);
    for (const player of players) player.type('188');
    await bot.printed(/banned.*until a probe gets through/);
    await sleep(6000);
    expect(await healthOf(bot)).toMatchObject({ status: 503, banned: true });
    expect(showsNumbers(round)).toBe(true);
    lift();
    expect(discord.requests.filter(({ status }) => status >= 400).length).toBeLessThanOrEqual(100);

    for (const player of players) await player.next('You guessed it in 1 try.');
    memoriser.type(String(solve(await memoriser.next(QUESTION))));
    await memoriser.next('You got 1 out of 1 right.');
    expect((await healthOf(bot)).status).toBe(200);
    expect([timesLogged(bot, '"level":"warn"'), timesLogged(bot, 'the ban is over')]).toEqual([1, 1]);
  });

  test('that names its end is sat out in silence, and the log says until when', async (context) => {
    const server = await ownServer(context);
    const { discord, bot } = server;
    const [first, second] = await openGames(server, 2);
    discord.inject({ match: () => true, fault: { kind: 'page', status: 429, retryAfterMs: 4000 } });
    first.type('188');
    const [, until] = await bot.printed(/holding them back until ([\dTZ:.-]+)/);
    second.type('188');
    for (const player of [first, second]) await player.next('You guessed it in 1 try.');

    const refusal = discord.requests.findIndex(({ status }) => status === 429);
    const [refused, next] = discord.requests.slice(refusal);
    expect(next.at - refused.at).toBeGreaterThanOrEqual(4000);
    expect(Date.parse(until)).toBeGreaterThan(refused.at + 3500);
    expect(Date.parse(until)).toBeLessThan(next.at + 500);
  });
});

test('a ban is not over because its probe got no answer', async (context) => {
  const server = await ownServer(context);
  const { discord, bot } = server;
  const [player] = await openGames(server, 1);
  const isProbe = ({ route }) => route === 'getApplication';
  const lift = discord.inject({ match: (request) => !isProbe(request), times: Infinity, fault: { kind: 'ban' } });
  const from = discord.requests.length;
  for (const fault of [{ kind: 'ban' }, { kind: 'reset' }, BAD_GATEWAY, { kind: 'ban' }])
    discord.inject({ match: isProbe, fault });
  player.type('188');
  const sent = () => discord.requests.slice(from).map(({ route }) => route);
  await discord.waitFor(() => sent().length >= 5);
  lift();
  await player.next('You guessed it in 1 try.');
  expect(sent()).toEqual(['sendMessage', ...Array(5).fill('getApplication'), 'sendMessage']);
  expect(timesLogged(bot, 'the ban is over')).toBe(1);
});

test('a global limit that lets nothing through is reported like a ban', async (context) => {
  const server = await ownServer(context, {}, WATCHED);
  const [player] = await openGames(server, 1);
  const lift = everything(server, { kind: 'rateLimit', retryAfterMs: 500, scope: 'global' });
  player.type('188');
  await server.bot.printed(/global rate limit refuses the bot's requests/);
  expect(await healthOf(server.bot)).toMatchObject({ status: 503, banned: true });
  lift();
  await player.next('You guessed it in 1 try.');
  await server.bot.printed(/the ban is over/);
});

test('a filter that stops one kind of request holds up no other', async (context) => {
  const server = await ownServer(context);
  const { discord, bot } = server;
  const players = await openGames(server, 60);
  const lift = discord.inject({ match: ({ route }) => route === 'sendMessage', times: Infinity, fault: BLOCKING_PAGE });
  for (const player of players) player.type('188');
  await bot.printed(/keeps turning some requests away/);
  expect(discord.requests.filter(({ status }) => status >= 400).length).toBeLessThanOrEqual(100);

  const { player: memoriser } = server.table();
  await memoriser.command('memory', { rounds: 1, seconds: 1 });
  await memoriser.next(QUESTION);
  lift();
  for (const player of players) await player.next('You guessed it in 1 try.');
  expect(bot.output()).not.toContain('has banned');
});

describe('a filter that stops only some requests of a kind', () => {
  const refusalsOf = ({ requests }) => requests.filter(({ status }) => status === 403);

  test("leaves no other member's command unanswered, and refuses few requests", async (context) => {
    const server = await ownServer(context);
    const { discord } = server;
    const { channel, player, join } = server.table();
    const [refused, other] = [player.user, join().user];
    const tokens = [];
    const match = ({ path }) => tokens.some((token) => path.includes(token));
    discord.inject({ match, times: Infinity, fault: BLOCKING_PAGE });

    const commands = [];
    for (let turn = 0; turn < 30; turn++) {
      tokens.push(discord.command(refused, channel, 'help').token);
      commands.push(discord.command(other, channel, 'help'));
      await sleep(500);
    }
    await Promise.all(commands.map(({ answered }) => answered));
    expect(commands.filter(({ answeredAt }) => answeredAt === undefined).length).toBe(0);
    const times = refusalsOf(discord).map(({ at }) => at);
    const inTenSeconds = times.map((from) => times.filter((at) => at >= from && at < from + 10_000).length);
    expect(Math.max(...inTenSeconds)).toBeLessThanOrEqual(100);
  });

  test("holds back no other channel's posts", async (context) => {
    const server = await ownServer(context);
    const { discord, bot } = server;
    const tables = Array.from({ length: 21 }, () => server.table());
    for (const { player } of tables) await player.command('guess', SEED);
    const [{ player, channel }, ...refused] = tables;
    const match = ({ route, channelId }) => route === 'sendMessage' && channelId !== channel.id;
    const lift = discord.inject({ match, times: Infinity, fault: BLOCKING_PAGE });
    for (const table of refused) table.player.type('188');
    await bot.printed(/keeps turning some requests away/);

    const from = refusalsOf(discord).length;
    player.type('188');
    await player.next('You guessed it in 1 try.');
    // The reply came while the refused channels were still held back: none of them has had another try.
    expect(
      refusalsOf(discord)
        .slice(from)
        .filter(({ at }) => at > refusalsOf(discord)[0].at + 9000),
    ).toEqual([]);
    lift();
    for (const table of refused) await table.player.next('You guessed it in 1 try.');
  });
});

describe('a 401', () => {
  test('that passes leaves the bot playing', async (context) => {
    const server = await ownServer(context);
    const [player] = await openGames(server, 1);
    server.discord.inject({ match: ({ authorised }) => authorised, times: 3, fault: { kind: 'status', status: 401 } });
    player.type('100');
    await player.next('too low');
    player.type('188');
    await player.next('You guessed it in 2 tries.');
  });

  test('that stays ends the bot, and says why', async (context) => {
    const server = await ownServer(context);
    const [player] = await openGames(server, 1);
    server.discord.resetToken();
    player.type('100');
    expect(await server.bot.exited).toBe(1);
    expect(server.bot.output()).toMatch(/^Discord rejected DISCORD_TOKEN.*Reset Token/m);
  });
});
