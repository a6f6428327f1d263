// The daily's rules. It is the game of /guess mode:liar, with a number of its own for each player and day.
import * as z from 'zod';
import type { Game, Ongoing, Over, Step } from '../../../games/game.ts';
import { confession, guessLiar, liarState } from '../../../games/guess/liar.ts';
import { USUAL_RANGE } from '../../../games/guess/rules.ts';
import { withLines } from '../../../view/card.ts';
import { bulleted, DIVIDER, t } from '../../../view/text.ts';
import { DAILY_LOOK, solvedCard } from './cards.ts';
import { dateOf, GRACE_MS } from './days.ts';

const options = z.object({
  day: z.int().default(0),
  /** The time zone that the day goes by, and the time at which the day ends there. */
  zone: z.string().default(''),
  midnight: z.number().default(0),
  /** The player's streak if they win, and the missed day that it will then have survived. */
  streak: z.int().default(1),
  forgivenDay: z.int().optional(),
  /** The server in which it was started, if the bot is a member. */
  server: z.string().default(''),
});
type Options = z.infer<typeof options>;

const state = liarState.extend(options.shape);
type State = z.infer<typeof state>;

/** What is kept of a win. `skill` and `cost` are there if it has been reviewed. */
export const dailyWin = z.object({
  tries: z.int(),
  doubtLeft: z.array(z.number()),
  skill: z.int().optional(),
  cost: z.number().optional(),
});
export type DailyWin = z.infer<typeof dailyWin>;

/** The id that a day's result is stored under. */
export const resultIdOf = (day: number): string => `daily.${day}`;

/** A step that wins the daily reports that win. */
export type DailyStep = Step<State, DailyWin>;

/** Gives a step of the liar's game the daily's date, and the whole day as its deadline. */
function goOn(today: Options, step: Ongoing<z.infer<typeof liarState>>): Ongoing<State, DailyWin> {
  const cards = step.cards.map((card) => ({ ...card, title: [dateOf(today.day)] }));
  return { state: { ...step.state, ...options.parse(today) }, wakeAt: today.midnight + GRACE_MS, cards };
}

function end(game: State, { cards, results = [] }: Over, now: number): DailyStep {
  const { day, midnight, streak, forgivenDay, doubtLeft, secret } = game;
  const result = results.find(({ outcome }) => outcome === 'won');
  if (!result) return { over: true, cards, results };
  const win = { tries: result.score, doubtLeft };
  const lines = [t('game.number', { number: secret.target }), confession(game)];
  return {
    over: true,
    report: win,
    cards: [solvedCard({ ...win, day, streak, forgivenDay }, now < midnight ? midnight : undefined, lines)],
    results: [{ ...result, id: resultIdOf(day), measures: { 'daily.tries': [win.tries] } }],
  };
}

export const daily: Game<Options, State, DailyWin> = {
  kind: 'daily',
  name: t('daily.name'),
  ...DAILY_LOOK,
  listing: { command: 'daily', about: t('daily.about') },
  audience: 'solo',
  options,
  state,
  question: (game) => guessLiar.question(game),
  rules: (language) => [
    ...bulleted(t('daily.rules'), t('daily.rules.streak'), t('daily.rules.rank'), t('daily.counts')),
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
    return 'over' in step ? end(game, step, context.now) : goOn(game, step);
  },
};
