import { createHash } from 'node:crypto';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { cardText } from '../../../src/cli/terminal/screen.ts';
import { event } from '../../../src/features/event/game/event.ts';
import { startMatch, upTo, whyRefused } from './match.ts';

const MINUTE = 60_000;
const host = (options = {}) => startMatch(event, { hostPseudonym: 'host', number: 700, ...options });
const rulesOf = (match) => cardText({ lines: event.rules('en', match.state()) });

test('by default a miss says no more than that, and the next guess waits a minute', () => {
  const match = host();
  expect(match.say(5)).toMatch(/5 is not the number.\n.*\n1000 left: 1–1000/);
  match.now = MINUTE - 1;
  expect(match.say(700)).toContain('Too soon');
  match.now = MINUTE;
  match.say(700);
  expect(match.wait()).toMatch(/ada wins[^]*The number was 700./);
});

test('the opening and the rules state their times exactly', () => {
  const match = host({ cooldownMs: 1440 * MINUTE, hintEveryMs: 90_000 });
  expect(match.opening).toContain('1 day between guesses');
  expect(rulesOf(match)).toMatch(/1 day between guesses[^]*a hint every 90 seconds/);
});

test('only an answer given in the open narrows the field for everyone', () => {
  const match = host({ higherLower: true });
  expect(match.say(600, { via: 'interaction' })).toBe('600 is too low.');
  expect(match.say(900, { player: 'bo' })).toMatch(/900 is too high.\n.*\n899 left: 1–899/);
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
  const [, number, salt] = /number was (\d+)[^]*Salt: (\S+)/.exec(match.send({ kind: 'stop', why: 'moderator' }));
  const sealed = `${salt}:${number}`;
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

test.each([
  ['nearly always', {}, [0.99, 1]],
  ['seldom without hints', { hintsNever: true }, [0.1, 0.25]],
])(
  'three players who guess blindly every minute find the number of a bare event %s',
  (_what, options, [least, most]) => {
    const random = seedrandom('bare event');
    const pick = ({ min, max }) => min + Math.floor(random() * (max - min + 1));
    const found = upTo(200).filter(() => {
      const match = host({ ...options, number: pick({ min: 1, max: 1000 }) });
      for (let minute = 0; minute < 60 && !match.state().secret.leader; minute++) {
        while (match.step.wakeAt <= minute * MINUTE) match.wait();
        match.now = minute * MINUTE;
        for (const player of ['ada', 'bo', 'cy']) match.say(pick(match.state().open), { player });
      }
      return match.state().secret.leader;
    });
    expect(found.length / 200).toBeGreaterThanOrEqual(least);
    expect(found.length / 200).toBeLessThanOrEqual(most);
  },
);

test.each([
  [{}, 'a hint every 7 minutes'],
  [{ durationMs: 1440 * MINUTE }, 'a hint every 3 hours'],
  [{ durationMs: 5 * MINUTE }, 'a hint every minute'],
  [{ durationMs: MINUTE }, undefined],
  [{ max: 7, number: 1 }, undefined],
])('the usual hints of an event with %j are: %s', (options, rule) =>
  expect(/a hint every .*/.exec(rulesOf(host(options)))?.[0]).toBe(rule),
);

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
  expect(match.send({ kind: 'command', name: 'hint' })).toContain('no more');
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
])('%j makes no event', (options, cause) => expect(whyRefused(event, options)).toContain(cause));

test('a hint asks for a guess in the range that it leaves, and comes every day, not every 1 day', () => {
  const match = host({ durationMs: 3000 * MINUTE, hintEveryMs: 1440 * MINUTE });
  expect(rulesOf(match)).toContain('a hint every day');
  expect(match.send({ kind: 'command', name: 'hint' })).toContain('Enter a guess between 501 and 1000:');
});

test('a range that reactions have narrowed is posted at most every 30 seconds, and only if it has changed', () => {
  const match = host({ mayReact: true, higherLower: true, cooldownMs: 0, hintEveryMs: 10 * MINUTE });
  const guessAt = (seconds, guess, more) => {
    match.now = seconds * 1000;
    match.say(guess, more);
    return match.step.wakeAt / 1000;
  };
  expect([guessAt(1, 5, { via: 'interaction' }), guessAt(2, 100), guessAt(20, 900)]).toEqual([600, 30, 30]);
  expect(match.wait()).toContain('left: 101–899');
  expect([guessAt(31, 50), guessAt(32, 200)]).toEqual([600, 60]);
  match.wait();
  expect(guessAt(200, 300)).toBe(90);
  expect(match.wait()).toContain('left: 301–899');
  expect(match.wait()).toContain('Hint:');
});

