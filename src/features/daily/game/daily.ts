// The daily's rules and cards. It is the game of /guess mode:liar, with a number of its own for each player and day.
import * as z from 'zod';
import type { Game, Ongoing, Over, Result, Step } from '../../../games/game.ts';
import { guessLiar, liarRecord, liarState } from '../../../games/guess/liar.ts';
import { USUAL_RANGE } from '../../../games/guess/rules.ts';
import type { Button, Card } from '../../../view/card.ts';
import { isoDate, t, type Line, type Named, type Span } from '../../../view/text.ts';

const DAY_MS = 86_400_000;
const MAX_SQUARES = 20;

/** Days are counted from 1970, and turn at midnight UTC. */
export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const endOfDay = (day: number): number => (day + 1) * DAY_MS;

/** `streak` counts the days won in a row before this one. `server` is where it was started, if the bot is a member. */
const options = z.object({ day: z.int().default(0), streak: z.int().default(0), server: z.string().default('') });
type Options = z.infer<typeof options>;

const state = liarState.extend(options.shape);
type State = z.infer<typeof state>;

export const dailyWin = liarRecord.extend({ tries: z.int() });

/** A daily that was won. Here `streak` includes this day. */
export type Solved = Options & z.infer<typeof dailyWin>;

export const titleOf = (day: number): Span[] => ['📅 ', { bold: t('daily.title', { date: isoDate(day * DAY_MS) }) }];

export const PLAY_DAILY: Button = { label: t('button.play'), action: ['daily-play'], tone: 'primary' };

/** A solved daily adds this many points to a server's board, less one for each try. */
export const FULL_POINTS = 30;
export const pointsFor = (tries: number): number => Math.max(FULL_POINTS - tries, 1);

const nextDailyLine = (day: number): Line => ({
  small: t('daily.next', { countdown: { countdown: endOfDay(day) }, time: { at: endOfDay(day) } }),
});

/** For a player who has had this day's game, and then deleted their data. */
export const spentLines = (day: number): Line[] => [t('daily.spent'), nextDailyLine(day)];

export const winIn = ({ results }: Step): Result | undefined => results?.find(({ outcome }) => outcome === 'won');

const countsLine = (server: string): Line => ({
  small: server === '' ? t('daily.countsIfShared') : t('daily.countsHere'),
});

const solvedLine = ({ tries }: Solved): Line => t('daily.solved', { tries });

/** A square for each miss, whose colour says how much that guess narrowed the search, and then the streak. */
function scoreLines({ doubtLeft, tries, streak }: Solved): Line[] {
  const squares = doubtLeft.slice(0, MAX_SQUARES).map((left) => (left <= 0.6 ? '🟩' : left <= 0.85 ? '🟨' : '🟥'));
  return [
    `${squares.join('')}${tries > MAX_SQUARES + 1 ? '…' : ''}🎯`,
    { small: t('daily.key') },
    t('daily.streak', { days: streak }),
  ];
}

export const solvedCard = (solved: Solved, lines: Line[] = [solvedLine(solved)]): Card => ({
  lines: [titleOf(solved.day), ...lines, ...scoreLines(solved), countsLine(solved.server), nextDailyLine(solved.day)],
  buttons: [{ label: t('button.share'), action: ['daily-share', String(solved.day)], tone: 'primary' }],
});

/** The card that Share posts. It says how the game went, without any of its numbers. */
export const sharedCard = (solved: Solved, player: Named): Card => ({
  lines: [[...titleOf(solved.day), ' · ', player], solvedLine(solved), ...scoreLines(solved)],
  buttons: [PLAY_DAILY],
});

/** Gives a step of the liar's game the daily's title, and the whole day as its deadline. */
function goOn({ day, streak, server }: Options, step: Ongoing<z.infer<typeof liarState>>): Ongoing<State> {
  const cards = step.cards.map(({ lines, prompt = [], buttons }) => ({
    lines: [titleOf(day), ...lines],
    prompt: [...prompt, countsLine(server), nextDailyLine(day)],
    buttons,
  }));
  return { state: { ...step.state, day, streak, server }, wakeAt: endOfDay(day), cards };
}

function end({ day, streak, server, doubtLeft }: State, step: Over): Over {
  const [result] = step.results ?? [];
  if (result?.outcome !== 'won') return step;
  const solved = { day, streak: streak + 1, server, doubtLeft, tries: result.score };
  return {
    over: true,
    cards: step.cards.map(({ lines }) => solvedCard(solved, lines)),
    results: [{ ...result, id: `daily.${day}`, measures: { 'daily.tries': [result.score] } }],
  };
}

export const daily: Game<Options, State> = {
  kind: 'daily',
  name: t('daily.name'),
  listing: { command: 'daily', emoji: '📅', about: t('daily.about') },
  audience: 'solo',
  options,
  state,
  question: (game) => guessLiar.question(game),
  autoplay: (game) => guessLiar.autoplay(game),
  best: { measure: 'daily.tries', of: 'min', words: (tries) => t('daily.best', { tries }) },
  start: (today, context) => goOn(today, guessLiar.start(USUAL_RANGE, context)),

  step(game, input, context) {
    const step = guessLiar.step(game, input, context);
    if ('rejected' in step) return step;
    return 'over' in step ? end(game, step) : goOn(game, step);
  },
};
