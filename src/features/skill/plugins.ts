// Plugs /guess and its liar mode into the engine. Solving the game with a lie takes too long for a game's rules, which
// have to answer at once, so a hook here adds the skill to the last step.
import type { GamePlugin } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { guessLiar } from '../../games/guess/liar.ts';
import { skillLine } from '../../games/guess/rules.ts';
import { guess } from '../../games/guess/solo.ts';
import type { Range } from '../../games/range.ts';
import { withLines } from '../../view/card.ts';
import { withLiarOffer } from './liar-offer.ts';
import { lieReviewCard, NO_REVIEW, prepareReview, reviewOf } from './lie-review.ts';

/** Adds the skill to a win's card and result. An ending that cannot be reviewed says so, and has no Review button. */
async function withSkill(step: Step): Promise<Step> {
  const [result] = step.results ?? [];
  if (!result || !('over' in step) || !step.reviewable) return step;
  const reviewed = await reviewOf(result);
  if (!reviewed)
    return { ...step, reviewable: false, cards: step.cards.map((card) => withLines(card, { small: NO_REVIEW })) };
  if (result.outcome !== 'won') return step;
  const cards = step.cards.map((card) => withLines(card, skillLine(reviewed.skill)));
  return { ...step, cards, results: [{ ...result, percent: reviewed.skill }] };
}

export const liarPlugin: GamePlugin<Range> = {
  ...guessLiar,
  review: (result) => lieReviewCard(result, guessLiar.colour),
  hooks: {
    beforeStart(played) {
      prepareReview(played);
      return played;
    },
    decorate: withSkill,
  },
};

export const guessPlugin: GamePlugin = { ...guess, hooks: { decorate: withLiarOffer } };
