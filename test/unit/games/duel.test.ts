import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cardText } from '../../../src/cli/terminal/screen.ts';
import { userInstallLink } from '../../../src/discord/interactions/permissions.ts';
import { CONTENT_LIMIT } from '../../../src/discord/render/markdown.ts';
import { installLine, withTitle } from '../../../src/engine/cards/standard-parts.ts';
import { duel } from '../../../src/features/duel/game/duel.ts';
import { LARGEST_MAX, MAX_GUESSES } from '../../../src/features/duel/game/state.ts';
import { advance } from '../../../src/games/play.ts';
import { LANGUAGES } from '../../../src/i18n/languages.ts';
import { textOf } from '../../../src/view/localize.ts';
import { t } from '../../../src/view/text.ts';
import { plainBody } from './fitting.ts';
import { startMatch } from './match.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

function challenge(options = {}, [one, other] = ['Ada', 'Ben']) {
  const match = startMatch(duel, { challenger: one, opponent: other, ...options });
  const as =
    (player) =>
    (text, more = {}) =>
      match.say(text, { player, via: 'interaction', ...more }).replaceAll('\u00a0', ' ');
  return { match, ada: as(one), ben: as(other), cleo: as('Cleo') };
}

/** Ada hides 10 and guesses first. Ben hides 30. */
function underWay(options = {}, names = undefined) {
  const table = challenge(options, names);
  table.ben('accept');
  table.ada(10);
  table.ben(30);
  return table;
}

const outcomes = ({ results }) => Object.fromEntries(results.map(({ player, outcome }) => [player, outcome]));
const labels = ({ step }) => step.cards[0].buttons.map(({ label }) => textOf(label));
const pings = ({ step }) => step.cards.flatMap((card) => card.delivery?.pings ?? []);

describe('a challenge', () => {
  test('pings its opponent, and not again when it is brought back', () => {
    const { match } = challenge();
    expect(match.opening).toContain('Ada challenges Ben to a duel!');
    expect([pings(match), labels(match)]).toEqual([['Ben'], ['Accept', 'Decline']]);
    expect(match.send({ kind: 'resume', why: 'lost', awayMs: 0 })).toBe(match.opening);
    expect(pings(match)).toEqual([]);
  });

  test('is for its opponent alone to accept', () => {
    const { ada, ben, cleo } = challenge();
    expect(ada('accept')).toContain('cannot accept your own');
    for (const text of ['accept', 'decline']) expect(cleo(text)).toBe('This challenge is between Ada and Ben.');
    expect(ben('accept')).toContain('Ada, Ben, hide a number from 1 to 50.');
  });

  test('with no opponent, is for anyone else to accept, and for nobody else to decline', () => {
    const { match, ben, cleo } = challenge({ opponent: undefined });
    expect(pings(match)).toEqual([]);
    expect(ben('decline')).toContain('need not decline');
    expect(cleo('accept')).toContain('Ada, Cleo, hide a number');
    expect(ben('pick')).toBe('This duel is between Ada and Cleo.');
  });

  test.each([
    ['declined', ({ ben }) => ben('decline'), "Ben declined Ada's challenge.", 0],
    ['taken back', ({ ada }) => ada('decline'), 'Ada took the challenge back.', 0],
    ['left alone', ({ match }) => match.wait(), "Ada's challenge has lapsed.", 10 * MINUTE],
  ])("%s, ends with no result and an hour's pause", (_how, end, words, at) => {
    const table = challenge();
    expect(end(table)).toContain(words);
    expect([table.match.results, table.match.step.report.pausesUntil]).toEqual([[], at + HOUR]);
  });

  test('cannot be accepted after ten minutes, even if the bot was down', () => {
    const { match, ben } = challenge();
    match.now = 11 * MINUTE;
    match.send({ kind: 'resume', why: 'restart', awayMs: match.now });
    expect(ben('accept')).toContain('has lapsed');
  });
});

