import { describe, expect, test } from 'vitest';
import { cardText } from '../../../src/cli/terminal/screen.ts';
import { CONTENT_LIMIT, renderText } from '../../../src/discord/render/markdown.ts';
import { answerTo } from '../../../src/games/memory/deal.ts';
import { memoryLadder } from '../../../src/games/memory/ladder.ts';
import { memoryParty } from '../../../src/games/memory/party.ts';
import { memory, memoryRelaxed } from '../../../src/games/memory/solo.ts';
import { LANGUAGES } from '../../../src/i18n/languages.ts';
import { localize, textOf } from '../../../src/view/localize.ts';
import { withNames } from '../../../src/view/players.ts';
import { expectTranscript, startMatch, upTo } from './match.ts';

const rightAnswer = (match) => answerTo(match.state().secret);
const restart = (match, awayMs) => match.send({ kind: 'resume', why: 'restart', awayMs });

describe('solo', () => {
  test('a round shows, hides, asks and judges', () => {
    expectTranscript(
      memory,
      { seed: '99', rounds: 2 },
      `
      The numbers for this round are:
      88  ·  59  ·  30
      > 59
      does not count
      (hide)
      What was the median number?
      > 54
      That's wrong. The correct answer was 59
      (wait)
      Round two of two
      The numbers for this round are:
    `,
    );
  });

  test.each([
    ['smallest', 9],
    ['largest', 100],
    ['median', 54],
    ['sum', 163],
  ])('the %s of 100, 9 and 54 is %d', (question, answer) =>
    expect(answerTo({ numbers: [100, 9, 54], question })).toBe(answer),
  );

  test('ten rounds end in a score', () => {
    const match = startMatch(memory);
    const verdicts = upTo(10).map((round) => {
      if (round > 1) match.wait();
      expect(match.step.cards[0].delivery?.flash.ms).toBe(3000);
      match.hide();
      return match.say(round <= 7 ? rightAnswer(match) : 0);
    });
    expect(verdicts[0]).toContain("That's right!");
    expect(verdicts[9]).toContain('You got 7 out of 10 right.');
    expect(match.results[0]).toMatchObject({ outcome: 'finished', score: 7, points: 70 });
  });

  test('boards hold three different numbers from 1 to 100, and the four questions are equally likely', () => {
    const boards = upTo(4000).map((seed) => startMatch(memory, { seed: `s${seed}` }).state().secret);
    expect(boards.filter(({ numbers }) => new Set(numbers).size !== 3)).toEqual([]);
    expect(new Set(boards.flatMap(({ numbers }) => numbers))).toEqual(new Set(upTo(100)));
    for (const kind of ['smallest', 'largest', 'median', 'sum']) {
      expect(Math.abs(boards.filter(({ question }) => question === kind).length - 1000)).toBeLessThan(90);
    }
  });

  test('an answer that was sent before the hide, and arrives after it, does not count', () => {
    const match = startMatch(memory);
    match.hide();
    expect(match.say(rightAnswer(match), { sentAt: match.now - 1 })).toContain('does not count');
    expect(match.say(rightAnswer(match))).toContain("That's right!");
  });

  test('one idle minute ends it with the score so far, and the rounds not played count as wrong', () => {
    const match = startMatch(memory);
    match.hide();
    match.say(rightAnswer(match));
    match.wait();
    match.hide();
    const askedAt = match.now;
    expect(match.wait()).toContain('You got 1 out of 1 right.');
    expect(match.now - askedAt).toBe(60_000);
    expect(match.results[0]).toMatchObject({ outcome: 'quit', points: 50 });
  });

  test('after a restart, numbers that were up are dealt anew, and so is a question left for over a minute', () => {
    const match = startMatch(memory, { seed: '99' });
    restart(match, 0);
    expect(match.wait()).toMatch(/Round one of ten[^]*The numbers/);
    expect(match.state().secret.numbers).not.toEqual([88, 59, 30]);
    const question = match.hide();
    expect(restart(match, 5000)).toContain(question);
    expect(restart(match, 60_000)).toContain('New numbers');
  });
});

test('a relaxed game waits for Hide, and is not ranked', () => {
  const match = startMatch(memoryRelaxed);
  expect(match.step.cards[0].delivery?.flash.ms).toBeUndefined();
  match.say('Hide');
  expect(match.step.endsFlash).toBe(true);
  match.send({ kind: 'shown', at: 0 });
  expect(match.say(rightAnswer(match))).toContain("That's right!");
  match.send({ kind: 'stop', why: 'player' });
  expect(match.results[0].points).toBeUndefined();
});

