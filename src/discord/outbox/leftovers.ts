import { RequestMethod, type APIMessage } from 'discord.js';
import type { Parcel } from '../../sessions/ports.ts';
import { hasNoAnswer } from '../api.ts';
import { historyAfter } from '../history.ts';
import { callAsBot, retry, isAlive, originalOf, type Transport } from '../transport.ts';
import { renderText } from '../render.ts';
import { postCall } from './channel.ts';
import { COVER, hide, type Hidden } from './hide.ts';

const MOST_SEARCHED = 1000;
/** A restart may well fall into a bad minute of Discord's, and a wrong guess here leaves numbers up or doubles a card. */
const SEARCH_FOR_MS = 60_000;

/** `unknown` when there is no telling, and `unanswered` when there may be in a moment. */
type Found = APIMessage | 'none' | 'unknown' | 'unanswered';

/** A card that was merged with earlier ones is the end of its message. */
const shows = (message: APIMessage, { card }: Parcel): boolean => message.content.endsWith(renderText(card));

async function patiently(search: () => Promise<Found>): Promise<Found> {
  const giveUpAt = Date.now() + SEARCH_FOR_MS;
  for (;;) {
    // Each search pauses between its own tries.
    const found = await search();
    if (found !== 'unanswered' || Date.now() > giveUpAt) return found;
  }
}

async function findInHistory(transport: Transport, botId: string, parcel: Parcel): Promise<Found> {
  const history = historyAfter(transport, parcel.card.flash ? 'hide' : 'reply', parcel.channelId, parcel.after);
  let searched = 0;
  try {
    for await (const message of history) {
      if (message.author.id === botId && shows(message, parcel)) return message;
      if (++searched === MOST_SEARCHED) return 'unknown';
    }
  } catch {
    return 'unanswered';
  }
  // A history that the bot may not read looks empty.
  return searched > 0 ? 'none' : 'unknown';
}

/** Discord answers a repeated nonce with the earlier message. If there was none, a harmless cover is posted. */
async function findByNonce(transport: Transport, parcel: Parcel): Promise<Found> {
  const outcome = await retry(() => callAsBot<APIMessage>(transport, 'hide', postCall(parcel, COVER)));
  if (!outcome.failed) return outcome.body.content === renderText(COVER) ? 'none' : outcome.body;
  if (hasNoAnswer(outcome)) return 'unanswered';
  return outcome.failed === 'gone' ? 'none' : 'unknown';
}

async function findByToken(transport: Transport, parcel: Parcel): Promise<Found> {
  if (!isAlive(parcel.token)) return 'unknown';
  const call = { method: RequestMethod.Get, route: originalOf(transport, parcel.token) };
  const reply = await retry(() => transport.api.byToken<APIMessage>(call));
  if (!reply.failed) return shows(reply.body, parcel) ? reply.body : 'none';
  return hasNoAnswer(reply) ? 'unanswered' : 'none';
}

/** Whether the numbers are surely gone from the screen, or out of anyone's reach. */
async function cover(transport: Transport, botId: string, parcel: Parcel): Promise<boolean> {
  const { channelId, isPrivate, token } = parcel;
  const coverAt = (where: { messageId?: string; token?: Parcel['token'] }): Promise<Hidden> =>
    hide(transport, { channelId, isPrivate, ...where }, () => COVER);

  const messageId = parcel.leftover?.messageId;
  if (isPrivate) return (await coverAt({ token })) !== 'stuck';
  if (messageId !== undefined) return (await coverAt({ messageId })) !== 'stuck';

  // The token's reply may be a deferral, with the numbers elsewhere, so the channel is searched as well.
  const byToken = await coverAt({ token });
  let found = await patiently(() => findInHistory(transport, botId, parcel));
  if (found === 'unknown' || found === 'unanswered')
    found = typeof byToken === 'object' ? 'none' : await patiently(() => findByNonce(transport, parcel));
  if (typeof found === 'object') return (await coverAt({ messageId: found.id })) !== 'stuck';
  return found === 'none' && byToken !== 'stuck';
}

/** Hides numbers that the last process may have left on screen, even if it never learnt their message's id. */
export async function coverLeftover(transport: Transport, botId: string, parcel: Parcel): Promise<void> {
  parcel.report((await cover(transport, botId, parcel)) ? { kind: 'withdrawn' } : { kind: 'failed', mayShow: true });
}

/** Whether the last process got this card out before it died. If unsure, the nonce guards the second send. */
export async function wasShown(transport: Transport, botId: string, parcel: Parcel): Promise<boolean> {
  if (typeof (await patiently(() => findByToken(transport, parcel))) === 'object') return true;
  return !parcel.isPrivate && typeof (await patiently(() => findInHistory(transport, botId, parcel))) === 'object';
}
