import { z } from 'zod';
import { counted, isoDate, type Card, type Line, type Span } from '../card.ts';
import type { Game, Ongoing, Over } from './game.ts';
import { guessLiar, liarRecord, liarState } from './guess/liar.ts';
import { USUAL_RANGE } from './guess/rules.ts';

const DAY_MS = 86_400_000;
const MOST_SQUARES = 20;

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const endOfDay = (day: number): number => (day + 1) * DAY_MS;

const WORDS = {
  title: (day: number): string => `Hunch daily ${isoDate(day * DAY_MS)}`,
  solved: (tries: number): string => `Solved in ${counted(tries, 'try', 'tries')}.`,
  streak: (days: number): string => `🔥 Streak: ${counted(days, 'day')}`,
  key: 'One square a guess: 🟩 helped a lot · 🟨 helped a bit · 🟥 barely helped · 🎯 hit',
};

/** `streak` counts the days won in a row before this one. */
const options = z.object({ day: z.int().default(0), streak: z.int().default(0) });
type Options = z.infer<typeof options>;

const state = liarState.extend(options.shape);
type State = z.infer<typeof state>;

export const dailyWin = liarRecord.extend({ tries: z.int() });

/** A daily that was won. Here `streak` includes it. */
export type Solved = Options & z.infer<typeof dailyWin>;

const titleOf = (day: number): Span[] => ['📅 ', { bold: WORDS.title(day) }];

export const nextDailyLine = (day: number): Line => ({
  small: ['The next daily starts ', { countdown: endOfDay(day) }, ', at ', { at: endOfDay(day) }, '.'],
});

function scoreLines({ doubtLeft, tries, streak }: Solved): Line[] {
  const squares = doubtLeft.slice(0, MOST_SQUARES).map((left) => (left <= 0.6 ? '🟩' : left <= 0.85 ? '🟨' : '🟥'));
  return [`${squares.join('')}${tries > MOST_SQUARES + 1 ? '…' : ''}🎯`, { small: WORDS.key }, WORDS.streak(streak)];
}

export const solvedCard = (solved: Solved, lines: Line[] = [WORDS.solved(solved.tries)]): Card => ({
  lines: [titleOf(solved.day), ...lines, ...scoreLines(solved), nextDailyLine(solved.day)],
  buttons: [{ label: 'Share', action: ['daily-share', String(solved.day)], tone: 'primary' }],
});

/** How it went, without a number in it that could spoil anything. */
export const sharedCard = (solved: Solved, player: string): Card => ({
  lines: [[...titleOf(solved.day), ' · ', { player }], WORDS.solved(solved.tries), ...scoreLines(solved)],
});

function goOn({ day, streak }: Options, step: Ongoing<z.infer<typeof liarState>>): Ongoing<State> {
  const cards = step.cards.map(({ lines, prompt = [], buttons }) => ({
    lines: [titleOf(day), ...lines],
    prompt: [...prompt, nextDailyLine(day)],
    buttons,
  }));
  return { state: { ...step.state, day, streak }, wakeAt: endOfDay(day), cards };
}

function end({ day, streak, doubtLeft }: State, step: Over): Over {
  const [result] = step.results ?? [];
  if (result?.outcome !== 'won') return step;
  const solved = { day, streak: streak + 1, doubtLeft, tries: result.score };
  return {
    over: true,
    cards: step.cards.map(({ lines }) => solvedCard(solved, lines)),
    results: [{ ...result, id: `daily.${day}`, measures: { 'daily.tries': [result.score] } }],
  };
}

/** The liar's game of /guess, with the whole day to play it in. */
export const daily: Game<Options, State> = {
  kind: 'daily',
  name: 'Daily',
  listing: { command: 'daily', emoji: '📅', about: 'One private game a day against a liar. Keep your streak!' },
  audience: 'solo',
  policy: 'untimed',
  options,
  state,
  question: (game) => guessLiar.question(game),
  autoplay: (game) => guessLiar.autoplay(game),
  best: { measure: 'daily.tries', of: 'min', words: (tries) => `Daily in ${counted(tries, 'try', 'tries')}` },
  start: (today, world) => goOn(today, guessLiar.start(USUAL_RANGE, world)),

  step(game, input, world) {
    const step = guessLiar.step(game, input, world);
    if ('refused' in step) return step;
    return 'over' in step ? end(game, step) : goOn(game, step);
  },
};
