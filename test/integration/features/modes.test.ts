import { describe, expect, test } from 'vitest';
import { belowTitle } from '../../harness/cards.ts';
import { isPrivate, labels, nameOf, numbersOf, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer({ rateLimits: {} });

describe('parties', () => {
  test('of many right guesses at once, the first wins, and only the first', async () => {
    const { player, join } = server.table();
    await player.command('guess', { mode: 'party', seed: '99' });
    const opponents = Array.from({ length: 8 }, () => join());
    for (const opponent of opponents) opponent.type('188');
    const win = await player.next('wins!');
    expect(win.content).toContain(`<@${opponents[0].user.id}> wins!`);
    expect((await player.command('stop')).content).toContain('There is no game');
    expect(player.sees().filter(({ content }) => content.includes('wins!'))).toEqual([win]);
  });

  test("a flood is summed up within the channel's limit, and every guess counts", async () => {
    const { player, join, channel } = server.table();
    const opening = await player.command('guess', { mode: 'party', seed: '99' });
    for (let guess = 1; guess <= 100; guess++) join().type(String(guess));
    const receipts = await Promise.all([101, 102, 103].map((guess) => join().answer(opening, guess)));
    for (const { content } of receipts) expect(content).toMatch(/guessed 10\d: too low/);
    player.type('188');
    expect((await player.next('wins!')).content).toContain('104 guesses in all');
    expect(player.sees().length).toBeLessThan(12);
    expect(
      server.discord.requests.filter(({ channelId, status }) => channelId === channel.id && status === 429),
    ).toEqual([]);
  });

  test('memory is answered in secret, and standings follow', async () => {
    const { player, join } = server.table();
    const [opponent, onlooker] = [join(), join()];
    await player.command('memory', { mode: 'party', rounds: 1, seconds: 1 });
    const question = await player.next('What was the');
    const right = solve(question);
    expect((await player.answer(question, right)).content).toContain(`1 has answered: ${nameOf(player)}`);
    expect(isPrivate(await opponent.command('answer', { value: String(right) }))).toBe(true);
    expect((await onlooker.next('2 have answered')).content).not.toMatch(new RegExp(`\\b${right}\\b(?! have)`));
    expect((await opponent.answer(question, 1)).content).toContain('Only your first answer');
    expect(onlooker.sees()).toEqual([question]);
    const end = await onlooker.next('Final standings');
    expect(end.content).toContain(`**#1** ${nameOf(player)}, ${nameOf(opponent)}: 1 point each (tied)`);
    expect(end.content).toContain(`${nameOf(player)} and ${nameOf(opponent)} share the win!`);
    expect(end.pings).toEqual([]);
  });
});

describe('several games in one channel', () => {
  test('a private game is seen by nobody else, leaves the channel free, and takes no typed answer', async () => {
    const { player, join } = server.table();
    const other = join();
    const opening = await player.command('guess', { private: true, seed: '99' });
    const theirs = await other.command('mindreader');
    player.type('188');
    const note = await other.next('Your game here is private');
    const miss = await player.answer(opening, 3);
    const end = await player.answer(miss, 188);
    expect(end.content).toContain('You guessed it in 2 tries.');
    expect(isPrivate(await player.click(end, 'Play again'))).toBe(true);
    expect(other.sees()).toEqual([theirs, note]);
  });

  test('a dismissed private game comes back with its command', async () => {
    const { player } = server.table();
    await player.answer(await player.command('guess', { private: true, seed: '99' }), 100);
    const again = async (options) => (await player.command('guess', { private: true, ...options })).content;
    for (const same of [{}, { max: 200, seed: '99' }]) expect(await again(same)).not.toContain('not applied');
    for (const other of [{ max: 50 }, { seed: '1' }]) expect(await again(other)).toMatch(/were not applied[^]*101–200/);
    expect((await player.command('memory', { private: true })).content).toContain('already playing Guess privately');
    expect((await player.command('stop')).content).toContain('I had chosen 188');
  });

  test('private memory plays all its rounds', async () => {
    const { player, join } = server.table();
    await player.command('memory', { private: true, rounds: 2, seconds: 1 });
    for (const verdict of ["That's right!", 'You got 2 out of 2 right.']) {
      const question = await player.next('What was the');
      expect((await player.answer(question, solve(question))).content).toContain(verdict);
    }
    expect(join().sees()).toEqual([]);
  });

  test('Play in a thread opens one thread, with the options that were asked for', async () => {
    const { discord, guild } = server;
    const { player, join, channel } = server.table();
    await player.command('memory', { mode: 'relaxed' });
    const latecomer = join();
    const refusal = await latecomer.command('guess', { seed: 'a:b', max: 50 });
    const clicks = [1, 2].map(() => discord.click(latecomer.user, { ...refusal }, 'Play in a thread'));
    await Promise.all(clicks.map(({ answered }) => answered));
    await latecomer.next('Your game is in');

    const threads = discord.channels(guild).filter(({ parentId }) => parentId === channel.id);
    expect(threads).toHaveLength(1);
    const inThread = server.table(threads[0]).as(latecomer.user);
    expect((await inThread.next('Enter a guess between 1 and 50:')).content).toContain('seeded');
    inThread.type('0');
    await inThread.next('too low');
  });

  test.each([false, true])('relaxed numbers stay until Hide (private: %s)', async (isHidden) => {
    const { player } = server.table();
    const round = await player.command('memory', { mode: 'relaxed', rounds: 2, private: isHidden });
    expect([labels(round), numbersOf(round).length]).toEqual([['Hide', 'Rules', 'Stop'], 3]);
    const before = { ...round };
    await player.click(round, 'Hide');
    expect([labels(round), /\d/.test(belowTitle(round))]).toEqual([['Answer', 'Rules', 'Stop'], false]);
    expect((await player.click(before, 'Hide')).content).toContain('no longer open');
    expect((await player.answer(round, solve(round))).content).toContain("That's right!");

    const second = await player.next(/Round two[^]*press Hide/);
    await player.command('answer', { value: 'hide' });
    await player.next(/Round two[^]*What was/);
    expect((await player.answer(second, solve(second))).content).toContain('You got 2 out of 2 right.');
  });
});

describe('harder games', () => {
  test('the ladder takes a typed number and not a pasted one', async () => {
    const { player } = server.table();
    const shownIn = (message) =>
      /^# (.*)$/m.exec(message.revisions.findLast(({ content }) => /^# /m.test(content)).content)[1];
    await player.command('memory', { mode: 'ladder', seconds: 1 });
    player.type(shownIn(await player.next('What was the number?')).replace(/\D/g, ''));
    await player.next("That's right!");
    player.type(shownIn(await player.next('What was the number?')));
    await player.next(/pasted[^]*Longest number recalled: 3 digits/);
  });

  test('the mindreader sees through a lie', async () => {
    const { player } = server.table();
    let card = await player.command('mindreader', { mode: 'liar' });
    for (let question = 1; labels(card).includes('Yes'); question++) {
      const isLess = 37 < Number(/less than (\d+)\?/.exec(card.content)[1]);
      card = await player.click(card, isLess !== (question === 3) ? 'Yes' : 'No');
    }
    expect(card.content).toMatch(/Your number is 37[^]*Your lie was answer 3/);
  });

  test('a stopped liar owns up', async () => {
    const { player } = server.table();
    expect((await player.command('guess', { mode: 'liar', seed: '99' })).content).toContain('I may lie once');
    expect((await player.command('stop')).content).toMatch(/I had chosen 188[^]*did not lie/);
  });
});
