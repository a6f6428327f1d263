// /memory, and its relaxed mode. Three numbers are shown and hidden, and then the player answers a question about them.
import * as z from 'zod';
import { isWordFor } from '../../i18n/typed/word-for.ts';
import type { Card } from '../../view/card.ts';
import { quoted } from '../../view/localize.ts';
import { bulleted, DIVIDER, t, type Line, type Phrase } from '../../view/text.ts';
import { numberIn, guessText } from '../answers.ts';
import { endingLine, endingOf, IDLE_MS, outcomeOf, resumeLine, seededLines, type Ending } from '../endings.ts';
import {
  ANSWER_BUTTON,
  IGNORED,
  moveButton,
  type Game,
  type GameContext,
  type Input,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Result,
  type Step,
} from '../game.ts';
import {
  ANSWERS,
  answerTo,
  storedDeal,
  dealLines,
  memoryOptions,
  dealQuestion,
  newDeal,
  isUsual,
  numbersLine,
  QUESTION_KINDS,
  questionKind,
  questionLines,
  roundsOption,
  USUAL_ROUNDS,
  type Deal,
  type MemoryOptions,
} from './deal.ts';
import {
  rejectIfMistimed,
  canAskAgain,
  cycle,
  dealAgain,
  verdictEmoji,
  MEMORY_IDLE_MS,
  MEMORY_LOOK,
  BEFORE_FIRST_DEAL,
  pause,
  roundLine,
  show,
  startAsking,
} from './flash.ts';

const state = cycle.extend({
  rounds: z.int(),
  /** How long the numbers show. A relaxed game has no such limit, since its player hides the numbers. */
  seconds: z.int().optional(),
  answered: z.array(z.object({ question: questionKind, right: z.boolean() })),
  secret: storedDeal,
});
type State = z.infer<typeof state>;

const HIDE = moveButton(t('button.hide'), 'hide', 'primary');

const isRelaxed = (game: State): boolean => game.seconds === undefined;
const idleMs = (game: State): number => (isRelaxed(game) ? IDLE_MS : MEMORY_IDLE_MS);
const rightAnswers = (game: State): number => game.answered.filter(({ right }) => right).length;
const verdictsOf = (game: State): string => game.answered.map(({ right }) => verdictEmoji(right)).join('');
const scoreOf = (game: State): Phrase => t('memory.score', { right: rightAnswers(game), rounds: game.answered.length });
const header = (game: State): Line => roundLine(game.answered.length + 1, game.rounds, verdictsOf(game));

const questionCard = (game: State, lines: Line[]): Card => ({
  lines,
  prompt: [header(game), ...questionLines(game.secret)],
  buttons: [ANSWER_BUTTON],
});

function deal(before: Omit<State, 'secret'>, context: GameContext): Ongoing<State> {
  const game = { ...before, secret: newDeal(context) };
  const opening = game.deals === 0 ? seededLines(context) : [];
  const lines = [header(game), ...opening, ...dealLines(game.secret)];
  const then = questionCard(game, opening);
  if (game.seconds !== undefined)
    return show(game, { lines, delivery: { flash: { ms: game.seconds * 1000, then } } }, context);
  const card = {
    lines: [...lines, { small: t('relaxed.takeYourTime') }],
    buttons: [HIDE],
    delivery: { flash: { then } },
  };
  return { ...show(game, card, context), wakeAt: context.now + IDLE_MS };
}

/** The game's result. A question that is open when the player quits counts as wrong, or a hard one could be dodged. */
function resultOf(game: State, outcome: Result['outcome'], context: GameContext): Result {
  const score = rightAnswers(game);
  const asked = game.answered.length + Number(outcome === 'quit' && game.phase === 'asking');
  // Numbers that stay up, or that can be replayed, say nothing of anyone's memory.
  const measuresMemory = !isRelaxed(game) && !context.seeded;
  if (asked === 0) return { outcome, score };

  const percent = Math.round((100 * score) / asked);
  const samplesOf = (kind: string): number[] =>
    game.answered.filter(({ question }) => question === kind).map(({ right }) => Number(right));
  const measures = measuresMemory
    ? Object.fromEntries(QUESTION_KINDS.map((kind) => [`memory.${kind}`, samplesOf(kind)]))
    : {};
  const isRanked = outcome !== 'interrupted' && isUsual(game) && measuresMemory;
  return {
    outcome,
    score,
    measures,
    ...(outcome === 'finished' && { percent }),
    ...(isRanked && { points: percent, measures: { ...measures, 'memory.right': [score] } }),
  };
}

