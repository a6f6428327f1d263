// What can go wrong with a card that changes in place.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { query } from '../../harness/database.ts';
import { openEvent } from '../../harness/event.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { channelRequests, eventually, labels, solve } from '../../harness/server.ts';
import { ownServer, useFaultyServer } from '../../harness/virtual/server.ts';
import { hasButtons, textSent } from './requests-sent.ts';

const server = useFaultyServer();

const threadTable = () => server.table(server.discord.addThread(server.discord.addChannel(server.guild)));

async function firstVerdict({ player }, options = {}) {
  const card = await player.command('memory', { rounds: 2, seconds: 1, ...options });
  await player.next(QUESTION);
  return player.answer(card, solve(card));
}

async function winsLastRound({ player }) {
  const card = await player.next(/Round two[^]*What was the/);
  expect((await player.answer(card, solve(card))).content).toContain('You got 2 out of 2 right.');
  return card;
}

test("a user install's card is repaired once, although no gateway event says that the repair has worked", async () => {
  const { ada: player, channel } = server.visit();
  const table = { player, channel };
  const card = await firstVerdict(table);
  strike(server, table.channel, 'editByToken', { kind: 'delay', ms: 36_000 }, 1);
  await winsLastRound(table);
  const { length } = card.revisions;
  await server.discord.waitFor(() => card.revisions.slice(length).some(showsNumbers));
  await eventually(() => expect(showsNumbers(card)).toBe(false));
  await sleep(2500);
  expect(card.revisions.slice(length).map(showsNumbers)).toEqual([true, false]);
});

describe.each([false, true])('a live card (private: %s)', (isHidden) => {
  test.each([
    ['never takes', BAD_GATEWAY],
    ['takes without a word', { kind: 'close', afterApplying: true }],
  ])('shows a move whose answer Discord %s, in the same message', async (_what, fault) => {
    const { player, channel } = server.table();
    const card = await player.command('mindreader', { private: isHidden });
    strike(server, channel, 'callback', fault);
    server.discord.click(player.user, card, 'No');
    await player.next('Is the number less than 50?');
    await eventually(() => expect(player.sees()).toEqual([card]));
  });

  test('is put right when numbers that timed out arrive after all, on top of its ending', async () => {
    const table = server.table();
    const card = await firstVerdict(table, { private: isHidden });
    strike(server, table.channel, 'editByToken', { kind: 'delay', ms: 9000 }, 1);
    await winsLastRound(table);
    const { length } = card.revisions;
    await server.discord.waitFor(() => card.revisions.slice(length).some(showsNumbers));
    await eventually(() => expect([showsNumbers(card), labels(card)]).toEqual([false, ['Play again']]));
  });

  test('is put right also if they take over half a minute, and the bot is restarted meanwhile', async (context) => {
    const own = await ownServer(context);
    const table = own.table();
    const card = await firstVerdict(table, { private: isHidden });
    strike(own, table.channel, 'editByToken', { kind: 'delay', ms: 36_000 }, 1);
    await winsLastRound(table);
    const { length } = card.revisions;
    await own.restart('SIGTERM');
    await own.discord.waitFor(() => card.revisions.slice(length).some(showsNumbers));
    await eventually(() => expect([showsNumbers(card), labels(card)]).toEqual([false, ['Play again']]));
  });

  test('is put right if they were in flight when the bot was killed', async (context) => {
    const own = await ownServer(context);
    const table = own.table();
    const card = await firstVerdict(table, { private: isHidden });
    const late = strike(own, table.channel, 'editByToken', { kind: 'delay', ms: 20_000 }, 1);
    await own.discord.waitFor(() => late.hits > 0);
    await own.restart('SIGKILL');
    await table.player.next(/Round two[^]*What was the/);
    await table.player.command('stop');
    const { length } = card.revisions;
    await own.discord.waitFor(() => card.revisions.slice(length).some(showsNumbers));
    await eventually(() => expect(showsNumbers(card)).toBe(false));
  });

  test('that shows a closed question comes back to the open one at a press', async () => {
    const { player } = server.table();
    const card = await player.command('guess', { ...SEED, private: isHidden });
    const { content, buttons, layout } = card;
    await player.answer(card, 100);
    // A hint makes sure that the bot has had the confirmation of its card.
    await player.command('answer', { value: 'what?' });
    await sleep(700);
    Object.assign(card, { content, buttons, layout });
    expect(await player.answer(card, 5)).toBe(card);
    expect(card.content).toMatch(/where the game stands[^]*101–200/);
  });
});

