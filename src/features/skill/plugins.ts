// Plugs /guess and its liar mode into the engine: the liar's skill, and the pointer from one game on to the other.
import { startButton } from '../../engine/buttons.ts';
import type { GamePlugin, HookNeeds, Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { ANSWERS_KEPT, guessLiar } from '../../games/guess/liar.ts';
import { skillLine } from '../../games/guess/rules.ts';
import { guess } from '../../games/guess/solo.ts';
import type { Range } from '../../games/range.ts';
import { recentResults } from '../../store/queries/results.ts';
import { withLines } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import { lieReviewCard, prepareReview, reviewOf } from './lie-review.ts';
import { MAX_REVIEWED_SIZE } from './reviewer.ts';

/** After this many perfect, ranked games among their recent ones, a player has little left to learn from /guess. */
const PERFECT_GAMES = 3;
const RECENT_GAMES = 50;

export const NO_REVIEW = t('review.none', { numbers: MAX_REVIEWED_SIZE, misses: ANSWERS_KEPT });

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

/** Offers the liar to someone who keeps playing perfectly, and has not met it lately. */
async function withPointer(step: Step, { owner, placement }: Session, { store }: HookNeeds): Promise<Step> {
  if (step.results?.[0]?.points !== 100) return step;
  const recent = await store.read((db) => recentResults(db, { player_id: owner }, RECENT_GAMES));
  const perfect = 1 + recent.filter(({ kind, points }) => kind === guess.kind && points === 100).length;
  if (perfect < PERFECT_GAMES || recent.some(({ kind }) => kind === guessLiar.kind)) return step;
  const button = startButton(guessLiar.name, placement === 'private' ? 'private' : 'here', guessLiar.kind, '');
  return { ...step, cards: step.cards.map((card) => ({ ...withLines(card, t('guess.tryLiar')), buttons: [button] })) };
}

export const guessPlugin: GamePlugin = { ...guess, hooks: { decorate: withPointer } };