test('with limited guesses, a right one that comes second gets its verdict too', () => {
  const match = host({ guesses: 1, mayReact: true });
  match.say(700);
  expect(match.say(700, { player: 'bo' })).toContain('bo 🎯 That is the number!');
  expect(match.step.cards).toMatchObject([{ delivery: { mustBeListed: true } }]);
});

test('a guess that a hint has ruled out costs no guess and no wait, while one that a miss ruled out does', () => {
  const match = host({ guesses: 2, higherLower: true });
  match.send({ kind: 'command', name: 'hint' });
  expect(match.say(500)).toContain('A hint has ruled that out: the number is between 501 and 1000');
  expect(match.say(600)).toContain('1 guess left');
  expect(match.say(550, { player: 'bo' })).toContain('1 guess left');
  expect(match.state().tries).toBe(2);
});

test('a repeating event with winners does not end with nobody', () => {
  const match = host({ repeat: true, hintsNever: true });
  match.say(700);
  match.wait();
  expect(match.wait()).not.toContain('nobody');
  expect(match.step).toMatchObject({ over: true, report: { winsInTally: 1 } });
  expect(match.step.report.round).toBeUndefined();
});

test("when time runs out the nearest guess wins, the earliest by Discord's order among equals", () => {
  const random = seedrandom('closest');
  for (let game = 0; game < 200; game++) {
    const match = host({ closest: true, cooldownMs: 0 });
    const guesses = upTo(30).map((place) => ({
      player: `p${Math.floor(random() * 15)}`,
      guess: 700 + (random() < 0.5 ? 1 : -1) * (1 + Math.floor(random() * 20)),
      id: String(100 * Math.floor(random() * 100) + place),
    }));
    for (const { guess, ...move } of guesses) expect(match.say(guess, move)).not.toMatch(/close|near/);
    const rank = ({ guess, id }) => Math.abs(guess - 700) * 100_000 + Number(id);
    const [best] = guesses.toSorted((a, b) => rank(a) - rank(b));
    expect(match.wait()).toContain(`🏆 ${best.player} wins with ${best.guess}`);
    expect(match.results).toMatchObject([{ player: best.player, outcome: 'won' }]);
  }
});

test('with closest, a hit still wins at once, and an early end or no guess awards nothing', () => {
  const [hit, ended, empty] = upTo(3).map(() => host({ closest: true }));
  for (const match of [hit, ended]) match.say(699);
  hit.say(700, { player: 'bo' });
  expect([hit.wait(), hit.now]).toEqual([expect.stringContaining('bo wins'), 1000]);
  expect(ended.send({ kind: 'stop', why: 'moderator' })).not.toMatch(/699|ada/);
  expect(empty.wait()).toContain('nobody found');
  expect([ended.results, empty.results]).toEqual([[], []]);
});

test('a closest event that is ended past its time, with guesses unread, says why it awards nothing', () => {
  const match = host({ closest: true });
  match.say(699);
  match.now = match.state().endsAt;
  expect(match.send({ kind: 'stop', why: 'moderator' })).toMatch(
    /is over.\nIt was ended before I could check every guess/,
  );
  expect(match.results).toEqual([]);
});

test('what a standing channel saves and replays for a move does not grow with its rounds', () => {
  const match = host({ forever: true, repeat: true, number: undefined });
  const [sizes, draws, salts] = [[], [], new Set()];
  for (const round of upTo(2000)) {
    match.now += 24 * 60 * MINUTE;
    match.say(match.state().secret.target, { player: round === 1 ? 'host' : `p${round % 7}` });
    match.wait();
    sizes.push(JSON.stringify(match.position).length);
    draws.push(match.position.rng.draws);
    salts.add(match.state().secret.salt);
  }
  expect([match.results.length, salts.size]).toEqual([2000, 2000]);
  expect(Math.max(...sizes) - sizes[0]).toBeLessThan(100);
  expect(Math.max(...draws)).toBeLessThan(1000);
});
