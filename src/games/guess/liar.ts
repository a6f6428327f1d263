// /guess mode:liar. The bot may lie once about whether a guess was too low or too high, and owns up at the end.
import * as z from 'zod';
import { bulleted, DIVIDER, t, type Line } from '../../view/text.ts';
import { numberIn } from '../answers.ts';
import { endingLine, IDLE_MS, outcomeOf, seededLines, type Ending } from '../endings.ts';
import {
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Question,
  type Rejection,
  type Step,
} from '../game.ts';
import { fewestQuestions, fittingEveryClaim, knowledge, knowNothing, stillPossible, volume } from '../one-lie.ts';
import { contains, rangeText, pickFrom, range, sizeOf, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { possibleLines } from './possible.ts';
import {
  ARROW_KEY,
  askLine,
  chosenLine,
  GUESS_LOOK,
  guessButtons,
  guessOptions,
  guessQuestion,
  hitLines,
  missed,
  missesLines,
  missLines,
  missThenHit,
  nextTry,
  parFor,
  remarkOn,
  side,
} from './rules.ts';
import { BAR_KEY, possibleAfter, withMiss } from './with-lie.ts';

/** How many of the bot's answers the state keeps. The card shows all of these, since any of them may be the lie. */
export const ANSWERS_KEPT = 40;

export const liarState = z.object({
  range,
  tries: z.int(),
  known: knowledge,
  answers: z.array(missed),
  /** The `shareLeft` of each of the first misses, which says how good a guess it was. */
  doubtLeft: z.array(z.number()),
  secret: z.object({ target: z.int(), missesBeforeLie: z.int(), lie: missed.optional() }),
});
type State = z.infer<typeof liarState>;

/** The `detail` of a result, from which the game is reviewed. A game of over `ANSWERS_KEPT` misses has none. */
export const liarRecord = range.extend({ target: z.int(), misses: z.array(missed) });
export type LiarRecord = z.infer<typeof liarRecord>;

const recordOf = ({ range, answers, secret: { target } }: State, misses: number): LiarRecord | undefined =>
  misses > answers.length ? undefined : { ...range, target, misses: answers };

export const confession = ({ secret: { lie } }: State): Line =>
  lie
    ? t('guessLiar.lied', { guess: lie.guess, said: side(lie.tooLow), truth: side(!lie.tooLow) })
    : t('guessLiar.honest');

/** How many numbers of `stillPossible` have been guessed already. They are out, since the bot never denies a hit. */
function ruledOutCount({ known, answers }: State): number {
  const guessed = [...new Set(answers.map(({ guess }) => guess))];
  return guessed.filter((guess) => stillPossible(known).some((part) => contains(part, guess))).length;
}

/**
 * The share of the ways in which the game could still go that is left after one answer. A guess that splits them evenly
 * leaves 0.5, and one that teaches nothing leaves 1.
 */
function shareLeft(before: State, after: State): number {
  const questions = Math.max(fewestQuestions(before.known), 1);
  const remaining = (game: State, questionsLeft: number): number =>
    volume(game.known, questionsLeft) - ruledOutCount(game);
  const taughtNothing = remaining(after, questions) === remaining(before, questions);
  return taughtNothing ? 1 : Math.round((100 * remaining(after, questions - 1)) / remaining(before, questions)) / 100;
}

function ask(game: State, lines: Line[], context: GameContext): Ongoing<State> {
  const { range, known, answers, tries } = game;
  const possible = possibleAfter(known, answers);
  const prompt = [
    ...possibleLines(range, possible, [fittingEveryClaim(known)]),
    ...missesLines(answers, tries, ANSWERS_KEPT),
    DIVIDER,
    askLine(range),
  ];
  const card = { title: nextTry(tries), lines, prompt, buttons: guessButtons(possible) };
  return { state: game, wakeAt: context.now + IDLE_MS, cards: [card] };
}

function question({ tries, known, answers }: State): Question {
  const [first, second] = stillPossible(known);
  const asked = guessQuestion(tries, { min: first?.min ?? 0, max: (second ?? first)?.max ?? 0 }, answers.at(-1));
  const gap = first && second && { min: first.max + 1, max: second.min - 1 };
  if (!gap || sizeOf(gap) === 0) return asked;
  return { ...asked, detail: t('guessLiar.modal.gap', { last: asked.detail ?? '', gap: rangeText(gap) }) };
}

function win(game: State, context: GameContext): Over {
  const par = Math.max(fewestQuestions(knowNothing(game.range)), 1);
  const { tries } = game;
  const againstPar = tries <= par ? t('guessLiar.withinPar', { par }) : t('guessLiar.par', { par });
  const hit = hitLines(game.secret.target, tries, remarkOn(tries, game.range, par));
  const lines = [...hit, againstPar, DIVIDER, confession(game)];
  return {
    over: true,
    reviewable: true,
    // The skill is added to the `lines` later, so the small print goes into the `prompt`, which stands below them.
    cards: [{ lines, prompt: [...missesLines(game.answers, tries - 1, ANSWERS_KEPT), ...seededLines(context)] }],
    results: [{ outcome: 'won', score: tries, detail: recordOf(game, tries - 1) }],
  };
}

/**
 * Applies a wrong guess. `tooLow` is what the bot says of it, which may be the lie. A guess outside the range is
 * answered truthfully, since a lie there would fool nobody.
 */
function miss(game: State, guess: number): { next: State; tooLow: boolean } {
  const isInRange = contains(game.range, guess);
  const lies = isInRange && game.secret.missesBeforeLie === 0;
  const tooLow = guess < game.secret.target !== lies;
  const next = {
    ...game,
    known: isInRange ? withMiss(game.known, { guess, tooLow }) : game.known,
    answers: [...game.answers, { guess, tooLow }].slice(-ANSWERS_KEPT),
    secret: {
      ...game.secret,
      missesBeforeLie: game.secret.missesBeforeLie - Number(isInRange),
      ...(lies && { lie: { guess, tooLow } }),
    },
  };
  const doubtLeft = [...game.doubtLeft, shareLeft(game, next)].slice(0, ANSWERS_KEPT);
  return { next: { ...next, doubtLeft }, tooLow };
}

function giveUp(game: State, ending: Ending): Over {
  const lines = [endingLine(ending), chosenLine(game.secret.target), confession(game)];
  const result = { outcome: outcomeOf(ending), score: game.tries, detail: recordOf(game, game.tries) };
  return { over: true, reviewable: game.tries > 0, cards: [{ lines }], results: [result] };
}

function play(before: State, move: Move, context: GameContext): Step<State> | Rejection {
  const guess = numberIn(move, context, before.range);
  if (typeof guess !== 'number') return guess;
  const game = { ...before, tries: before.tries + 1 };
  if (guess === game.secret.target) return win(game, context);
  const { next, tooLow } = miss(game, guess);
  return ask(next, missLines(game.range, guess, tooLow), context);
}

export const guessLiar: Game<Range, State> = {
  kind: 'guess-liar',
  name: t('guessLiar.name'),
  ...GUESS_LOOK,
  listing: { command: 'guess', mode: 'liar', modeName: t('mode.liar'), about: t('guessLiar.about') },
  audience: 'solo',
  options: guessOptions,
  state: liarState,
  step: takingTurns({ play, ask, giveUp }),
  question,
  rules: () => [
    ...bulleted(t('guessLiar.rules'), t('rules.numberButtons'), t('guessLiar.rules.skill')),
    DIVIDER,
    ARROW_KEY,
    BAR_KEY,
  ],
  autoplay: (game) => missThenHit(game.range, game.secret.target, game.tries),

  start(played, context) {
    // The lie is planned for a miss that a good game may never reach, so some games are honest throughout.
    const secret = { target: pickFrom(played, context), missesBeforeLie: context.roll(parFor(sizeOf(played)) + 1) };
    const game = { range: played, tries: 0, known: knowNothing(played), answers: [], doubtLeft: [], secret };
    return ask(game, [t('guessLiar.opening'), ...seededLines(context)], context);
  },
};
