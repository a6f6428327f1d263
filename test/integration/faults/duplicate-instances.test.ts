import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { countSaying, QUESTION, SEED } from '../../harness/cards.ts';
import { query, savedGame } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { strike } from '../../harness/faults.ts';
import { timesLogged } from '../../harness/monitoring.ts';
import { tempFolder } from '../../harness/process.ts';
import { eventually, labels } from '../../harness/server.ts';
import { launchBot, startBot } from '../../harness/virtual/bot.ts';
import { ownServer } from '../../harness/virtual/server.ts';

const DUPLICATE_INSTANCE = 'Another copy of this bot is running';

async function secondCopy({ onTestFinished }, server, folder) {
  const bot = await startBot(server.discord, { cwd: folder });
  onTestFinished(() => bot.stop('SIGKILL'));
  return { bot, folder };
}

describe('two copies with one token', () => {
  test('and separate databases never both keep a game', async (context) => {
    const server = await ownServer(context);
    const copies = [server, await secondCopy(context, server, tempFolder())];
    const inBoth = (sql) => copies.flatMap((copy) => query(copy, sql));

    const games = Array.from({ length: 5 }, () => server.table().player);
    const events = Array.from({ length: 10 }, () => server.table()).map((table) => ({
      ...table,
      host: table.join('ManageEvents'),
    }));
    for (const player of games) await player.command('guess', SEED);
    for (const { host } of events) await host.command('event start', { max: 1_000_000 });
    await eventually(() => expect(inBoth('select key from sessions').length).toBe(games.length + events.length));

    for (const player of games) player.type('188');
    for (const { player, channel } of events) {
      const { secret } = copies.map((copy) => savedGame(copy, channel.id)).find(Boolean).state;
      player.type(String(secret.target));
    }
    for (const player of games) await player.next('You guessed it in 1 try.');
    for (const { player } of events) {
      const [hash] = /[\da-f]{64}/.exec((await player.next('Guess the number!')).content);
      const [, number, salt] = /The number was (\d+)[^]*`(\w{32})`/.exec((await player.next('🏆')).content);
      expect(createHash('sha256').update(`${salt}:${number}`).digest('hex')).toBe(hash);
    }
    await Promise.all(copies.map(({ bot }) => bot.stop()));
    expect([...games, ...events.map(({ player }) => player)].map((player) => player.sees().length)).toEqual(
      Array(15).fill(2),
    );
    expect(inBoth('select outcome from results')).toEqual(Array(15).fill({ outcome: 'won' }));
    expect(Math.max(...copies.map(({ bot }) => timesLogged(bot, DUPLICATE_INSTANCE)))).toBe(1);
  });

  test('are not suspected when a repeated answer finds that the first one worked', async (context) => {
    const server = await ownServer(context);
    const { ada: player, channel } = server.visit();
    strike(server, channel, 'callback', { kind: 'close', afterApplying: true }, 1);
    // A card in a group DM has no echo on the gateway, so only the 40060 shows that it is there.
    const card = await player.command('guess', { ...SEED, private: true });
    await server.discord.waitFor(() => server.discord.requests.some(({ code }) => code === 40060));
    expect((await player.answer(card, 188)).content).toContain('You guessed it in 1 try.');
    expect(server.bot.output()).not.toContain(DUPLICATE_INSTANCE);
  });

  test('on one database, as in a deploy, hand over the games begun while the new one logged in', async (context) => {
    const server = await ownServer(context);
    const { discord } = server;
    const connections = discord.gatewayAttempts.length;
    const openGateway = discord.breakGateway('refuses');
    const starting = secondCopy(context, server, server.folder);
    await discord.waitFor(() => discord.gatewayAttempts.length > connections);

    const [typist, quitter] = [server.table().player, server.table().player];
    for (const player of [typist, quitter]) await player.command('guess', SEED);
    openGateway();
    await starting;
    await server.bot.stop();

    for (const player of [typist, quitter]) await player.next('the game goes on');
    typist.type('188');
    await typist.next('You guessed it in 1 try.');
    expect((await quitter.command('stop')).content).toContain('Game stopped');
    expect(countSaying(typist, 'Congratulations')).toBe(1);
  });

  test("on one database cost a typed game no round, and the old one's last hide covers no newer card", async (context) => {
    const server = await ownServer(context);
    const { player: relaxed } = server.table();
    await relaxed.command('memory', { mode: 'relaxed' });
    const typists = [1, 2, 3].map(() => server.table().player);
    for (const player of typists) await player.command('memory', { rounds: 3, seconds: 1 });
    for (const player of typists) await player.next(QUESTION);
    // A hide is saved a moment after it shows. Until then, a new process would deal that round again.
    await eventually(() => expect(query(server, 'select id from deliveries')).toHaveLength(1));
    await secondCopy(context, server, server.folder);

    await Promise.all(
      typists.map(async (player) => {
        await player.next('I was restarted');
        for (const round of ['two', 'three']) {
          player.type('0');
          await player.next(new RegExp(`Round ${round}[^]*${QUESTION}`));
        }
      }),
    );
    const everSaid = typists.flatMap((player) => player.sees().flatMap(({ revisions }) => revisions));
    expect(everSaid.filter(({ content }) => content.includes('where the game stands'))).toEqual([]);
    await relaxed.next('press Hide');
    await server.bot.stop();
    expect(relaxed.sees().map(labels)).toEqual([[], ['Hide', 'Rules', 'Stop']]);
  });
});

test('after a rolling deploy, the new process knows of the moves that the old one took meanwhile', async (context) => {
  const server = await ownServer(context);
  const { discord } = server;
  const { player: ada, join } = server.table();
  const ben = join();
  const card = await duelIn({ ada, ben });
  // A duel that has been idle for a while is not shown again at a start, so that writes nothing.
  query(server, `update sessions set data = json_set(data, '$.state.changedAt', 0)`);

  const repair = discord.breakGateway('refuses');
  const next = await launchBot(discord, { cwd: server.folder });
  context.onTestFinished(() => next.stop('SIGKILL'));
  await next.printed(/Cannot reach Discord's gateway/);
  await ada.answer(card, 25, 'Guess');
  await ben.click(card, 'Lie');
  query(server, `update sessions set data = json_set(data, '$.state.changedAt', 0)`);
  await server.bot.stop();
  repair();
  await next.online;

  await eventually(async () =>
    expect((await ben.click(card, 'My number')).content).toContain('You lied about guess 1'),
  );
  expect((await ben.answer(card, 5, 'Guess')).content).toContain('guessed 5\u00a0❔');
});
