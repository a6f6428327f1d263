import { packOptions, type Launch } from './buttons.ts';
import { begin } from '../games/play.ts';
import type { Keeper } from './keeper.ts';
import { NOTES } from './notes.ts';
import type { Reply } from './ports.ts';
import { recall } from './recall.ts';
import type { Seat } from './seats.ts';
import type { Session } from './session.ts';

export interface Start extends Launch {
  /** The id of the command or click, which becomes the game's. */
  id: string;
  guildId: string;
  channelId: string;
  owner: string;
  isPrivate: boolean;
  /** Carries the first card. Without it the card is posted to the channel. */
  reply?: Reply;
}

/** With `busy` and `failed` the reply is still unanswered. */
export type Started = 'started' | 'replayed' | { busy: Session } | { failed: string };

/** Starts a game if its seat is free, or can be freed for an event. Call it from a task of the seat. */
export async function startAt(keeper: Keeper, seat: Seat, start: Start): Promise<Started> {
  const { game, options, seed, reply, ...place } = start;
  const running = seat.session;
  if (running?.id === start.id) return 'replayed';
  // While numbers are up, bringing the game back would deal new ones: a free way out of a hard round.
  const mayBeFlashing = game.opensWithFlash === true && seat.undelivered > 0;
  if (running?.isPrivate && running.game === game && !mayBeFlashing && reply) {
    await recall(keeper, seat, reply);
    return 'started';
  }
  if (running && (game.audience !== 'event' || running.game.audience === 'event')) return { busy: running };
  // A host who displaces their own game has quit it.
  const why = running?.owner === start.owner ? 'player' : 'event';
  if (running && (await keeper.runner.apply(seat, { kind: 'stop', why })) !== 'saved')
    return { failed: NOTES.notSaved };

  const now = Date.now();
  const { step, position } = begin(game, options, seed, now);
  const session: Session = {
    ...place,
    ...position,
    game,
    key: seat.key,
    revision: 1,
    options: game.audience === 'event' ? '' : packOptions(options),
    wakeAt: step.wakeAt,
    heldSince: now,
    savedAt: now,
    lastMove: start.id,
    token: start.isPrivate ? reply?.token : undefined,
  };
  const applied = await keeper.runner.commit(seat, session, step, { reply });
  if (applied === 'conflict') return startAt(keeper, seat, start);
  return applied === 'saved' ? 'started' : { failed: NOTES.notSaved };
}
