import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { belowTitle } from '../../harness/cards.ts';
import { isPrivate, labels, numbersOf, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

describe('the three games', () => {
  test('/guess is played to its end by typing', async () => {
    const { player } = server.table();
    const opening = await player.command('guess', { seed: '99' });
    expect(opening.content).toContain('Enter a guess between 1 and 200:');
    expect(opening.content).toContain('seeded game');

    player.type('1,000');
    expect((await player.next('out of range')).content).toMatch(
      /Your guess is out of range\. {2}Pick a number between 1 and 200\.\n.*Your guess was too high - try again\./,
    );
    player.type('is it 100?');
    expect((await player.next('Your guess was too low - try again.')).content).toContain('101–200');
    player.type('12.5');
    await player.next('one whole number');
    player.type('2 mins brb');
    player.type('188');

    const end = await player.next('Congratulations!  Your guess was correct!');
    expect(end.content).toContain(
      "I had chosen 188 as the target number.\nYou guessed it in 3 tries.\nYou're pretty lucky!",
    );
    expect(labels(end)).toEqual(['Play again', 'Review']);
    expect(player.sees()).toHaveLength(5);
  });

  test('/memory shows silent numbers, edits them away and scores each round', async () => {
    const { player, channel } = server.table();
    const first = await player.command('memory', { rounds: 2 });
    expect(first.content).toContain('The numbers for this round are:');
    await player.next('What was the');
    expect(first.revisions[1].at - first.revisions[0].at).toBeGreaterThanOrEqual(2950);
    expect(belowTitle(first)).not.toMatch(/\d/);

    player.type(String(solve(first)));
    const verdict = await player.next("That's right!");
    const second = await player.next('The numbers for this round are:');
    expect(server.discord.messages(channel).at(-1)).toBe(second);
    expect([second, first.notified]).toEqual([verdict, false]);
    expect(second.revisions[1].at - second.revisions[0].at).toBeGreaterThan(1500);
    expect(new Set(numbersOf(second)).size).toBe(3);

    await player.next('What was the');
    expect(second.revisions[2].at - second.revisions[1].at).toBeGreaterThanOrEqual(2950);
    const right = solve(second);
    const end = await player.answer(second, 0);
    expect(end.content).toContain(`That's wrong. The correct answer was ${right}`);
    expect(end.content).toContain('You got 1 out of 2 right.');
  });

  test('an answer sent while the numbers are up does not count', async () => {
    const { player } = server.table();
    const round = await player.command('memory', { rounds: 1, seconds: 1 });
    player.type('1000');
    await player.next('does not count');
    player.type(String(solve(round)));
    await player.next('You got 1 out of 1 right.');
  });

  test('/stop takes the numbers down at once and asks nothing', async () => {
    const { player } = server.table();
    const round = await player.command('memory', { seconds: 30 });
    expect(belowTitle(await player.command('stop'))).toBe('🛑 Game stopped.');
    expect(belowTitle(round)).toBe('🙈 The numbers are hidden.');
  });

  test('/mindreader finds 37 by button, typing and /answer', async () => {
    const { player } = server.table();
    const opening = await player.command('mindreader');
    expect(opening.content).toMatch(/Pick a number between 1 and 100[^]*Is the number you picked 50\?/);
    expect((await player.click(opening, 'No')).content).toContain('Is the number less than 50?');
    player.type('yep');
    await player.next('Is the number you picked 25?');
    const last = await player.command('answer', { value: 'higher' });
    expect(last.content).toContain('Is the number you picked 37?');
    expect((await player.click(last, 'Yes')).content).toMatch(/I WIN!!![^]*Number of guesses : 3/);
  });

  test('Play again starts a fresh game with the same range and no seed', async () => {
    const { player, join } = server.table();
    await player.command('guess', { seed: 'x', min: -5, max: 20 });
    const again = await join().click(await player.command('stop'), 'Play again');
    expect(again.content).toContain('Enter a guess between -5 and 20:');
    expect(again.content).not.toContain('seeded');
    expect(isPrivate(again)).toBe(false);
  });

  test('games in a thread and a DM run beside one in their channel', async () => {
    const { discord } = server;
    const main = server.table();
    const thread = server.table(discord.addThread(main.channel));
    const dm = server.table(discord.dm(main.player.user));
    const players = [main.player, thread.player, dm.player];
    await Promise.all(players.map((player) => player.command('guess', { seed: '1024' })));
    for (const player of players) player.type('124');
    for (const player of players) await player.next('You guessed it in 1 try.\nThat was impossible!');
    await sleep(100);
    expect(players.map((player) => player.sees().length)).toEqual([2, 2, 2]);
  });
});
