import { describe, expect, test } from 'vitest';
import { mindreaderLiar } from '../../../src/games/mindreader/liar.ts';
import { mindreader } from '../../../src/games/mindreader/solo.ts';
import { fewestQuestions, knowNothing } from '../../../src/games/one-lie.ts';
import { textOf } from '../../../src/view/localize.ts';
import { expectTranscript, startMatch, upTo } from './match.ts';

/** Answers for `number`, falsely at question `lieAt`. */
function playFor(game, number, { lieAt = 0, ...options } = {}) {
  const match = startMatch(game, options);
  const questions = [];
  let said = match.opening;
  while (!match.isOver()) {
    const [question, kind, value] = /Is the number (you picked|less than) (\d+)\?/.exec(said);
    questions.push(question);
    const truth = kind === 'less than' ? number < Number(value) : number === Number(value);
    said = match.say(truth !== (questions.length === lieAt) ? 'yes' : 'no');
  }
  return { said, questions };
}

describe('solo', () => {
  test('37 goes 50, 25, 37', () => {
    expectTranscript(
      mindreader,
      {},
      `
      Pick a number between 1 and 100
      Is the number you picked 50?
      > no
      Is the number less than 50?
      > yes
      Is the number you picked 25?
      > no
      Is the number less than 25?
      > no
      Is the number you picked 37?
      > yes
      I WIN!!!
      Number of guesses : 3
    `,
    );
  });

  test('"higher" and "lower" answer both questions at once: 71 goes 50, 75, 62, 68, 71', () => {
    expectTranscript(
      mindreader,
      {},
      `
      > higher
      Is the number you picked 75?
      > too high
      Is the number you picked 62?
      > no
      > higher
      Is the number you picked 68?
      > too low
      Is the number you picked 71?
      > yes
      Number of guesses : 5
    `,
    );
  });

  test('it wins on exactly 31 numbers, and asks nothing after its last guess', () => {
    const games = upTo(100).map((number) => playFor(mindreader, number));
    const lost = games.filter(({ said }) => !said.includes('I WIN!!!'));
    expect(lost).toHaveLength(69);
    for (const { said, questions } of lost) {
      expect(said).toContain('Aah OK, you win I guess :(');
      expect(questions).toHaveLength(9);
    }
  });

  test.each([
    [{ max: 3 }, ['lower', 'no']],
    [{ max: 2 }, ['no', 'yes']],
    [{ max: 3, attempts: 2 }, ['higher', 'no']],
    [{ attempts: 9 }, Array(7).fill('higher')],
  ])('with %j, the answers %j are pointed out as impossible', (options, answers) => {
    const match = startMatch(mindreader, options);
    expect(answers.map((answer) => match.say(answer)).at(-1)).toContain('no number between 1 and');
  });
});

describe('liar', () => {
  test('every number of 100 is found within 11 questions, wherever the lie falls', () => {
    for (const number of upTo(100)) {
      for (const lieAt of [0, ...upTo(11)]) {
        const { said, questions } = playFor(mindreaderLiar, number, { lieAt });
        expect(questions.length).toBeLessThanOrEqual(11);
        expect(questions.join()).not.toContain('you picked');
        expect(said).toContain(`Your number is ${number}\n`);
        expect(said).toContain(
          lieAt > 0 && lieAt <= questions.length ? `Your lie was answer ${lieAt}:` : 'You did not lie',
        );
      }
    }
  });

  test('no strategy could do with 10', () => expect(fewestQuestions(knowNothing({ min: 1, max: 100 }))).toBe(11));

  test.each([1, 500_000_000, 1e9])('%d is found among a billion within one question of the bound', (number) => {
    for (const lieAt of [0, 1, 17, 33]) {
      const { said, questions } = playFor(mindreaderLiar, number, { lieAt, max: 1e9 });
      expect(said).toContain(`Your number is ${number}\n`);
      expect(questions.length).toBeLessThanOrEqual(fewestQuestions(knowNothing({ min: 1, max: 1e9 })) + 1);
    }
  });
});

test('the card shows the answers so far, and offers Lower and Higher only beside a guess', () => {
  const match = startMatch(mindreader);
  const labels = () => match.step.cards[0].buttons.map(({ label }) => textOf(label)).join();
  expect(labels()).toBe('Yes,No,Lower,Higher');
  for (const answer of ['lower', 'no', 'no']) match.say(answer);
  expect(match.say('no')).toContain('You said: under 50 · over 25 · not 37\n');
  expect(labels()).toBe('Yes,No');
});
