// Runs the solver over a game with one lie, to tell skill from luck. It works in short slices, so that the bot stays
// responsive.
import { setImmediate } from 'node:timers/promises';
import { judge } from '../../games/guess/lie/judge.ts';
import { casesOf, situationAfter } from '../../games/guess/lie/position.ts';
import { createSolver, MAX_SOLVED_SIZE, type Totals } from '../../games/guess/lie/solver.ts';
import { reviewFrom, type Review, type ReviewedGuess } from '../../games/guess/review.ts';
import type { Miss } from '../../games/guess/rules.ts';
import { sizeOf, type Range } from '../../games/range.ts';

/** The most numbers that the range of a reviewed game may have. */
export const MAX_REVIEWED_SIZE = MAX_SOLVED_SIZE;

export interface LieGame extends Range {
  /** Every miss from the first one on, as the bot answered it. */
  misses: Miss[];
  /** The last guess, if the game was won. */
  hit?: number;
}

export interface LieReviewer {
  /** Undefined if the range is too wide, or if a guess was made when no number fitted the answers. */
  review(game: LieGame): Promise<Review | undefined>;
}

/** A reviewer gets faster with each review, as it keeps what it has solved. So a process should have only one. */
export function createLieReviewer(): LieReviewer {
  const solver = createSolver();
  let lastTurn = Promise.resolve();

  /**
   * Repeats an attempt until it succeeds. The attempts of all reviews wait in one queue, and each turn of the event
   * loop runs only one of them. The loop is therefore blocked as briefly by many reviews as by one, and the reviews
   * take turns.
   */
  async function inSlices<Result extends object | number>(work: (totals: Totals) => Result): Promise<Result> {
    for (;;) {
      lastTurn = lastTurn.then(() => setImmediate());
      await lastTurn;
      const result = solver.attempt(work);
      if (result !== undefined) return result;
    }
  }

  async function review(game: LieGame): Promise<Review | undefined> {
    const played = { min: game.min, max: game.max };
    if (sizeOf(played) === 0 || sizeOf(played) > MAX_REVIEWED_SIZE) return undefined;
    const start = situationAfter(played, []).position;
    const ideal = (await inSlices((totals) => totals.least(start))) / casesOf(start);

    const tried = [...game.misses.map(({ guess }) => guess), ...(game.hit === undefined ? [] : [game.hit])];
    const guesses: ReviewedGuess[] = [];
    for (const [index, guess] of tried.entries()) {
      const situation = situationAfter(played, game.misses.slice(0, index));
      if (situation.possible.length === 0) return undefined;
      guesses.push(await inSlices((totals) => judge(totals, played, situation, guess)));
    }

    return reviewFrom(guesses, ideal);
  }

  return { review };
}
