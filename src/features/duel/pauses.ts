// After a challenge that came to nothing, its challenger has to wait before challenging the same player in that channel
// again. Otherwise a challenge would be a way to ping someone again and again.
import type { HookNeeds, Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { deleteMarkers, markerOf, setMarker } from '../../store/queries/markers.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import type { DuelStep } from './game/state.ts';

interface Challenge {
  channelId: string;
  challenger: string;
  opponent?: string;
}

/** A pause is stored under a pseudonym, so that it outlasts a deletion of the challenger's data. */
const pseudonymOf = (store: Store, { channelId, challenger, opponent = '' }: Challenge): string =>
  store.pseudonym('pause.duel', `${channelId} ${challenger} ${opponent}`);

export async function savePauses(db: Sql, { report }: DuelStep, session: Session, { store }: HookNeeds): Promise<void> {
  const { channelId, owner, state } = session;
  const other = playersIn(state).find((player) => player !== owner);
  if (!report || other === undefined) return;
  const pauseOf = (challenger: string, opponent: string): string =>
    pseudonymOf(store, { channelId, challenger, opponent });
  // Whatever became of their earlier challenges, the two have played since.
  if (report.ending === 'played') await deleteMarkers(db, [pauseOf(owner, other), pauseOf(other, owner)]);
  else await setMarker(db, { pseudonym: pauseOf(owner, other), expires_at: Math.ceil(report.pausesUntil) });
}

/** When the challenger may make this challenge again. That is in the past if they need not wait. */
export const pausedUntil = async (store: Store, challenge: Challenge): Promise<number> =>
  (await store.read((db) => markerOf(db, pseudonymOf(store, challenge))))?.expires_at ?? 0;
