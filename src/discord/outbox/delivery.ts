// A delivery is one card on its way to Discord. This file has its states, and the one function that changes them.
//
//   recovered ──► queued ◄──► sending ──► flashing ──► hiding ──► done
//                    ▲           │           ▲
//                    └───── unconfirmed ─────┘
//
// A card without a flash is done as soon as it is sent. A card can also be done early in any state, when it is
// withdrawn, lost or given up.
import type { DeliveryEvent, OnDelivery, Outgoing } from '../../engine/ports/outbox.ts';
import type { Reply } from '../../engine/ports/reply.ts';
import type { Attachment, LocalizedCard } from '../../view/card.ts';
import type { CardRoutes } from './routes.ts';

type DeliveryState =
  /** An earlier process left the card, and may have sent it. Its message is looked for before anything is sent. */
  | { name: 'recovered'; messageId?: string }
  /** Nothing of the card shows. Only in this state can it be dropped, or merged with other cards. */
  | { name: 'queued' }
  /** A try at sending the card is under way. */
  | { name: 'sending' }
  /** A try may have worked. The same message is repeated or looked for until that is known, so it is never doubled. */
  | { name: 'unconfirmed'; since: number }
  /** The card's flash is on screen. */
  | { name: 'flashing' }
  /** The edit that ends the flash is under way. */
  | { name: 'hiding' }
  | { name: 'done' };

/** What can happen to a delivery. The engine is told of the delivery events, and not of the other three. */
export type Change =
  | DeliveryEvent
  | { kind: 'tried' } // a try begins
  | { kind: 'maybeSent'; at: number } // a try got no answer
  | { kind: 'notSent' }; // it is certain that nothing of the card shows

/** The engine's `Outgoing` is never changed. Its `editTarget` and `token` are where `routes` starts from. */
export interface Delivery extends Readonly<Omit<Outgoing, 'card' | 'editTarget' | 'token' | 'recovered'>> {
  /** The card as it is to be sent, which can be rewritten while it waits. */
  card: LocalizedCard;
  /** The card's picture, if that has been drawn in advance. See `pictures.ts`. */
  file?: Attachment;
  readonly routes: CardRoutes;
  readonly state: DeliveryState;
  /** Set if the flash is to end before its time, by the press `reply` if there is one. */
  earlyEnd?: { reply?: Reply; isWithdrawn?: boolean };
  /** Moves the delivery to its next state, and tells the engine. Nothing else does either. */
  advance(change: Change): void;
}

export const isFlash = ({ card }: Delivery): boolean => card.delivery.flash !== undefined;

/** Whether the card is a flash that is no longer wanted. It is covered, and its question is not asked. */
export const isWithdrawn = ({ earlyEnd }: Delivery): boolean => earlyEnd?.isWithdrawn === true;

/** Whether the card still has to be sent, as far as is known. */
export const isUnsent = ({ state }: Delivery): boolean => !['flashing', 'hiding', 'done'].includes(state.name);

function stateAfter(delivery: Delivery, change: Change): DeliveryState {
  const { state } = delivery;
  switch (change.kind) {
    case 'tried':
      return state.name === 'queued' ? { name: 'sending' } : state;
    case 'maybeSent':
      return state.name === 'sending' ? { name: 'unconfirmed', since: change.at } : state;
    case 'stalled':
      return state;
    case 'notSent':
      return { name: 'queued' };
    case 'sent':
      return { name: isFlash(delivery) ? 'flashing' : 'done' };
    case 'hiding':
      return { name: 'hiding' };
    case 'hidden':
    case 'lost':
    case 'withdrawn':
    case 'unacknowledged':
    case 'failed':
      return { name: 'done' };
  }
}

export function createDelivery(outgoing: Outgoing, routes: CardRoutes, onDelivery: OnDelivery): Delivery {
  const delivery: Delivery & { state: DeliveryState } = {
    routes,
    state: outgoing.recovered ? { name: 'recovered', ...outgoing.recovered } : { name: 'queued' },
    ...outgoing,

    advance(happened) {
      if (delivery.state.name === 'done') return;
      // Once a withdrawn flash is off the screen, it makes no difference how that came about.
      const isOffScreen = ['notSent', 'hidden', 'lost'].includes(happened.kind);
      const change: Change = isOffScreen && isWithdrawn(delivery) ? { kind: 'withdrawn' } : happened;
      delivery.state = stateAfter(delivery, change);

      // Every interaction is owed an answer, also if the card has gone by another route or not at all.
      if (!isUnsent(delivery) && change.kind !== 'failed') delivery.reply?.dismiss();
      if (delivery.state.name === 'queued' || delivery.state.name === 'done') {
        delivery.earlyEnd?.reply?.dismiss();
        delivery.earlyEnd = undefined;
      }
      if (change.kind !== 'tried' && change.kind !== 'maybeSent' && change.kind !== 'notSent')
        onDelivery(delivery.card === outgoing.card ? outgoing : { ...outgoing, card: delivery.card }, change);
    },
  };
  return delivery;
}
