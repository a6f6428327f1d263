import { z } from 'zod';
import type { Line } from '../../card.ts';
import { endingLine, outcomeOf, type Ending } from '../endings.ts';
import type { Game, Move, Ongoing, Over, Refusal, Step, World } from '../game.ts';
import { knowNothing, stillPossible, type Knowledge } from '../one-lie.ts';
import { inWords, sizeOf } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { yesNoIn } from '../typed/answers.ts';
import { askYesNo, maxOption, saidLines, SHARED_WORDS, truthAbout } from './rules.ts';
import { hearIsLess, nextQuestion } from './strategy.ts';

const WORDS = {
  ...SHARED_WORDS,
  rules: 'Keep it to yourself. You may lie once, so I may ask the same thing twice.',
  progress: (question: number): string => `Question ${question}${question > 1 ? ' · one lie is allowed in all' : ''}`,
  found: (number: number): string => `Your number is ${number}`,
  lie: (question: number, than: number, saidLess: boolean): string =>
    `🎭 Your lie was answer ${question}: you said ${saidLess ? 'yes' : 'no'}, but ${
      saidLess ? `it is not less than ${than}` : `it is less than ${than}`
    }.`,
  honest: '😇 You did not lie.',
  questions: (questions: number): string => `Number of questions : ${questions}`,
};

const options = z.object({ max: maxOption });

const state = z.object({ max: z.int(), answers: z.array(z.object({ than: z.int(), isLess: z.boolean() })) });
type State = z.infer<typeof state>;

const knownFrom = ({ max, answers }: State): Knowledge =>
  answers.reduce((known, { than, isLess }) => hearIsLess(known, than, isLess), knowNothing({ min: 1, max }));

const said = ({ answers }: State): Line[] =>
  saidLines(answers.map(({ than, isLess }) => `${isLess ? 'under' : 'not under'} ${than}`));

function ask(game: State, lines: Line[], world: World): Ongoing<State> {
  const prompt = [
    ...said(game),
    { small: WORDS.progress(game.answers.length + 1) },
    { bold: WORDS.isLess(nextQuestion(knownFrom(game))) },
  ];
  return askYesNo(game, lines, prompt, world);
}

function lieLine({ answers }: State, number: number): Line {
  const lie = answers.find(({ than, isLess }) => number < than !== isLess);
  return lie ? WORDS.lie(answers.indexOf(lie) + 1, lie.than, lie.isLess) : WORDS.honest;
}

function giveUp(game: State, ending: Ending): Over {
  const lines = [endingLine(ending), WORDS.soFar(stillPossible(knownFrom(game)).map(inWords).join(' or '))];
  return { over: true, cards: [{ lines }], results: [{ outcome: outcomeOf(ending), score: game.answers.length }] };
}

function play(before: State, move: Move, world: World): Step<State> | Refusal {
  const answer = yesNoIn(move, 'less');
  if (typeof answer !== 'string') return answer;
  const heard = { than: nextQuestion(knownFrom(before)), isLess: answer === 'yes' || answer === 'lower' };
  const game = { ...before, answers: [...before.answers, heard] };

  // Each question has possible numbers on both sides, so one always remains.
  const [only, other] = stillPossible(knownFrom(game));
  if (!only || other || sizeOf(only) > 1) return ask(game, [], world);
  const score = game.answers.length;
  const lines = [
    ...said(game),
    ['🔮 ', { bold: WORDS.found(only.min) }],
    lieLine(game, only.min),
    WORDS.questions(score),
  ];
  return { over: true, cards: [{ lines }], results: [{ outcome: 'finished', score }] };
}

export const mindreaderLiar: Game<z.infer<typeof options>, State> = {
  kind: 'mindreader-liar',
  name: 'Mind reader with a lie',
  listing: { command: 'mindreader', mode: 'liar', about: 'you may lie once' },
  audience: 'solo',
  needsSeenQuestion: true,
  options,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => ({ id: game.answers.length, label: WORDS.label }),
  autoplay: (game) => truthAbout(game.max, 'less', nextQuestion(knownFrom(game))),
  start: ({ max }, world) => ask({ max, answers: [] }, [`🔮 ${WORDS.pick(max)}`, WORDS.rules], world),
};
