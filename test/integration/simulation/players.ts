// How each kind of game is played, and what must be true of it afterwards. Players never make a mistake by accident,
// so a wrong answer on the record is a round that a fault has cost them.
import { expect } from 'vitest';
import { isolated } from '../../harness/server.ts';

const HIGHEST = 6;
const EVENT_NUMBER = 4;
const PICKED = 11;
const LADDER_GOAL = 4;

export const numbersIn = (content) => /^# (.*)$/m.exec(content)?.[1].replaceAll('\u2060', '').match(/\d+/g);

/** How often the channel, or the private player, was told this. An edit may repeat what its own message has said. */
function timesTold(game, pattern) {
  const timesIn = (message) => {
    const texts = [...new Set(game.seen.filter((shown) => shown.message === message).map(({ content }) => content))];
    // A card that went out below another's lines may be put there again by itself.
    const cards = texts.filter((text) => !texts.some((other) => other !== text && other.endsWith(text)));
    const counts = cards.map((text) => text.match(new RegExp(pattern, 'g'))?.length ?? 0);
    return Math.max(counts.filter(Boolean).length, ...counts);
  };
  return [...new Set(game.seen.map(({ message }) => message))].reduce((sum, message) => sum + timesIn(message), 0);
}

const countUp = (game) => ({ text: String((game.moves.length % HIGHEST) + 1) });

/** A verdict that is doubled, or a try that was answered and then lost, makes more verdicts than tries. */
function checkTries(game, [result], verdict) {
  expect(timesTold(game, verdict), 'verdicts against tries').toBeLessThanOrEqual(result.score);
  expect(result.score, 'tries against moves').toBeLessThanOrEqual(game.moves.length);
}

const guessing = {
  options: { min: 1, max: HIGHEST },
  outcomes: ['won'],
  move: countUp,
  check: (game, results) => checkTries(game, results, /- try again\.|guess was correct/),
};

function recall(game, answerTo) {
  const dealt = game.seen.findLastIndex(({ content }) => numbersIn(content));
  if (dealt < 0) return undefined;
  const { content, at, message } = game.seen[dealt];
  const question = game.seen.slice(dealt).findLast((later) => later.content.includes('What was the'));
  if (question) return { text: String(answerTo(numbersIn(content), question.content)) };
  if (message.buttons.some(({ label }) => label === 'Hide')) return { text: 'hide', button: 'Hide' };
  // An answer while the numbers are up, which must never be scored.
  return game.now() - at < 300 && game.kind !== 'memory-relaxed' ? { text: '0' } : undefined;
}

function solveBoard(numbers, question) {
  const [smallest, median, largest] = numbers.map(Number).sort((a, b) => a - b);
  return { smallest, median, largest, sum: smallest + median + largest }[
    /smallest|median|largest|sum/.exec(question)[0]
  ];
}

