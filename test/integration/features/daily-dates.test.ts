// Which date a daily belongs to, across time zones and around midnight.
import { describe, expect, test } from 'vitest';
import { dailyNumberOf } from '../../harness/daily.ts';
import { labels } from '../../harness/server.ts';
import { openCommunity } from '../../harness/virtual/community.ts';

const dateOn = ({ content }) => /\d{4}-\d\d-\d\d/.exec(content)[0];

describe("a daily's date", () => {
  test("is the server's, so three evenings in New York make a streak of three", async () => {
    const { addServer, solve, at } = await openCommunity();
    const { player } = await addServer('America/New_York');
    const cards = [];
    for (const time of ['2031-03-03T18:00-05:00', '2031-03-04T20:00-05:00', '2031-03-05T18:30-05:00']) {
      await at(time);
      cards.push(await solve(player));
    }
    expect(cards.map(dateOn)).toEqual(['2031-03-03', '2031-03-04', '2031-03-05']);
    expect(cards[2].content).toContain('Streak: 3 days');
    expect(cards[2].content).toContain(`<t:${Date.parse('2031-03-06T00:00-05:00') / 1000}:R>`);
  });

  test('is had once, in whichever server, and elsewhere goes by the zone last played in', async () => {
    const { server, discord, addServer, solve, at } = await openCommunity('2031-03-03T20:00-05:00');
    const [newYork, auckland] = [await addServer('America/New_York'), await addServer('Pacific/Auckland')];
    const [west, east] = [newYork.player, auckland.as(newYork.player.user)];
    const direct = server.table(discord.dm(west.user)).player;

    expect(dateOn(await solve(east))).toBe('2031-03-04');
    expect((await direct.command('daily')).content).toMatch(/2031-03-04[^]*Solved/);
    expect((await solve(west)).content).toMatch(/2031-03-03[^]*Streak: 2 days/);
    // It is 4 March in UTC, but they last played in New York.
    expect((await direct.command('daily')).content).toMatch(/2031-03-03[^]*Solved/);

    await at('2031-03-04T20:00-05:00');
    expect((await west.command('daily')).content).toMatch(/2031-03-04[^]*Solved/);
    await at('2031-03-05T20:00-05:00');
    // That skips 5 March, which was still to come where they last opened the daily.
    const card = await solve(east);
    expect([dateOn(card), card.content]).toEqual(['2031-03-06', expect.stringContaining('Streak: 3 days')]);
    expect(card.content).not.toContain('You missed');
  });

  test('is not had again after a change of zone, or after a deletion', async () => {
    const { addServer, solve, at } = await openCommunity('2031-03-03T20:00-05:00');
    const { owner, player, join } = await addServer('Pacific/Auckland');
    const leaves = join();
    for (const one of [player, leaves]) await solve(one);
    await leaves.click(await leaves.command('privacy delete'), 'Delete');
    await owner.command('setup timezone', { zone: 'Pacific/Honolulu' });
    await at('2031-03-04T23:30-10:00');
    expect((await player.command('daily')).content).toMatch(/2031-03-04[^]*Solved/);
    expect((await leaves.command('daily')).content).toContain("You have had today's daily");
  });

  test('lets a game that was left unfinished go on where its day is not over, with its guesses', async () => {
    const { ask, addServer, at } = await openCommunity('2031-03-04T20:00+13:00');
    const [newYork, auckland] = [await addServer('America/New_York'), await addServer('Pacific/Auckland')];
    const [west, east] = [newYork.player, auckland.as(newYork.player.user)];
    await east.answer(await east.command('daily'), 0);
    await at('2031-03-04T20:00-05:00');
    const card = await west.command('daily');
    expect((await west.answer(card, await dailyNumberOf(west, ask))).content).toMatch(/03-04[^]*Solved in 2 tries/);
    expect(ask('select guild_id from server_dailies')).toEqual([{ guild_id: newYork.guild.id }]);
  });

  test('does not cut a game off in the morning of the server in which it was brought back', async () => {
    const { ask, addServer, at } = await openCommunity('2031-03-04T23:00+13:00');
    const [newYork, auckland] = [await addServer('America/New_York'), await addServer('Pacific/Auckland')];
    await auckland.as(newYork.player.user).command('daily');
    const card = await newYork.player.command('daily');
    await at('2031-03-04T08:00-05:00');
    expect((await newYork.player.answer(card, await dailyNumberOf(newYork.player, ask))).content).toContain('Solved');
    // The day is over in the server where it was started, so that server's boards stay as they are.
    expect(ask('select guild_id from server_dailies')).toEqual([]);
  });
});

