// Scripted opponents for the bot's duels, and a referee that is fast enough for a hundred thousand of them.
import { MAX_GUESSES } from '../../src/features/duel/game/state.ts';
import { candidatesOf } from '../../src/features/duel/game/strategy/candidates.ts';
import type { Roll, Search, Strategy } from '../../src/features/duel/game/strategy/decisions.ts';
import { chooseGuess, chooseNumber, choosesToLie, type Level } from '../../src/features/duel/game/strategy/strategy.ts';
import type { Miss } from '../../src/games/guess/rules.ts';
import { contains, countOf, sizeOf, type Range } from '../../src/games/range.ts';

// ---- Players ----

export const botAt = (level: Level): Strategy => ({
  chooseNumber: (max, roll) => chooseNumber(level, max, roll),
  chooseGuess: (search, roll) => chooseGuess(level, search, roll),
  choosesToLie: (miss, roll) => choosesToLie(level, miss, roll),
});

const hidesAnywhere: Strategy['chooseNumber'] = (max, roll) => 1 + roll(max);

/** A lie that is planned for one of the first five misses, each as likely. A hit may come before it. */
const liesAtRandom: Strategy['choosesToLie'] = ({ misses }, roll) => roll(Math.max(1, 5 - misses.length)) === 0;

/** The number that has `rank` others of the runs below it. */
function atRank(runs: Range[], rank: number): number {
  let left = rank;
  for (const run of runs) {
    if (left < sizeOf(run)) return run.min + left;
    left -= sizeOf(run);
  }
  throw new RangeError('There are fewer candidates than that.');
}

/** Splits the numbers that fit every answer at `share`. Once there are none, it splits those that one lie explains. */
function believingGuess(search: Search, share: number): number {
  const { runs, truthful } = candidatesOf(search);
  const believed = sizeOf(truthful) > 0 ? [truthful] : runs;
  return atRank(believed, Math.floor(share * countOf(believed)));
}

/** The median of the possible numbers, of which those that fit every answer count `trust` times. */
function weightedMedian(search: Search, trust: number): number {
  const { runs, truthful } = candidatesOf(search);
  let left = (countOf(runs) + (trust - 1) * sizeOf(truthful)) / 2;
  for (const run of runs) {
    const weight = contains(truthful, run.min) ? trust : 1;
    if (left < weight * sizeOf(run)) return run.min + Math.floor(left / weight);
    left -= weight * sizeOf(run);
  }
  throw new Error('No number fits the answers.');
}

export const halver: Strategy = {
  chooseNumber: hidesAnywhere,
  chooseGuess: (search) => believingGuess(search, 0.5),
  choosesToLie: liesAtRandom,
};

export const sloppy: Strategy = {
  chooseNumber: hidesAnywhere,
  chooseGuess: (search, roll) => believingGuess(search, (200 + roll(601)) / 1000),
  choosesToLie: liesAtRandom,
};

export const honestSloppy: Strategy = { ...sloppy, choosesToLie: () => false };

/** Searches as is best in `/guess mode:liar`, where the lie is at one of the first nine misses. */
export const expert: Strategy = {
  chooseNumber: hidesAnywhere,
  chooseGuess: (search) => weightedMedian(search, Math.max(1, 9 - search.misses.length)),
  choosesToLie: () => true,
};

/** An expert who expects an early lie, which suits a duel better. */
export const waryExpert: Strategy = { ...expert, chooseGuess: (search) => weightedMedian(search, 3) };

/** `player`, but always hiding the number for which `opponent` needed the most guesses in `samples` searches of each. */
export function hidingWhereSlowest(
  player: Strategy,
  opponent: Strategy,
  { max, samples }: { max: number; samples: number },
  roll: Roll,
): Strategy {
  const totals = Array.from({ length: max }, (_, index) => {
    let total = 0;
    for (let sample = 0; sample < samples; sample++) total += searchFor(index + 1, opponent, player, max, roll).guesses;
    return total;
  });
  const slowest = 1 + totals.indexOf(Math.max(...totals));
  return { ...player, chooseNumber: () => slowest };
}

// ---- Fixed habits ----

