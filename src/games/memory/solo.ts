import * as z from 'zod';
import { say, type Card, type Line, type Phrase } from '../../view/card.ts';
import { endingLine, endingOf, IDLE_MS, outcomeOf, resumeLine, seededLines, type Ending } from '../endings.ts';
import { ANSWER_BUTTON, IGNORED, sayButton } from '../game.ts';
import type { Game, Input, Move, Ongoing, Over, Refusal, Result, Step, World } from '../game.ts';
import { numberIn, spoken } from '../answers.ts';
import { isWordFor } from '../../i18n/typed/word-for.ts';
import {
  ANSWERS,
  answerTo,
  board,
  boardLines,
  boardOptions,
  boardQuestion,
  dealBoard,
  numbersLine,
  QUESTION_KINDS,
} from './board.ts';
import {
  isUsual,
  questionKind,
  questionLines,
  roundsOption,
  USUAL_ROUNDS,
  type Board,
  type BoardOptions,
} from './board.ts';
import { badTiming, canAskAgain, cycle, dealAgain, MEMORY_IDLE_MS, NOT_DEALT, pause } from './flash.ts';
import { mark, roundLine, show, startAsking } from './flash.ts';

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
const scoreOf = (game: State): Phrase =>
  say('memory.score', { right: rightAnswers(game), rounds: game.answered.length });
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
    lines: [...lines, { small: say('relaxed.takeYourTime') }],
    buttons: [sayButton(say('button.hide'), 'hide', 'primary')],
    flash: { then },
  };
  return { ...show(game, card, world), wakeAt: world.now + IDLE_MS };
}

/** A question that is open when the player quits counts as wrong, or a hard one could be dodged. */
function resultOf(game: State, outcome: Result['outcome'], world: World): Result {
  const score = rightAnswers(game);
  const asked = game.answered.length + Number(outcome === 'quit' && game.phase === 'asking');
  // Numbers that stay up, or that can be replayed, say nothing of anyone's memory.
  const isTest = !isRelaxed(game) && !world.seeded;
  if (asked === 0) return { outcome, score };

  const percent = Math.round((100 * score) / asked);
  const marks = (kind: string): number[] =>
    game.answered.filter(({ question }) => question === kind).map(({ right }) => Number(right));
  const measures = isTest ? Object.fromEntries(QUESTION_KINDS.map((kind) => [`memory.${kind}`, marks(kind)])) : {};
  const isRanked = outcome !== 'interrupted' && isUsual(game) && isTest;
  return {
    outcome,
    score,
    measures,
    ...(outcome === 'finished' && { percent }),
    ...(isRanked && { points: percent, measures: { ...measures, 'memory.right': [score] } }),
  };
}

function giveUp(game: State, ending: Ending, world: World): Over {
  const lines = [endingLine(ending), ...(game.answered.length > 0 ? [scoreOf(game)] : [])];
  return { over: true, cards: [{ lines }], results: [resultOf(game, outcomeOf(ending), world)] };
}

const mistakeLines = (dealt: Board, answer: number): Line[] => [
  say('memory.wrong', { answer: answerTo(dealt) }),
  [numbersLine(dealt), ' ', say('memory.youAnswered', { answer: spoken(answer) })],
];

function play(before: State, move: Move, world: World): Step<State> | Refusal {
  if (isRelaxed(before) && before.phase === 'showing' && isWordFor('hide', move.text)) {
    return { state: before, wakeAt: world.now + IDLE_MS, cards: [], lift: true };
  }
  if (move.text === 'hide') return IGNORED;
  const answer = numberIn(move, world, ANSWERS);
  if (typeof answer !== 'number') return answer;
  const refusal = badTiming(before, move);
  if (refusal) return refusal;

  const right = answer === answerTo(before.secret);
  const game = { ...before, answered: [...before.answered, { question: before.secret.question, right }] };
  const verdict = right ? [say('memory.right')] : mistakeLines(game.secret, answer);
  const soFar = roundLine(game.answered.length, game.rounds, marksOf(game));
  if (game.answered.length < game.rounds) return pause(game, [soFar, ...verdict], world);
  const score = ['🏁 ', { bold: scoreOf(game) }];
  const lines = [soFar, ...verdict, score, ...seededLines(world)];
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
      const standing =
        game.answered.length > 0
          ? [say('memory.soFar', { right: rightAnswers(game), rounds: game.answered.length })]
          : [];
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
  name: say('memory.name'),
  listing: { command: 'memory', emoji: '🧠', about: say('memory.about') },
  opensWithFlash: true,
  options: boardOptions,
  board: { name: 'memory', about: say('memory.board') },
  best: { measure: 'memory.right', of: 'max', words: (right) => say('memory.best', { right, rounds: USUAL_ROUNDS }) },
};

export const memoryRelaxed: Game<{ rounds: number }, State> = {
  ...rules,
  kind: 'memory-relaxed',
  name: say('relaxed.name'),
  listing: { command: 'memory', mode: 'relaxed', modeName: say('mode.relaxed'), about: say('relaxed.about') },
  options: z.object({ rounds: roundsOption }),
};