describe('hiding', () => {
  test('takes one number within the range from each, in any order', () => {
    const { match, ada, ben } = challenge({ max: 20 });
    ben('accept');
    for (const number of [0, 21]) expect(ben(number)).toContain('not from 1 to 20');
    expect(ben('seven or so')).toContain('one whole number');
    expect(ben('**7**')).toContain('Ben has hidden a number.');
    expect(ben('pick')).toContain('You have hidden your number.');
    expect(ada('pick')).toContain('Ada, your turn to guess.');
    expect(cardText({ lines: duel.peek(match.state(), 'Ben') })).toBe('🔒 Your number is 7.\nYou still have your lie.');
    expect(cardText({ lines: duel.peek(match.state(), 'Cleo') })).toBe('This duel is between Ada and Ben.');
  });

  test('Pick for me can pick every number', () => {
    const picks = Array.from({ length: 40 }, (_, seed) => {
      const { match, ben } = challenge({ max: 3, seed: `seed ${seed}` });
      ben('accept');
      ben('pick');
      return match.state().secret.Ben.number;
    });
    expect(new Set(picks)).toEqual(new Set([1, 2, 3]));
  });
});

describe('guessing', () => {
  test('a whole duel, with a lie on each side', () => {
    const { match, ada, ben } = underWay();
    expect(ben(5)).toBe('It is not your turn. I am waiting for Ada.');
    expect(ada(51)).toContain('did not count');
    expect(ada(25)).toContain('Ada guessed 25 ❔\nBen has not guessed yet\n👉 Ben, Truth or Lie?\nLie flips my answer');
    expect(ada('truth')).toContain('not your turn');
    expect(ben(5)).toBe('Press 😇 Truth or 🤥 Lie first.');
    expect(ben('lie')).toContain('Ada guessed 25 🔽\nBen has not guessed yet\n👉 Ben, your turn to guess.');
    ben(20);
    expect(ada('truth')).toContain('Ben guessed 20 🔽');
    ada(12);
    expect(ben('lie')).toContain('You have used your lie');
    expect(labels(match)).toEqual(['Truth', 'Lie', 'My number', 'Nudge', 'Resign']);
    expect(ben('truth')).toContain('Ada guessed 25 🔽 · 12 🔼\nBen guessed 20 🔽');
    ben(5);
    ada('lie');
    ada(24);
    ben('truth');
    expect(ben(10)).toBe(
      [
        '🏆 Ben wins!',
        'Ada guessed 25 🔽🤥 · 12 🔼 · 24 🔼',
        'Ben guessed 20 🔽 · 5 🔽🤥 · 10 🎯',
        '🤥 Ada hid 10 and lied about guess 2: 5 was too low, not too high.',
        '🤥 Ben hid 30 and lied about guess 1: 25 was too low, not too high.',
      ].join('\n'),
    );
    expect(outcomes(match)).toEqual({ Ada: 'lost', Ben: 'won' });
    expect(match.step.cards[0].buttons[0].action).toEqual(['duel-rematch', 'Ben', 'Ada', '50']);
  });

  test.each([
    [10, 'A draw!', { Ada: 'finished', Ben: 'finished' }],
    [11, 'Ada wins!', { Ada: 'won', Ben: 'lost' }],
  ])('after a hit by the first, the other has one guess: %i', (guess, words, expected) => {
    const { match, ada, ben } = underWay();
    expect(ada(30)).toContain('Ada has hit the number!\n👉 Ben, you have one guess to draw.');
    expect(ben(guess)).toContain(words);
    expect(outcomes(match)).toEqual(expected);
  });

  test('in a rematch the opponent may go first', () => {
    const { ada, ben } = underWay({ opponentGoesFirst: true });
    expect(ada(30)).toContain('not your turn');
    expect(ben(10)).toContain('one guess to draw');
  });

  test("a button's word is no move when it is written into the box", () => {
    const { ada } = underWay();
    for (const word of ['resign', 'nudge']) expect(ada(word, { isFromModal: true })).toContain('one whole number');
  });

  test('My number, Nudge and Resign are always the last row', () => {
    const { match, ada, ben } = challenge();
    for (const move of [() => ben('accept'), () => ada(10), () => ben(30), () => ada(1), () => ben('truth')]) {
      move();
      const row = plainBody(match.step.cards[0]).components.at(-1);
      expect(row.components.map(({ label }) => textOf(label))).toEqual(['My number', 'Nudge', 'Resign']);
    }
  });

  test('the numbers to tap follow from the public answers, any one of which may be a lie', () => {
    const { match, ada, ben } = underWay({ max: 30 });
    for (const [guess, answer] of [
      [29, 'truth'],
      [20, 'lie'],
      [22, 'truth'],
    ]) {
      for (const move of [() => ada(guess), () => ben(answer), () => ben(1), () => ada('truth')]) move();
    }
    // The number is over 29, under 20 and over 22. Only 30 fits two of those three answers.
    expect(labels(match).slice(0, 2)).toEqual(['30', 'Guess']);
  });

  test('every button has an icon, and a note quotes a label in the language of the card', () => {
    const { match, ada, ben } = challenge({ language: 'ru' });
    const icons = () =>
      match.step.cards[0].buttons.filter(({ label }) => typeof label !== 'string').map(({ icon }) => icon);
    for (const move of [() => ben('accept'), () => ada(10), () => ben(30), () => ada(1)]) {
      expect(icons()).not.toContain(undefined);
      move();
    }
    const move = { kind: 'move', via: 'interaction', player: 'Ben', text: '5' };
    const { rejected } = advance(duel, match.position, move, 0);
    expect(cardText({ lines: [rejected] }, 'en')).toBe('Press 😇\u00a0Правда or 🤥\u00a0Ложь first.');
  });

  test('its replay has both searches, and marks each lie', () => {
    const { match, ada, ben } = underWay();
    for (const move of [
      () => ada(25),
      () => ben('lie'),
      () => ben(20),
      () => ada('truth'),
      () => ada(30),
      () => ben(9),
    ])
      move();
    const [adas, bens] = match.step.cards[0].picture.figure.searches;
    expect(adas).toMatchObject({
      target: 30,
      rows: [
        { guess: 25, answer: 'lower', flaw: 'lie', possible: [{ min: 1, max: 50 }] },
        { guess: 30, answer: 'hit', possible: [{ max: 24 }, { min: 26 }] },
      ],
    });
    expect(bens.rows.map(({ guess, answer, flaw }) => [guess, answer, flaw])).toEqual([
      [20, 'lower', undefined],
      [9, undefined, undefined],
    ]);
  });

  test('either can resign, at any turn', () => {
    const { match, ben, cleo } = underWay();
    expect(cleo('resign')).toContain('is between');
    expect(ben('resign')).toContain('Ada wins!\nBen resigned.');
    expect(outcomes(match)).toEqual({ Ada: 'won', Ben: 'lost' });
  });

  test.each(LANGUAGES)('the longest duel fits its message in $code, and is a draw', ({ code }) => {
    const { match, ada, ben } = underWay({ max: LARGEST_MAX }, ['1'.repeat(19), '2'.repeat(19)]);
    const first = { named: '1'.repeat(19) };
    const scoreAndLink = [
      t('duel.score', { first, second: first, won: 100, lost: 100, draws: 100 }),
      installLine(userInstallLink(first.named)),
    ];
    for (let round = 1; !match.isOver(); round++) {
      const answer = round === 1 ? 'lie' : 'truth';
      for (const [player, text] of [
        [ada, LARGEST_MAX],
        [ben, answer],
        [ben, LARGEST_MAX],
        [ada, answer],
      ]) {
        if (!match.isOver()) player(text);
        const [card] = match.step.cards;
        const lines = [...card.lines, ...(match.isOver() ? scoreAndLink : [t('duel.unpinged')])];
        expect(plainBody(withTitle({ ...card, lines }, duel), code).content.length).toBeLessThan(CONTENT_LIMIT);
      }
    }
    expect(match.results.map(({ outcome, score }) => [outcome, score])).toEqual(
      Array(2).fill(['finished', MAX_GUESSES]),
    );
  });

  test('a lie about one number looks exactly like the truth about another', () => {
    const seenBy = (match) => [
      match.step.cards.map((card) => plainBody(card)),
      match.step.wakeAt,
      duel.question(match.state(), 'Ada'),
    ];
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 31, max: 50 }), { maxLength: 4 }), (later) => {
        const [honest, lying] = [20, 30].map((number) => {
          const table = challenge();
          table.ben('accept');
          table.ada(10);
          table.ben(number);
          return table;
        });
        for (const [round, guess] of [25, ...later].entries()) {
          for (const table of [honest, lying]) {
            table.ada(guess);
            table.ben(table === lying && round === 0 ? 'lie' : 'truth');
          }
          expect(seenBy(lying.match)).toEqual(seenBy(honest.match));
          expect(duel.peek(lying.match.state(), 'Ada')).toEqual(duel.peek(honest.match.state(), 'Ada'));
          for (const table of [honest, lying]) {
            table.ben(1);
            table.ada('truth');
          }
        }
      }),
      { seed: 7, numRuns: 20 },
    );
  });
});