describe('the hour after midnight', () => {
  test("brings an unfinished daily back, counts it for its own day and week, and then offers today's", async () => {
    const { ask, addServer, at } = await openCommunity('2031-03-09T23:50+05:30');
    const { owner, player, join, saying } = await addServer('Asia/Kolkata');
    const [fresh, tooLate] = [join(), join()];
    await owner.command('setup daily', { hour: 1 });
    for (const one of [player, tooLate]) await one.command('daily');

    await at('2031-03-10T00:58+05:30');
    expect(dateOn(await fresh.command('daily'))).toBe('2031-03-10');
    const late = await player.command('daily');
    const won = await player.answer(late, await dailyNumberOf(player, ask));
    expect([dateOn(won), labels(won)[0], saying('recap of')]).toEqual(['2031-03-09', "Play today's", []]);
    expect((await player.command('leaderboard', { period: 'last-week' })).content).toContain('your rank is **#1**');
    expect((await player.command('leaderboard')).content).toContain('Nobody is here yet');
    expect(dateOn(await player.click(won, "Play today's"))).toBe('2031-03-10');

    await at('2031-03-10T01:00+05:30');
    expect(dateOn(await tooLate.command('daily'))).toBe('2031-03-10');
    expect(saying('recap of 1 player')).toHaveLength(1);
  });
});

test('a streak survives one missed day, and the card says so', async () => {
  const { addServer, solve, at } = await openCommunity();
  const { player } = await addServer();
  await solve(player);
  await at('2031-03-05T12:00Z');
  expect((await player.command('stats')).content).toContain('streak:** 1 day');
  for (const card of [await solve(player), await player.command('daily')])
    expect(card.content).toMatch(/Streak: 2 days\n.*You missed 2031-03-04, but your streak survives/);
  await at('2031-03-07T12:00Z');
  expect((await solve(player)).content).toMatch(/Streak: 1 day\n(?!.*You missed)/);
});

describe("the recap's time", () => {
  test('is 9:00 with a zone, also on the day on which the clocks change', async () => {
    const { addServer, solve, at } = await openCommunity('2031-03-08T20:00-05:00');
    const { owner, player, saying } = await addServer('America/New_York');
    await owner.command('setup daily');
    await solve(player);
    await at('2031-03-09T08:59-04:00');
    expect(saying('recap of')).toEqual([]);
    await at('2031-03-09T09:00-04:00');
    expect(saying('2031-03-08 · recap of')).toHaveLength(1);
  });

  test('follows a change of the hour or the zone, and no day is recapped twice', async () => {
    const { addServer, solve, at } = await openCommunity('2031-03-04T20:00+13:00');
    const { owner, player, join, saying } = await addServer('Pacific/Auckland');
    await owner.command('setup daily');
    await solve(player);
    await at('2031-03-05T07:30+13:00');
    await owner.command('setup daily', { hour: 7 });
    await player.next('2031-03-04 · recap of');

    await owner.command('setup timezone', { zone: 'America/New_York' });
    expect(dateOn(await solve(join()))).toBe('2031-03-04');
    await at('2031-03-05T07:30-05:00');
    expect(saying('recap of')).toHaveLength(1);
  });
});
