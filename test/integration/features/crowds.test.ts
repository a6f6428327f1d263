import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { openEvent } from '../../harness/event.ts';
import { channelRequests, eventually, isPrivate, labels, nameOf, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer({ rateLimits: {} });

const allSaid = (player) =>
  player
    .sees()
    .map(({ content }) => content)
    .join('\n');

describe('a typed guess in an event', () => {
  test('gets a reaction that the opening card explains, and no message', async () => {
    const { player, opponent, host, join } = await openEvent(server);
    const reactions = [];
    for (const [who, text] of [
      [player, '5'],
      [player, '6'],
      [opponent, '5000'],
      [opponent, '1.5'],
      [host, '77'],
    ])
      reactions.push(await who.reactionTo(text));
    expect(reactions).toEqual(['❌', '⏳', '🚫', '🚫', '🚫']);
    const [opening, ...more] = player.sees();
    expect([(await player.click(opening, 'Rules')).content, more]).toEqual([
      expect.stringMatching(/❌ wrong\n🎯 right\n⏳ too soon.*\n🚫 did not count/),
      [],
    ]);
    expect(await join().reactionTo('77')).toBe('🎯');
    await player.next('wins');
  });

  test('that narrows the range brings it up with Answer, and the message with the hash is never edited', async () => {
    const { player, opponent, host } = await openEvent(server, { higher_lower: true });
    expect([await player.reactionTo('50'), await opponent.reactionTo('900')]).toEqual(['🔼', '🔽']);
    const [opening] = player.sees();
    const range = await player.next('left: 51–899');
    expect([labels(range), range.createdAt - opening.createdAt > 29_000]).toEqual([['Answer', 'Rules'], true]);
    await host.command('event end');
    await eventually(() => expect(labels(range)).toEqual([]));
    expect([opening.revisions.length, player.sees().length]).toEqual([1, 3]);
  });

  test('is written out if the bot may not react, and the opening card then promises no reaction', async () => {
    const { discord } = server;
    const { player, join, channel } = server.table();
    discord.setOverwrite(channel, discord.botId, { deny: ['AddReactions'] });
    await join('ManageEvents').command('event start', { number: 77 });
    expect((await player.next('Guess the number!')).content).not.toContain('react');
    player.type('5');
    await player.next('5 is not the number');
  });

  test('is written out once Add Reactions is taken away, with no refused request', async () => {
    const { player, channel } = await openEvent(server);
    server.discord.setOverwrite(channel, server.discord.botId, { deny: ['AddReactions'] });
    player.type('5');
    await player.next('5 is not the number');
    player.type('6');
    await player.next('Too soon');
    expect(channelRequests(server, channel).filter(({ route }) => route === 'addReaction')).toEqual([]);
  });

  test('is written out for a player who has blocked the bot, who is tried only once', async () => {
    const { player, opponent, channel } = await openEvent(server, { cooldown: 0 });
    server.discord.blockBot(player.user);
    for (const guess of ['5', '6']) {
      player.type(guess);
      await player.next(`${guess} is not the number`);
    }
    expect(await opponent.reactionTo('7')).toBe('❌');
    expect(channelRequests(server, channel).filter(({ code }) => code === 90001)).toHaveLength(1);
  });

  test('is summed up when reactions fall behind, and none goes unanswered', async () => {
    const { player, join, channel } = await openEvent(server);
    const guesses = Array.from({ length: 40 }, (_, place) => join().type(String(100 + place)));
    const told = () => {
      const said = allSaid(player);
      const unshown = [...said.matchAll(/(\d+) earlier answers? not shown/g)].map(([, count]) => Number(count));
      return [
        guesses.filter(({ reactions }) => reactions.length > 0).length,
        said.split('is not the number').length - 1,
        ...unshown,
      ];
    };
    await eventually(() => expect(told().reduce((sum, count) => sum + count)).toBe(40));
    expect(told().slice(0, 2)).not.toContain(0);
    expect(channelRequests(server, channel).filter(({ status }) => status === 429)).toEqual([]);
  });

  test('with limited guesses keeps its written verdict, and none is left out', async () => {
    const { player, join } = await openEvent(server, { guesses: 3 });
    const guesses = Array.from({ length: 90 }, (_, place) => join().type(String(100 + place)));
    const verdictOn = ({ author, content }) =>
      `<@${author.id}> ❌ ${content} is not the number. You have 2 guesses left.`;
    await eventually(() =>
      expect(guesses.filter((guess) => !allSaid(player).includes(verdictOn(guess))).length).toBe(0),
    );
    expect(guesses.flatMap(({ reactions }) => reactions)).toEqual([]);
  });
});

describe('a memory party', () => {
  test('of eight who answer at once is one message, and each can see their own result, also at the end', async () => {
    const { player, join, channel } = server.table();
    const players = Array.from({ length: 8 }, () => join());
    const card = await player.command('memory', { mode: 'party', rounds: 2, seconds: 1 });
    const everyoneAnswers = async (isWrong) => {
      const right = solve(await player.next(/What was the(?![^]*answered)/));
      await Promise.all(players.map((one, place) => one.answer(card, right + Number(isWrong(place)))));
    };
    await everyoneAnswers(() => false);
    await player.next('8 have answered');
    const standings = await player.next('Standings');
    for (const one of players) expect(standings.content).toContain(`${nameOf(one)}\u00a0(+1)`);
    expect([server.discord.history(channel), channelRequests(server, channel)]).toEqual([[card], []]);
    const own = await players[7].click(card, 'My result');
    expect([isPrivate(own), own.content]).toEqual([true, expect.stringMatching(/was right[^]*#1.*tied with 7 others/)]);

    await everyoneAnswers((place) => place === 7);
    await player.next('Final standings');
    expect((await players[7].click(card, 'My result')).content).toMatch(/was wrong[^]*#8\*\* of 8, with 1 point\./);
    expect((await player.click(card, 'My result')).content).toContain('no result in that game');
  });

  test('tells someone who types numbers once how to answer', async () => {
    const { player, join } = server.table();
    await player.command('memory', { mode: 'party', seconds: 1 });
    await player.next('What was the');
    for (const text of ['good luck', '41', '42']) player.type(text);
    await player.next('Answers are secret');
    const other = join();
    player.type('43');
    other.type('44');
    await player.next(`<@${other.user.id}> 🔒 Answers are secret`);
    expect(allSaid(player).split('Answers are secret')).toHaveLength(3);
  });
});

test("a guess party's winner is the first by Discord's order, though received last", async () => {
  const { player, join, channel } = server.table();
  await player.command('guess', { mode: 'party', ...SEED });
  const [first, second] = [join(), join()];
  const release = server.discord.holdEvents();
  first.type('188');
  await sleep(5);
  second.type('188');
  release({ reversed: true });
  const win = await player.next('wins!');
  expect([win.content, server.discord.history(channel).at(-1)]).toEqual([
    expect.stringContaining(`<@${first.user.id}> wins!`),
    win,
  ]);
});
