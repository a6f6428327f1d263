// Makes the review and the Review card from the result of a game with a lie, for /guess mode:liar and the daily.
import type { Result, Reviewed } from '../../games/game.ts';
import { ANSWERS_KEPT, liarRecord, type LiarRecord } from '../../games/guess/liar.ts';
import { reviewCard } from '../../games/guess/review-card.ts';
import type { Review } from '../../games/guess/review.ts';
import type { Range } from '../../games/range.ts';
import type { Card } from '../../view/card.ts';
import type { Colour } from '../../view/colours.ts';
import { t } from '../../view/text.ts';
import { createLieReviewer, MAX_REVIEWED_SIZE } from './reviewer.ts';

export const NO_REVIEW = t('review.none', { numbers: MAX_REVIEWED_SIZE, misses: ANSWERS_KEPT });

/** The whole process shares this reviewer, which holds nothing but the positions that it has solved. */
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

/** The index of the miss whose answer was the lie, or -1 if the bot was honest. */
const lieIn = ({ misses, target }: LiarRecord): number =>
  misses.findIndex(({ guess, tooLow }) => guess < target !== tooLow);

export async function lieReviewCard(result: Reviewed, accent: Colour): Promise<Card | undefined> {
  const [record, reviewed] = [liarRecord.safeParse(result.detail).data, await reviewOf(result)];
  return record && reviewed && reviewCard({ ...record, lieAt: lieIn(record) }, reviewed, result, accent);
}
