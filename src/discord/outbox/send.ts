// Chooses the way for the next message of a lane: as a reply, as an edit, or as a post.
import { visibilityOf } from '../../engine/placement.ts';
import type { Try } from '../rest/failure.ts';
import type { Queued, Transport } from '../transport.ts';
import { arrive, beginAttempt, endAttempt, finish, giveUp, search, type Attempt } from './attempt.ts';
import { sendToChannel } from './channel.ts';
import { edit, wayToEdit } from './edit.ts';
import { nextBatch } from './merge.ts';
import { isWithdrawn, type Lane } from './send-queue.ts';

/** Numbers that may have been up for longer than this are not shown again, but covered and dealt anew. */
const UNCONFIRMED_MS = 3000;

/** The other copy of the bot has started this game too, and it is that one which the player sees. */
const isRivalsStart = ({ reply, from }: Queued): boolean => reply?.status() === 'taken' && from?.revision === 1;

function goesAsReply(last: Queued): boolean {
  const { reply, seenBy, editTarget } = last;
  if (isRivalsStart(last)) return true;
  // A deferral is mostly private, so it will do for any card that is.
  if (seenBy === 'player') return reply?.isOpen() === true;
  return (
    reply?.canBePublic() === true &&
    (!reply.isForcedEphemeral || (editTarget !== undefined && editTarget.messageId === reply.source?.messageId))
  );
}

function disown(lane: Lane, { sending, last }: Attempt): Try {
  // Older cards that were to share its message still have to go.
  finish(lane, { ...sending, batch: [last], skipped: 0 }, { kind: 'unacknowledged' });
  endAttempt(lane);
  return {};
}

/** If the reply fails, the next try goes another way. */
async function sendAsReply(transport: Transport, lane: Lane, attempt: Attempt): Promise<Try> {
  const { sending, last, card } = attempt;
  const { reply } = last;
  const seenBy = visibilityOf(last.placement);
  if (!reply?.canBePublic() || last.editTarget?.messageId !== reply.source?.messageId) last.editTarget = undefined;
  const sent = await (last.editTarget ? reply?.updateSource(card, seenBy) : reply?.show(card, seenBy));
  const isEdit = last.editTarget !== undefined && sent?.messageId === last.editTarget.messageId;
  if (sent) return arrive(transport, lane, attempt, { ...sent, token: reply?.token, isEdit, isReply: true });
  if (isRivalsStart(last)) return disown(lane, attempt);
  // An edit is safe to repeat, and a new message is not.
  const mayBeUp = reply?.status() === 'unsure' && !last.editTarget;
  if (mayBeUp && last.reach === 'channel') return search(transport, lane, attempt);
  if (mayBeUp && last.card.delivery.flash) sending.mayBeUpSince = performance.now();
  else endAttempt(lane);
  return {};
}

/** Numbers are posted only where their record says, or a restart could not find them. So they are dealt again. */
function loseNumbers(transport: Transport, lane: Lane, attempt: Attempt): Promise<Try> | Try {
  if (attempt.sending.mayBeUpSince !== undefined) return search(transport, lane, attempt);
  lane.live.forget(attempt.last.sessionId);
  finish(lane, attempt.sending, { kind: isWithdrawn(lane.flash) ? 'withdrawn' : 'lost' });
  endAttempt(lane);
  return {};
}

/** One try at the front of the lane. What was not sent is still there afterwards. */
export async function sendNext(transport: Transport, lane: Lane): Promise<Try> {
  const last = (lane.sending?.batch ?? nextBatch(lane.queue, lane.skipped)).at(-1);
  if (!last) return {};
  const begin = (send: (attempt: Attempt) => Promise<Try> | Try): Promise<Try> | Try => {
    const attempt = beginAttempt(lane);
    return attempt ? send(attempt) : {};
  };
  if (!lane.sending && goesAsReply(last)) return begin((attempt) => sendAsReply(transport, lane, attempt));

  // With no way to post it, a card that has missed its reply goes onto the one before.
  if (last.reach === 'tokens' && last.seenBy === 'channel' && !last.card.delivery.flash) {
    const { messageId, token } = lane.live.of(last.sessionId) ?? {};
    last.editTarget ??= { messageId, token };
  }
  const way = wayToEdit(transport, lane, last);
  const isOverdue = performance.now() - (lane.sending?.mayBeUpSince ?? Infinity) > UNCONFIRMED_MS;
  if (!way && last.reach === 'tokens') return begin((attempt) => giveUp(lane, attempt));
  if (last.card.delivery.flash && (way ? isOverdue : last.editTarget))
    return begin((attempt) => loseNumbers(transport, lane, attempt));
  if (way?.token) return begin((attempt) => edit(transport, lane, attempt, way));
  if (!way) last.editTarget = undefined;
  return sendToChannel(transport, lane, last, way);
}
