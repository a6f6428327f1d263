// Offers /guess mode:liar to a player who keeps playing /guess perfectly.
import { startButton } from '../../engine/buttons.ts';
import type { HookNeeds, Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { guessLiar } from '../../games/guess/liar.ts';
import { guess } from '../../games/guess/solo.ts';
import { recentResults } from '../../store/queries/results.ts';
import { withLines } from '../../view/card.ts';
import { t } from '../../view/text.ts';

/** After this many perfect, ranked games among their recent ones, a player has little left to learn from /guess. */
const PERFECT_GAMES = 3;
const RECENT_GAMES = 50;

/** Adds the offer to the last card of a perfect game, unless the player has played the liar mode lately. */
export async function withLiarOffer(step: Step, { owner, placement }: Session, { store }: HookNeeds): Promise<Step> {
  if (step.results?.[0]?.points !== 100) return step;
  const recent = await store.read((db) => recentResults(db, { player_id: owner }, RECENT_GAMES));
  // This game has not been saved yet, so it is counted by itself.
  const perfect = 1 + recent.filter(({ kind, points }) => kind === guess.kind && points === 100).length;
  if (perfect < PERFECT_GAMES || recent.some(({ kind }) => kind === guessLiar.kind)) return step;
  const button = startButton(guessLiar.name, placement === 'private' ? 'private' : 'here', guessLiar.kind, '');
  return { ...step, cards: step.cards.map((card) => ({ ...withLines(card, t('guess.tryLiar')), buttons: [button] })) };
}
