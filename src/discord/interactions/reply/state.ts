// Sees to it that an interaction gets exactly one answer, and is deferred if that answer is not ready in time.
import { InteractionResponseType, MessageFlags } from 'discord.js';
import type { Visibility } from '../../../engine/placement.ts';
import type { Clock } from '../../../platform/clock.ts';
import type { Responder, Response } from './responder.ts';

/** Discord wants a first response within three seconds. */
const DEFER_AFTER_MS = 1800;

/** Where an answer goes: into a new message, or in place of the message whose button was pressed. */
export type Destination = Visibility | 'update';

export const DEFERRALS: Record<Destination, Response> = {
  ephemeral: {
    type: InteractionResponseType.DeferredChannelMessageWithSource,
    data: { flags: MessageFlags.Ephemeral },
  },
  public: { type: InteractionResponseType.DeferredChannelMessageWithSource },
  update: { type: InteractionResponseType.DeferredMessageUpdate },
};

/** A reply goes from `open` to `answered`, and by way of `deferred` if it is slow. */
type ReplyState =
  | { name: 'open' } // nothing has been sent, so the answer will be the first response
  | { name: 'deferred'; deferral: Promise<unknown> } // the answer will be an edit, if `deferral` resolves to anything
  | { name: 'answered' }; // an answer has been chosen, though it may still be on its way

interface ReplyProgress {
  state(): ReplyState['name'];
  destination(): Destination;
  deferAs(destination: Destination): void;
  /** Moves to `answered`, and returns the state before. Only a caller who gets another state than that may answer. */
  claim(): ReplyState;
}

export function trackReply(responder: Responder, clock: Clock, mayDefer: boolean): ReplyProgress {
  let state: ReplyState = { name: 'open' };
  let destination: Destination = 'ephemeral';
  const defer = (): void => void (state = { name: 'deferred', deferral: responder.respond(DEFERRALS[destination]) });
  const timer = mayDefer ? clock.after(DEFER_AFTER_MS, defer) : undefined;

  return {
    state: () => state.name,
    destination: () => destination,

    deferAs(wanted) {
      // A deferral that has gone out cannot be made public afterwards.
      if (state.name === 'open' || wanted !== 'public') destination = wanted;
    },

    claim() {
      const before = state;
      timer?.cancel();
      state = { name: 'answered' };
      return before;
    },
  };
}
