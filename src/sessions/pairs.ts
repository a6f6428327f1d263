// What is kept of two players from one of their games to the next.
import { say, type Line } from '../card.ts';
import { playersIn, type Game, type Over } from '../games/game.ts';
import { markerOf, setMarker } from '../store/markers.ts';
import { outcomesAgainst } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import type { Session } from './session.ts';

/** Two players in a channel, in either order. An open challenge has only one. */
export const pairKey = (channelId: string, players: string[]): string => [channelId, ...players.toSorted()].join(' ');

const restMark = (store: Store, { kind }: Game, pair: string): string => store.mark(`rest.${kind}`, pair);

/** A hash, so that it can outlast a deletion of either player's data. */
export async function saveRest(db: Sql, store: Store, session: Session, { restsUntil }: Over): Promise<void> {
  if (restsUntil === undefined) return;
  const mark = restMark(store, session.game, pairKey(session.channelId, playersIn(session.state)));
  await setMarker(db, { mark, expires_at: Math.ceil(restsUntil) });
}

export const restingUntil = async (store: Store, game: Game, pair: string): Promise<number> =>
  (await store.read((db) => markerOf(db, restMark(store, game, pair))))?.expires_at ?? 0;

/** An ending's line on its players' score against each other, this game included. */
export async function scoreLines(store: Store, { game, state }: Session, ending: Over): Promise<Line[]> {
  const [one, other] = playersIn(state);
  if (!ending.showsScore || one === undefined || other === undefined) return [];
  const before = await store.read((db) => outcomesAgainst(db, game.kind, one, other));
  const latest = ending.results?.find(({ player }) => player === one)?.outcome;
  const times = (outcome: string): number =>
    (before.find((row) => row.outcome === outcome)?.count ?? 0) + Number(latest === outcome);
  const [first, second] = [{ named: one }, { named: other }];
  return [say('duel.score', { first, second, won: times('won'), lost: times('lost'), draws: times('finished') })];
}