/** An expert who hardly trusts the answers. Against `hard`, that does better than more trust or none. */
const doubtingExpert: Strategy = { ...expert, chooseGuess: (search) => weightedMedian(search, 1.5) };

/** Always hiding the same number, and always lying about the same miss, counted from 1, or about none. */
export interface Habit {
  number: number;
  liesAtMiss: number | undefined;
}

const LIE_MOMENTS = [1, 2, 3, 4, 5, 6, 7, 8, undefined];

/** Each round measures the habits that are left with more searches, and keeps the best of them. */
const HABIT_ROUNDS = [
  { samples: 200, keeps: 100 },
  { samples: 800, keeps: 15 },
  { samples: 4000, keeps: 1 },
];
/** How many of the player's own searches the opponent's are compared with. */
const OWN_SEARCHES = 2000;

export const expertWith = ({ number, liesAtMiss }: Habit): Strategy => ({
  ...doubtingExpert,
  chooseNumber: () => number,
  choosesToLie: ({ misses }) => misses.length + 1 === liesAtMiss,
});

/** The habit with which an expert won the most against `opponent`. Luck flatters it, so measure it on fresh duels. */
export function bestHabitAgainst(opponent: Strategy, max: number, roll: Roll): Habit {
  const lengthsOf = (guesser: Strategy, hider: Strategy, samples: number): number[] =>
    Array.from({ length: samples }, () => searchFor(hider.chooseNumber(max, roll), guesser, hider, max, roll).guesses);
  // The player's search does not depend on the habit, so one sample of it serves for all of them.
  const own = lengthsOf(doubtingExpert, opponent, OWN_SEARCHES);
  const winsLessLosses = Array.from({ length: MAX_GUESSES + 1 }, (_, length) =>
    own.reduce((sum, mine) => sum + Math.sign(length - mine), 0),
  );
  const scoreOf = (habit: Habit, samples: number): number =>
    lengthsOf(opponent, expertWith(habit), samples).reduce(
      (sum, length) => sum + (winsLessLosses[length] ?? own.length),
      0,
    );

  let habits = LIE_MOMENTS.flatMap((liesAtMiss) =>
    Array.from({ length: max }, (_, index): Habit => ({ number: index + 1, liesAtMiss })),
  );
  for (const { samples, keeps } of HABIT_ROUNDS)
    habits = habits
      .map((habit) => ({ habit, score: scoreOf(habit, samples) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, keeps)
      .map(({ habit }) => habit);
  const [best] = habits;
  if (!best) throw new RangeError('There is no number to hide.');
  return best;
}

// ---- The referee ----

/** A search that was played to its end. `guesses` includes the hit, and is infinite if there was none. */
interface FinishedSearch {
  number: number;
  misses: Miss[];
  guesses: number;
}

export function searchFor(number: number, guesser: Strategy, hider: Strategy, max: number, roll: Roll): FinishedSearch {
  const misses: Miss[] = [];
  let hasLied = false;
  while (misses.length < MAX_GUESSES) {
    const guess = guesser.chooseGuess({ max, misses }, roll);
    if (guess === number) return { number, misses, guesses: misses.length + 1 };
    const lies: boolean = !hasLied && hider.choosesToLie({ max, number, guess, misses }, roll);
    hasLied ||= lies;
    misses.push({ guess, tooLow: lies ? guess > number : guess < number });
  }
  return { number, misses, guesses: Infinity };
}

/**
 * Plays a duel, and returns each player's search in the order given. No strategy looks at the other search, so the two
 * are played one after the other. The second player has a last guess to draw, so the shorter search wins.
 */
export function playDuel(
  [first, second]: [Strategy, Strategy],
  max: number,
  roll: Roll,
): { winner: 'first' | 'second' | undefined; searches: [FinishedSearch, FinishedSearch] } {
  const byFirst = searchFor(second.chooseNumber(max, roll), first, second, max, roll);
  const bySecond = searchFor(first.chooseNumber(max, roll), second, first, max, roll);
  const winner = byFirst.guesses < bySecond.guesses ? 'first' : 'second';
  return { winner: byFirst.guesses === bySecond.guesses ? undefined : winner, searches: [byFirst, bySecond] };
}