const remembering = (options) => ({
  options: { rounds: 2, ...options },
  outcomes: ['finished'],
  move: (game) => recall(game, solveBoard),
  check(game, [{ outcome, score }]) {
    expect(timesTold(game, /That's wrong/), 'wrong answers').toBe(0);
    expect(timesTold(game, /That's right/), 'verdicts against score').toBeLessThanOrEqual(score);
    if (outcome === 'finished') expect(score).toBe(2);
  },
});

const MIND_QUESTION = /(?:Guess|Question) \d+.*\n.*Is the number (you picked|less than) (\d+)/;

function answerTruthfully(game) {
  const [question, asks, number] = game.seen.map(({ content }) => MIND_QUESTION.exec(content)).findLast(Boolean) ?? [];
  if (!question) return undefined;
  const isYes = asks === 'less than' ? PICKED < Number(number) : PICKED === Number(number);
  // Only a button says which question it answers, so nothing else is safe to repeat.
  const isRepeat = game.moves.some((move) => move.question === question);
  return { question, text: isYes ? 'yes' : 'no', button: isYes ? 'Yes' : 'No', onlyByButton: isRepeat };
}

function checkAskedOnce(game) {
  const asked = game.seen.filter(({ content }) => MIND_QUESTION.test(content) && !content.includes('🔄'));
  const count = (name) =>
    new Set(asked.map(({ message, content }) => name(message) + MIND_QUESTION.exec(content)[0])).size;
  expect(
    count(({ id }) => id),
    'questions asked in one message',
  ).toBe(count(() => ''));
}

/** The challenger hides 3 and the opponent 2, both count up, and the opponent lies at the first chance. */
function duelMove({ seen, owner, opponent }, random) {
  const { content = '', buttons = [] } = seen.findLast((shown) => shown.buttons.length > 0) ?? {};
  const has = (label) => buttons.some((button) => button.label === label);
  if (has('Accept')) return { user: opponent, text: 'accept', button: 'Accept' };
  const user = [owner, opponent].find(({ name }) => content.includes(`👉 ${isolated(name)}`));
  if (!user) return undefined;
  const isOwner = user === owner;
  if (has('Nudge') && random() < 0.15) return { user: isOwner ? opponent : owner, text: 'nudge', button: 'Nudge' };
  if (has('Hide a number')) return { user, text: isOwner ? '3' : '2', modal: 'Hide a number' };
  if (has('Truth')) return { user, text: isOwner ? 'truth' : 'lie', button: isOwner ? 'Truth' : 'Lie' };
  return { user, text: content.includes(`${isolated(user.name)} guessed`) ? '2' : '1', modal: 'Guess' };
}

function checkDuel({ seen, owner, opponent }, results) {
  const outcomes = [owner, opponent].map(({ id }) => results.find(({ player_id }) => player_id === id));
  expect(outcomes).toMatchObject([
    { outcome: 'won', score: 2 },
    { outcome: 'lost', score: 2 },
  ]);
  const ending = seen.findLast(({ content }) => content.includes('wins!'))?.content;
  if (ending) expect(ending).toMatch(/hid \*\*3\*\* and never lied[^]*hid \*\*2\*\* and lied about guess 1[^]*1 : 0/);
  const pinged = [...new Set(seen.map(({ message }) => message))].flatMap((message) => message.pinged);
  const timesPinged = ({ id }) => pinged.filter((one) => one === id).length;
  expect(timesPinged(owner), 'pings by a Nudge').toBeLessThanOrEqual(1);
  expect(timesPinged(opponent), 'pings by the challenge and a Nudge').toBeLessThanOrEqual(2);
}

/** Scripts that go by the screen alone, and know what the game must come to. */
export const SCRIPTS = {
  guess: guessing,
  'guess-liar': guessing,
  'guess-party': {
    ...guessing,
    check: (game, results) => checkTries(game, results, /guessed \d+|wins!/),
  },

  memory: remembering({ seconds: 1 }),
  'memory-relaxed': remembering({}),
  'memory-ladder': {
    options: { seconds: 1 },
    outcomes: ['finished'],
    move: (game) => recall(game, ([digits]) => (digits.length > LADDER_GOAL ? 1 : digits)),
    check(game, [{ outcome, score }]) {
      expect(timesTold(game, /That's right/), 'verdicts against levels').toBeLessThanOrEqual(Math.max(score - 2, 0));
      if (outcome === 'finished') expect(score).toBe(LADDER_GOAL);
    },
  },
  'memory-party': {
    options: { rounds: 1, seconds: 1 },
    outcomes: ['won'],
    hasManyResults: true,
    move: (game) => (game.moves.length < 40 ? recall(game, solveBoard) : undefined),
    check(game, results) {
      const acknowledged = game.moves
        .filter(({ reply, user }) => reply().includes('Got it') || reply().includes(user.name))
        .map(({ user }) => user.id);
      expect(results.map(({ player_id }) => player_id)).toEqual(expect.arrayContaining(acknowledged));
    },
  },

  mindreader: {
    options: { max: 16 },
    outcomes: ['lost'],
    move: answerTruthfully,
    check(game, [{ outcome, score }]) {
      checkAskedOnce(game);
      // 8, 12, 10 and 11.
      if (outcome === 'lost') expect(score).toBe(4);
    },
  },
  'mindreader-liar': {
    options: { max: 16 },
    outcomes: ['finished'],
    move: answerTruthfully,
    check(game) {
      checkAskedOnce(game);
      expect(timesTold(game, new RegExp(`Your lie was|Your number is (?!${PICKED})`)), 'wrong endings').toBe(0);
    },
  },

  duel: {
    options: { max: HIGHEST },
    outcomes: ['won', 'lost'],
    hasManyResults: true,
    move: duelMove,
    check: checkDuel,
  },

  event: {
    subcommand: 'start',
    options: { min: 1, max: HIGHEST, number: EVENT_NUMBER, higher_lower: true },
    outcomes: ['won'],
    move: (game, random) => ({ text: String(random() < 0.3 ? EVENT_NUMBER : countUp(game).text) }),
    check(game, [{ player_id }]) {
      expect(timesTold(game, /Guess the number!/), 'openings').toBe(1);
      // A typed guess counts even while the bot is down, unless the database refused it.
      const hits = game.moves.filter(({ text }) => text === String(EVENT_NUMBER));
      const sure = hits.findIndex((hit) => (hit.isTyped ? !game.metLock : hit.reply().includes('That is the number')));
      expect(
        hits.slice(0, sure < 0 ? undefined : sure + 1).map(({ user }) => user.id),
        'the first hit',
      ).toContain(player_id);
    },
  },
};

/** Plays any game with its default options, by what the game says of itself. */
export const autoplayer = (rules) => ({
  outcomes: ['won', 'lost', 'finished'],
  hasManyResults: rules.audience !== 'solo',

  move(game, _random, ledger) {
    const text = rules.autoplay(ledger.revisions(game).at(-1).state);
    const says = ({ customId }) => customId.startsWith('say:') && customId.endsWith(`:${text}`);
    // An older card may have a button for the same number, which is of no use.
    const button = game.seen.findLast(({ buttons }) => buttons.length > 0)?.buttons.find(says)?.label;
    return text === undefined ? undefined : { text, button, onlyByButton: game.isDaily };
  },

  check(game, _results, revisions) {
    const counted = new Set(revisions.map(({ lastMove }) => lastMove));
    const gotCard = game.moves.filter(({ reply, hasButtons }) => hasButtons?.() && !reply().includes('🔄'));
    // The move that ends a game leaves no revision.
    expect(gotCard.filter(({ id }) => !counted.has(id)).length, 'moves answered and lost').toBeLessThanOrEqual(1);
  },
});

export const playerOf = (rules) => SCRIPTS[rules.kind] ?? autoplayer(rules);
