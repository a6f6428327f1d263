// What a server's moderators and filters do to the bot must not cost its players anything.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { countSaying, QUESTION, SEED } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query, savedGame } from '../../harness/database.ts';
import { openEvent } from '../../harness/event.ts';
import { strike } from '../../harness/faults.ts';
import { channelRequests, eventually, isPrivate, labels, nameOf, statsWithChart, solve } from '../../harness/server.ts';
import { ownServer, useFaultyServer } from '../../harness/virtual/server.ts';
import { textSent } from './requests-sent.ts';

const server = useFaultyServer();

/** A server whose AutoMod refuses any message with the nickname of its member `rude`. */
function filtered(on = server) {
  const table = on.newGuild();
  const rude = table.join();
  on.discord.setNick(rude.user, table.guild, 'Badword');
  on.discord.blockWord(table.guild, 'Badword');
  return { ...table, rude, mention: `<@${rude.user.id}>` };
}

describe('a card that AutoMod refuses for a name goes out with a mention', () => {
  test('in a guess party, by reply and by edit', async () => {
    const { player, rude, mention } = filtered();
    const card = await player.command('guess', { ...SEED, mode: 'party' });
    expect((await rude.answer(card, 5)).content).toContain(`${mention} guessed 5`);
    expect((await player.answer(card, 6)).content).toContain(`${nameOf(player)} guessed 6`);
    await sleep(2000);
    await rude.answer(card, 188);
    expect(await player.next(`${mention} wins`)).toBe(card);
    expect(card.pings).toEqual([]);
  });

  test('in a memory party', async () => {
    const { player, rude, mention } = filtered();
    await player.command('memory', { mode: 'party', rounds: 1, seconds: 1 });
    const card = await player.next(QUESTION);
    expect((await rude.answer(card, solve(card))).content).toContain(`answered: ${mention}`);
    expect((await player.command('stop')).content).toContain(`**#1** ${mention}`);
  });

  test("in a standing event's later rounds, its status and the boards", async () => {
    const { player, rude, join, channel, mention } = filtered();
    await join('ManageEvents').command('event start', { duration: 'forever', repeat: true, cooldown: 0 });
    for (const winner of [rude, player]) {
      await player.next('SHA-256');
      await winner.command('answer', { value: String(savedGame(server, channel.id).state.secret.target) });
      expect((await player.next(`<@${winner.user.id}> wins`)).pinged).toEqual([winner.user.id]);
    }
    expect((await player.command('event status')).content).toContain(`${mention} (1 win)`);
    expect((await player.command('leaderboard', { game: 'wins' })).content).toContain(`🥇 ${mention}`);
  });

  test('in stats with a chart, and in a shared daily', async () => {
    const { player, rude, mention } = filtered();
    await rude.command('guess', SEED);
    await rude.command('answer', { value: '188' });
    const stats = await statsWithChart(player, { player: rude.user });
    expect([stats.content.includes(mention), stats.attachments.length]).toEqual([true, 1]);
    const solved = await solveDaily(rude, (sql) => query(server, sql));
    expect((await rude.click(solved, 'Share')).content).toContain(mention);
  });

  test('or with no mention, if it refuses that too', async () => {
    const { player, rude, guild, mention } = filtered();
    server.discord.blockWord(guild, mention);
    const card = await player.command('guess', { ...SEED, mode: 'party' });
    expect((await rude.answer(card, 5)).content).toContain('someone guessed 5');
  });

  test('and an event opens without a prize that it refuses', async () => {
    const { player, join } = filtered();
    await join('ManageEvents').command('event start', { prize: 'A Badword' });
    expect((await player.next('Guess the number!')).content).toContain("Prize: (left out by this server's filter)");
  });

  test('and a restart does not post such a card twice', async (context) => {
    const own = await ownServer(context, { nonceWindowMs: 1 });
    const { player, join, channel } = filtered(own);
    let release;
    // Neither its answer nor its event reaches the bot.
    const isFallback = (request) =>
      request.route === 'sendMessage' &&
      textSent(request).includes('left out') &&
      Boolean((release = own.discord.holdEvents()));
    own.discord.inject({ match: isFallback, fault: { kind: 'hang', afterApplying: true } });
    await join('ManageEvents').command('event start', { prize: 'A Badword', number: 7 });
    await player.next('Guess the number!');
    await own.restart('SIGKILL', release);
    await eventually(() => expect(query(own, 'select id from deliveries')).toEqual([]));
    expect([countSaying(player, 'Guess the number!'), savedGame(own, channel.id).state.round]).toEqual([1, 1]);
  });
});

