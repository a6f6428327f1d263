import type { Step } from '../../games/game.ts';
import { totalsOf } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import { withLines } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { Session } from '../session.ts';

/** Adds a line of praise to an ending that beats its player's best. A first result has nothing to beat. */
export async function withPersonalBest(step: Step, { game, owner }: Session, store: Store): Promise<Step> {
  const { best } = game;
  const [value] = (best && 'over' in step && step.results?.[0]?.measures?.[best.measure]) || [];
  if (!best || value === undefined) return step;
  const totals = await store.read((db) => totalsOf(db, { player_id: owner }));
  const before = totals.find(({ name }) => name === best.measure)?.[best.of];
  if (before === undefined || Math[best.of](value, before) === before) return step;
  const praise = [t('best.new'), ' ', t('best.toBeat', { best: best.words(value) })];
  return { ...step, cards: step.cards.map((card) => withLines(card, praise)) };
}
