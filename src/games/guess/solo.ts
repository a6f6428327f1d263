// /guess. The bot picks a number, and says of each guess whether it is too low or too high.
import * as z from 'zod';
import { bulleted, DIVIDER, t, type Line } from '../../view/text.ts';
import { numberIn } from '../answers.ts';
import { endingLine, IDLE_MS, outcomeOf, seededLines, type Ending } from '../endings.ts';
import { type Game, type GameContext, type Move, type Ongoing, type Over, type Rejection, type Step } from '../game.ts';
import { middleOf, narrowed, pickFrom, range, sizeOf, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { possibleLines } from './possible.ts';
import { reviewCard } from './review-card.ts';
import { guessRecord, review, type GuessRecord, type Review } from './review.ts';
import {
  ARROW_KEY,
  askLine,
  chosenLine,
  GUESS_LOOK,
  guessButtons,
  guessOptions,
  guessQuestion,
  hitLines,
  isUsual,
  missesLines,
  missLines,
  nextTry,
  parFor,
  remarkOn,
  skillLine,
  type Miss,
} from './rules.ts';

/** How many guesses are stored: enough to count through the usual range, and a bound on the size of the state. */
const GUESSES_KEPT = 250;

const state = z.object({
  range,
  /** The numbers that are still possible. */
  open: range,
  tries: z.int(),
  guesses: z.array(z.int()),
  secret: z.object({ target: z.int() }),
});
type State = z.infer<typeof state>;

const recordOf = (game: State): GuessRecord => ({ ...game.range, ...game.secret, guesses: game.guesses });
const isRanked = (game: State, context: GameContext): boolean => isUsual(game.range) && !context.seeded;

/** The wrong guesses so far. A game that has outgrown `GUESSES_KEPT` lists none, since it lacks the latest. */
const missesOf = ({ guesses, tries, secret: { target } }: State): Miss[] =>
  tries > GUESSES_KEPT ? [] : guesses.flatMap((guess) => (guess === target ? [] : { guess, tooLow: guess < target }));

/** The bot's remark goes by tries, which are mostly luck. These lines below it admit bad luck, and give the skill. */
function skillLines({ range, tries }: State, { skill, deserved }: Review): Line[] {
  const wasUnlucky = tries >= parFor(sizeOf(range)) && tries > deserved;
  return [
    ...(wasUnlucky ? [t('guess.badLuck', { average: Number(deserved.toFixed(1)) })] : []),
    DIVIDER,
    skillLine(skill),
  ];
}

function ask(game: State, lines: Line[], context: GameContext): Ongoing<State> {
  const { range, open, tries } = game;
  const prompt = [...possibleLines(range, [open]), ...missesLines(missesOf(game), tries), DIVIDER, askLine(range)];
  const card = { title: nextTry(tries), lines, prompt, buttons: guessButtons([open]) };
  return { state: game, wakeAt: context.now + IDLE_MS, cards: [card] };
}

function win(game: State, context: GameContext): Over {
  const { tries } = game;
  const detail = recordOf(game);
  const reviewed = review(detail);
  const { skill } = reviewed;
  const ranked = isRanked(game, context) ? { points: skill, measures: { 'guess.tries': [tries] } } : {};
  const hit = [...hitLines(game.secret.target, tries, remarkOn(tries, game.range)), ...skillLines(game, reviewed)];
  return {
    over: true,
    reviewable: true,
    cards: [{ lines: [...hit, ...missesLines(missesOf(game), tries - 1), ...seededLines(context)] }],
    results: [{ outcome: 'won', score: tries, percent: skill, detail, ...ranked }],
  };
}

function giveUp(game: State, ending: Ending, context: GameContext): Over {
  const outcome = outcomeOf(ending);
  const detail = recordOf(game);
  const ranked =
    outcome === 'quit' && game.tries > 0 && isRanked(game, context) ? { points: review(detail).skill } : {};
  return {
    over: true,
    reviewable: game.tries > 0,
    cards: [{ lines: [endingLine(ending), chosenLine(game.secret.target)] }],
    results: [{ outcome, score: game.tries, detail, ...ranked }],
  };
}

function play(before: State, move: Move, context: GameContext): Step<State> | Rejection {
  const guess = numberIn(move, context, before.range);
  if (typeof guess !== 'number') return guess;
  const game = { ...before, tries: before.tries + 1, guesses: [...before.guesses, guess].slice(0, GUESSES_KEPT) };
  if (guess === game.secret.target) return win(game, context);
  const tooLow = guess < game.secret.target;
  return ask({ ...game, open: narrowed(game.open, guess, tooLow) }, missLines(game.range, guess, tooLow), context);
}

export const guess: Game<Range, State> = {
  kind: 'guess',
  name: t('guess.name'),
  ...GUESS_LOOK,
  listing: { command: 'guess', about: t('guess.about') },
  audience: 'solo',
  options: guessOptions,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => guessQuestion(game.tries, game.open, missesOf(game).at(-1)),
  rules: () => [
    ...bulleted(t('guess.rules'), t('rules.numberButtons'), t('guess.rules.skill')),
    DIVIDER,
    ARROW_KEY,
    t('rules.bar'),
  ],
  autoplay: (game) => String(middleOf(game.open)),
  board: { name: 'guess', about: t('guess.board'), average: 'guess.skill' },
  best: { measure: 'guess.tries', of: 'min', words: (tries) => t('guess.best', { tries }) },

  review(result) {
    const record = guessRecord.safeParse(result.detail).data;
    return record && reviewCard(record, review(record), result, GUESS_LOOK.colour);
  },

  start(played, context) {
    const game = { range: played, open: played, tries: 0, guesses: [], secret: { target: pickFrom(played, context) } };
    return ask(game, [t('guess.opening'), ...seededLines(context)], context);
  },
};
