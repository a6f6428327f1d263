// How the bot plays a duel at each level. These functions are pure, and are never given the player's number or lie.
import { fewestQuestions } from '../../../../games/one-lie.ts';
import { contains } from '../../../../games/range.ts';
import { candidatesOf } from './candidates.ts';
import type { Roll, Search, Strategy, UnansweredMiss } from './decisions.ts';
import { drawNearMedian, happens } from './draw.ts';
import { easy } from './easy.ts';
import { hard } from './hard.ts';

export const LEVELS = ['easy', 'medium', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

/**
 * Each level's fixed rating, on the Glicko scale. The benchmark's scenario `duels` fits them, with its sloppy player at
 * 1500, where a newcomer starts.
 */
export const LEVEL_RATINGS: Record<Level, number> = { easy: 1360, medium: 1500, hard: 1600 };

/** `medium` makes this share of its decisions as `hard` would, and the others as `easy` would. */
const MEDIUM_SKILL = 0.5;

/** Once a search could take this many guesses in all, every level plays safe, since a duel is drawn after 50. */
const CAREFUL_FROM = 38;

function strategyOf(level: Level, roll: Roll): Strategy {
  const playsHard = level === 'medium' ? happens(MEDIUM_SKILL, roll) : level === 'hard';
  return playsHard ? hard : easy;
}

/** The number that the bot hides, from 1 to `max`. */
export const chooseNumber = (level: Level, max: number, roll: Roll): number =>
  strategyOf(level, roll).chooseNumber(max, roll);

/** The bot's next guess, given its own misses. It is always a number that is still possible. */
export function chooseGuess(level: Level, search: Search, roll: Roll): number {
  const { known, runs, truthful } = candidatesOf(search);
  const needed = fewestQuestions(known);
  if (search.misses.length + needed < CAREFUL_FROM) return strategyOf(level, roll).chooseGuess(search, roll);
  // These weights halve Berlekamp's volume, which keeps the worst case close to `needed`.
  const weighted = runs.map((run) => ({ ...run, weight: contains(truthful, run.min) ? Math.max(1, needed - 1) : 1 }));
  return drawNearMedian(weighted, 0.001, roll);
}

/** Whether the bot lies about this miss of the player's. Ask only while the bot still has its lie. */
export const choosesToLie = (level: Level, miss: UnansweredMiss, roll: Roll): boolean =>
  strategyOf(level, roll).choosesToLie(miss, roll);
