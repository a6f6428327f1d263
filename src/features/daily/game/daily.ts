// The daily's rules. It is the game of /guess mode:liar, with a number of its own for each player and day.
import * as z from 'zod';
import type { Game, Ongoing, Over, Result, Step } from '../../../games/game.ts';
import { confession, guessLiar, liarRecord, liarState } from '../../../games/guess/liar.ts';
import { USUAL_RANGE } from '../../../games/guess/rules.ts';
import { withLines } from '../../../view/card.ts';
import { bulleted, DIVIDER, t } from '../../../view/text.ts';
import { DAILY_LOOK, solvedCard } from './cards.ts';
import { dateOf, endOfDay } from './days.ts';

/** `streak` counts the days won in a row before this one. `server` is where it was started, if the bot is a member. */
const options = z.object({ day: z.int().default(0), streak: z.int().default(0), server: z.string().default('') });
type Options = z.infer<typeof options>;

const state = liarState.extend(options.shape);
type State = z.infer<typeof state>;

export const dailyWin = liarRecord.extend({ tries: z.int() });

/** A solved daily adds this many points to a server's board, less one for each try. */
export const FULL_POINTS = 30;
export const pointsFor = (tries: number): number => Math.max(FULL_POINTS - tries, 1);

export const winIn = ({ results }: Step): Result | undefined => results?.find(({ outcome }) => outcome === 'won');

/** Gives a step of the liar's game the daily's date, and the whole day as its deadline. */
function goOn({ day, streak, server }: Options, step: Ongoing<z.infer<typeof liarState>>): Ongoing<State> {
  const cards = step.cards.map((card) => ({ ...card, title: [dateOf(day)] }));
  return { state: { ...step.state, day, streak, server }, wakeAt: endOfDay(day), cards };
}

function end(game: State, step: Over): Over {
  const { day, streak, doubtLeft, secret } = game;
  const result = winIn(step);
  if (!result) return step;
  const lines = [t('game.number', { number: secret.target }), confession(game)];
  return {
    over: true,
    cards: [solvedCard({ day, streak: streak + 1, doubtLeft, tries: result.score }, lines)],
    results: [{ ...result, id: `daily.${day}`, measures: { 'daily.tries': [result.score] } }],
  };
}

export const daily: Game<Options, State> = {
  kind: 'daily',
  name: t('daily.name'),
  ...DAILY_LOOK,
  listing: { command: 'daily', about: t('daily.about') },
  audience: 'solo',
  options,
  state,
  question: (game) => guessLiar.question(game),
  rules: (language) => [
    ...bulleted(t('daily.rules'), t('daily.counts')),
    ...guessLiar.rules(language),
    DIVIDER,
    t('daily.key'),
  ],
  autoplay: (game) => guessLiar.autoplay(game),
  best: { measure: 'daily.tries', of: 'min', words: (tries) => t('daily.best', { tries }) },

  start(today, context) {
    const step = goOn(today, guessLiar.start(USUAL_RANGE, context));
    // The player is told before their first guess that others will see how they did.
    const notice = today.server === '' ? [] : [{ small: t('daily.countsHere') }];
    return { ...step, cards: step.cards.map((card) => withLines(card, ...notice)) };
  },

  step(game, input, context) {
    const step = guessLiar.step(game, input, context);
    if ('rejected' in step) return step;
    return 'over' in step ? end(game, step) : goOn(game, step);
  },
};
