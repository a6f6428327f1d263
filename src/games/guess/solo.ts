import * as z from 'zod';
import { say, type Line, type Phrase } from '../../view/card.ts';
import { endingLine, IDLE_MS, outcomeOf, seededLines, type Ending } from '../endings.ts';
import { ANSWER_BUTTON } from '../game.ts';
import type { Game, Move, Ongoing, Over, Refusal, Step, World } from '../game.ts';
import { middleOf, narrowed, openBar, pickFrom, range, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { numberIn } from '../answers.ts';
import { review, type GuessRecord } from './review.ts';
import { reviewCard } from './review-card.ts';
import {
  askLine,
  chosenLine,
  guessOptions,
  guessQuestion,
  hitLines,
  isUsual,
  missesLines,
  missLines,
  rating,
} from './rules.ts';
import type { Miss } from './rules.ts';

/** Enough to count through the usual range; it keeps an endless game from growing without end. */
const GUESSES_KEPT = 250;

const state = z.object({
  range,
  open: range,
  tries: z.int(),
  guesses: z.array(z.int()),
  secret: z.object({ target: z.int() }),
});
type State = z.infer<typeof state>;

const recordOf = (game: State): GuessRecord => ({ ...game.range, ...game.secret, guesses: game.guesses });
const isRanked = (game: State, world: World): boolean => isUsual(game.range) && !world.seeded;

/** None once the latest are no longer kept. */
const missesOf = ({ guesses, tries, secret: { target } }: State): Miss[] =>
  tries > GUESSES_KEPT ? [] : guesses.flatMap((guess) => (guess === target ? [] : { guess, tooLow: guess < target }));

const skillWords = (skill: number): Phrase => (skill === 100 ? say('guess.fullSkill') : say('guess.skill', { skill }));

function ask(game: State, lines: Line[], world: World): Ongoing<State> {
  const prompt = [...missesLines(missesOf(game), game.tries), openBar(game.range, [game.open]), askLine(game.range)];
  return { state: game, wakeAt: world.now + IDLE_MS, cards: [{ lines, prompt, buttons: [ANSWER_BUTTON] }] };
}

function win(game: State, world: World): Over {
  const { tries } = game;
  const detail = recordOf(game);
  const { skill } = review(detail);
  const ranked = isRanked(game, world) ? { points: skill, measures: { 'guess.tries': [tries] } } : {};
  // The rating goes by tries, which are mostly luck.
  const hit = hitLines(game.secret.target, tries, [rating(tries, game.range), ' ', { bold: skillWords(skill) }]);
  return {
    over: true,
    reviewable: true,
    cards: [{ lines: [...hit, ...missesLines(missesOf(game), tries - 1), ...seededLines(world)] }],
    results: [{ outcome: 'won', score: tries, percent: skill, detail, ...ranked }],
  };
}

function giveUp(game: State, ending: Ending, world: World): Over {
  const outcome = outcomeOf(ending);
  const detail = recordOf(game);
  const ranked = outcome === 'quit' && game.tries > 0 && isRanked(game, world) ? { points: review(detail).skill } : {};
  return {
    over: true,
    reviewable: game.tries > 0,
    cards: [{ lines: [endingLine(ending), chosenLine(game.secret.target)] }],
    results: [{ outcome, score: game.tries, detail, ...ranked }],
  };
}

function play(before: State, move: Move, world: World): Step<State> | Refusal {
  const guess = numberIn(move, world, before.range);
  if (typeof guess !== 'number') return guess;
  const game = { ...before, tries: before.tries + 1, guesses: [...before.guesses, guess].slice(0, GUESSES_KEPT) };
  if (guess === game.secret.target) return win(game, world);
  const tooLow = guess < game.secret.target;
  return ask({ ...game, open: narrowed(game.open, guess, tooLow) }, missLines(game.range, guess, tooLow), world);
}

export const guess: Game<Range, State> = {
  kind: 'guess',
  name: say('guess.name'),
  listing: { command: 'guess', emoji: '🎯', about: say('guess.about') },
  audience: 'solo',
  options: guessOptions,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => guessQuestion(game.tries, game.open, missesOf(game).at(-1)),
  autoplay: (game) => String(middleOf(game.open)),
  board: { name: 'guess', about: say('guess.board'), average: 'guess.skill' },
  best: { measure: 'guess.tries', of: 'min', words: (tries) => say('guess.best', { tries }) },
  review: reviewCard,

  start(played, world) {
    const game = { range: played, open: played, tries: 0, guesses: [], secret: { target: pickFrom(played, world) } };
    return ask(game, [say('guess.opening'), ...seededLines(world)], world);
  },
};
