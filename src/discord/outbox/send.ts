import { RequestMethod } from 'discord.js';
import type { Outgoing } from '../../sessions/ports.ts';
import type { Try } from '../failure.ts';
import { render } from '../render.ts';
import { isAlive, originalOf, type Transport } from '../transport.ts';
import { afterFailure, arrive, beginAttempt, endAttempt, finish, giveUp, search, type Attempt } from './attempt.ts';
import { sendToChannel } from './channel.ts';
import type { Lane } from './lane.ts';
import { nextBatch } from './merge.ts';

/** The other copy of the bot has started this game too, and it is that one which the player sees. */
const isRivalsStart = ({ reply, from }: Outgoing): boolean => reply?.status() === 'taken' && from?.revision === 1;

function disown(lane: Lane, { sending, last }: Attempt): Try {
  // Older cards that were to share its message still have to go.
  finish(lane, { ...sending, batch: [last], skipped: 0 }, { kind: 'disowned' });
  endAttempt(lane);
  return {};
}

/** If the reply fails, the next try goes to the channel. */
async function sendAsReply(transport: Transport, lane: Lane, attempt: Attempt): Promise<Try> {
  const { last, card } = attempt;
  const sent = await last.reply?.show(card, 'channel');
  if (sent) return arrive(transport, lane, attempt, { ...sent, token: last.reply?.token });
  if (isRivalsStart(last)) return disown(lane, attempt);
  if (last.reply?.status() === 'unsure') return search(transport, lane, attempt);
  endAttempt(lane);
  return {};
}

/** With no channel to fall back on, a card answers a click, or replaces the answer to the last one. */
async function sendByToken(transport: Transport, lane: Lane, attempt: Attempt): Promise<Try> {
  const { sending, last, card, timeoutMs } = attempt;
  const { reply, token } = last;
  const sent = await reply?.show(card, last.seenBy);
  if (sent) return arrive(transport, lane, attempt, { ...sent, token });
  if (isRivalsStart(last)) return disown(lane, attempt);
  if (!isAlive(transport, token)) return giveUp(lane, attempt);
  const route = originalOf(transport, token);
  const outcome = await transport.api.byToken({ method: RequestMethod.Patch, route, body: render(card), timeoutMs });
  if (!outcome.failed) return arrive(transport, lane, attempt, { at: performance.now(), token });
  // Any other card can be overtaken by a newer one, but numbers have to be followed until they are hidden.
  if (last.card.flash && (outcome.failed === 'unsure' || reply?.status() === 'unsure'))
    sending.mayBeUpSince ??= performance.now();
  return afterFailure(transport, lane, attempt, outcome);
}

/** One try at the front of the lane. What was not sent is still there afterwards. */
export async function sendNext(transport: Transport, lane: Lane, head: Outgoing): Promise<Try> {
  const last = lane.sending ? undefined : nextBatch(lane.queue, lane.skipped).at(-1);
  if (head.reach === 'channel' && !last?.reply?.isFresh() && !(last && isRivalsStart(last)))
    return sendToChannel(transport, lane, head);
  const attempt = beginAttempt(lane);
  return attempt ? (head.reach === 'tokens' ? sendByToken : sendAsReply)(transport, lane, attempt) : {};
}
