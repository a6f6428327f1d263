// Whether a card takes the place of its game's last one, or is a new message.
import type { Card } from '../view/card.ts';
import type { Input } from '../games/game.ts';
import { policyOf } from './policy.ts';
import type { Origin, Reply, Screen, Spot } from './ports.ts';
import type { Session } from './session.ts';

/** An edit notifies nobody, and after this long the players have looked away. */
const LONG_AWAY_MS = 60_000;

type Live = ReturnType<Screen['spotOf']>;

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
function underPress(session: Session, { reply, ref }: Origin, live: Live): Spot | undefined {
  const source = ref && reply?.source;
  // Where the bot is a guest, Discord may have made the game's own card private.
  if (!source || (source.seenBy !== session.seenBy && !session.isGuest)) return undefined;
  const { messageId } = source;
  // A press can be heard before Discord has confirmed its card.
  const token = live || session.reach === 'channel' ? live?.token : session.token;
  const isNewest = (live?.messageId ?? messageId) === messageId;
  // A pair's card stays put: private notes bury it too, so a move would tell of a refusal.
  const movesDown = source.isBuried && session.game.audience !== 'pair';
  return isNewest && !movesDown ? { messageId, token } : undefined;
}

function needsNewMessage({ game }: Session, card: Card, input: Input, live: NonNullable<Live>): boolean {
  if (isTyped(input) || card.isPostedAnew) return true;
  // Players whose clock has begun to run again have to hear of it.
  if (
    input.kind === 'resume' &&
    input.why === 'restart' &&
    policyOf(game).clock === 'waits' &&
    input.awayMs >= LONG_AWAY_MS
  )
    return true;
  // One player's next press brings their card back into view. A crowd's rounds go on without any.
  return game.audience === 'crowd' && live.isBuried;
}

/** The origin's `reply`, if it has one, is this card's. The first card of a game has no `input`. */
export function ontoFor(
  session: Session,
  card: Card,
  input: Input | undefined,
  origin: Origin,
  live: Live,
): Spot | undefined {
  if (!input || card.aside || !policyOf(session.game).hasLiveCard) return undefined;
  if (origin.reply) return card.isPostedAnew ? undefined : underPress(session, origin, live);
  if (!live || !(live.messageId ?? live.token)) return undefined;
  // Where the bot has been timed out or may no longer post, an edit is the only way left to show the card.
  if (session.reach === 'channel' && live.mayPost && needsNewMessage(session, card, input, live)) return undefined;
  return { messageId: live.messageId, token: live.token };
}
