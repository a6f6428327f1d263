import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { event } from '../../src/games/event/event.ts';
import { startMatch, upTo } from './match.ts';

const MINUTE = 60_000;
const host = (options = {}) => startMatch(event, { hostMark: 'host', number: 700, ...options });

test('by default a miss says no more than that, and the next guess waits a minute', () => {
  const match = host();
  expect(match.say(5)).toMatch(/5 is not the number.\n.*Still open: 1 to 1000/);
  match.now = MINUTE - 1;
  expect(match.say(700)).toContain('Too soon');
  match.now = MINUTE;
  match.say(700);
  expect(match.wait()).toMatch(/ada wins[^]*The number was 700./);
});

test('the opening states its times exactly', () => {
  expect(host({ cooldownMs: 1440 * MINUTE, hintEveryMs: 90_000 }).opening).toMatch(
    /1 day between guesses.*a hint every 90 seconds/,
  );
});

test('only an answer given in the open narrows the field for everyone', () => {
  const match = host({ higherLower: true });
  expect(match.say(600, { via: 'interaction' })).toBe('🔼 600 is too low.');
  expect(match.say(900, { player: 'bo' })).toMatch(/900 is too high.\n.*Still open: 1 to 899/);
});

test('the host, people without the role and people out of guesses cannot win', () => {
  const match = host({ role: 'vip', guesses: 1, cooldownMs: 0 });
  expect(match.say(700, { player: 'host', roles: ['vip'] })).toContain('you cannot win');
  expect(match.say(700, { roles: ['other'] })).toContain('for vip only');
  expect(match.say(5000, { roles: ['vip'] })).toContain('did not count');
  expect(match.say(1, { roles: ['vip'] })).toContain('0 guesses left');
  expect(match.say(700, { roles: ['vip'] })).toContain('used all your guesses');
  expect(match.wait()).toContain('nobody found the number');
  expect([match.now, match.results]).toEqual([60 * MINUTE + 1000, []]);
});

test("the winner is the first by Discord's order, not by arrival", () => {
  const match = host();
  match.say(700, { player: 'second', id: '100' });
  match.say(700, { player: 'first', id: '99' });
  match.say(700, { player: 'third', id: '101' });
  match.wait();
  expect(match.results.map(({ player }) => player)).toEqual(['first']);
});

test('a guess counts if it was sent before the end, however late it is heard', () => {
  const match = host({ durationMs: MINUTE });
  match.now = 10 * MINUTE;
  expect(match.say(700, { player: 'late', sentAt: MINUTE + 1 })).toContain('after the event had closed');
  match.say(700, { sentAt: MINUTE - 1 });
  expect(match.wait()).toContain('ada wins');
});

test('the end opens the seal that the opening showed', () => {
  const match = host();
  const [hash] = /[\da-f]{64}/.exec(match.opening);
  const [, sealed] = /printf %s (\S+) \| shasum -a 256/.exec(match.send({ kind: 'stop', why: 'moderator' }));
  expect(sealed).toMatch(/^[\da-f]{32}:700$/);
  expect(createHash('sha256').update(sealed).digest('hex')).toBe(hash);
  expect(host().opening).not.toContain(hash);
});

test('for every number, hints are true, each narrows the field, and they stop while several are left', () => {
  for (const number of upTo(100)) {
    const match = host({ max: 100, number, hintEveryMs: MINUTE });
    let left = 100;
    for (let hint, hints = 1; (hint = /Hint: the number is between (\d+) and (\d+)/.exec(match.wait())); hints++) {
      const [min, max] = [Number(hint[1]), Number(hint[2])];
      expect(min <= number && number <= max && max - min + 1 < left).toBe(true);
      expect(match.now).toBe(hints * MINUTE);
      left = max - min + 1;
    }
    expect([6, 7]).toContain(left);
  }
});

test('a hint that was due during downtime comes at once, and the schedule holds', () => {
  const match = host({ hintEveryMs: 10 * MINUTE });
  match.now = 25 * MINUTE;
  match.send({ kind: 'resume', why: 'restart', awayMs: match.now });
  expect(match.wait()).toContain('between 501 and 1000');
  expect(match.step.wakeAt).toBe(30 * MINUTE);
});

test('a hint is refused when misses have already narrowed the field', () => {
  const match = host({ higherLower: true, cooldownMs: 0 });
  match.say(698);
  match.say(703);
  expect(match.send({ kind: 'hint' })).toContain('no more');
});

test('a repeating event seals a new number, with fresh guesses, and ignores those meant for the last', () => {
  const match = host({ repeat: true, guesses: 1, cooldownMs: 0 });
  match.say(700);
  const said = match.wait();
  expect(said).toMatch(/ada wins[^]*Round 2/);
  expect(match.opening).not.toContain(/[\da-f]{64}/.exec(said)[0]);
  const { target } = match.state().secret;
  expect(match.say(target, { sentAt: 5 })).toContain('before this number was picked');
  match.say(target);
  match.wait();
  expect(match.results).toHaveLength(2);
});

test.each([
  [{ number: 1001 }, 'number must lie between min and max'],
  [{ min: 5, max: 4 }, 'min (5) is above max (4)'],
  [{ durationMs: 8 * 1440 * MINUTE }, 'duration must be at most a week'],
  [{ hintEveryMs: 1000 }, 'hint_every must be at least a minute'],
  [{ hintEveryMs: 60 * MINUTE }, 'shorter than duration'],
  [{ max: 7, hintEveryMs: MINUTE }, 'at least 8 numbers'],
])('%j makes no event', (options, cause) =>
  expect(event.options.safeParse(options).error.issues[0].message).toContain(cause),
);

test('a hint asks for a guess in the range that it leaves, and comes every day, not every 1 day', () => {
  const match = host({ durationMs: 3000 * MINUTE, hintEveryMs: 1440 * MINUTE });
  expect(match.opening).toContain('a hint every day');
  expect(match.send({ kind: 'hint' })).toContain('Enter a guess between 501 and 1000:');
});

test('a range that reactions have narrowed is posted at most every 30 seconds, and only if it has changed', () => {
  const match = host({ mayReact: true, higherLower: true, cooldownMs: 0, hintEveryMs: 10 * MINUTE });
  const guessAt = (seconds, guess, more) => {
    match.now = seconds * 1000;
    match.say(guess, more);
    return match.step.wakeAt / 1000;
  };
  expect([guessAt(1, 5, { via: 'interaction' }), guessAt(2, 100), guessAt(20, 900)]).toEqual([600, 30, 30]);
  expect(match.wait()).toContain('Still open: 101 to 899');
  expect([guessAt(31, 50), guessAt(32, 200)]).toEqual([600, 60]);
  match.wait();
  expect(guessAt(200, 300)).toBe(90);
  expect(match.wait()).toContain('Still open: 301 to 899');
  expect(match.wait()).toContain('Hint:');
});

test('with limited guesses, a right one that comes second gets its verdict too', () => {
  const match = host({ guesses: 1, mayReact: true });
  match.say(700);
  expect(match.say(700, { player: 'bo' })).toContain('bo 🎯 That is the number!');
  expect(match.step.cards).toMatchObject([{ isOwed: true }]);
});
