// Decides whether a card is an edit of its game's live card, or a new message. Edits are preferred: one that is made
// with a press's token does not count towards Discord's global rate limit.
import type { Input, Move } from '../../games/game.ts';
import type { Card } from '../../view/card.ts';
import type { Origin } from '../origin.ts';
import { hasChannelRoute, visibilityOf } from '../placement.ts';
import { policyOf } from '../policy.ts';
import type { LiveCard } from '../ports/outbox.ts';
import type { MessageRef } from '../ports/reply.ts';
import type { Session } from '../session.ts';

/** After this long without a card, the players have looked away, and an edit would not notify them. */
const LONG_AWAY_MS = 60_000;

export const isTyped = (input?: Input): input is Move => input?.kind === 'move' && input.via !== 'interaction';

/** A press edits the card that was pressed, if that is the newest and still in view. A command gets a new message. */
function pressedCard(session: Session, { reply, ref }: Origin, live?: LiveCard): MessageRef | undefined {
  const source = ref && reply?.source;
  // In a user install, Discord may have made a public game's own card ephemeral.
  if (!source || (source.visibility !== visibilityOf(session.placement) && !session.isUserInstall)) return undefined;
  const { messageId } = source;
  // A press can arrive before Discord has confirmed its card, and then only the session knows that card's token.
  const token = live || hasChannelRoute(session.placement) ? live?.token : session.token;
  const isNewest = (live?.messageId ?? messageId) === messageId;
  // Ephemeral answers also push a card out of view. If a pair's card moved, it would tell the other player of those.
  const movesDown = source.isScrolledAway && session.game.audience !== 'pair';
  return isNewest && !movesDown ? { messageId, token } : undefined;
}

function needsNewMessage({ game }: Session, card: Card, input: Input, live: LiveCard): boolean {
  if (isTyped(input) || card.delivery?.asNewMessage) return true;
  // Players whose deadline has begun to run again must be told of that.
  const isBackAfterLong = input.kind === 'resume' && input.why === 'restart' && input.awayMs >= LONG_AWAY_MS;
  if (isBackAfterLong && policyOf(game).deadline === 'pausable') return true;
  // A lone player's next press brings their card back into view, but a crowd's rounds go on without any press.
  return game.audience === 'crowd' && live.isScrolledAway;
}

/**
 * The message that a card replaces, or undefined if it is a new one. The origin's `reply` must be this card's own. A
 * game's first card has no `input`.
 */
export function editTargetFor(
  card: Card,
  session: Session,
  input: Input | undefined,
  origin: Origin,
  live?: LiveCard,
): MessageRef | undefined {
  if (!input || card.delivery?.ephemeral || !policyOf(session.game).hasLiveCard) return undefined;
  if (origin.reply) return card.delivery?.asNewMessage ? undefined : pressedCard(session, origin, live);
  if (!live || !(live.messageId ?? live.token)) return undefined;
  // Where the bot has been timed out or may no longer post, an edit is the only way left to show the card.
  const canPost = hasChannelRoute(session.placement) && live.mayPost;
  if (canPost && needsNewMessage(session, card, input, live)) return undefined;
  return { messageId: live.messageId, token: live.token };
}
