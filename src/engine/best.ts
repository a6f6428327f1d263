import type { Over } from '../games/game.ts';
import { totalsOf } from '../store/queries/results.ts';
import type { Store } from '../store/store.ts';
import { t, type Line } from '../view/text.ts';
import type { Session } from './session.ts';

/** A line of praise, if the ending beats its player's best. A first result has nothing to beat. */
export async function bestLines(store: Store, { game, owner }: Session, ending: Over): Promise<Line[]> {
  const { best } = game;
  const [value] = (best && ending.results?.[0]?.measures?.[best.measure]) ?? [];
  if (!best || value === undefined) return [];
  const totals = await store.read((db) => totalsOf(db, { player_id: owner }));
  const before = totals.find(({ name }) => name === best.measure)?.[best.of];
  if (before === undefined || Math[best.of](value, before) === before) return [];
  return [[t('best.new'), ' ', t('best.toBeat', { best: best.words(value) })]];
}
