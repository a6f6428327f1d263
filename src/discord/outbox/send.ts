import { RequestMethod } from 'discord.js';
import type { Outgoing } from '../../sessions/ports.ts';
import { render } from '../render.ts';
import { isAlive, originalOf, type Transport } from '../transport.ts';
import { arrive, beginAttempt, endAttempt, giveUp, recover, type Attempt } from './attempt.ts';
import { sendToChannel } from './channel.ts';
import type { Lane } from './lane.ts';
import { nextBatch } from './merge.ts';

/** If the reply fails, the next try goes to the channel. */
async function sendAsReply(transport: Transport, lane: Lane, attempt: Attempt): Promise<void> {
  const { reply } = attempt.last;
  const sent = await reply?.show(attempt.card, 'channel');
  if (sent) await arrive(transport, lane, attempt, { ...sent, token: reply?.token });
  else endAttempt(lane);
}

/** With no channel to fall back on, a card answers a click, or replaces the answer to the last one. */
async function sendByToken(transport: Transport, lane: Lane, attempt: Attempt): Promise<void> {
  const { sending, last, card, timeoutMs } = attempt;
  const { reply, token } = last;
  const sent = await reply?.show(card, last.seenBy);
  if (sent) return arrive(transport, lane, attempt, { ...sent, token });
  if (!isAlive(token)) return giveUp(lane, attempt);
  const route = originalOf(transport, token);
  const outcome = await transport.api.byToken({ method: RequestMethod.Patch, route, body: render(card), timeoutMs });
  if (!outcome.failed) return arrive(transport, lane, attempt, { at: Date.now(), token });
  // Any other card can be overtaken by a newer one, but numbers have to be followed until they are hidden.
  if (outcome.failed === 'unsure' && last.card.flash) sending.mayBeUp = true;
  await recover(transport, lane, attempt, outcome);
}

/** One try at the front of the lane. What was not sent is still there afterwards. */
export async function sendNext(transport: Transport, lane: Lane, head: Outgoing): Promise<void> {
  const reply = lane.sending ? undefined : nextBatch(lane.queue, lane.skipped).at(-1)?.reply;
  if (head.reach === 'channel' && !reply?.isFresh()) return sendToChannel(transport, lane, head);
  const attempt = beginAttempt(lane);
  if (attempt) await (head.reach === 'tokens' ? sendByToken : sendAsReply)(transport, lane, attempt);
}
