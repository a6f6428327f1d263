// Turns a step's cards into `Outgoing` ones: completed, localized, and with an address. That happens before the step is
// saved, so that what a restart needs to know of those cards is saved in the same transaction.
import { playersIn, type Input, type Step } from '../../games/game.ts';
import type { Clock } from '../../platform/clock.ts';
import { ephemeralCard, withLines } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { withNames } from '../../view/players.ts';
import type { NameOf, Names } from '../names.ts';
import type { Origin } from '../origin.ts';
import { visibilityOf } from '../placement.ts';
import { GIVE_UP_AFTER_MS, policyOf } from '../policy.ts';
import type { CardSender, Outgoing } from '../ports/outbox.ts';
import type { Session } from '../session.ts';
import { editTargetFor, isTyped } from './edit-target.ts';
import { finishedCard, ongoingCard } from './standard-parts.ts';

export interface AddressNeeds {
  outbox: Pick<CardSender, 'liveCardOf'>;
  names: Pick<Names, 'cachedIn'>;
  clock: Clock;
  /** Whether the bot has the Message Content intent, without which it cannot read typed answers in a server. */
  hasMessageContent: boolean;
  /** The link with which a player adds the bot to their own apps, if they can, and are not known to have done so. */
  installLinkFor: (player: string) => string | undefined;
}

/** A step as it is about to be shown. A game's first step has no `input`. */
interface Showing {
  /** The game after the step. */
  session: Session;
  step: Step;
  input?: Input;
  origin: Origin;
}

function outgoingCards({ session, step, input, origin }: Showing, nameOf: NameOf, needs: AddressNeeds): Outgoing[] {
  const { by = session.owner, receivedAt, watch, isLowPriority, remark } = origin;
  const { key, revision, channelId, placement, lastMove } = session;
  const live = needs.outbox.liveCardOf(session);
  const typing = { hasMessageContent: needs.hasMessageContent, mayPost: live?.mayPost !== false };

  return step.cards.map((given, index) => {
    const reply = index === 0 ? origin.reply : undefined;
    const plain = remark ? withLines(given, remark) : given;
    const card =
      'over' in step ? finishedCard(plain, session, step, needs.installLinkFor) : ongoingCard(plain, session, typing);
    const { ephemeral, summary, durable } = card.delivery ?? {};
    return {
      // Base 36 keeps this within the 25 characters of a nonce.
      id: [BigInt(lastMove), revision, index].map((part) => part.toString(36)).join('.'),
      card: withNames(localize(card, ephemeral && reply ? reply.language : session.language), nameOf),
      sessionId: session.id,
      channelId,
      placement,
      after: lastMove,
      reply,
      receipt: summary && reply && withNames(ephemeralCard(...card.lines), nameOf),
      token: reply?.token ?? (visibilityOf(placement) === 'ephemeral' ? session.token : undefined),
      editTarget: editTargetFor(card, session, input, { ...origin, reply }, live),
      reactTo: isTyped(input) ? input.id : undefined,
      outdatedLine: policyOf(session.game).outdatedLine,
      isLast: 'over' in step,
      since: needs.clock.monotonic(),
      giveUpAfterMs: durable ? policyOf(session.game).durableMs : GIVE_UP_AFTER_MS,
      from: { key, revision },
      by,
      receivedAt,
      isLowPriority,
      watch,
    };
  });
}

/** The session with the routes to its newest card, for whichever process takes the game over. */
function withCardRoutes(session: Session, outgoing: Outgoing[]): Session {
  const newest = outgoing.findLast(({ card }) => !card.delivery.ephemeral);
  if (!newest) return session;
  const { token, editTarget, reply, placement } = newest;
  // A reply that is forced to be ephemeral will not carry a public card, so the live card stays where it is.
  if (reply?.isForcedEphemeral && !editTarget && visibilityOf(placement) === 'public') return session;
  return { ...session, token: token ?? editTarget?.token, messageId: editTarget?.messageId };
}

/** Returns the step's cards, and its session as it is to be saved. */
export function address(showing: Showing, needs: AddressNeeds): { session: Session; outgoing: Outgoing[] } {
  const { session: plain, origin } = showing;
  // A game that follows its player belongs to no server, so the names are those of the place where it is played.
  const cached = needs.names.cachedIn(origin.reply?.guildId ?? plain.guildId);
  const nameOf: NameOf = (player) => cached(player) ?? plain.names[player];
  const players = [plain.owner, ...playersIn(plain.state)].filter((player) => player !== '');
  const session = {
    ...plain,
    // A game can outlast the cache of names: by a restart, or by players who take days over a move.
    names: Object.fromEntries(players.map((player) => [player, nameOf(player)])),
    // A game that follows its player is in the channel where they last played it.
    channelId: (plain.game.storage && origin.reply?.channelId) ?? plain.channelId,
  };
  const outgoing = origin.isChannelGone ? [] : outgoingCards({ ...showing, session }, nameOf, needs);
  return { session: withCardRoutes(session, outgoing), outgoing };
}
