import type { Over } from '../games/game.ts';
import { totalsOf } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { Session } from './session.ts';

/** The ending with a line of praise, if it beats its player's best. A first result has nothing to beat. */
export async function withBest(store: Store, { game, owner }: Session, ending: Over): Promise<Over | undefined> {
  const { best } = game;
  const [value] = (best && ending.results?.[0]?.measures?.[best.measure]) ?? [];
  if (!best || value === undefined) return undefined;
  const totals = await store.read((db) => totalsOf(db, { player_id: owner }));
  const before = totals.find(({ name }) => name === best.measure)?.[best.of];
  if (before === undefined || Math[best.of](value, before) === before) return undefined;
  const line = ['🏅 ', { bold: 'A new personal best!' }, before > 0 ? ` The one to beat: ${best.words(before)}.` : ''];
  return { ...ending, cards: ending.cards.map((card) => ({ ...card, lines: [...card.lines, line] })) };
}
