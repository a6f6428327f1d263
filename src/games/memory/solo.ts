import { z } from 'zod';
import type { Card, Line } from '../../card.ts';
import { endingLine, endingOf, IDLE_MS, outcomeOf, resumeLine, seededLines, type Ending } from '../endings.ts';
import { ANSWER_BUTTON, IGNORED, sayButton } from '../game.ts';
import type { Game, Input, Move, Ongoing, Over, Refusal, Result, Step, World } from '../game.ts';
import { numberIn } from '../typed/answers.ts';
import { answerTo, board, boardLines, boardOptions, boardQuestion, dealBoard, QUESTION_KINDS } from './board.ts';
import { isUsual, questionKind, questionLines, roundsOption, USUAL_ROUNDS, type BoardOptions } from './board.ts';
import { badTiming, canAskAgain, cycle, dealAgain, MEMORY_IDLE_MS, NOT_DEALT, pause } from './flash.ts';
import { mark, roundLine, show, startAsking } from './flash.ts';

const WORDS = {
  right: "That's right!",
  wrong: (answer: number): string => `That's wrong. The correct answer was ${answer}`,
  score: (right: number, rounds: number): string => `You got ${right} out of ${rounds} right.`,
  soFar: (right: number, rounds: number): string => `So far: ${right} right out of ${rounds}.`,
  takeYourTime: 'Take your time, then press Hide. Relaxed games are not ranked.',
};

const state = cycle.extend({
  rounds: z.int(),
  /** Absent in a relaxed game, where the player hides the numbers. */
  seconds: z.int().optional(),
  answered: z.array(z.object({ question: questionKind, right: z.boolean() })),
  secret: board,
});
type State = z.infer<typeof state>;

const isRelaxed = (game: State): boolean => game.seconds === undefined;
const idleMs = (game: State): number => (isRelaxed(game) ? IDLE_MS : MEMORY_IDLE_MS);
const rightAnswers = (game: State): number => game.answered.filter(({ right }) => right).length;
const marksOf = (game: State): string => game.answered.map(({ right }) => mark(right)).join('');
const header = (game: State): Line => roundLine(game.answered.length + 1, game.rounds, marksOf(game));

const questionCard = (game: State, lines: Line[]): Card => ({
  lines,
  prompt: [header(game), ...questionLines(game.secret)],
  buttons: [ANSWER_BUTTON],
});

function deal(before: Omit<State, 'secret'>, world: World): Ongoing<State> {
  const game = { ...before, secret: dealBoard(world) };
  const opening = game.deals === 0 ? seededLines(world) : [];
  const lines = [header(game), ...opening, ...boardLines(game.secret)];
  const then = questionCard(game, opening);
  if (game.seconds !== undefined) return show(game, { lines, flash: { ms: game.seconds * 1000, then } }, world);
  const card = {
    lines: [...lines, { small: WORDS.takeYourTime }],
    buttons: [sayButton('Hide', 'hide', 'primary')],
    flash: { then },
  };
  return { ...show(game, card, world), wakeAt: world.now + IDLE_MS };
}

function resultOf(game: State, outcome: Result['outcome'], world: World): Result {
  const score = rightAnswers(game);
  const percent = Math.round((100 * score) / game.rounds);
  const marks = (kind: string): number[] =>
    game.answered.filter(({ question }) => question === kind).map(({ right }) => Number(right));
  const measures = Object.fromEntries(QUESTION_KINDS.map((kind) => [`memory.${kind}`, marks(kind)]));
  const isRanked = outcome !== 'interrupted' && isUsual(game) && !world.seeded;
  return {
    outcome,
    score,
    measures,
    ...(outcome === 'finished' && { percent }),
    ...(isRanked && { points: percent, measures: { ...measures, 'memory.right': [score] } }),
  };
}

function giveUp(game: State, ending: Ending, world: World): Over {
  const lines = [endingLine(ending), WORDS.score(rightAnswers(game), game.answered.length)];
  return { over: true, cards: [{ lines }], results: [resultOf(game, outcomeOf(ending), world)] };
}

function play(before: State, move: Move, world: World): Step<State> | Refusal {
  if (isRelaxed(before) && before.phase === 'showing' && /^\W?hide\W?$/i.test(move.text.trim())) {
    return { state: before, wakeAt: world.now + IDLE_MS, cards: [], lift: true };
  }
  if (move.text === 'hide') return IGNORED;
  const answer = numberIn(move);
  if (typeof answer !== 'number') return answer;
  const refusal = badTiming(before, move);
  if (refusal) return refusal;

  const right = answer === answerTo(before.secret);
  const game = { ...before, answered: [...before.answered, { question: before.secret.question, right }] };
  const verdict = right ? `✅ ${WORDS.right}` : `❌ ${WORDS.wrong(answerTo(game.secret))}`;
  const soFar = roundLine(game.answered.length, game.rounds, marksOf(game));
  if (game.answered.length < game.rounds) return pause(game, [soFar, verdict], world);
  const score = ['🏁 ', { bold: WORDS.score(rightAnswers(game), game.rounds) }];
  const lines = [soFar, verdict, score, ...seededLines(world)];
  return { over: true, cards: [{ lines }], results: [resultOf(game, 'finished', world)] };
}

function step(game: State, input: Input, world: World): Step<State> | Refusal {
  switch (input.kind) {
    case 'move':
      return play(game, input, world);
    case 'shown':
      return startAsking(game, input, world.now + idleMs(game));
    case 'resume': {
      if (canAskAgain(game, input)) {
        return { state: game, wakeAt: world.now + idleMs(game), cards: [questionCard(game, [resumeLine(input)])] };
      }
      const standing = game.answered.length > 0 ? [WORDS.soFar(rightAnswers(game), game.answered.length)] : [];
      return dealAgain(game, input, standing, world);
    }
    case 'wake': {
      const awaitsPlayer = game.phase === 'asking' || (game.phase === 'showing' && isRelaxed(game));
      return awaitsPlayer ? giveUp(game, 'idle', world) : deal(game, world);
    }
    case 'stop':
      return giveUp(game, endingOf(input), world);
    default:
      return IGNORED;
  }
}

const rules = {
  audience: 'solo',
  state,
  step,
  start: (options: { rounds: number }, world: World) => deal({ ...NOT_DEALT, ...options, answered: [] }, world),
  question: boardQuestion,
  autoplay(game: State) {
    if (game.phase === 'asking') return String(answerTo(game.secret));
    return game.phase === 'showing' && isRelaxed(game) ? 'hide' : undefined;
  },
} as const;

export const memory: Game<BoardOptions, State> = {
  ...rules,
  kind: 'memory',
  name: 'Memory',
  listing: { command: 'memory', emoji: '🧠', about: 'See three numbers for three seconds, then answer a question.' },
  opensWithFlash: true,
  options: boardOptions,
  board: { name: 'memory', unit: 'percent right' },
  best: { measure: 'memory.right', of: 'max', words: (right) => `Memory ${right} out of ${USUAL_ROUNDS}` },
};

export const memoryRelaxed: Game<{ rounds: number }, State> = {
  ...rules,
  kind: 'memory-relaxed',
  name: 'Relaxed memory',
  listing: { command: 'memory', mode: 'relaxed', about: 'you hide the numbers' },
  options: z.object({ rounds: roundsOption }),
};
