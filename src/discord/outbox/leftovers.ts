import { RequestMethod, type APIMessage } from 'discord.js';
import type { Delivery, Outgoing } from '../../sessions/ports.ts';
import { hasNoAnswer } from '../api.ts';
import { historyAfter } from '../history.ts';
import { renderText } from '../render.ts';
import { callAsBot, retry, isAlive, originalOf, type Transport } from '../transport.ts';
import { postCall } from './channel.ts';
import { COVER, hide, type Hidden } from './hide.ts';

const MOST_SEARCHED = 1000;
/** A restart may well fall into a bad minute of Discord's, and a wrong guess here leaves numbers up or doubles a card. */
const SEARCH_FOR_MS = 60_000;

/** `unknown` when there is no telling, and `unanswered` when there may be in a moment. */
type Found = APIMessage | 'none' | 'unknown' | 'unanswered';

/** A card that was merged with earlier ones is the end of its message. */
const shows = (message: APIMessage, { card }: Outgoing): boolean => message.content.endsWith(renderText(card));

async function patiently(search: () => Promise<Found>): Promise<Found> {
  const giveUpAt = Date.now() + SEARCH_FOR_MS;
  for (;;) {
    // Each search pauses between its own tries.
    const found = await search();
    if (found !== 'unanswered' || Date.now() > giveUpAt) return found;
  }
}

async function findInHistory(transport: Transport, botId: string, outgoing: Outgoing): Promise<Found> {
  const history = historyAfter(transport, outgoing.card.flash ? 'hide' : 'reply', outgoing.channelId, outgoing.after);
  let searched = 0;
  try {
    for await (const message of history) {
      if (message.author.id === botId && shows(message, outgoing)) return message;
      if (++searched === MOST_SEARCHED) return 'unknown';
    }
  } catch {
    return 'unanswered';
  }
  // A history that the bot may not read looks empty.
  return searched > 0 ? 'none' : 'unknown';
}

/** Discord answers a repeated nonce with the earlier message. If there was none, a harmless cover is posted. */
async function findByNonce(transport: Transport, outgoing: Outgoing): Promise<Found> {
  const outcome = await retry(() => callAsBot<APIMessage>(transport, 'hide', postCall(outgoing, COVER)));
  if (!outcome.failed) return outcome.body.content === renderText(COVER) ? 'none' : outcome.body;
  if (hasNoAnswer(outcome)) return 'unanswered';
  return outcome.failed === 'gone' ? 'none' : 'unknown';
}

async function findByToken(transport: Transport, outgoing: Outgoing): Promise<Found> {
  if (!isAlive(outgoing.token)) return 'unknown';
  const call = { method: RequestMethod.Get, route: originalOf(transport, outgoing.token) };
  const reply = await retry(() => transport.api.byToken<APIMessage>(call));
  if (!reply.failed) return shows(reply.body, outgoing) ? reply.body : 'none';
  return hasNoAnswer(reply) ? 'unanswered' : 'none';
}

/** Whether the numbers are surely gone from the screen, or out of anyone's reach. */
async function cover(transport: Transport, botId: string, outgoing: Outgoing): Promise<boolean> {
  const { channelId, reach, token } = outgoing;
  const coverAt = (where: { messageId?: string; token?: Outgoing['token'] }): Promise<Hidden> =>
    hide(transport, { channelId, reach, ...where }, () => COVER);

  const messageId = outgoing.leftover?.messageId;
  if (reach === 'tokens') return (await coverAt({ token })) !== 'stuck';
  if (messageId !== undefined) return (await coverAt({ messageId })) !== 'stuck';

  // The token's reply may be a deferral, with the numbers elsewhere, so the channel is searched as well.
  const byToken = await coverAt({ token });
  let found = await patiently(() => findInHistory(transport, botId, outgoing));
  if (found === 'unknown' || found === 'unanswered')
    found = typeof byToken === 'object' ? 'none' : await patiently(() => findByNonce(transport, outgoing));
  if (typeof found === 'object') return (await coverAt({ messageId: found.id })) !== 'stuck';
  return found === 'none' && byToken !== 'stuck';
}

/** Hides numbers that the last process may have left on screen, even if it never learnt their message's id. */
export async function coverLeftover(transport: Transport, botId: string, outgoing: Outgoing): Promise<Delivery> {
  return (await cover(transport, botId, outgoing)) ? { kind: 'withdrawn' } : { kind: 'failed', mayShow: true };
}

/** Whether the last process got this card out before it died. If unsure, the nonce guards the second send. */
export async function wasShown(transport: Transport, botId: string, outgoing: Outgoing): Promise<boolean> {
  if (typeof (await patiently(() => findByToken(transport, outgoing))) === 'object') return true;
  return (
    outgoing.reach === 'channel' &&
    typeof (await patiently(() => findInHistory(transport, botId, outgoing))) === 'object'
  );
}
