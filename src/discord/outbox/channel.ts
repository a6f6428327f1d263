import { RequestMethod, Routes, type APIMessage } from 'discord.js';
import type { Card } from '../../card.ts';
import type { Outgoing } from '../../sessions/ports.ts';
import type { Call } from '../api.ts';
import type { Grant, Urgency } from '../budget.ts';
import { flagsFor, render } from '../render.ts';
import type { Transport } from '../transport.ts';
import { arrive, beginAttempt, recover, type Attempt } from './attempt.ts';
import { pause, type Lane } from './lane.ts';

/** Safe to repeat: Discord answers a nonce that it knows with the earlier message. */
export const postCall = ({ channelId, id }: Outgoing, card: Card): Call => ({
  method: RequestMethod.Post,
  route: Routes.channelMessages(channelId),
  body: { ...render(card), flags: flagsFor(card), nonce: id, enforce_nonce: true },
});

/** Undefined if the lane should be looked at again first. */
async function waitForRoom(transport: Transport, lane: Lane, head: Outgoing): Promise<Grant | undefined> {
  const hideMs = head.card.flash?.ms;
  const waitMs = transport.buckets.waitMs(head.channelId, hideMs);
  if (waitMs > 0) {
    await pause(lane, 'room', waitMs);
    return undefined;
  }
  const isUnhurried = lane.queue.every(({ unhurried }) => unhurried);
  // Numbers that may be up already have to be found before they can be hidden.
  const urgency: Urgency = lane.sending && head.card.flash ? 'hide' : isUnhurried ? 'unhurried' : 'reply';
  const { granted, cancel } = transport.budget.request(urgency, hideMs);
  lane.waiting = { for: isUnhurried ? 'quiet' : 'room', end: cancel };
  return granted.finally(() => (lane.waiting = undefined));
}

async function post(transport: Transport, lane: Lane, attempt: Attempt, grant: Grant): Promise<void> {
  const { sending, last, card, timeoutMs } = attempt;
  const echo = (sending.echo ??= transport.echoes.expect(last.id));
  const call = { ...postCall(last, card), echo, timeoutMs };
  const outcome = await grant.now.spend(() => transport.api.asBot<APIMessage>(call));
  if (!outcome.failed) {
    transport.buckets.note(last.channelId, 'send', outcome.headers);
    return arrive(transport, lane, attempt, { messageId: outcome.body.id, at: Date.now(), hideSlot: grant.later });
  }
  const { seen } = echo;
  if (seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at, hideSlot: grant.later });
  grant.later?.cancel();
  if (outcome.failed === 'unsure') sending.mayBeUp = true;
  await recover(transport, lane, attempt, outcome);
}

/** One try at an ordinary message, within the channel's limit and the global one. */
export async function sendToChannel(transport: Transport, lane: Lane, head: Outgoing): Promise<void> {
  // The gateway may have shown meanwhile that the last try worked.
  const seen = lane.sending?.echo?.seen;
  const grant = seen ? undefined : await waitForRoom(transport, lane, head);
  // Begun only now, so that the message holds all that has piled up during the wait.
  const attempt = (seen ?? grant) && beginAttempt(lane);
  if (attempt && seen) return arrive(transport, lane, attempt, { messageId: seen.message.id, at: seen.at });
  if (attempt && grant) return post(transport, lane, attempt, grant);
  grant?.now.cancel();
  grant?.later?.cancel();
}
