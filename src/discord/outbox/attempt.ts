// Makes one try at sending a batch by a given route, and says what came of it. `sender.ts` acts on that result.
import { RequestMethod, RESTJSONErrorCodes } from 'discord.js';
import { visibilityOf } from '../../engine/placement.ts';
import type { MessageRef, Sent } from '../../engine/ports/reply.ts';
import type { LocalizedCard } from '../../view/card.ts';
import type { MessageClient, MessageRoute } from '../messages/client.ts';
import type { Echoes } from '../messages/echoes.ts';
import { isEphemeral, showsCard } from '../messages/own-message.ts';
import type { Grant, Slot } from '../rest/budget.ts';
import { hasCode, isRetryable, isMessageGone, type Failure } from '../rest/failure.ts';
import { isFlash, type Delivery } from './delivery.ts';
import type { LateEdits } from './late-edits.ts';
import type { LiveCards } from './live-cards.ts';
import { isDuplicateStart, type Route } from './routes.ts';
import type { Batch, SendQueue } from './send-queue.ts';

/** A try's timeout grows with each failure. It starts shorter for a flash, which may be showing meanwhile. */
const TIMEOUT_MS = { flash: 2000, other: 4000, longest: 10_000 };

/** A message that Discord has confirmed. */
export interface Shown extends Sent, MessageRef {
  /** The message was there before, and the card has replaced another. */
  isEdit?: boolean;
  isReply?: boolean;
  hasPicture?: boolean;
}

/** With `mayBeSent`, the request may have worked although it got no answer. */
export type Result =
  | { kind: 'shown'; shown: Shown }
  | { kind: 'failed'; failure: Failure; mayBeSent: boolean }
  | { kind: 'reroute'; mayBeSent?: boolean } // this route is of no use, so the next is tried at once
  | { kind: 'search' } // the message may be showing, and cannot be repeated safely
  | { kind: 'deleted' } // an earlier try has posted the message, and someone has deleted it since
  | { kind: 'duplicate' } // another instance of the bot has answered the game's start
  | { kind: 'noRoute' };

/** A single try at sending a batch. */
export interface Attempt {
  queue: SendQueue;
  batch: Batch;
  /** What the batch's message is to show. */
  card: LocalizedCard;
  route: Route;
  /** For a route by the channel: the slots in the global rate limit for this request, and for a flash's hide. */
  grant?: Grant;
  /** How many tries have failed before this one. */
  failures: number;
}

export interface AttemptNeeds {
  client: MessageClient;
  echoes: Echoes;
  lateEdits: LateEdits;
  liveCards: LiveCards;
}

const timeoutOf = ({ batch, failures }: Attempt): number =>
  Math.min(TIMEOUT_MS[isFlash(batch.last) ? 'flash' : 'other'] * (1 + failures), TIMEOUT_MS.longest);

async function asReply(last: Delivery, card: LocalizedCard, route: Route & { by: 'reply' }): Promise<Result> {
  const { reply, updatesSource } = route;
  const visibility = visibilityOf(last.placement);
  const sent = await (updatesSource ? reply.updateSource(card, visibility) : reply.show(card, visibility));
  if (sent) {
    const isEdit = updatesSource && sent.messageId === reply.source?.messageId;
    return { kind: 'shown', shown: { token: reply.token, isEdit, isReply: true, ...sent } };
  }
  if (isDuplicateStart(last)) return { kind: 'duplicate' };
  // An edit is safe to repeat. A reply that is a new message has no nonce, so a post after it could double it.
  const mayBeSent = reply.status() === 'unsure' && !updatesSource;
  if (mayBeSent && last.routes.hasChannelRoute) return { kind: 'search' };
  return { kind: 'reroute', mayBeSent: mayBeSent && isFlash(last) };
}

async function asEdit(needs: AttemptNeeds, attempt: Attempt, route: MessageRoute): Promise<Result> {
  const { client, echoes, lateEdits, liveCards } = needs;
  const { card, grant, batch } = attempt;
  const { routes, state, placement, sessionId } = batch.last;
  const target = routes.editTarget();
  const token = route.by === 'token' ? route.token : target?.token;
  const echo = echoes.expect(target?.messageId, (message) => showsCard(message, card));
  const call = { method: RequestMethod.Patch, card, echo, timeoutMs: timeoutOf(attempt) };
  const result = await client.request(route, call, grant?.now);
  echo.forget();
  const messageId = result.failed ? target?.messageId : result.message.id;
  lateEdits.noteEdit(routes.addressOf({ messageId, token }), card, result.failed && result);

  if (!result.failed) {
    // The token of a public game's press leads to an ephemeral message if that press was deferred.
    const isMisplaced =
      isEphemeral(result.message) && visibilityOf(placement) === 'public' && messageId !== target?.messageId;
    if (!token || !isMisplaced || isFlash(batch.last))
      return { kind: 'shown', shown: { messageId, token, at: result.at, isEdit: true } };
    routes.dropToken(token);
    return { kind: 'reroute' };
  }
  // A flash that may be showing and cannot be edited has to be taken down, by deleting its message if need be.
  if (state.name === 'unconfirmed' && !isRetryable(result) && routes.hasChannelRoute) return { kind: 'search' };
  if (routes.dropAfter(route, result)) {
    if (isMessageGone(result)) liveCards.forget(sessionId);
    return { kind: 'reroute' };
  }
  // Any other card can safely be replaced by a newer one, but a flash has to be followed until it is hidden.
  return { kind: 'failed', failure: result, mayBeSent: result.failed === 'unsure' && isFlash(batch.last) };
}

async function asPost({ client, echoes }: AttemptNeeds, attempt: Attempt, slot: Slot): Promise<Result> {
  const { batch, card } = attempt;
  batch.echo ??= echoes.expect(batch.last.id);
  // A picture gets one try, so that whatever is wrong with uploads cannot keep its card from being posted.
  const { file } = batch.last;
  batch.last.file = undefined;
  const hasPicture = file !== undefined;
  const call = { card, file, echo: batch.echo, timeoutMs: timeoutOf(attempt), isLowPriority: hasPicture };
  const result = await client.post(batch.last, call, slot);
  if (!result.failed) return { kind: 'shown', shown: { messageId: result.message.id, at: result.at, hasPicture } };
  if (hasCode(result, RESTJSONErrorCodes.UnknownMessage)) return { kind: 'deleted' };
  if (hasPicture && !isRetryable(result)) return { kind: 'reroute' };
  return { kind: 'failed', failure: result, mayBeSent: result.failed === 'unsure' };
}

export async function makeAttempt(needs: AttemptNeeds, attempt: Attempt): Promise<Result> {
  const { batch, card, route, grant } = attempt;
  if (route.by === 'reply') return asReply(batch.last, card, route);
  if (route.by === 'token' || route.by === 'channel') return asEdit(needs, attempt, route);
  return route.by === 'post' && grant ? asPost(needs, attempt, grant.now) : { kind: 'noRoute' };
}
