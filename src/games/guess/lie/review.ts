// Reviews a game with one lie, to tell skill from luck. It works in short slices, so that the bot stays responsive.
import { setImmediate } from 'node:timers/promises';
import { sizeOf, type Range } from '../../range.ts';
import type { Miss } from '../rules.ts';
import { judge, type ReviewedLieGuess } from './judge.ts';
import { casesOf, situationAfter } from './position.ts';
import { createSolver, MAX_SOLVED_SIZE, type Totals } from './solver.ts';

/** The most numbers that the range of a reviewed game may have. */
export const MAX_REVIEWED_SIZE = MAX_SOLVED_SIZE;

export interface LieGame extends Range {
  /** Every miss from the first one on, as the bot answered it. */
  misses: Miss[];
  /** The last guess, if the game was won. */
  hit?: number;
}

export interface LieReview {
  guesses: ReviewedLieGuess[];
  /** The average tries of optimal play. */
  ideal: number;
  /** `ideal` plus the cost of all guesses. The actual tries of a won game differ from this by luck alone. */
  deserved: number;
  /** `ideal` as a percentage of `deserved`. Only a game in which every guess was optimal gets 100. */
  skill: number;
}

export interface LieReviewer {
  /** Undefined if the range has more than `MAX_REVIEWED_SIZE` numbers, or if a guess was made when no number fitted the answers. */
  review(game: LieGame): Promise<LieReview | undefined>;
}

/** A reviewer gets faster with each review, as it keeps what it has solved. So a process should have only one. */
export function createLieReviewer(): LieReviewer {
  const solver = createSolver();
  let lastTurn = Promise.resolve();

  /**
   * Repeats an attempt until it succeeds. The attempts of all reviews wait in one queue, of which each turn of the event
   * loop runs one. So many reviews block the loop no longer than a single one, and a slow one holds up no other.
   */
  async function inSlices<Result extends object | number>(work: (totals: Totals) => Result): Promise<Result> {
    for (;;) {
      lastTurn = lastTurn.then(() => setImmediate());
      await lastTurn;
      const result = solver.attempt(work);
      if (result !== undefined) return result;
    }
  }

  async function review(game: LieGame): Promise<LieReview | undefined> {
    const played = { min: game.min, max: game.max };
    if (sizeOf(played) === 0 || sizeOf(played) > MAX_REVIEWED_SIZE) return undefined;
    const start = situationAfter(played, []).position;
    const ideal = (await inSlices((totals) => totals.least(start))) / casesOf(start);

    const tried = [...game.misses.map(({ guess }) => guess), ...(game.hit === undefined ? [] : [game.hit])];
    const guesses: ReviewedLieGuess[] = [];
    for (const [index, guess] of tried.entries()) {
      const situation = situationAfter(played, game.misses.slice(0, index));
      if (situation.possible.length === 0) return undefined;
      guesses.push(await inSlices((totals) => judge(totals, played, situation, guess)));
    }

    const wasted = guesses.reduce((sum, { cost }) => sum + cost, 0);
    const skill = wasted === 0 ? 100 : Math.min(99, Math.round((100 * ideal) / (ideal + wasted)));
    return { guesses, ideal, deserved: ideal + wasted, skill };
  }

  return { review };
}
