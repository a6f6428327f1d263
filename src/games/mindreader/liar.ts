import * as z from 'zod';
import { say, type Line } from '../../view/card.ts';
import { endingLine, outcomeOf, type Ending } from '../endings.ts';
import type { Game, Move, Ongoing, Over, Refusal, Step, World } from '../game.ts';
import { knowNothing, stillPossible, type Knowledge } from '../one-lie.ts';
import { sizeOf } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { yesNoIn } from '../answers.ts';
import { askIsLess, askYesNo, maxOption, pickLine, saidLines, soFarLines, truthAbout, YES_OR_NO } from './rules.ts';
import { hearIsLess, nextQuestion } from './strategy.ts';

const options = z.object({ max: maxOption });

const state = z.object({ max: z.int(), answers: z.array(z.object({ than: z.int(), isLess: z.boolean() })) });
type State = z.infer<typeof state>;

const knownFrom = ({ max, answers }: State): Knowledge =>
  answers.reduce((known, { than, isLess }) => hearIsLess(known, than, isLess), knowNothing({ min: 1, max }));

const said = ({ answers }: State): Line[] =>
  saidLines(
    answers.map(({ than, isLess }) =>
      isLess ? say('mindreader.said.under', { number: than }) : say('mindreader.said.notUnder', { number: than }),
    ),
  );

function ask(game: State, lines: Line[], world: World): Ongoing<State> {
  const prompt = [
    ...said(game),
    { small: say('mindreaderLiar.progress', { question: game.answers.length + 1 }) },
    { bold: askIsLess(nextQuestion(knownFrom(game))) },
  ];
  return askYesNo(game, lines, prompt, world);
}

function lieLine({ answers }: State, number: number): Line {
  const lie = answers.find(({ than, isLess }) => number < than !== isLess);
  if (!lie) return say('mindreaderLiar.honest');
  const [answer, than] = [answers.indexOf(lie) + 1, lie.than];
  return lie.isLess ? say('mindreaderLiar.liedYes', { answer, than }) : say('mindreaderLiar.liedNo', { answer, than });
}

function giveUp(game: State, ending: Ending): Over {
  const lines = [endingLine(ending), ...soFarLines(stillPossible(knownFrom(game)), game.max)];
  return { over: true, cards: [{ lines }], results: [{ outcome: outcomeOf(ending), score: game.answers.length }] };
}

function play(before: State, move: Move, world: World): Step<State> | Refusal {
  const than = nextQuestion(knownFrom(before));
  const answer = yesNoIn(move, 'less', than, world);
  if (typeof answer !== 'string') return answer;
  const heard = { than, isLess: answer === 'yes' || answer === 'lower' };
  const game = { ...before, answers: [...before.answers, heard] };

  // Each question has possible numbers on both sides, so one always remains.
  const [only, other] = stillPossible(knownFrom(game));
  if (!only || other || sizeOf(only) > 1) return ask(game, [], world);
  const score = game.answers.length;
  const lines = [
    ...said(game),
    say('mindreaderLiar.found', { number: only.min }),
    lieLine(game, only.min),
    say('mindreaderLiar.questions', { questions: score }),
  ];
  return { over: true, cards: [{ lines }], results: [{ outcome: 'finished', score }] };
}

export const mindreaderLiar: Game<z.infer<typeof options>, State> = {
  kind: 'mindreader-liar',
  name: say('mindreaderLiar.name'),
  listing: { command: 'mindreader', mode: 'liar', modeName: say('mode.liar'), about: say('mindreaderLiar.about') },
  audience: 'solo',
  needsSeenQuestion: true,
  options,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => ({ id: game.answers.length, label: YES_OR_NO }),
  autoplay: (game) => truthAbout(game.max, 'less', nextQuestion(knownFrom(game))),
  start: ({ max }, world) => ask({ max, answers: [] }, [pickLine(max), say('mindreaderLiar.rules')], world),
};