function giveUp(game: State, ending: Ending, context: GameContext): Over {
  const lines = [endingLine(ending), ...(game.answered.length > 0 ? [scoreOf(game)] : [])];
  return { over: true, cards: [{ lines }], results: [resultOf(game, outcomeOf(ending), context)] };
}

const mistakeLines = (dealt: Deal, answer: number): Line[] => [
  t('memory.wrong', { answer: answerTo(dealt) }),
  [numbersLine(dealt), ' ', t('memory.youAnswered', { answer: guessText(answer) })],
];

function play(before: State, move: Move, context: GameContext): Step<State> | Rejection {
  if (isRelaxed(before) && before.phase === 'showing' && isWordFor('hide', move.text)) {
    return { state: before, wakeAt: context.now + IDLE_MS, cards: [], endsFlash: true };
  }
  if (move.text === 'hide') return IGNORED;
  const answer = numberIn(move, context, ANSWERS);
  if (typeof answer !== 'number') return answer;
  const rejection = rejectIfMistimed(before, move);
  if (rejection) return rejection;

  const right = answer === answerTo(before.secret);
  const game = { ...before, answered: [...before.answered, { question: before.secret.question, right }] };
  const verdict = right ? [t('memory.right')] : mistakeLines(game.secret, answer);
  const soFar = roundLine(game.answered.length, game.rounds, verdictsOf(game));
  if (game.answered.length < game.rounds)
    return pause(game, { accent: right ? 'green' : 'red', lines: [soFar, ...verdict] }, context);
  const score = ['🏁 ', { bold: scoreOf(game) }];
  const lines = [soFar, ...verdict, DIVIDER, score, ...seededLines(context)];
  // Nobody wins or loses this game, so its colour goes by whether most answers were right.
  const accent = 2 * rightAnswers(game) > game.rounds ? 'green' : 'red';
  return { over: true, cards: [{ accent, lines }], results: [resultOf(game, 'finished', context)] };
}

function step(game: State, input: Input, context: GameContext): Step<State> | Rejection {
  switch (input.kind) {
    case 'move':
      return play(game, input, context);
    case 'shown':
      return startAsking(game, input, context.now + idleMs(game));
    case 'resume': {
      if (canAskAgain(game, input)) {
        return { state: game, wakeAt: context.now + idleMs(game), cards: [questionCard(game, [resumeLine(input)])] };
      }
      const scoreLines =
        game.answered.length > 0
          ? [t('memory.soFar', { right: rightAnswers(game), rounds: game.answered.length })]
          : [];
      return dealAgain(game, input, scoreLines, context);
    }
    case 'wake': {
      const awaitsPlayer = game.phase === 'asking' || (game.phase === 'showing' && isRelaxed(game));
      return awaitsPlayer ? giveUp(game, 'idle', context) : deal(game, context);
    }
    case 'stop':
      return giveUp(game, endingOf(input), context);
    default:
      return IGNORED;
  }
}

/** What the timed game and the relaxed game have in common. */
const shared = {
  ...MEMORY_LOOK,
  audience: 'solo',
  state,
  step,
  start: (options: { rounds: number }, context: GameContext) =>
    deal({ ...BEFORE_FIRST_DEAL, ...options, answered: [] }, context),
  question: dealQuestion,
  autoplay(game: State) {
    if (game.phase === 'asking') return String(answerTo(game.secret));
    return game.phase === 'showing' && isRelaxed(game) ? 'hide' : undefined;
  },
} as const;

export const memory: Game<MemoryOptions, State> = {
  ...shared,
  kind: 'memory',
  name: t('memory.name'),
  listing: { command: 'memory', about: t('memory.about') },
  opensWithFlash: true,
  options: memoryOptions,
  rules: () => bulleted(t('memory.rules'), t('memory.rules.ranked')),
  board: { name: 'memory', about: t('memory.board') },
  best: { measure: 'memory.right', of: 'max', words: (right) => t('memory.best', { right, rounds: USUAL_ROUNDS }) },
};

export const memoryRelaxed: Game<{ rounds: number }, State> = {
  ...shared,
  kind: 'memory-relaxed',
  name: t('relaxed.name'),
  listing: { command: 'memory', mode: 'relaxed', modeName: t('mode.relaxed'), about: t('relaxed.about') },
  options: z.object({ rounds: roundsOption }),
  rules: (language) => bulleted(t('memory.rules'), t('relaxed.rules', { hide: quoted(HIDE, language) })),
};
