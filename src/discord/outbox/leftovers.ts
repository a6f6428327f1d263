import { RequestMethod, type APIMessage } from 'discord.js';
import type { Parcel } from '../../sessions/ports.ts';
import { messagesAfter, PAGE } from '../history.ts';
import { callAsBot, insist, isAlive, originalOf, type Link } from '../link.ts';
import { renderLine, renderText } from '../render.ts';
import { COVER, hide, type Hidden } from './hide.ts';
import { postCall, type Courier } from './send.ts';

/** A card that was merged with earlier ones is the end of its message. */
const shows = (message: APIMessage, { card }: Parcel): boolean => message.content.endsWith(renderText(card));

/** `unknown` when the history cannot be read, or is too long to say. */
async function findInHistory(link: Link, botId: string, parcel: Parcel): Promise<APIMessage | 'none' | 'unknown'> {
  const page = await messagesAfter(link, parcel.card.flash ? 'hide' : 'reply', parcel.channelId, parcel.after).catch(
    () => [],
  );
  const found = page.find((message) => message.author.id === botId && shows(message, parcel));
  return found ?? (page.length > 0 && page.length < PAGE ? 'none' : 'unknown');
}

/** Discord answers a repeated nonce with the earlier message. If there was none, a harmless cover is posted. */
async function findByNonce(link: Link, parcel: Parcel): Promise<APIMessage | 'none' | 'unknown'> {
  const outcome = await insist(() => callAsBot<APIMessage>(link, 'hide', postCall(parcel, COVER)));
  if (outcome.failed) return outcome.failed === 'gone' ? 'none' : 'unknown';
  return outcome.body.content === COVER.lines.map(renderLine).join('\n') ? 'none' : outcome.body;
}

/** Hides numbers that the last process may have left on screen, even if it never learnt their message's id. */
export async function coverLeftover({ link, buckets }: Courier, botId: string, parcel: Parcel): Promise<void> {
  const cover = (messageId?: string, token?: Parcel['token']): Promise<Hidden> =>
    hide(link, buckets, { channelId: parcel.channelId, isPrivate: parcel.isPrivate, messageId, token }, () => COVER);

  const known = parcel.leftover?.messageId;
  // The token is only trusted where there is nothing else: its reply may be a deferral, with the numbers elsewhere.
  let hidden = await (known === undefined || parcel.isPrivate ? cover(undefined, parcel.token) : cover(known));
  if (known === undefined && !parcel.isPrivate) {
    let found = await findInHistory(link, botId, parcel);
    if (found === 'unknown' && typeof hidden !== 'object') found = await findByNonce(link, parcel);
    if (typeof found === 'object') hidden = await cover(found.id);
  }
  parcel.report(hidden === 'stuck' ? { kind: 'failed', mayShow: true } : { kind: 'withdrawn' });
}

/** Whether the last process got this card out before it died. If unsure, the nonce guards the second send. */
export async function wasShown(link: Link, botId: string, parcel: Parcel): Promise<boolean> {
  const { token } = parcel;
  if (isAlive(token)) {
    const reply = await insist(() =>
      link.api.byToken<APIMessage>({ method: RequestMethod.Get, route: originalOf(link, token) }),
    );
    if (!reply.failed && shows(reply.body, parcel)) return true;
  }
  return !parcel.isPrivate && typeof (await findInHistory(link, botId, parcel)) === 'object';
}
