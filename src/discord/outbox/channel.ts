import type { APIMessage } from 'discord.js';
import type { Outgoing } from '../../sessions/ports.ts';
import type { Grant } from '../budget.ts';
import { held, type Try } from '../failure.ts';
import type { Transport } from '../transport.ts';
import { afterFailure, arrive, beginAttempt, search, type Attempt } from './attempt.ts';
import { claimOf, pause, type Lane } from './lane.ts';
import { postCall } from './post.ts';

/** Discord remembers a nonce for "a few minutes". */
const NONCE_LASTS_MS = 60_000;

/** Undefined if the lane should be looked at again first. */
async function waitForRoom(transport: Transport, lane: Lane, head: Outgoing): Promise<Grant | undefined> {
  const hideMs = head.card.flash?.ms;
  const waitMs = transport.buckets.waitMs(head.channelId, hideMs);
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
  const echo = (sending.echo ??= transport.echoes.expect(last.id));
  const call = { ...postCall(last, card), echo, timeoutMs };
  const outcome = await grant.now.spend(() => transport.api.asBot<APIMessage>(call));
  const hideSlot = grant.later;
  if (!outcome.failed) {
    transport.buckets.note(last.channelId, 'send', outcome.headers);
    return arrive(transport, lane, attempt, { messageId: outcome.body.id, at: performance.now(), hideSlot });
  }
  const { seen } = echo;
  if (seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at, hideSlot });
  hideSlot?.cancel();
  if (outcome.failed === 'unsure') sending.mayBeUpSince ??= performance.now();
  return afterFailure(transport, lane, attempt, outcome);
}

/** One try at an ordinary message, within the channel's limit and the global one. */
export async function sendToChannel(transport: Transport, lane: Lane, head: Outgoing): Promise<Try> {
  // The gateway may have shown meanwhile that the last try worked.
  const { echo, mayBeUpSince = Infinity } = lane.sending ?? {};
  const seen = echo?.seen;
  const isNonceStale = performance.now() - mayBeUpSince > NONCE_LASTS_MS;
  const grant = seen || isNonceStale ? undefined : await waitForRoom(transport, lane, head);
  // Begun only now, so that the message holds all that has piled up during the wait.
  const attempt = (seen || isNonceStale || grant) && beginAttempt(lane);
  if (attempt && seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at });
  if (attempt) return grant ? post(transport, lane, attempt, grant) : search(transport, lane, attempt);
  grant?.now.cancel();
  grant?.later?.cancel();
  return held(0);
}
