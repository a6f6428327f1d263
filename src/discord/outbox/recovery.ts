// Finds the message of a card whose id was never learnt, because the process died or the response was lost for longer
// than a nonce lasts. A wrong guess here would leave a flash showing or double a card.
import { RequestMethod, Routes, type APIMessage } from 'discord.js';
import type { MessageRef } from '../../engine/ports/reply.ts';
import type { Clock } from '../../platform/clock.ts';
import { retry } from '../../platform/retry.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { URGENT, type MessageClient } from '../messages/client.ts';
import { readPage } from '../messages/history.ts';
import { endsWithCard, isOwnMessage, showsCard } from '../messages/own-message.ts';
import type { Claim } from '../rest/budget.ts';
import { isRetryable, type Failure } from '../rest/failure.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';
import { isFlash, type Delivery } from './delivery.ts';
import { coverFor, type Hidden, type Hide } from './hide.ts';
import type { LateEdits } from './late-edits.ts';

const MAX_PAGES = 10;
/** How often one kind of search is tried, which takes about a minute. A broken route must not stop the others. */
const MAX_TRIES = 12;
const MAX_TRIES_AFTER_OUTAGE = 4;

export interface Recovery {
  /** The message that shows this card, if one is found. If that cannot be told, the nonce guards a second send. */
  find(delivery: Delivery): Promise<APIMessage | undefined>;
  /** Covers a flash that may be showing. Returns whether it is surely gone, or out of anyone's reach. */
  cover(flash: Delivery): Promise<boolean>;
}

interface Needs {
  botId: string;
  rest: Rest;
  client: MessageClient;
  hide: Hide;
  lateEdits: LateEdits;
  channels: ChannelCache;
  clock: Clock;
}

/** What a search came to. With `unknown`, Discord has answered but there is no telling. A failure got no answer. */
type Search = { failed?: undefined; found: APIMessage | 'none' | 'unknown' } | Failure;

const messageOf = (search: Search): APIMessage | undefined =>
  !search.failed && typeof search.found === 'object' ? search.found : undefined;

const claimFor = (delivery: Delivery): Claim =>
  isFlash(delivery) ? URGENT : { priority: 'reply', by: delivery.by ?? '' };

export function createRecovery({ botId, rest, client, hide, lateEdits, channels, clock }: Needs): Recovery {
  async function findByToken({ routes, card }: Delivery): Promise<Search> {
    const [route] = client.routesTo(routes.addressOf({ token: routes.ownToken() }));
    if (!route) return { found: 'unknown' };
    const read = await client.request(route, { method: RequestMethod.Get });
    if (!read.failed) return { found: endsWithCard(read.message, card) ? read.message : 'none' };
    return isRetryable(read) ? read : { found: 'none' };
  }

  async function findInHistory(delivery: Delivery): Promise<Search> {
    const { channelId, card } = delivery;
    for (let pages = 0, { after } = delivery; pages < MAX_PAGES; pages++) {
      const page = await readPage(channels, { channelId, after }, (call) => callAsBot(rest, claimFor(delivery), call));
      if (page.failed) return isRetryable(page) ? page : { found: 'unknown' };
      // A history that the bot may not read looks empty, and just after a start its permissions are not known yet.
      if (pages === 0 && page.messages.length === 0 && !channels.mayReadHistory(channelId)) return { found: 'unknown' };
      const found = page.messages.find((message) => isOwnMessage(message, botId) && endsWithCard(message, card));
      if (found || page.next === undefined) return { found: found ?? 'none' };
      after = page.next;
    }
    return { found: 'unknown' };
  }

  /** Posts the cover with the flash's nonce. Discord answers with the flash's message, if there is one. */
  async function findByNonce(flash: Delivery): Promise<Search> {
    const card = coverFor(flash);
    const posted = await client.post(flash, { card }, URGENT);
    if (!posted.failed) return { found: showsCard(posted.message, card) ? 'none' : posted.message };
    return isRetryable(posted) ? posted : { found: posted.failed === 'gone' ? 'none' : 'unknown' };
  }

  /** Searches the history, and failing that asks by nonce. It goes on for as long as Discord does not answer. */
  function findFlash(flash: Delivery, mayPostCover: boolean): Promise<Search> {
    async function look(failures: number): Promise<Search> {
      const inHistory = await findInHistory(flash);
      if (inHistory.failed ? failures < MAX_TRIES : inHistory.found !== 'unknown') return inHistory;
      const byNonce: Search = mayPostCover ? await findByNonce(flash) : { found: 'none' };
      if (byNonce.failed || messageOf(byNonce) || !inHistory.failed) return byNonce;
      // Discord has just come back, perhaps after longer than a nonce lasts.
      const again = await findInHistory(flash);
      return again.failed ? byNonce : again;
    }
    return retry(look, { clock, repeats: () => true, pace: 'urgent' });
  }

  return {
    async find(delivery) {
      const { hasChannelRoute } = delivery.routes;
      const rules = { clock, repeats: isRetryable };
      const readChannel = { method: RequestMethod.Get, route: Routes.channel(delivery.channelId) };
      for (const find of hasChannelRoute ? [findByToken, findInHistory] : [findByToken]) {
        let search = await retry(() => find(delivery), { ...rules, maxTries: MAX_TRIES });
        if (search.failed && hasChannelRoute) {
          // Either this route is broken, or there is an outage, which may outlast the nonce and so is waited out.
          await retry(() => callAsBot(rest, claimFor(delivery), readChannel), rules);
          search = await retry(() => find(delivery), { ...rules, maxTries: MAX_TRIES_AFTER_OUTAGE });
        }
        if (messageOf(search)) return messageOf(search);
      }
      return undefined;
    },

    async cover(flash) {
      const { routes, state, card } = flash;
      const target = routes.editTarget();
      const token = routes.ownToken() ?? target?.token;
      const coverAt = (message: MessageRef): Promise<Hidden> => hide(routes.addressOf(message), () => coverFor(flash));

      // The process that sent this edit never learnt what became of it, so it may still land on top of the cover.
      if (state.name === 'recovered' && target) lateEdits.watchFor(routes.addressOf({ ...target, token }), card);

      if (!routes.hasChannelRoute) {
        const hidden = await coverAt({ ...target, token });
        return (hidden === 'noRoute' && target ? await coverAt(target) : hidden) !== 'refused';
      }
      const known =
        state.name === 'recovered' && state.messageId !== undefined ? { messageId: state.messageId } : target;
      if (known?.messageId !== undefined) return (await coverAt(known)) !== 'refused';

      // The token may lead to a deferral while the flash is in a message of its own, so the channel is searched too.
      const byToken = await coverAt({ token });
      const search = await findFlash(flash, typeof byToken !== 'object');
      const message = messageOf(search);
      if (message) return (await coverAt({ messageId: message.id })) !== 'refused';
      return !search.failed && search.found === 'none' && byToken !== 'refused';
    },
  };
}