describe('a message that is deleted before its sending was confirmed', () => {
  /** The next post works, but its answer and its events are lost. It is deleted before the bot repeats its nonce. */
  async function deleteUnconfirmed({ player, channel }, text, cause) {
    let release;
    const match = ({ route, channelId }) =>
      route === 'sendMessage' && channelId === channel.id && Boolean((release = server.discord.holdEvents()));
    server.discord.inject({ match, fault: { kind: 'hang', afterApplying: true } });
    await cause();
    server.discord.deleteMessage(await player.next(text));
    await server.discord.waitFor(() => channelRequests(server, channel).some(({ code }) => code === 10008));
    release();
  }

  test('does not end an event', async () => {
    const event = await openEvent(server);
    await deleteUnconfirmed(event, 'Hint:', () => event.host.command('event hint'));
    event.player.type('77');
    await event.player.next(`<@${event.player.user.id}> wins`);
  });

  test('is asked again in a game that waits for its answer', async () => {
    const table = server.table();
    await table.player.command('mindreader');
    await deleteUnconfirmed(table, 'less than 50', () => table.player.type('no'));
    expect((await table.player.next('where the game stands')).content).toContain('less than 50');
  });
});

test.for([400001, 40004, 50008, 50009, 20012, 30032])('the refusal %i is not retried', async (code) => {
  const { player, channel } = server.table();
  await player.command('guess');
  const refused = strike(server, channel, 'sendMessage', { kind: 'error', code });
  player.type('0');
  await player.next('my messages were not getting through');
  expect(refused.hits).toBe(1);
});

describe('while the bot is timed out', () => {
  async function timedOutAfter(play) {
    const table = server.newGuild();
    const card = await play(table.player);
    // By the end of another command, the bot has had the confirmation of its card.
    await table.player.command('help');
    server.discord.timeOut(server.discord.bot, table.guild, 3_600_000);
    return { ...table, card };
  }

  test("a typed guess is answered on the game's card, which says why", async () => {
    const { player, channel, guild, card } = await timedOutAfter((one) => one.command('guess', SEED));
    player.type('100');
    expect(await player.next(/too low[^]*a timeout/)).toBe(card);
    expect((await player.answer(card, 188)).content).toContain('2 tries');
    expect(channelRequests(server, channel)).toEqual([]);
    expect(server.bot.output()).toMatch(new RegExp(`${guild.id}.*has timed the bot out`));
  });

  test('a card that cannot be edited either comes at the next press, and the log names the timeout', async () => {
    const { player, channel, card } = await timedOutAfter(async (one) => {
      await one.command('guess', SEED);
      one.type('100');
      return one.next('too low');
    });
    player.type('190');
    const [line] = await server.bot.printed(new RegExp(`.*${channel.id}.*`));
    expect(line).toMatch(/timed the bot out/);
    expect((await player.answer(card, 5)).content).toMatch(/too high[^]*101–189/);
    expect((await player.answer(card, 188)).content).toContain('3 tries');
  });

  test('a start says so and offers a private game, until the timeout is lifted', async () => {
    const { player, guild } = await timedOutAfter(() => undefined);
    const refusal = await player.command('guess');
    expect([refusal.content, labels(refusal)]).toEqual([expect.stringContaining('timed me out'), ['Play privately']]);
    server.discord.timeOut(server.discord.bot, guild, 0);
    expect(isPrivate(await player.command('guess'))).toBe(false);
  });
});
