// /mindreader. The player thinks of a number, and the bot looks for it by halving. Each attempt has two questions: "Is
// it N?", and after a no, "Is it less than N?".
import * as z from 'zod';
import { quoted } from '../../view/localize.ts';
import { bulleted, DIVIDER, t, type Line, type Phrase } from '../../view/text.ts';
import { yesNoIn } from '../answers.ts';
import { endingLine, outcomeOf, type Ending } from '../endings.ts';
import {
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Result,
  type Step,
} from '../game.ts';
import { takingTurns } from '../turns.ts';
import {
  askIsLess,
  askYesNo,
  HIGHER,
  LOWER,
  mindreaderOptions,
  MINDREADER_LOOK,
  pickLine,
  answerHistoryLines,
  stillPossibleLines,
  truthfulAnswer,
  YES_OR_NO,
} from './rules.ts';

type Options = z.infer<typeof mindreaderOptions>;

/** `low` and `high` lie just outside the numbers that are still possible. */
const state = z.object({
  max: z.int(),
  attempts: z.int(),
  low: z.int(),
  high: z.int(),
  guesses: z.int(),
  asking: z.enum(['equal', 'less']),
});
type State = z.infer<typeof state>;

const guessOf = ({ low, high }: State): number => low + Math.floor((high - low) / 2);
const numbersLeft = ({ low, high }: State): number => high - low - 1;

/** Works out the answers that led to `low` and `high`. Halving has only one path there, so they are not stored. */
function answersSoFar(game: State): Phrase[] {
  const answers: Phrase[] = [];
  for (let at = { ...game, low: 0, high: game.max + 1 }; numbersLeft(at) > numbersLeft(game);) {
    const guess = guessOf(at);
    answers.push(
      game.high <= guess ? t('mindreader.said.under', { number: guess }) : t('mindreader.said.over', { number: guess }),
    );
    at = game.high <= guess ? { ...at, high: guess } : { ...at, low: guess };
  }
  return answers;
}

const historyLines = (game: State, isGuessWrong = game.asking === 'less'): Line[] =>
  answerHistoryLines([
    ...answersSoFar(game),
    ...(isGuessWrong ? [t('mindreader.said.not', { number: guessOf(game) })] : []),
  ]);

function ask(game: State, lines: Line[], context: GameContext): Ongoing<State> {
  const isEqual = game.asking === 'equal';
  const question = isEqual ? t('mindreader.isIt', { guess: guessOf(game) }) : askIsLess(guessOf(game));
  const progress = t('mindreader.progress', { guess: game.guesses, attempts: game.attempts });
  const prompt = [...historyLines(game), { small: progress }, DIVIDER, { bold: question }];
  const shortcuts = isEqual ? [LOWER, HIGHER] : [];
  return askYesNo(game, lines, prompt, context, shortcuts);
}

/** `outcome` is the player's, who has lost when the bot finds the number. */
const end = (game: State, outcome: Result['outcome'], lines: Line[]): Over => ({
  over: true,
  cards: [{ lines }],
  results: [{ outcome, score: game.guesses }],
});

function giveUp(game: State, ending: Ending): Over {
  const open = { min: game.low + 1, max: game.high - 1 };
  return end(game, outcomeOf(ending), [endingLine(ending), ...stillPossibleLines([open], game.max)]);
}

function play(game: State, move: Move, context: GameContext): Step<State> | Rejection {
  const answer = yesNoIn(move, game.asking, guessOf(game), context);
  if (typeof answer !== 'string') return answer;
  const impossible = (): Over =>
    end(game, 'finished', [...historyLines(game, true), t('mindreader.impossible', { max: game.max })]);
  const concede = (): Over => end(game, 'won', [...historyLines(game, true), t('mindreader.lose')]);
  const wasLastGuess = game.guesses === game.attempts;

  if (game.asking === 'equal' && answer === 'yes') {
    return end(game, 'lost', [
      ...historyLines(game),
      t('mindreader.win'),
      t('mindreader.guesses', { guesses: game.guesses }),
      t('mindreader.number', { number: guessOf(game) }),
    ]);
  }
  if (game.asking === 'equal' && answer === 'no') {
    if (numbersLeft(game) === 1) return impossible();
    return wasLastGuess ? concede() : ask({ ...game, asking: 'less' }, [], context);
  }

  const isLess = answer === 'yes' || answer === 'lower';
  const next = isLess ? { ...game, high: guessOf(game) } : { ...game, low: guessOf(game) };
  if (numbersLeft(next) === 0) return impossible();
  return wasLastGuess ? concede() : ask({ ...next, guesses: game.guesses + 1, asking: 'equal' }, [], context);
}

export const mindreader: Game<Options, State> = {
  kind: 'mindreader',
  name: t('mindreader.name'),
  ...MINDREADER_LOOK,
  listing: { command: 'mindreader', about: t('mindreader.about') },
  audience: 'solo',
  needsSeenQuestion: true,
  options: mindreaderOptions,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => ({ id: game.guesses * 2 + Number(game.asking === 'less'), label: YES_OR_NO }),
  rules: (language) =>
    bulleted(
      t('mindreader.rules'),
      t('mindreader.rules.shortcut', { lower: quoted(LOWER, language), higher: quoted(HIGHER, language) }),
    ),
  autoplay: (game) => truthfulAnswer(game.max, game.asking, guessOf(game)),

  start({ max, attempts }, context) {
    const game: State = { max, attempts, low: 0, high: max + 1, guesses: 1, asking: 'equal' };
    return ask(game, [pickLine(max), t('mindreader.opening', { attempts })], context);
  },
};
