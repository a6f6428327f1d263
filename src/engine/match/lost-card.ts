// Shows a game's card again to a player who has lost sight of it. A card that did not get through leaves its player
// with only stale buttons and /answer, so either of those brings the game back.
import { NO_QUESTION, type QuestionRef } from '../buttons.ts';
import type { Origin } from '../origin.ts';
import { hasChannelRoute } from '../placement.ts';
import { policyOf } from '../policy.ts';
import type { LiveCard } from '../ports/outbox.ts';
import type { Reply } from '../ports/reply.ts';
import { whyNotAllowed, type Outcome } from '../rejections.ts';
import { retryOnConflict } from './failures.ts';
import type { Match } from './match.ts';
import { clearPending, withTimeAway } from './pending.ts';
import { resuming } from './status.ts';
import { apply } from './step.ts';

/** The bot knows Discord's time no better than this. */
const CLOCK_MARGIN_MS = 500;

const isOnOlderMessage = ({ source }: Reply, live?: LiveCard): boolean =>
  source !== undefined && BigInt(source.messageId) < BigInt(live?.messageId ?? 0);

/** Whether the game's newest message still shows a button that its last edit should have removed. */
function showsOutdatedCard(reply: Reply, live?: LiveCard): boolean {
  if (!reply.source?.showsButton) return false;
  return !live || (!isOnOlderMessage(reply, live) && reply.token.issuedAt > live.shownAt + CLOCK_MARGIN_MS);
}

/** Whether the game's newest card cannot be sent until a press brings a new token. */
export const waitsForToken = ({ session, status }: Match): boolean =>
  status.question === 'noRoute' ||
  (session !== undefined && !hasChannelRoute(session.placement) && status.pending?.kind === 'resume');

/** Whether this interaction shows that its player cannot see the open question. `ref` is that of the pressed button. */
export function hasLostCard(match: Match, player: string, reply: Reply, ref?: QuestionRef): boolean {
  const { session, status, runtime } = match;
  if (!ref) return status.question === 'noRoute';
  if (!session || whyNotAllowed(session, player, ref) !== 'stale') return false;
  if (waitsForToken(match)) return true;

  const { hasLiveCard, deadline } = policyOf(session.game);
  if (status.pending || !hasLiveCard) return false;
  // A newer card that Discord keeps refusing can still go out as the answer to this press.
  if (status.awaited.length > 0) return status.question === 'stalled';
  const live = runtime.outbox.liveCardOf(session);
  // In a game that lasts for days the newest card may be deleted or far away, and no timer will bring another.
  if (deadline === 'fixed' && (ref.question === NO_QUESTION || isOnOlderMessage(reply, live))) return true;
  return ref.question !== NO_QUESTION && showsOutdatedCard(reply, live);
}

/** Answers the origin's interaction with the game's card as it stands. Call it within a task. */
export async function showAgain(match: Match, origin: Origin): Promise<Outcome> {
  const { pending } = match.status;
  const applied = await retryOnConflict(match, () => apply(match, withTimeAway(match, resuming('lost')), origin));
  if (applied === 'done' && pending?.kind === 'resume') clearPending(match, pending);
  return applied === 'ignored' ? 'stale' : applied;
}
