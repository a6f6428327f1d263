// Each feature once, against the bot as a process of its own in real time. test/integration/features has the cases.
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { solveDaily } from '../../harness/daily.ts';
import { query, resultsOf } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { sentence } from '../../harness/sentence.ts';
import { halve, isPrivate, nameOf, ownServer, statsWithChart, solve, useServer } from '../../harness/server.ts';

const server = useServer({ rateLimits: {} });

const answering = (player) => (value) => player.command('answer', { value: String(value) });

describe.concurrent('the games', () => {
  test('/guess is played by typing, by button and by /answer, and has a review', async () => {
    const { player } = server.table();
    await player.command('guess', SEED);
    player.type('is it 100?');
    expect((await player.answer(await player.next('too low'), 190)).content).toContain('too high');
    const end = await answering(player)(188);
    expect(end.content).toContain('You guessed it in 3 tries.');
    expect((await player.click(end, 'Review')).content).toContain('Skill:');
  });

  test('/memory shows its numbers for three seconds, and then asks', async () => {
    const { player } = server.table();
    const card = await player.command('memory', { rounds: 1 });
    expect(showsNumbers(card)).toBe(true);
    await player.next(QUESTION);
    expect(card.revisions[1].at - card.revisions[0].at).toBeGreaterThanOrEqual(2950);
    expect(card.content.replace(nameOf(player), '')).not.toMatch(/\d/);
    expect((await player.answer(card, solve(card))).content).toContain('You got 1 out of 1 right.');
  });

  test('/mindreader finds 25', async () => {
    const { player } = server.table();
    const card = await player.command('mindreader');
    for (const label of ['No', 'Yes', 'Yes']) await player.click(card, label);
    expect(card.content).toMatch(/I WIN!!![^]*Your number was 25/);
  });

  test('a party is won by whoever finds the number', async () => {
    const { player, join } = server.table();
    const winner = join();
    await player.command('guess', { ...SEED, mode: 'party' });
    winner.type('188');
    await player.next(`<@${winner.user.id}> wins!`);
  });

  test('the daily is private until it is shared', async () => {
    const { player, join } = server.table();
    const onlooker = join();
    const solved = await solveDaily(player, (sql) => query(server, sql), 2);
    expect(onlooker.sees()).toEqual([]);
    await player.click(solved, 'Share');
    await onlooker.next('Solved in 2 tries.');
  });

  test('a duel is played on one card', async () => {
    const { player: ada, join } = server.table();
    const ben = join();
    const card = await duelIn({ ada, ben });
    await ada.answer(card, 25, 'Guess');
    await ben.click(card, 'Lie');
    await ben.answer(card, 10, 'Guess');
    expect([card.content, ada.sees()]).toEqual([expect.stringContaining(`${nameOf(ben)} wins!`), [card]]);
  });

  test('an event reacts to a miss, and proves its number to the winner', async () => {
    const { player, opponent } = await openEvent(server);
    expect(await opponent.reactionTo('5')).toBe('❌');
    player.type('77');
    const ending = await player.next(`<@${player.user.id}> wins`);
    const [, sealed] = /printf %s (\S+)/.exec((await player.click(ending, sentence('en', 'button.check'))).content);
    expect(player.sees()[0].content).toContain(createHash('sha256').update(sealed).digest('hex'));
  });
});

describe.concurrent('around the games', () => {
  test('a ranked game reaches the leaderboard, and /stats with its chart', async () => {
    const { player } = server.newGuild();
    await player.command('guess');
    await halve(answering(player));
    expect((await player.command('leaderboard', { game: 'guess' })).content).toContain(`🥇 ${nameOf(player)}`);
    const [chart] = (await statsWithChart(player)).attachments;
    expect(chart.bytes.subarray(1, 4).toString()).toBe('PNG');
  });

  test('/setup keeps public games to the channels that it lists', async () => {
    const { guild, player, join } = server.newGuild();
    const games = server.table(server.discord.addChannel(guild));
    await join('ManageGuild').command('setup allow', { channel: games.channel });
    expect((await player.command('guess')).content).toContain(`played only in <#${games.channel.id}>`);
    expect(isPrivate(await games.player.command('guess'))).toBe(false);
  });

  test("/privacy exports a player's results, and deletes them", async () => {
    const { player } = server.table();
    await player.answer(await player.command('guess', SEED), 188);
    const { attachments } = await player.command('privacy export');
    expect(JSON.parse(attachments[0].bytes.toString()).results).toMatchObject([{ kind: 'guess', score: 1 }]);
    await player.click(await player.command('privacy delete'), 'Delete');
    expect(resultsOf(server, player)).toEqual([]);
  });

  test("a game speaks and reads its player's language", async () => {
    const { player } = server.table();
    server.discord.setLocale(player.user, 'de');
    expect((await player.command('guess', SEED)).content).toContain(sentence('de', 'guess.opening'));
    player.type('hundert');
    await player.next(sentence('de', 'guess.tooLow'));
  });

  test('a user install plays in a group DM, and the start prints its link', async () => {
    const { ada, cleo } = server.visit();
    const card = await ada.command('guess', SEED);
    await ada.answer(card, 188);
    expect([card.content, cleo.sees()]).toEqual([expect.stringContaining('You guessed it in 1 try.'), [card]]);
    await server.bot.printed(new RegExp(`${server.discord.botId}&scope=applications.commands&integration_type=1`));
  });

  test('without Message Content the log says where the switch is, and a mention is read', async (context) => {
    const own = await ownServer(context, { messageContent: false });
    expect(own.bot.output()).toMatch(/Developer Portal.*Message Content Intent/);
    const { player } = own.table();
    await player.command('guess', SEED);
    player.type(`<@${own.discord.botId}> 188`);
    await player.next('You guessed it in 1 try.');
  });
});
