import { describe, expect, test } from 'vitest';
import { guessLiar } from '../../../src/games/guess/liar.ts';
import { guessParty } from '../../../src/games/guess/party.ts';
import { parFor, remarkOn } from '../../../src/games/guess/rules.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { stillPossible } from '../../../src/games/one-lie.ts';
import { contains } from '../../../src/games/range.ts';
import { textOf } from '../../../src/view/localize.ts';
import { modalOf, expectTranscript, startMatch, upTo, whyRefused } from './match.ts';

describe('solo', () => {
  test('seed 99 hides 188', () => {
    expectTranscript(
      guess,
      { seed: '99' },
      `
      This is a seeded game
      Enter a guess between 1 and 200:
      > 100
      Your guess was too low - try again.
      ⬛⬛⬛⬛⬛🟦🟦🟦🟦🟦
      100 left: 101–200
      Enter a guess between 1 and 200:
      > 150
      > 175
      > 190
      Your guess was too high - try again.
      14 left: 176–189
      > 183
      > 187
      > 188
      Congratulations!  Your guess was correct!
      I had chosen 188 as the target number.
      You guessed it in 7 tries.
      Not bad, not bad...
    `,
    );
  });

  test('a guess out of range still costs a try, and an unclear one does not', () => {
    expectTranscript(
      guess,
      { seed: '1024' },
      `
      > 259
      Your guess is out of range.  Pick a number between 1 and 200.
      Your guess was too high - try again.
      > -${'9'.repeat(400)}
      Your guess is out of range.  Pick a number between 1 and 200.
      Your guess was too low - try again.
      200 left: 1–200
      > 12.5
      one whole number
      > 124
      You guessed it in 3 tries.
    `,
    );
  });

  test('the card shows the last eight misses, and the answer box the open range and the last verdict', () => {
    const match = startMatch(guess, { seed: '99' });
    match.say(100);
    expect(match.say(190)).toContain('\n100\u00a0🔼 · 190\u00a0🔽\n');
    expect(modalOf(guess.question(match.state()))).toEqual({
      id: 2,
      label: 'Your guess (101 to 189)',
      detail: 'I said that 190 was too high.',
    });
    for (const miss of upTo(6)) match.say(miss);
    expect(match.say(7)).toContain('\n… · 190\u00a0🔽 · 1\u00a0🔼 ·');
  });

  test('perfect play that takes eight tries is told, in a line of its own, that this was bad luck', () => {
    const endings = upTo(12).map((seed) => {
      const match = startMatch(guess, { seed: String(seed) });
      for (;;) {
        const said = match.say(guess.autoplay(match.state()));
        if (match.isOver()) return said;
      }
    });
    expect(endings.find((said) => said.includes('in 8 tries'))).toContain(
      'That was not very impressive.\n🎲 That was bad luck: guesses like yours need 6.8 tries on average.\nSkill 100: ',
    );
    expect(endings.filter((said) => said.includes('bad luck') !== said.includes('in 8 tries'))).toEqual([]);
  });

  test('three idle minutes end it, and show the number', () => {
    const match = expectTranscript(guess, { seed: '99' }, '(wait)\nno answer came in time\nI had chosen 188');
    expect(match.now).toBe(180_000);
  });

  test('both ends of the range can be picked', () => {
    const targets = upTo(60).map(
      (seed) => startMatch(guess, { seed: `s${seed}`, min: -1, max: 1 }).state().secret.target,
    );
    expect(new Set(targets)).toEqual(new Set([-1, 0, 1]));
  });

  test.each([
    [{ min: 300 }, 'min (300) is above max (200)'],
    [{ min: 0, max: 1e9 }, 'up to a billion numbers'],
  ])('%j makes no game', (options, cause) => expect(whyRefused(guess, options)).toContain(cause));

  test.each([
    ['player', 87],
    ['overdue', 87],
    ['moderator', undefined],
    ['event', undefined],
    ['unreachable', undefined],
  ])('a stop (%s) in mid-game is worth %s points', (why, points) => {
    const match = startMatch(guess);
    match.say(0);
    match.send({ kind: 'stop', why });
    expect(match.results[0].points).toBe(points);
  });

  test('only the usual range is ranked', () => {
    const pointsFor = (options) => {
      const match = startMatch(guess, options);
      match.say(match.state().secret.target);
      return match.results[0].points;
    };
    expect(pointsFor({ min: 1, max: 200 })).toBeGreaterThan(80);
    expect(pointsFor({ max: 199 })).toBeUndefined();
  });
});

