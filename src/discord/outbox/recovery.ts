// Finds a message whose id was never learnt: the process died, or the answer was lost for longer than a nonce lasts.
import { RequestMethod, Routes, type APIMessage } from 'discord.js';
import type { DeliveryEvent } from '../../engine/ports/outbox.ts';
import type { MessageRef } from '../../engine/ports/reply.ts';
import { retry } from '../../platform/retry.ts';
import { textsOf } from '../messages/automod.ts';
import { readPage } from '../messages/history.ts';
import { render, renderText } from '../render/render.ts';
import type { Claim } from '../rest/budget.ts';
import { hasNoAnswer, type Failure } from '../rest/failure.ts';
import { callAsBot } from '../rest/rest.ts';
import { isAlive, originalOf, type Queued, type Transport } from '../transport.ts';
import { coverFor, hide, type Hidden } from './hide.ts';
import { postCall } from './post.ts';

const MAX_PAGES = 10;
/** About a minute. A wrong guess here leaves numbers up or doubles a card, but one broken route must not stop the rest. */
const PATIENTLY = { repeats: hasNoAnswer, maxTries: 12 };
const TRIES_ONCE_BACK = 4;
const HIDING: Claim = { priority: 'hide', by: '' };

const claimFor = ({ card, by = '' }: Queued): Claim => (card.delivery.flash ? HIDING : { priority: 'reply', by });

/** It is `unknown` when there is no telling. */
type Search = { failed?: undefined; found: APIMessage | 'none' | 'unknown' } | Failure;

const isFound = (search: Search): search is { found: APIMessage } => !search.failed && typeof search.found === 'object';

/** A card that was merged with earlier ones is the end of its message. */
const shows = (message: APIMessage, { card }: Queued): boolean =>
  textsOf(card).some((text) => message.content.endsWith(text));

async function findInHistory(transport: Transport, outgoing: Queued): Promise<Search> {
  const claim = claimFor(outgoing);
  for (let pages = 0, { after } = outgoing; pages < MAX_PAGES; pages++) {
    const page = await readPage(transport, outgoing.channelId, after, (call) => callAsBot(transport, claim, call));
    if (page.failed) return hasNoAnswer(page) ? page : { found: 'unknown' };
    // A history that the bot may not read looks empty, and at a start its permissions are not known yet.
    if (pages === 0 && page.messages.length === 0 && !transport.channels.mayReadHistory(outgoing.channelId))
      return { found: 'unknown' };
    const found = page.messages.find((message) => message.author.id === transport.botId && shows(message, outgoing));
    if (found || page.next === undefined) return { found: found ?? 'none' };
    after = page.next;
  }
  return { found: 'unknown' };
}

/** Discord answers a repeated nonce with the earlier message. If there was none, a harmless cover is posted. */
async function findByNonce(transport: Transport, outgoing: Queued): Promise<Search> {
  const cover = coverFor(outgoing);
  const outcome = await callAsBot<APIMessage>(transport, HIDING, postCall(outgoing, render(cover)));
  if (!outcome.failed) return { found: outcome.body.content === renderText(cover) ? 'none' : outcome.body };
  return hasNoAnswer(outcome) ? outcome : { found: outcome.failed === 'gone' ? 'none' : 'unknown' };
}

async function findByToken(transport: Transport, outgoing: Queued): Promise<Search> {
  if (!isAlive(transport, outgoing.token)) return { found: 'unknown' };
  const call = { method: RequestMethod.Get, route: originalOf(transport, outgoing.token) };
  const reply = await transport.api.byToken<APIMessage>(call);
  if (!reply.failed) return { found: shows(reply.body, outgoing) ? reply.body : 'none' };
  return hasNoAnswer(reply) ? reply : { found: 'none' };
}

/** Goes on for as long as Discord does not answer. */
function findNumbers(transport: Transport, outgoing: Queued, isReplyCovered: boolean): Promise<Search> {
  async function look(failures: number): Promise<Search> {
    const inHistory = await findInHistory(transport, outgoing);
    if (inHistory.failed ? failures < PATIENTLY.maxTries : inHistory.found !== 'unknown') return inHistory;
    const other: Search = isReplyCovered ? { found: 'none' } : await findByNonce(transport, outgoing);
    if (other.failed || isFound(other) || !inHistory.failed) return other;
    // Discord has just come back, perhaps after longer than a nonce lasts.
    const again = await findInHistory(transport, outgoing);
    return again.failed ? other : again;
  }
  return retry(look, { repeats: () => true, pace: 'urgent' });
}

/** Whether the numbers are surely gone from the screen, or out of anyone's reach. */
async function cover(transport: Transport, outgoing: Queued): Promise<boolean> {
  const { channelId, reach, editTarget, token = editTarget?.token } = outgoing;
  const coverAt = (where: MessageRef): Promise<Hidden> =>
    hide(transport, { channelId, reach, ...where }, () => coverFor(outgoing));

  // The process that sent this edit never learnt what became of it, so it may still land on top of the cover.
  if (outgoing.recovered && editTarget)
    transport.lateEdits.watchFor({ channelId, reach, ...editTarget, token }, outgoing.card);

  const messageId = outgoing.recovered?.messageId;
  if (reach === 'tokens') {
    const hidden = await coverAt({ ...editTarget, token });
    return (hidden === 'absent' && editTarget ? await coverAt(editTarget) : hidden) !== 'stuck';
  }
  if (messageId !== undefined) return (await coverAt({ messageId })) !== 'stuck';
  if (editTarget?.messageId !== undefined) return (await coverAt(editTarget)) !== 'stuck';

  // The token's reply may be a deferral, with the numbers elsewhere, so the channel is searched as well.
  const byToken = await coverAt({ token });
  const search = await findNumbers(transport, outgoing, typeof byToken === 'object');
  const found = search.failed ? 'unknown' : search.found;
  if (typeof found === 'object') return (await coverAt({ messageId: found.id })) !== 'stuck';
  return found === 'none' && byToken !== 'stuck';
}

/** Hides numbers that may be on screen, without asking their question. */
export async function coverNumbers(transport: Transport, outgoing: Queued): Promise<DeliveryEvent> {
  return (await cover(transport, outgoing)) ? { kind: 'withdrawn' } : { kind: 'failed', mayShow: true };
}

/** This card's message, if it got out. If that cannot be told although Discord answers, the nonce guards the second send. */
export async function findShown(transport: Transport, outgoing: Queued): Promise<APIMessage | undefined> {
  const ways = outgoing.reach === 'channel' ? [findByToken, findInHistory] : [findByToken];
  const channel = { method: RequestMethod.Get, route: Routes.channel(outgoing.channelId) };
  for (const find of ways) {
    let search = await retry(() => find(transport, outgoing), PATIENTLY);
    // Either this route is broken, or it is an outage, which may last longer than a nonce.
    if (search.failed && outgoing.reach === 'channel') {
      await retry(() => callAsBot(transport, claimFor(outgoing), channel), { repeats: hasNoAnswer });
      search = await retry(() => find(transport, outgoing), { ...PATIENTLY, maxTries: TRIES_ONCE_BACK });
    }
    if (isFound(search)) return search.found;
  }
  return undefined;
}
