// Removes the buttons from a card, and turns it grey, once its game has a newer one in another message. Nobody waits
// for that, so by the channel it uses only what would otherwise be left over of the rate limits.
import { RequestMethod, type APIMessage } from 'discord.js';
import type { Clock, Timer } from '../../platform/clock.ts';
import { pauseMs } from '../../platform/retry.ts';
import type { Button, LocalizedCard } from '../../view/card.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { MessageAddress, MessageClient, MessageRoute } from '../messages/client.ts';
import { readPage } from '../messages/history.ts';
import { cardOn, customIdsOn, sessionIdOn } from '../messages/own-message.ts';
import type { Slot } from '../rest/budget.ts';
import { isRetryable, isMessageGone, type Failure, type Try } from '../rest/failure.ts';
import type { Rest } from '../rest/rest.ts';

const POLL_MS = 100;
const MAX_AT_ONCE = 10;
const MAX_WAITING = 5000;
const MAX_TRIES = 4;
const GIVE_UP_AFTER_MS = 10 * 60_000;

interface StaleCard {
  address: MessageAddress;
  sessionId: string;
  /** The text that the message is to keep. An edit replaces all of it, so without this it is read from the message. */
  card?: LocalizedCard;
  /** The buttons that take the place of the card's own. */
  buttons?: Button<never>[];
  /** If the address leads to no message, the game's cards are looked for between these two message ids. */
  after?: string;
  before?: string;
}

/** The times are by the monotonic clock. */
interface Job extends StaleCard {
  failures: number;
  notBefore: number;
  giveUpAt: number;
}

export interface StaleButtons {
  remove(card: StaleCard): void;
  /** Drops what is waiting, and takes on nothing more. */
  stop(): void;
}

export interface StaleButtonNeeds {
  botId: string;
  rest: Rest;
  client: MessageClient;
  channels: ChannelCache;
  clock: Clock;
}

export function createStaleButtons(
  { botId, rest: { api, budget, buckets }, client, channels, clock }: StaleButtonNeeds,
  hasUnsentCards: (channelId: string) => boolean,
): StaleButtons {
  const waiting = new Set<Job>();
  /** The channels that have a request under way. */
  const busy = new Set<string>();
  let timer: Timer | undefined;
  let isStopped = false;

  function enqueue(job: Job): void {
    if (isStopped || waiting.size >= MAX_WAITING) return;
    waiting.add(job);
    timer ??= clock.every(POLL_MS, poll);
  }

  const remove = (card: StaleCard): void =>
    enqueue({ ...card, failures: 0, notBefore: 0, giveUpAt: clock.monotonic() + GIVE_UP_AFTER_MS });

  function removeFrom(message: APIMessage, job: Job): void {
    const card = job.card ?? cardOn(message);
    if (card && customIdsOn(message).length > 0)
      remove({ ...job, card, address: { ...job.address, messageId: message.id } });
  }

  /** Edits the message, or reads it if its text is not known yet. */
  async function edit(job: Job, route: MessageRoute, slot?: Slot): Promise<Try> {
    const card = job.card && { ...job.card, accent: 'grey' as const, buttons: job.buttons };
    const method = card ? RequestMethod.Patch : RequestMethod.Get;
    const result = await client.request(route, { method, card, isLowPriority: true }, slot);
    if (!card && !result.failed) removeFrom(result.message, job);
    return result;
  }

  async function search(job: Job, slot: Slot): Promise<Try> {
    const { address, sessionId, after, before } = job;
    if (after === undefined || before === undefined) return {};
    const page = await readPage(channels, { channelId: address.channelId, after }, (call) =>
      slot.spend(() => api.asBot({ ...call, isLowPriority: true })),
    );
    for (const message of page.failed ? [] : page.messages) {
      if (BigInt(message.id) < BigInt(before) && sessionIdOn(message, botId) === sessionId) removeFrom(message, job);
    }
    return page;
  }

  function tryAgain(job: Job, failure: Failure): void {
    const failures = job.failures + Number(failure.failed !== 'held');
    const notBefore = clock.monotonic() + Math.max(failure.retryMs ?? 0, pauseMs('ordinary', failures + 2));
    const isTokenDead = failure.failed === 'gone' && job.address.token && !isMessageGone(failure);
    if (isTokenDead) enqueue({ ...job, address: { ...job.address, token: undefined } });
    else if (isRetryable(failure) && failures < MAX_TRIES) enqueue({ ...job, failures, notBefore });
  }

  async function track(job: Job, request: Promise<Try>): Promise<void> {
    waiting.delete(job);
    busy.add(job.address.channelId);
    const tried = await request;
    busy.delete(job.address.channelId);
    if (tried.failed) tryAgain(job, tried);
  }

  function poll(): void {
    const now = clock.monotonic();
    let hasBudget = true;
    for (const job of waiting) {
      const { channelId, hasChannelRoute } = job.address;
      if (busy.size >= MAX_AT_ONCE) break;
      if (now < job.notBefore || busy.has(channelId)) continue;
      const [route] = client.routesTo(job.address);
      // A read that Discord refuses counts towards a ban.
      const mayNotRead = route?.by === 'channel' && !job.card && channels.mayReadHistory(channelId) === false;
      if (now > job.giveUpAt || (!route && !hasChannelRoute) || mayNotRead) waiting.delete(job);
      else if (route?.by === 'token') void track(job, edit(job, route));
      else if (hasBudget && !hasUnsentCards(channelId) && buckets.hasSpareEdit(channelId)) {
        const slot = budget.spare();
        if (slot) void track(job, route ? edit(job, route, slot) : search(job, slot));
        else hasBudget = false;
      }
    }
    if (waiting.size > 0) return;
    timer?.cancel();
    timer = undefined;
  }

  return {
    remove,
    stop() {
      isStopped = true;
      waiting.clear();
    },
  };
}
