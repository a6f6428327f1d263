// What is kept of two players from one of their games to the next.
import type { Session } from '../../engine/session.ts';
import { playersIn, type Game, type Over } from '../../games/game.ts';
import { deleteMarkers, markerOf, setMarker } from '../../store/queries/markers.ts';
import { outcomesAgainst } from '../../store/queries/results.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { t, type Line } from '../../view/text.ts';

/** Two players in a channel, in either order. An open challenge has only one. */
export const pairKey = (channelId: string, players: string[]): string => [channelId, ...players.toSorted()].join(' ');

/** A challenge in a channel. Who challenged whom matters, since only the challenger has to wait after it. */
export interface Challenge {
  channelId: string;
  challenger: string;
  opponent?: string;
}

const pauseMark = (store: Store, { kind }: Game, { channelId, challenger, opponent = '' }: Challenge): string =>
  store.pseudonym(`pause.${kind}`, `${channelId} ${challenger} ${opponent}`);

/** Saves or clears what an ending says of a pause. It is kept under a hash, so that it outlasts a deletion of data. */
export async function savePause(db: Sql, store: Store, session: Session, ending: Over): Promise<void> {
  const { game, channelId, owner, state } = session;
  const other = playersIn(state).find((player) => player !== owner);
  if (other === undefined) return;
  const markOf = (challenger: string, opponent: string): string =>
    pauseMark(store, game, { channelId, challenger, opponent });
  if (ending.clearsPauses) await deleteMarkers(db, [markOf(owner, other), markOf(other, owner)]);
  if (ending.pausesUntil !== undefined)
    await setMarker(db, { pseudonym: markOf(owner, other), expires_at: Math.ceil(ending.pausesUntil) });
}

export const pausedUntil = async (store: Store, game: Game, challenge: Challenge): Promise<number> =>
  (await store.read((db) => markerOf(db, pauseMark(store, game, challenge))))?.expires_at ?? 0;

/** An ending's line on its players' score against each other, this game included. */
export async function scoreLines(store: Store, { game, state }: Session, ending: Over): Promise<Line[]> {
  const [one, other] = playersIn(state);
  if (!ending.showsScore || one === undefined || other === undefined) return [];
  const before = await store.read((db) => outcomesAgainst(db, game.kind, one, other));
  const latest = ending.results?.find(({ player }) => player === one)?.outcome;
  const times = (outcome: string): number =>
    (before.find((row) => row.outcome === outcome)?.count ?? 0) + Number(latest === outcome);
  const [first, second] = [{ named: one }, { named: other }];
  return [t('duel.score', { first, second, won: times('won'), lost: times('lost'), draws: times('finished') })];
}