describe('the rating', () => {
  test.each([
    [[1], 'That was impossible!'],
    [[2, 3], "You're pretty lucky!"],
    [[4, 5, 6, 7], 'Not bad, not bad...'],
    [[8], 'That was not very impressive.'],
    [[9, 10], 'Are you having any fun at all?'],
    [[11, 500], 'Maybe you should play something else.'],
  ])('for %j tries of 200 is "%s"', (tries, text) => {
    for (const count of tries) expect(textOf(remarkOn(count, { min: 1, max: 200 }))).toBe(text);
  });

  test.each([1, 2, 10, 1000, 1e9])('never insults halving among %d numbers', (max) => {
    expect(textOf(remarkOn(parFor(max), { min: 1, max }))).toMatch(/Not bad|not very impressive/);
  });

  test('scales its praise', () => {
    expect(textOf(remarkOn(20, { min: 1, max: 1e9 }))).toBe("You're pretty lucky!");
    expect(textOf(remarkOn(29, { min: 1, max: 1e9 }))).toBe('Not bad, not bad...');
    expect(textOf(remarkOn(1, { min: 1, max: 2 }))).toBe('Not bad, not bad...');
  });
});

test('a party allows each player a guess every two seconds, and its ending speaks of the winner', () => {
  const match = startMatch(guessParty, { seed: '99' });
  expect(match.say(100)).toContain('ada guessed 100: too low');
  expect(match.say(190, { player: 'bo' })).toContain('bo guessed 190: too high');
  match.now = 1999;
  expect(match.say(188)).toContain('did not count');
  match.now = 2000;
  match.say(150, { player: 'cy' });
  match.say(188);
  expect(match.wait()).toBe('🏆 ada wins!\nI had chosen 188 as the target number.\n4 guesses in all, 2 by the winner.');
  expect(match.results).toEqual([{ player: 'ada', outcome: 'won', score: 4, countsAsWin: true, wasEntered: true }]);
});

test.each([{ kind: 'wake' }, { kind: 'stop', why: 'moderator' }])(
  "a party's winner is the first by id, and only tries up to theirs count, at %j",
  (input) => {
    const match = startMatch(guessParty, { seed: '99' });
    match.say(188, { player: 'heard first', id: '30' });
    expect(match.say(188, { player: 'late', id: '40', via: 'interaction' })).toContain('came too late');
    match.say(5, { player: 'late', id: '41' });
    match.say(5, { player: 'early', id: '10' });
    match.say(188, { player: 'sent first', id: '20' });
    match.send({ kind: 'resume', why: 'restart', awayMs: 0 });
    expect(match.step.wakeAt).toBe(1000);
    match.send(input);
    expect(match.results).toEqual([
      { player: 'sent first', outcome: 'won', score: 2, countsAsWin: true, wasEntered: true },
    ]);
  },
);

describe('liar', () => {
  test('it warns, lies at most once, never about a hit, and owns up', () => {
    const lieCounts = upTo(200).map((seed) => {
      const match = startMatch(guessLiar, { seed: `s${seed}` });
      expect(match.opening).toContain('I may lie once');
      const { target } = match.state().secret;
      const misses = upTo(6).map((step) => ((target + step * 29) % 200) + 1);
      const lies = misses.filter((miss) => match.say(miss).includes('was too low') !== miss < target);
      expect(stillPossible(match.state().known).some((part) => contains(part, target))).toBe(true);
      expect(match.state().answers.map(({ guess }) => guess)).toEqual(misses);
      expect(match.say(target)).toContain(lies.length === 0 ? 'I did not lie' : `I lied about ${lies[0]}:`);
      return lies.length;
    });
    expect(new Set(lieCounts)).toEqual(new Set([0, 1]));
  });

  test('it shows its answers so far, and eleven tries are still not bad', () => {
    const match = startMatch(guessLiar, { seed: '99' });
    for (const miss of upTo(9)) match.say(miss);
    expect(match.say(10)).toMatch(/\n1\s(🔼|🔽) · 2\s(🔼|🔽) · .* 10\s(🔼|🔽)/);
    expect(match.say(188)).toContain(
      'You guessed it in 11 tries.\nNot bad, not bad...\nWithin par: with a lie, even perfect play can take 12 tries.',
    );
  });
});
