// Whether a card takes the place of its game's last one, or is a new message.
import type { Input } from '../games/game.ts';
import type { Card } from '../view/card.ts';
import type { Origin } from './origin.ts';
import { hasChannelRoute, visibilityOf } from './placement.ts';
import { policyOf } from './policy.ts';
import type { LiveCard } from './ports/outbox.ts';
import type { MessageRef, Reply } from './ports/reply.ts';
import type { Session } from './session.ts';

/** An edit notifies nobody, and after this long the players have looked away. */
const LONG_AWAY_MS = 60_000;

type Live = LiveCard | undefined;

/** Discord's clock is known no better than this. */
const MARGIN_MS = 500;

export const isTyped = (input?: Input): input is Extract<Input, { kind: 'move' }> =>
  input?.kind === 'move' && input.via !== 'interaction';

export const isSuperseded = ({ source }: Reply, live: Live): boolean =>
  source !== undefined && BigInt(source.messageId) < BigInt(live?.messageId ?? 0);

/** Whether a stale button was pressed on the game's newest card, after that should have lost it. */
export function isOutOfDate(reply: Reply, live: Live): boolean {
  if (!reply.source?.showsButton) return false;
  return !live || (!isSuperseded(reply, live) && reply.token.issuedAt > live.shownAt + MARGIN_MS);
}

/** A press updates the card that was pressed, if that is the newest and still in view. A command gets a new reply. */
function underPress(session: Session, { reply, ref }: Origin, live: Live): MessageRef | undefined {
  const source = ref && reply?.source;
  // Where the bot is a guest, Discord may have made the game's own card private.
  if (!source || (source.visibility !== visibilityOf(session.placement) && !session.isUserInstall)) return undefined;
  const { messageId } = source;
  // A press can be heard before Discord has confirmed its card.
  const token = live || hasChannelRoute(session.placement) ? live?.token : session.token;
  const isNewest = (live?.messageId ?? messageId) === messageId;
  // A pair's card stays put: private notes bury it too, so a move would tell of a refusal.
  const movesDown = source.isScrolledAway && session.game.audience !== 'pair';
  return isNewest && !movesDown ? { messageId, token } : undefined;
}

function needsNewMessage({ game }: Session, card: Card, input: Input, live: NonNullable<Live>): boolean {
  if (isTyped(input) || card.delivery?.asNewMessage) return true;
  // Players whose clock has begun to run again have to hear of it.
  if (
    input.kind === 'resume' &&
    input.why === 'restart' &&
    policyOf(game).clock === 'waits' &&
    input.awayMs >= LONG_AWAY_MS
  )
    return true;
  // One player's next press brings their card back into view. A crowd's rounds go on without any.
  return game.audience === 'crowd' && live.isScrolledAway;
}

/** The origin's `reply`, if it has one, is this card's. The first card of a game has no `input`. */
export function editTargetFor(
  session: Session,
  card: Card,
  input: Input | undefined,
  origin: Origin,
  live: Live,
): MessageRef | undefined {
  if (!input || card.delivery?.ephemeral || !policyOf(session.game).hasLiveCard) return undefined;
  if (origin.reply) return card.delivery?.asNewMessage ? undefined : underPress(session, origin, live);
  if (!live || !(live.messageId ?? live.token)) return undefined;
  // Where the bot has been timed out or may no longer post, an edit is the only way left to show the card.
  if (hasChannelRoute(session.placement) && live.mayPost && needsNewMessage(session, card, input, live))
    return undefined;
  return { messageId: live.messageId, token: live.token };
}
