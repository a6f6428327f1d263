// Keeps the routes that are left for a card, and chooses among them. In order of preference, a card answers its
// interaction, edits its game's message by a token, edits that message by the channel, or is posted as a new one.
import { hasChannelRoute, visibilityOf } from '../../engine/placement.ts';
import type { Outgoing } from '../../engine/ports/outbox.ts';
import type { MessageRef, Reply, Token } from '../../engine/ports/reply.ts';
import type { MessageAddress, MessageClient, MessageRoute } from '../messages/client.ts';
import { isMessageGone, type Failure } from '../rest/failure.ts';
import type { LiveCards } from './live-cards.ts';

const EDITS_BEFORE_POSTING = 4;

export type Route = { by: 'reply'; reply: Reply; updatesSource: boolean } | MessageRoute | { by: 'post' | 'none' };

export interface CardRoutes {
  /** Whether the card can go by the channel. If not, it has only interaction tokens. */
  readonly hasChannelRoute: boolean;
  /** The message that the card is to replace: empty if that is out of reach, and undefined for a new message. */
  editTarget(): MessageRef | undefined;
  /** The token of the interaction that the card answers. */
  ownToken(): Token | undefined;
  /** The address of a message in the card's channel. */
  addressOf(message?: MessageRef): MessageAddress;
  /** Settles on the route for the next try. `failures` counts the failed tries. A repeat of one is never a reply. */
  choose(failures: number, isRepeat: boolean): Route;
  /** Settles on posting the card, if it can be posted. It then has no edit target, so a repeat is a post too. */
  choosePost(): Route;
  /** Drops an edit route if `failure` is permanent. Returns true if it did, and another route is left. */
  dropAfter(route: MessageRoute, failure: Failure): boolean;
  dropToken(token: Token): void;
  /** Aims the card at the message that its game's card has moved to, unless it is to be a new message anyway. */
  follow(message: MessageRef): void;
  /** Keeps the card off the message that it was to replace. */
  avoidTarget(): void;
}

/** Whether this is a game's first card, and another instance of the bot has answered the same start first. */
export const isDuplicateStart = ({ reply, from }: Pick<Outgoing, 'reply' | 'from'>): boolean =>
  reply?.status() === 'taken' && from?.revision === 1;

export function createRoutes(outgoing: Outgoing, client: MessageClient, liveCards: LiveCards): CardRoutes {
  const { reply, sessionId, channelId, placement } = outgoing;
  const { flash, durable } = outgoing.card.delivery;
  const canUseChannel = hasChannelRoute(placement);
  const isEphemeralGame = visibilityOf(placement) === 'ephemeral';
  let { editTarget, token: ownToken } = outgoing;

  const addressOf = (message?: MessageRef): MessageAddress => ({
    channelId,
    hasChannelRoute: canUseChannel,
    messageId: message?.messageId,
    token: message?.token,
  });

  function follow({ messageId, token }: MessageRef): void {
    // A flash goes only where the delivery log says, or a restart could not find it.
    if (editTarget && !flash) editTarget = { messageId, token };
  }

  function dropToken(token: Token): void {
    if (token === editTarget?.token) editTarget = { messageId: editTarget.messageId };
    ownToken = undefined;
  }

  function replyRoute(): Route | undefined {
    if (!reply) return undefined;
    const updatesSource =
      reply.canBePublic() && reply.source !== undefined && reply.source.messageId === editTarget?.messageId;
    // Most deferrals are ephemeral, which only suits the cards of an ephemeral game.
    const suits = isEphemeralGame ? reply.isOpen() : updatesSource || (reply.canBePublic() && !reply.isForcedEphemeral);
    if (!suits && !isDuplicateStart(outgoing)) return undefined;
    if (!updatesSource) editTarget = undefined;
    return { by: 'reply', reply, updatesSource };
  }

  function editRoute(failures: number): Route | undefined {
    // If only edits fail, the game can go on in a new message. That is not risked with a card that must not show twice.
    if (failures >= EDITS_BEFORE_POSTING && canUseChannel && !reply && !flash && !durable) return undefined;
    // A public card that has missed its reply and cannot be posted goes in place of the card before it.
    if (!canUseChannel && !isEphemeralGame && !flash) editTarget ??= liveCards.of(sessionId)?.message;
    // In a public game the card's own token may lead to an ephemeral receipt, unless the card itself went out by it.
    const isOwnTokenSafe = isEphemeralGame || (!canUseChannel && reply?.status() === 'unsure');
    const [byOwnToken] = isOwnTokenSafe ? client.routesTo(addressOf({ token: ownToken })) : [];
    // The token and the channel take turns.
    const routes = client.routesTo(addressOf(editTarget));
    return byOwnToken ?? routes[failures % routes.length];
  }

  function postRoute(): Route {
    if (!canUseChannel || (flash && editTarget)) return { by: 'none' };
    editTarget = undefined;
    return { by: 'post' };
  }

  // The game's card may have moved while this one was being saved.
  const live = outgoing.recovered ? undefined : liveCards.of(sessionId);
  if (live && (live.isAbandoned ? !reply : live.message.messageId)) follow(live.message);

  return {
    hasChannelRoute: canUseChannel,
    editTarget: () => editTarget,
    ownToken: () => ownToken,
    addressOf,
    choose: (failures, isRepeat) => (isRepeat ? undefined : replyRoute()) ?? editRoute(failures) ?? postRoute(),
    choosePost: postRoute,
    dropToken,
    follow,
    avoidTarget: () => void (editTarget &&= {}),

    dropAfter(route, failure) {
      const isBlocked = failure.failed === 'blocked' && canUseChannel;
      if (failure.failed !== 'gone' && !isBlocked) return false;
      // A token needs no permission, so it is blocked only by an archived thread, which a new message reopens.
      if (isMessageGone(failure) || (isBlocked && route.by === 'token')) [editTarget, ownToken] = [{}, undefined];
      else if (route.by === 'token') dropToken(route.token);
      else editTarget = { token: editTarget?.token };
      return canUseChannel || editTarget?.token !== undefined;
    },
  };
}
