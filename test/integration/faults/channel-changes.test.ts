import { describe, expect, test } from 'vitest';
import { countSaying, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { query, resultsOf, savedGame } from '../../harness/database.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const server = useFaultyServer();

const threadTable = () => server.table(server.discord.addThread(server.discord.addChannel(server.guild)));
const removedAt = ({ id }) => query(server, 'select removed_at from servers where guild_id = ?', id)[0]?.removed_at;

function tableInNewServer() {
  const guild = server.discord.addGuild();
  return { guild, ...server.table(server.discord.addChannel(guild)) };
}

/** Starts a round, and makes `change` before its numbers can be hidden. */
async function whileNumbersAreUp({ player, channel }, change) {
  const fault = strike(server, channel, HIDES, BAD_GATEWAY);
  const round = await player.command('memory', { rounds: 1, seconds: 1 });
  change(round);
  fault();
  return round;
}

async function winsOneRound(player) {
  player.type(String(solve(await player.next(QUESTION))));
  await player.next('You got 1 out of 1 right.');
  expect(player.sees().filter(showsNumbers)).toEqual([]);
}

describe('when the place of a game changes', () => {
  test('a deleted question is asked again', async () => {
    const { player } = server.table();
    const opening = await player.command('guess', SEED);
    // By the time of this reply the bot knows which message holds the question.
    await player.command('answer', { value: 'what?' });
    server.discord.deleteMessage(opening);
    const again = await player.next('where the game stands');
    expect((await player.answer(again, 188)).content).toContain('You guessed it in 1 try.');
  });

  test('so is one that is deleted before Discord has confirmed it', async () => {
    const { player, channel } = server.table();
    await player.command('guess', SEED);
    strike(server, channel, 'sendMessage', { kind: 'hang', afterApplying: true }, 1);
    player.type('100');
    server.discord.deleteMessage(await player.next('too low'));
    const again = await player.next('where the game stands');
    expect((await player.answer(again, 188)).content).toContain('You guessed it in 2 tries.');
  });

  test('deleted numbers are dealt again', async () => {
    const table = server.table();
    await whileNumbersAreUp(table, server.discord.deleteMessage);
    await table.player.next('does not count against you');
    await winsOneRound(table.player);
  });

  test.each(['channel', 'thread', 'parent'])('a deleted %s ends the game without blame', async (what) => {
    const { player, channel } = what === 'channel' ? server.table() : threadTable();
    await player.command('guess');
    const parent = server.discord.channels(server.guild).find(({ id }) => id === channel.parentId);
    server.discord.deleteChannel(what === 'parent' ? parent : channel);
    await server.discord.waitFor(() => !savedGame(server, channel.id));
    expect(resultsOf(server, player)).toEqual([{ outcome: 'interrupted', score: 0 }]);
  });

  test('numbers in a thread that is archived are deleted, and dealt again', async () => {
    const table = threadTable();
    const round = await whileNumbersAreUp(table, () => server.discord.updateThread(table.channel, { archived: true }));
    await winsOneRound(table.player);
    expect(round.deletedAt).toBeDefined();
  });

  test('numbers in a thread that is locked are deleted, and the game goes on when it is unlocked', async () => {
    const table = threadTable();
    const round = await whileNumbersAreUp(table, () => server.discord.updateThread(table.channel, { locked: true }));
    await server.discord.waitFor(() => round.deletedAt);
    server.discord.updateThread(table.channel, { locked: false });
    await winsOneRound(table.player);
  });

  test('a reply waits while Send Messages is taken away, and comes once when it is given back', async () => {
    const { discord } = server;
    const { player, channel } = server.table();
    await player.command('guess', SEED);
    discord.setOverwrite(channel, discord.botId, { deny: ['SendMessages'] });
    player.type('100');
    await server.discord.waitFor(() =>
      discord.requests.some(({ channelId, status }) => channelId === channel.id && status === 403),
    );
    discord.setOverwrite(channel, discord.botId, {});
    await player.next('too low');
    player.type('188');
    await player.next('You guessed it in 2 tries.');
    expect(countSaying(player, 'too low')).toBe(1);
  });

  test('being kicked ends the games, and a new invitation finds the channel free', async () => {
    const { player, channel, guild } = tableInNewServer();
    await player.command('guess');
    server.discord.kickBot(guild);
    await server.discord.waitFor(() => removedAt(guild) && !savedGame(server, channel.id));
    expect(resultsOf(server, player)).toEqual([{ outcome: 'interrupted', score: 0 }]);
    server.discord.inviteBot(guild);
    expect((await player.command('guess')).content).toContain('Enter a guess');
    await server.discord.waitFor(() => removedAt(guild) === null);
  });

  test("a server's outage is not a removal", async () => {
    const { player, guild } = tableInNewServer();
    await player.command('guess', SEED);
    server.discord.setOutage(guild, true);
    await server.table().player.command('guess');
    expect(removedAt(guild)).toBeNull();
    server.discord.setOutage(guild, false);
    player.type('188');
    await player.next('You guessed it in 1 try.');
  });
});

test('numbers whose token has expired are hidden through the channel', async () => {
  const table = server.table();
  const round = await whileNumbersAreUp(table, server.discord.expireTokens);
  await winsOneRound(table.player);
  expect(round.deletedAt).toBeUndefined();
});

test('a start notices who removed the bot meanwhile, and sweeps only servers that have been gone for 30 days', async () => {
  const tables = Array.from({ length: 5 }, tableInNewServer);
  const [justLeft, leftRecently, longGone, cameBack, inOutage] = tables;
  for (const { player } of tables) await player.answer(await player.command('guess', SEED), 188);
  await justLeft.player.command('guess');
  const removedDaysAgo = ({ guild }, days) =>
    query(server, 'update servers set removed_at = ? where guild_id = ?', Date.now() - days * 86_400_000, guild.id);

  await server.restart('SIGKILL', () => {
    for (const { guild } of [justLeft, leftRecently, longGone]) server.discord.kickBot(guild);
    server.discord.setOutage(inOutage.guild, true);
    removedDaysAgo(leftRecently, 29);
    removedDaysAgo(longGone, 31);
    removedDaysAgo(cameBack, 31);
  });
  await server.discord.waitFor(
    () => removedAt(longGone.guild) === undefined && !savedGame(server, justLeft.channel.id),
  );
  expect(tables.map(({ player }) => resultsOf(server, player).length)).toEqual([2, 1, 0, 1, 1]);
  expect([justLeft, cameBack, inOutage].map(({ guild }) => removedAt(guild))).toEqual([expect.any(Number), null, null]);
});