describe('between two rounds', () => {
  test('a deleted verdict is followed by a new card', async () => {
    const table = server.table();
    const verdict = await firstVerdict(table);
    server.discord.deleteMessage(verdict);
    expect(await winsLastRound(table)).not.toBe(verdict);
  });

  test('so does one in a thread that is archived', async () => {
    const table = threadTable();
    const verdict = await firstVerdict(table);
    server.discord.updateThread(table.channel, { archived: true });
    expect(await winsLastRound(table)).not.toBe(verdict);
  });

  test('numbers that stay unconfirmed are covered, and dealt again', async () => {
    const table = server.table();
    const card = await firstVerdict(table);
    const isNumbers = (request) =>
      request.channelId === table.channel.id && showsNumbers({ content: textSent(request) });
    const lift = server.discord.inject({ match: isNumbers, fault: BAD_GATEWAY, times: Infinity });
    await table.player.next('does not count against you');
    lift();
    expect(await winsLastRound(table)).toBe(card);
  });
});

test('a press in an archived thread, where no card can be edited, gets a new one', async () => {
  const { player, channel } = threadTable();
  const card = await player.command('mindreader');
  server.discord.updateThread(channel, { archived: true });
  const next = await player.click(card, 'No');
  expect([next === card, next.content]).toEqual([false, expect.stringContaining('less than 50')]);
});

test('a removal of stale buttons that hangs holds up no numbers', async () => {
  const { player, channel } = server.table();
  const removesButtons = (request) =>
    request.channelId === channel.id && request.route === 'editMessage' && !hasButtons(request);
  await player.command('memory', { rounds: 3, seconds: 1 });
  server.discord.inject({ match: removesButtons, fault: { kind: 'hang' }, times: Infinity });
  for (const round of ['one', 'two', 'three'])
    player.type(String(solve(await player.next(new RegExp(`Round ${round}[^]*${QUESTION}`)))));
  await player.next('You got 3 out of 3');
  expect(channelRequests(server, channel).some(removesButtons)).toBe(true);
  // An edit that had waited behind it would have timed out, and been logged.
  expect(server.bot.output()).not.toContain(channel.id);
});

test('a reaction that keeps failing is written out, and asks nothing once the event is over', async () => {
  const { player, host, channel } = await openEvent(server);
  const fault = strike(server, channel, 'addReaction', BAD_GATEWAY);
  player.type('5');
  await server.discord.waitFor(() => fault.hits > 0);
  await host.command('event end');
  await player.next('ended early');
  const verdict = await player.next('5 is not the number');
  expect([labels(verdict), verdict.content.includes('Enter a guess')]).toEqual([[], false]);
});

test('with no token left between two rounds, the card is edited through the channel', async () => {
  const table = server.table();
  const card = await firstVerdict(table);
  server.discord.expireTokens();
  expect(await winsLastRound(table)).toBe(card);
});

test('a press that was made just before a round closed, and arrives after it, leaves the verdict alone', async () => {
  const { discord } = server;
  const { player, join } = server.table();
  const card = await player.command('memory', { mode: 'party', seconds: 1 });
  await player.answer(card, solve(await player.next(QUESTION)));
  await player.answer(card, solve(await player.next(/Round two[^]*What was the/)));
  await sleep(1200);
  const release = discord.holdEvents();
  const late = discord.click(join().user, card, 'Answer');
  await player.next('Standings');
  await sleep(200);
  release();
  await late.answered;
  expect(card.revisions.map(({ content }) => content).join()).not.toContain('where the game stands');
});

test('numbers that were never confirmed are deleted when their thread is then archived', async () => {
  const { discord } = server;
  const table = threadTable();
  const card = await firstVerdict(table);
  const release = discord.holdEvents();
  strike(server, table.channel, 'editByToken', { kind: 'hang', afterApplying: true }, 1);
  await discord.waitFor(() => showsNumbers(card));
  discord.updateThread(table.channel, { archived: true });
  await discord.waitFor(() => card.deletedAt).finally(release);
  await winsLastRound(table);
});

test('Hide is answered in an archived thread too', async () => {
  const { player, channel } = threadTable();
  const card = await player.command('memory', { mode: 'relaxed' });
  server.discord.updateThread(channel, { archived: true });
  expect((await server.discord.click(player.user, card, 'Hide').answered).kind).toBe('deferred update');
});

test('a card that is kept for repairs is in the export of a player on it, and goes with their data', async () => {
  const { player, channel } = server.table();
  const card = await player.command('guess', { ...SEED, mode: 'party' });
  strike(server, channel, 'editByToken', BAD_GATEWAY, 1);
  await player.answer(card, 188);
  const kept = () => query(server, 'select message_id from unconfirmed_edits where data like ?', `%${player.user.id}%`);
  await eventually(() => expect(kept()).toEqual([{ message_id: card.id }]));
  const { attachments } = await player.command('privacy export');
  expect(JSON.parse(attachments[0].bytes.toString()).cards_with_unconfirmed_edits).toMatchObject(kept());
  await player.click(await player.command('privacy delete'), 'Delete');
  expect(kept()).toEqual([]);
});
