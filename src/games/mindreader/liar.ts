// /mindreader mode:liar. The bot finds the player's number by asking "Is it less than N?", and the player may lie once.
import * as z from 'zod';
import { DIVIDER, t, type Line } from '../../view/text.ts';
import { yesNoIn } from '../answers.ts';
import { endingLine, outcomeOf, type Ending } from '../endings.ts';
import type { Game, GameContext, Move, Ongoing, Over, Rejection, Step } from '../game.ts';
import { knowNothing, stillPossible, type Knowledge } from '../one-lie.ts';
import { sizeOf } from '../range.ts';
import { takingTurns } from '../turns.ts';
import {
  askIsLess,
  askYesNo,
  maxOption,
  MINDREADER_LOOK,
  pickLine,
  answerHistoryLines,
  stillPossibleLines,
  truthfulAnswer,
  YES_OR_NO,
} from './rules.ts';
import { withAnswer, nextQuestion } from './strategy.ts';

const options = z.object({ max: maxOption });

const state = z.object({ max: z.int(), answers: z.array(z.object({ than: z.int(), isLess: z.boolean() })) });
type State = z.infer<typeof state>;

const knownFrom = ({ max, answers }: State): Knowledge =>
  answers.reduce((known, { than, isLess }) => withAnswer(known, than, isLess), knowNothing({ min: 1, max }));

const historyLines = ({ answers }: State): Line[] =>
  answerHistoryLines(
    answers.map(({ than, isLess }) =>
      isLess ? t('mindreader.said.under', { number: than }) : t('mindreader.said.notUnder', { number: than }),
    ),
  );

function ask(game: State, lines: Line[], context: GameContext): Ongoing<State> {
  const prompt = [
    ...historyLines(game),
    { small: t('mindreaderLiar.progress', { question: game.answers.length + 1 }) },
    DIVIDER,
    { bold: askIsLess(nextQuestion(knownFrom(game))) },
  ];
  return askYesNo(game, lines, prompt, context);
}

/** Says which answer was the lie, if any was, given that the player's number is `number`. */
function lieLine({ answers }: State, number: number): Line {
  const lie = answers.find(({ than, isLess }) => number < than !== isLess);
  if (!lie) return t('mindreaderLiar.honest');
  const [answer, than] = [answers.indexOf(lie) + 1, lie.than];
  return lie.isLess ? t('mindreaderLiar.liedYes', { answer, than }) : t('mindreaderLiar.liedNo', { answer, than });
}

function giveUp(game: State, ending: Ending): Over {
  const lines = [endingLine(ending), ...stillPossibleLines(stillPossible(knownFrom(game)), game.max)];
  return { over: true, cards: [{ lines }], results: [{ outcome: outcomeOf(ending), score: game.answers.length }] };
}

function play(before: State, move: Move, context: GameContext): Step<State> | Rejection {
  const than = nextQuestion(knownFrom(before));
  const answer = yesNoIn(move, 'less', than, context);
  if (typeof answer !== 'string') return answer;
  const given = { than, isLess: answer === 'yes' || answer === 'lower' };
  const game = { ...before, answers: [...before.answers, given] };

  // Each question has possible numbers on both sides, so one always remains.
  const [only, other] = stillPossible(knownFrom(game));
  if (!only || other || sizeOf(only) > 1) return ask(game, [], context);
  const score = game.answers.length;
  const lines = [
    ...historyLines(game),
    t('mindreaderLiar.found', { number: only.min }),
    lieLine(game, only.min),
    t('mindreaderLiar.questions', { questions: score }),
  ];
  return { over: true, cards: [{ accent: 'red', lines }], results: [{ outcome: 'finished', score }] };
}

export const mindreaderLiar: Game<z.infer<typeof options>, State> = {
  kind: 'mindreader-liar',
  name: t('mindreaderLiar.name'),
  ...MINDREADER_LOOK,
  listing: { command: 'mindreader', mode: 'liar', modeName: t('mode.liar'), about: t('mindreaderLiar.about') },
  audience: 'solo',
  needsSeenQuestion: true,
  options,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => ({ id: game.answers.length, label: YES_OR_NO }),
  rules: () => [t('mindreaderLiar.rules')],
  autoplay: (game) => truthfulAnswer(game.max, 'less', nextQuestion(knownFrom(game))),
  start: ({ max }, context) => ask({ max, answers: [] }, [pickLine(max), t('mindreaderLiar.opening')], context),
};
