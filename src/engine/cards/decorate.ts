// A game's rules know nothing of earlier games, so what its cards say of those is added here, from the database.
import type { Step } from '../../games/game.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { serviceOf } from '../../platform/service-error.ts';
import { totalsOf } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import { withLines } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { HookNeeds, Session } from '../session.ts';

/** Adds a line of praise to an ending that beats its player's best. A first result has nothing to beat. */
async function withPersonalBest(step: Step, { game, owner }: Session, store: Store): Promise<Step> {
  const { best } = game;
  const [value] = (best && 'over' in step && step.results?.[0]?.measures?.[best.measure]) || [];
  if (!best || value === undefined) return step;
  const totals = await store.read((db) => totalsOf(db, { player_id: owner }));
  const before = totals.find(({ name }) => name === best.measure)?.[best.of];
  if (before === undefined || Math[best.of](value, before) === before) return step;
  const praise = [t('best.new'), ' ', t('best.toBeat', { best: best.words(value) })];
  return { ...step, cards: step.cards.map((card) => withLines(card, praise)) };
}

/** The step with a personal best, and with whatever the game's feature adds. It rejects only if the database fails. */
export async function decorated(step: Step, before: Session, needs: HookNeeds & { monitor: Monitor }): Promise<Step> {
  try {
    const praised = await withPersonalBest(step, before, needs.store);
    return (await before.game.hooks?.decorate?.(praised, before, needs)) ?? praised;
  } catch (error) {
    if (serviceOf(error)) throw error;
    // A bug in these extra lines must not cost a move or a prize.
    needs.monitor.fault('internal', "Could not add to a game's card", error, {
      game: before.id,
      kind: before.game.kind,
    });
    return step;
  }
}
