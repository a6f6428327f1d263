// The outbox gets the engine's cards to Discord in order and within the rate limits, and reports what became of each.
// A card is never doubled, and a flash is never left showing. To follow one card, read in this order:
//
//   delivery.ts    the states that it goes through
//   send-queue.ts  where it waits, and is dropped or merged with others
//   routes.ts      whether it goes as a reply, as an edit or as a post
//   sender.ts      the loop of tries: `attempt.ts` makes one, and `settle.ts` acts on its result
//   flash.ts       how long a flash stays, until `hide.ts` takes it down
//   recovery.ts    how a message is found after a crash or a lost response
import type { CardSender, OnDelivery, Outgoing } from '../../engine/ports/outbox.ts';
import type { Session } from '../../engine/session.ts';
import { localize } from '../../view/localize.ts';
import { playersOn, withoutPlayer } from '../../view/players.ts';
import type { RecentMessages } from '../messages/recent-messages.ts';
import { createDelivery, isFlash, type Delivery } from './delivery.ts';
import { abandonMessage } from './flash.ts';
import { createLiveCards } from './live-cards.ts';
import { createPictures, type PictureNeeds } from './pictures.ts';
import { createReactions, type ReactionNeeds } from './reactions.ts';
import { createRoutes } from './routes.ts';
import { createSendQueue, type SendQueue } from './send-queue.ts';
import { sendNext, type SenderNeeds } from './sender.ts';
import { createStaleButtons, type StaleButtonNeeds } from './stale-buttons.ts';

export interface Outbox extends CardSender {
  /** The channel in which this game's card was last shown, if that was lately. */
  channelOf(sessionId: string): string | undefined;
  /** Takes a player who has had their data deleted off the cards that are waiting. */
  forget(player: string): void;
  /** Hides every flash at once, and resolves when every send queue is empty. */
  drain(): Promise<void>;
}

interface Needs
  extends Omit<SenderNeeds, 'liveCards' | 'pictures' | 'isDraining'>, PictureNeeds, ReactionNeeds, StaleButtonNeeds {
  recentMessages: RecentMessages;
  onDelivery: OnDelivery;
}

/** Only a channel's public game uses the channel's queue. Other games must not wait for it, or be merged with it. */
const queueKeyOf = ({ placement, channelId }: Pick<Outgoing, 'placement' | 'channelId'>, sessionId: string): string =>
  placement === 'channel' ? channelId : sessionId;

/** Whether the queue has a flash that stays until its player hides it. */
const hasUntimedFlash = (queue?: SendQueue): boolean =>
  [queue?.flash(), ...(queue?.unsent() ?? [])].some(
    (delivery) => delivery && isFlash(delivery) && delivery.card.delivery.flash?.ms === undefined,
  );

export function createOutbox(needs: Needs): Outbox {
  const { client, channels, recentMessages, clock, onDelivery } = needs;
  /** A queue exists only while it has something to do. */
  const queues = new Map<string, SendQueue>();
  const running = new Set<Promise<void>>();
  const staleButtons = createStaleButtons(needs, (channelId) => Boolean(queues.get(channelId)?.unsent().length));
  const liveCards = createLiveCards(staleButtons, clock);
  const reactions = createReactions(needs, enqueue);
  const pictures = createPictures(needs);
  let isDraining = false;
  const senderNeeds = { ...needs, liveCards, pictures, isDraining: () => isDraining };

  const queueOf = (session: Session): SendQueue | undefined => queues.get(queueKeyOf(session, session.id));

  async function run(key: string, queue: SendQueue): Promise<void> {
    for (;;) {
      const gatherMs = isDraining ? 0 : queue.gatherMs();
      if (gatherMs > 0) await queue.pause(gatherMs);
      else if (queue.unsent().length > 0) await sendNext(senderNeeds, queue);
      else return void queues.delete(key);
    }
  }

  function enqueue(delivery: Delivery): void {
    const { card, state, reply, receipt } = delivery;
    let key = queueKeyOf(delivery, delivery.sessionId);
    // An untimed flash can hold its queue for minutes, so ephemeral cards get a queue of their own meanwhile.
    if (card.delivery.ephemeral && hasUntimedFlash(queues.get(key))) key += ':notes';
    // An upload must not hold up a channel's game. If that has cards under way, the picture is added later.
    if (queues.has(key)) delivery.file = undefined;
    if (delivery.file) key += ':uploads';
    const isBusy = queues.has(key);
    const queue = queues.get(key) ?? createSendQueue(clock);
    // In a deploy the old process is still running, and will hide its flash over whatever the message shows by then.
    if (state.name === 'recovered' && isFlash(delivery)) abandonMessage(liveCards, queue, delivery);
    // A crowd's presses cannot each have a message in the channel. They get a receipt, and a line in a merged card.
    if (isBusy && receipt) void reply?.show(receipt, 'ephemeral');
    queue.add(delivery);
    if (isBusy) return;
    queues.set(key, queue);
    const done = run(key, queue).finally(() => running.delete(done));
    running.add(done);
  }

  return {
    adopt: (session) => liveCards.adopt(session),
    channelOf: (sessionId) => liveCards.of(sessionId)?.channelId,
    endFlash: (session, reply) => queueOf(session)?.endFlash(session.id, reply) ?? false,

    post(outgoing) {
      const delivery = createDelivery(outgoing, createRoutes(outgoing, client, liveCards), onDelivery);
      const { reaction, ephemeral } = outgoing.card.delivery;
      if (isDraining && isFlash(delivery)) return delivery.advance({ kind: 'withdrawn' });
      if (reaction !== undefined && outgoing.reactTo !== undefined) return reactions.add(delivery);
      if (!ephemeral) reactions.supersede(delivery);
      if (!outgoing.card.picture || !outgoing.isLowPriority || outgoing.editTarget) return enqueue(delivery);
      // A durable card that is still waiting for its picture at a shutdown is posted by the next start.
      void pictures.drawFor(delivery).then(() => isDraining || enqueue(delivery));
    },

    liveCardOf({ id }) {
      const live = liveCards.of(id);
      if (!live) return undefined;
      const { channelId, message, since } = live;
      return {
        messageId: message.messageId,
        token: message.token,
        isScrolledAway: message.messageId !== undefined && recentMessages.isScrolledAway(channelId, message.messageId),
        mayPost: channels.mayPost(channelId) !== false,
        shownAt: clock.now() - (clock.monotonic() - since),
      };
    },

    withdraw(session) {
      const isOfGame = ({ sessionId }: Delivery): boolean => sessionId === session.id;
      liveCards.forget(session.id);
      queueOf(session)?.withdrawFlashes(isOfGame);
      queueOf(session)?.drop(isOfGame);
    },

    forget(player) {
      const unsent = [...pictures.waiting(), ...[...queues.values()].flatMap((queue) => queue.unsent())];
      for (const delivery of unsent.filter(({ card }) => playersOn(card).includes(player))) {
        delivery.card = localize(withoutPlayer(delivery.card, player));
        delivery.file = undefined;
      }
    },

    async drain() {
      isDraining = true;
      staleButtons.stop();
      for (const queue of queues.values()) {
        queue.withdrawFlashes(() => true);
        // The next start shows again where these games stand.
        queue.drop(({ isLowPriority, card }) => isLowPriority === true && !card.delivery.durable);
        queue.wake();
      }
      await reactions.drain();
      await Promise.all(running);
    },
  };
}
