import { RESTJSONErrorCodes, type APIMessage } from 'discord.js';
import { sendCard } from '../messages/automod.ts';
import { flagsFor } from '../render/render.ts';
import type { Grant } from '../rest/budget.ts';
import { hasCode, held, type Try } from '../rest/failure.ts';
import type { Queued, Transport } from '../transport.ts';
import { afterFailure, arrive, beginAttempt, endAttempt, finishAsDeleted, search, type Attempt } from './attempt.ts';
import { edit, type Way } from './edit.ts';
import { postCall } from './post.ts';
import { claimOf, pause, type Lane } from './send-queue.ts';

/** Discord remembers a nonce for "a few minutes". */
const NONCE_LASTS_MS = 60_000;

/** Undefined if the lane should be looked at again first. */
async function waitForRoom(transport: Transport, lane: Lane, next: Queued): Promise<Grant | undefined> {
  const hideMs = next.card.delivery.flash?.ms;
  const waitMs = transport.buckets.waitMs(next.channelId, next.editTarget ? 'edit' : 'send', hideMs);
  if (waitMs > 0) {
    await pause(lane, 'room', waitMs);
    return undefined;
  }
  const claim = claimOf(lane);
  const { granted, cancel } = transport.budget.request(claim, hideMs);
  lane.waiting = { for: 'room', end: cancel, claim };
  return granted.finally(() => (lane.waiting = undefined));
}

async function post(transport: Transport, lane: Lane, attempt: Attempt, grant: Grant): Promise<Try> {
  const { sending, last, card, timeoutMs } = attempt;
  last.editTarget = undefined;
  const echo = (sending.echo ??= transport.echoes.expect(last.id));
  const outcome = await grant.now.spend(() =>
    sendCard<APIMessage>(card, (message) =>
      transport.api.asBot({ ...postCall(last, message, flagsFor(card)), echo, timeoutMs }),
    ),
  );
  const hideSlot = grant.later;
  if (!outcome.failed) {
    transport.buckets.note(last.channelId, 'send', outcome.headers);
    return arrive(transport, lane, attempt, { messageId: outcome.body.id, at: performance.now(), hideSlot });
  }
  const { seen } = echo;
  if (seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at, hideSlot });
  hideSlot?.cancel();
  if (hasCode(outcome, RESTJSONErrorCodes.UnknownMessage)) return finishAsDeleted(lane, attempt);
  if (outcome.failed === 'unsure') sending.mayBeUpSince ??= performance.now();
  return afterFailure(transport, lane, attempt, outcome);
}

/** One try at a new message, or at an edit that has this `way`, within the channel's limit and the global one. */
export async function sendToChannel(transport: Transport, lane: Lane, next: Queued, way?: Way): Promise<Try> {
  // The gateway may have shown meanwhile that the last try worked.
  const { echo, mayBeUpSince = Infinity } = lane.sending ?? {};
  const seen = echo?.seen;
  const isNonceStale = performance.now() - mayBeUpSince > NONCE_LASTS_MS;
  const grant = seen || isNonceStale ? undefined : await waitForRoom(transport, lane, next);
  // Begun only now, so that the message holds all that has piled up during the wait.
  const attempt = (seen || isNonceStale || grant) && beginAttempt(lane);
  if (attempt && seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at });
  if (attempt && !grant) return search(transport, lane, attempt);
  if (attempt && grant && way && attempt.last === next) return edit(transport, lane, attempt, way, grant);
  if (attempt && grant && (!way || !attempt.last.editTarget)) return post(transport, lane, attempt, grant);
  // A newer card has come, which may have a way of its own.
  if (attempt) endAttempt(lane);
  grant?.now.cancel();
  grant?.later?.cancel();
  return held(0);
}
