import { RequestMethod } from 'discord.js';
import type { Parcel } from '../../sessions/ports.ts';
import { isAlive, originalOf } from '../link.ts';
import { render } from '../render.ts';
import { arrive, beginAttempt, endAttempt, giveUp, recover, type Attempt, type Courier } from './attempt.ts';
import { sendToChannel } from './channel.ts';
import type { Lane } from './lane.ts';
import { nextBatch } from './merge.ts';

/** If the reply fails, the next try goes to the channel. */
async function sendAsReply(courier: Courier, lane: Lane, attempt: Attempt): Promise<void> {
  const { reply } = attempt.last;
  const sent = await reply?.show(attempt.card, 'channel');
  if (sent) await arrive(courier, lane, attempt, { ...sent, token: reply?.token });
  else endAttempt(lane);
}

/** A private game has no channel to fall back on: a card answers a click, or replaces the answer to the last one. */
async function sendPrivately(courier: Courier, lane: Lane, attempt: Attempt): Promise<void> {
  const { link } = courier;
  const { sending, last, card, timeoutMs } = attempt;
  const { reply, token } = last;
  const sent = await reply?.show(card, 'player');
  if (sent) return arrive(courier, lane, attempt, { ...sent, token });
  if (!isAlive(token)) return giveUp(lane, attempt);
  const route = originalOf(link, token);
  const outcome = await link.api.byToken({ method: RequestMethod.Patch, route, body: render(card), timeoutMs });
  if (!outcome.failed) return arrive(courier, lane, attempt, { at: Date.now(), token });
  // Any other card can be overtaken by a newer one, but numbers have to be followed until they are hidden.
  if (outcome.failed === 'unsure' && last.card.flash) sending.mayBeUp = true;
  await recover(courier, lane, attempt, outcome);
}

/** One try at the front of the lane. What was not sent is still there afterwards. */
export async function sendNext(courier: Courier, lane: Lane, head: Parcel): Promise<void> {
  const reply = lane.sending ? undefined : nextBatch(lane.queue, lane.skipped).at(-1)?.reply;
  if (!head.isPrivate && !reply?.isFresh()) return sendToChannel(courier, lane, head);
  const attempt = beginAttempt(lane);
  if (attempt) await (head.isPrivate ? sendPrivately : sendAsReply)(courier, lane, attempt);
}