describe('party', () => {
  const answer = (match, player, value) => match.say(value, { player, via: 'interaction' });

  test('first answers count, latecomers may join, and ties are shared', () => {
    const match = startMatch(memoryParty, { rounds: 2 });
    match.hide();
    expect(match.say(rightAnswer(match), { player: 'typist' })).toContain('Answers are secret');
    answer(match, 'ada', rightAnswer(match));
    answer(match, 'bo', 0);
    expect(answer(match, 'bo', rightAnswer(match))).toContain('Only your first answer counts');
    expect(match.wait()).toMatch(
      /1 of 2 got it right.\nThe numbers were \d+ · \d+ · \d+.\nStandings\n#1 ada\s\(\+1\): 1 point\n#2 bo: 0 points/,
    );

    match.wait();
    match.hide();
    answer(match, 'cy', rightAnswer(match));
    expect(match.wait()).toMatch(
      /^🏆 ada and cy share the win!\n[^]*Final standings\n#1 ada, cy: 1 point each \(tied\)\n#3 bo: 0 points/,
    );
    expect(match.results.map(({ player, outcome }) => `${player} ${outcome}`)).toEqual([
      'ada won',
      'bo lost',
      'cy won',
    ]);
  });

  test.for([
    { options: {}, players: ['ada', 'bo'], counts: [true, false] },
    { options: {}, players: ['ada'], counts: [false] },
    { options: { rounds: 1 }, players: ['ada', 'bo'], counts: [false, false] },
    { options: { seconds: 30 }, players: ['ada', 'bo'], counts: [false, false] },
  ])('a win counts with company and no other options: %j', ({ options, players, counts }) => {
    const match = startMatch(memoryParty, options);
    while (!match.isOver()) {
      match.hide();
      for (const player of players) answer(match, player, player === 'ada' ? rightAnswer(match) : 0);
      match.wait();
      if (!match.isOver()) match.wait();
    }
    expect(match.results.map(({ countsAsWin }) => countsAsWin)).toEqual(counts);
  });

  test('a receipt does not say whether the answer was right, or move the deadline', () => {
    const match = startMatch(memoryParty);
    match.hide();
    const { wakeAt } = match.step;
    match.now += 5000;
    const { position } = match;
    const receipts = [rightAnswer(match), 999].map((value) => {
      match.position = position;
      return match.say(value, { via: 'interaction', entrant: undefined }).replace(/\d+/, 'N');
    });
    expect(receipts[0]).toBe(receipts[1]);
    expect(match.step.wakeAt).toBe(wakeAt);
  });

  test('an acknowledged answer counts after any downtime', () => {
    const match = startMatch(memoryParty);
    match.hide();
    answer(match, 'ada', rightAnswer(match));
    restart(match, 1e9);
    expect(match.wait()).toContain('#1 ada\u00a0(+1): 1 point');
  });

  test('a round closes two seconds after everyone from the round before has answered', () => {
    const match = startMatch(memoryParty);
    const leftAfter = (players) =>
      players.map((player) => {
        answer(match, player, 1);
        return match.step.wakeAt - match.now;
      });
    const nextRound = () => [match.wait(), match.wait(), match.hide()];
    match.hide();
    expect(leftAfter(['ada', 'bo', 'cy'])).toEqual([15_000, 15_000, 15_000]);
    nextRound();
    expect(leftAfter(['ada', 'new', 'bo'])).toEqual([15_000, 15_000, 15_000]);
    nextRound();
    expect(leftAfter(['bo', 'ada', 'new', 'cy'])).toEqual([15_000, 15_000, 2000, 2000]);
  });

  test('someone who answers just too late scores nothing, and is waited for in the next round', () => {
    const match = startMatch(memoryParty);
    match.hide();
    const [right, asked] = [rightAnswer(match), memoryParty.question(match.state()).id];
    answer(match, 'quick', 1);
    match.wait();
    const { wakeAt } = match.step;
    expect([memoryParty.question(match.state()).id, answer(match, 'slow', right)]).toEqual([
      asked,
      expect.stringContaining('will wait for you'),
    ]);
    expect([match.step.wakeAt, match.state().players.slow.score]).toEqual([wakeAt, 0]);
    match.wait();
    match.hide();
    answer(match, 'quick', 1);
    expect(match.step.wakeAt - match.now).toBe(15_000);
  });

  test.each([8, 60, 250])('each of %i players sees their own verdict and place', (count) => {
    const match = startMatch(memoryParty, { rounds: 2 });
    const players = upTo(count).map((serial) => String(1_000_000_000_000_000_000n + BigInt(serial)));
    match.hide();
    const right = rightAnswer(match);
    answer(match, 'wrong', 999);
    for (const player of players.slice(1 - Math.min(count + 1, 250))) answer(match, player, right);
    const standings = match.wait();
    expect(players.every((player) => standings.includes(player))).toBe(count === 8);
    // Escaped, this name is three times as long as a mention.
    for (const name of [undefined, '*'.repeat(32)])
      for (const { code } of LANGUAGES)
        expect(renderText(withNames(localize(match.step.cards[0], code), () => name)).length).toBeLessThanOrEqual(
          CONTENT_LIMIT,
        );

    const peek = (player) => cardText({ lines: memoryParty.peek(match.state(), player) });
    const tied = Math.min(count, 249);
    expect(peek(players.at(-1))).toBe(
      `✅ Your last answer, ${right}, was right.\nYour place is #1 of ${tied + 1}, with 1 point, tied with ${tied - 1} others.`,
    );
    expect(peek('wrong')).toContain(`999, was wrong: it was ${right}.\nYour place is #${tied + 1} of`);
    expect(peek('onlooker')).toContain('You have not played');
  });

  test('stopping scores the answers that were taken', () => {
    const match = startMatch(memoryParty);
    match.hide();
    answer(match, 'ada', rightAnswer(match));
    expect(match.send({ kind: 'stop', why: 'player' })).toMatch(/1 of 1 got it right[^]*#1 ada: 1 point/);
    expect(match.results).toMatchObject([{ player: 'ada', score: 1 }]);
  });
});

describe('ladder', () => {
  const shown = (match) => match.step.cards[0].lines.at(-1).large;
  const typedOut = (match) => shown(match).replace(/\D/g, '');

  function climb(match, levels) {
    return upTo(levels).map(() => {
      const level = { digits: typedOut(match), ms: match.step.cards[0].delivery?.flash.ms };
      match.hide();
      match.say(level.digits);
      match.wait();
      return level;
    });
  }

  test('each level is a digit longer and up for longer', () => {
    const levels = climb(startMatch(memoryLadder), 3);
    expect(levels.map(({ digits, ms }) => [digits.length, ms])).toEqual([
      [3, 3000],
      [4, 3400],
      [5, 3800],
    ]);
  });

  test('digits are compared as text, past what a number can hold', () => {
    const match = startMatch(memoryLadder);
    climb(match, 18);
    const digits = typedOut(match);
    match.hide();
    expect(match.say(digits.slice(0, -1) + ((Number(digits.at(-1)) + 1) % 10))).toMatch(/That's wrong[^]*20 digits/);
    expect(match.results[0]).toMatchObject({ score: 20, points: 20 });
  });

  test.each(['before', 'after'])('pasting the shown number %s the hide ends the game', (when) => {
    const match = startMatch(memoryLadder);
    const copied = shown(match);
    if (when === 'after') match.hide();
    expect(match.say(copied)).toMatch(/pasted[^]*0 digits/);
  });
});

test('a question about the median says what that is, on its card and in its answer box', () => {
  const match = upTo(40)
    .map((seed) => startMatch(memory, { seed: String(seed) }))
    .find((one) => one.state().secret.question === 'median');
  expect(match.hide()).toContain('What was the median number?\nThe median is the middle one by size.');
  expect(textOf(memory.question(match.state()).detail)).toBe('The median is the middle one by size.');
});

test("a ladder's whole message counts as pasted", () => {
  const match = startMatch(memoryLadder);
  const message = renderText(localize(match.step.cards[0]));
  match.hide();
  expect(match.say(message)).toContain('pasted');
  expect(match.isOver()).toBe(true);
});

test('a party that a second player came too late for is no win for the board', () => {
  const match = startMatch(memoryParty);
  const answer = (player) => match.say(rightAnswer(match), { player, via: 'interaction' });
  while (!match.isOver()) {
    match.hide();
    answer('ada');
    match.wait();
    if (match.isOver()) break;
    answer('bo');
    match.wait();
  }
  expect(match.results).toMatchObject([
    { player: 'ada', outcome: 'won', countsAsWin: false },
    { player: 'bo', outcome: 'lost' },
  ]);
});
