// Puts a card in the place of its game's last one, without a press to answer.
import { RequestMethod, type APIMessage, type RouteLike } from 'discord.js';
import type { Token } from '../../engine/ports/reply.ts';
import { isTextOf, sendCard } from '../messages/automod.ts';
import { isEphemeral } from '../messages/own-message.ts';
import type { Outcome } from '../rest/api.ts';
import type { Grant } from '../rest/budget.ts';
import { hasNoAnswer, isMessageGone, type Failure, type Try } from '../rest/failure.ts';
import { channelRouteOf, isAlive, originalOf, type Queued, type Target, type Transport } from '../transport.ts';
import { afterFailure, arrive, endAttempt, search, type Attempt } from './attempt.ts';
import type { Lane } from './send-queue.ts';

const EDITS_BEFORE_POSTING = 4;

/** Without a `token` it is the channel route, which takes a grant. */
export interface Way {
  route: RouteLike;
  token?: Token;
}

const targetOf = ({ channelId, reach, editTarget }: Queued): Target => ({ channelId, reach, ...editTarget });

/** A token costs nothing of the global limit, so it goes first. If it fails, the two take turns. */
export function wayToEdit(transport: Transport, lane: Lane, outgoing: Queued): Way | undefined {
  // If it is only edits that fail, the game can go on in a new message. A verdict or an ending might then show twice.
  const { card, reply, reach } = outgoing;
  if (
    lane.failures >= EDITS_BEFORE_POSTING &&
    reach === 'channel' &&
    !reply &&
    !card.delivery.flash &&
    !card.delivery.durable
  )
    return undefined;
  // The card's own token may lead to a private receipt, unless it is the card itself that may have gone out by it.
  const isOwnWay = outgoing.seenBy === 'player' || (reach === 'tokens' && reply?.status() === 'unsure');
  const own = isOwnWay ? outgoing.token : undefined;
  const token = [own, outgoing.editTarget?.token].find((one) => isAlive(transport, one));
  const route = channelRouteOf(targetOf(outgoing));
  if (route && (!token || lane.failures % 2 === 1)) return { route };
  return token && { route: originalOf(transport, token), token };
}

/** Strikes out a way that will not work again. False if it may, or if the card has nowhere else to go. */
function closeWay(transport: Transport, last: Queued, { token }: Way, failure: Failure): boolean {
  const isBlocked = failure.failed === 'blocked' && last.reach === 'channel';
  if (failure.failed !== 'gone' && !isBlocked) return false;
  // A token needs no permission, and a new message opens a thread that was archived.
  if (isMessageGone(failure) || (isBlocked && token)) Object.assign(last, { editTarget: {}, token: undefined });
  else if (!token) last.editTarget = isAlive(transport, last.editTarget?.token) ? { token: last.editTarget.token } : {};
  else if (token === last.token && token !== last.editTarget?.token) last.token = undefined;
  else Object.assign(last, { editTarget: { ...last.editTarget, token: undefined }, token: undefined });
  return last.reach === 'channel' || last.editTarget?.token !== undefined;
}

function afterRefusal(
  transport: Transport,
  lane: Lane,
  attempt: Attempt,
  way: Way,
  failure: Failure,
): Promise<Try> | Try {
  const { sending, last } = attempt;
  const mayBeUp = sending.mayBeUpSince !== undefined;
  // Numbers that may be up have to be taken down, by deleting their message if need be.
  if (mayBeUp && !hasNoAnswer(failure) && last.reach === 'channel') return search(transport, lane, attempt);
  if (!closeWay(transport, last, way, failure)) {
    // Any other card can be overtaken by a newer one, but numbers have to be followed until they are hidden.
    if (last.card.delivery.flash && failure.failed === 'unsure') sending.mayBeUpSince ??= performance.now();
    return afterFailure(transport, lane, attempt, failure);
  }
  if (isMessageGone(failure)) lane.live.forget(last.sessionId);
  if (!mayBeUp) endAttempt(lane);
  return {};
}

export async function edit(transport: Transport, lane: Lane, attempt: Attempt, way: Way, grant?: Grant): Promise<Try> {
  const { last, card, timeoutMs } = attempt;
  const { api } = transport;
  const target = { ...targetOf(last), token: way.token ?? last.editTarget?.token };

  async function succeed(message: APIMessage, at: number): Promise<Try> {
    const messageRef = { messageId: message.id, token: target.token };
    transport.lateEdits.noteEdit({ ...target, ...messageRef }, card);
    const isCard = !isEphemeral(message) || message.id === target.messageId;
    if (isCard || last.seenBy === 'player' || last.card.delivery.flash)
      return arrive(transport, lane, attempt, { ...messageRef, at, isEdit: true, hideSlot: grant?.later });
    // The token was answered with a private deferral, and never with the card.
    if (way.token === last.editTarget?.token) last.editTarget = { ...last.editTarget, token: undefined };
    last.token = undefined;
    endAttempt(lane);
    return {};
  }

  const echo = transport.echoes.expect(target.messageId ?? '', (content) => isTextOf(card, content));
  const call = { method: RequestMethod.Patch, route: way.route, timeoutMs, echo };
  const send = (): Promise<Outcome<APIMessage>> =>
    sendCard(card, (body) => (grant ? api.asBot({ ...call, body }) : api.byToken({ ...call, body })));
  const outcome = await (grant ? grant.now.spend(send) : send());
  echo.forget();
  if (!outcome.failed) {
    if (grant) transport.buckets.note(last.channelId, 'edit', outcome.headers);
    return succeed(outcome.body, performance.now());
  }
  if (echo.seen) return succeed(echo.seen.message, echo.seen.at);
  grant?.later?.cancel();
  transport.lateEdits.noteEdit(target, card, outcome);
  return afterRefusal(transport, lane, attempt, way, outcome);
}