describe('waiting', () => {
  test('only the waiting player can nudge, once an hour, which pings the other on a new card', () => {
    const { match, ada, ben } = underWay();
    expect(ada('nudge')).toContain('nobody to nudge');
    expect(ben('nudge')).toMatch(/^👋 Ada, Ben is waiting for you\.\nAda has not guessed/);
    expect([pings(match), match.step.cards[0].delivery?.asNewMessage]).toEqual([['Ada'], true]);
    match.now = HOUR - 1;
    for (const move of [() => ada(1), () => ben('truth'), () => ben(1)]) move();
    expect(ben('nudge')).toContain('once an hour');
    match.now = HOUR;
    expect(ben('nudge')).toContain('is waiting for you');
  });

  test('a day with no move and no Nudge is no win', () => {
    const { match } = underWay();
    expect(match.wait()).toContain('nobody wins');
    expect([match.now, match.results]).toEqual([DAY, []]);
  });

  test('after a Nudge it is a win, unless a move has come since', () => {
    const [ignored, answered] = [underWay(), underWay()];
    for (const { ben, match } of [ignored, answered]) {
      ben('nudge');
      match.send({ kind: 'pinged' });
    }
    expect(ignored.match.wait()).toContain('Ben wins!\nAda made no move for a day');
    expect([ignored.match.now, outcomes(ignored.match)]).toEqual([DAY, { Ada: 'lost', Ben: 'won' }]);
    answered.ada(1);
    expect(answered.match.wait()).toContain('nobody wins');
  });

  test('a press just after the deadline decides nothing, since the loser may have been unable to move', () => {
    const { ben, match } = underWay();
    ben('nudge');
    match.send({ kind: 'pinged' });
    match.now = DAY + 1;
    ben(5);
    expect(match.isOver()).toBe(false);
    match.send({ kind: 'wake', presences: { Ada: 'muted' } });
    expect([match.isOver(), match.results]).toEqual([true, []]);
  });

  test('a Nudge that is never confirmed wins nothing either', () => {
    const { match, ben } = underWay();
    ben('nudge');
    expect([match.wait(), match.results]).toEqual([expect.stringContaining('nobody wins'), []]);
  });

  test('a Nudge that pinged nobody wins nothing, and can be repeated', () => {
    const [left, repeated] = [underWay(), underWay()];
    for (const { match, ben } of [left, repeated]) {
      ben('nudge');
      expect(match.send({ kind: 'unpinged' })).toContain('Press Nudge again');
    }
    expect(left.match.wait()).toContain('nobody wins');
    expect(repeated.ben('nudge')).toContain('and Ben wins.');
  });

  test('a Nudge at the last minute leaves an hour to move, and only the first does', () => {
    const { match, ben } = underWay();
    match.now = DAY - MINUTE;
    ben('nudge');
    match.send({ kind: 'pinged' });
    match.now += HOUR;
    ben('nudge');
    expect(match.step.wakeAt).toBe(DAY - MINUTE + HOUR);
  });

  test("a restart near or after the day's end leaves an hour too, and other restarts say nothing", () => {
    const { match } = underWay();
    const restart = () => match.send({ kind: 'resume', why: 'restart', awayMs: 1000 });
    match.now = HOUR;
    expect([restart(), match.step.wakeAt]).toEqual(['', DAY]);
    for (match.now of [DAY - MINUTE, 2 * DAY]) {
      restart();
      expect(match.step.wakeAt).toBe(match.now + HOUR);
    }
  });
});
