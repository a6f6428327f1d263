// Reviews a game with a lie, for /guess mode:liar and the daily. Solving takes too long for a game's rules, which have
// to answer at once, so the skill is added to their last step here.
import type { Result, Reviewed } from '../../games/game.ts';
import { liarRecord, type LiarRecord } from '../../games/guess/liar.ts';
import { reviewCard } from '../../games/guess/review-card.ts';
import type { Review } from '../../games/guess/review.ts';
import type { Range } from '../../games/range.ts';
import type { Card } from '../../view/card.ts';
import type { Colour } from '../../view/colours.ts';
import { createLieReviewer } from './reviewer.ts';

/** The whole process shares one, since all that it holds is positions that it has solved. */
const reviewer = createLieReviewer();

/** Undefined if the game's range was too wide, or it had too many guesses. */
export async function reviewOf({ outcome, detail }: Result | Reviewed): Promise<Review | undefined> {
  const record = liarRecord.safeParse(detail).data;
  return record && reviewer.review({ ...record, hit: outcome === 'won' ? record.target : undefined });
}

/**
 * Begins to solve the range of a game that is just starting, and does not wait for it. That takes about half a second
 * once in a process's life, which would otherwise hold up the game's last card.
 */
export function prepareReview({ min, max }: Range): void {
  void reviewer.review({ min, max, misses: [] });
}

const lieIn = ({ misses, target }: LiarRecord): number =>
  misses.findIndex(({ guess, tooLow }) => guess < target !== tooLow);

export async function lieReviewCard(result: Reviewed, accent: Colour): Promise<Card | undefined> {
  const [record, reviewed] = [liarRecord.safeParse(result.detail).data, await reviewOf(result)];
  return record && reviewed && reviewCard({ ...record, lieAt: lieIn(record) }, reviewed, result, accent);
}
