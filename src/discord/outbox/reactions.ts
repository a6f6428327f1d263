// Answers typed moves with reactions. A card whose reaction cannot be added, or not in time, is sent as a message.
import { RequestMethod, RESTJSONErrorCodes, Routes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { hasCode, isRetryable, held, type Try } from '../rest/failure.ts';
import type { Rest } from '../rest/rest.ts';
import type { Delivery } from './delivery.ts';

/** The most reactions that wait for one channel, which takes about four a second. */
const MAX_WAITING = 10;
const GIVE_UP_AFTER_MS = 4000;
const TIMEOUT_MS = 2000;
/** Each refusal counts towards a ban, so the player or channel that caused one gets no reactions for this long. */
const REFUSED_FOR_MS = 10 * 60_000;

export interface Reactions {
  add(delivery: Delivery): void;
  /** Takes the question off a game's waiting cards, since `newer` will ask another before they can be sent. */
  supersede(newer: Delivery): void;
  /** Sends all waiting cards as messages, and resolves when no reaction is under way. */
  drain(): Promise<unknown>;
}

export interface ReactionNeeds {
  rest: Rest;
  channels: ChannelCache;
  clock: Clock;
  monitor: Monitor;
}

export function createReactions(
  { rest: { api, budget, buckets }, channels, clock, monitor }: ReactionNeeds,
  sendAsMessage: (delivery: Delivery) => void,
): Reactions {
  const queues = new Map<string, { waiting: Delivery[]; done: Promise<void> }>();
  /** The keys are the ids of channels, and of players who have blocked the bot. */
  const refusedAt = new LRUCache<string, number>({ max: 1000 });
  const wasRefused = (id = ''): boolean => clock.monotonic() - (refusedAt.get(id) ?? -Infinity) < REFUSED_FOR_MS;
  const mayReact = ({ channelId, by }: Delivery): boolean =>
    channels.mayReact(channelId) !== false && !wasRefused(by) && !wasRefused(channelId);

  async function tryOnce({ channelId, reactTo = '', card }: Delivery, leftMs: number): Promise<Try> {
    const { granted, cancel } = budget.request({ priority: 'low', by: channelId });
    const timer = clock.after(leftMs, cancel);
    const grant = await granted.finally(() => timer.cancel());
    if (!grant) return held(GIVE_UP_AFTER_MS);
    const emoji = encodeURIComponent(card.delivery.reaction ?? '');
    const route = Routes.channelMessageOwnReaction(channelId, reactTo, emoji);
    const outcome = await grant.now.spend(() => api.asBot({ method: RequestMethod.Put, route, timeoutMs: TIMEOUT_MS }));
    if (!outcome.failed) buckets.note(channelId, 'react', outcome.headers);
    return outcome;
  }

  /** Returns whether the reaction has been added. */
  async function react(delivery: Delivery): Promise<boolean> {
    const { channelId, by = '', since, receivedAt } = delivery;
    const leftMs = (): number => since + GIVE_UP_AFTER_MS - clock.monotonic();
    const waitMs = buckets.waitMs(channelId, 'react');
    if (!mayReact(delivery) || leftMs() < Math.max(waitMs, 0)) return false;
    if (waitMs > 0) await clock.sleep(waitMs);
    const tried = await retry(() => tryOnce(delivery, leftMs()), {
      clock,
      repeats: isRetryable,
      giveUpAfterMs: leftMs(),
    });
    const now = clock.monotonic();
    if (tried.failed === 'blocked' && mayReact(delivery)) refusedAt.set(channelId, now);
    if (tried.failed && hasCode(tried, RESTJSONErrorCodes.ReactionWasBlocked)) refusedAt.set(by, now);
    if (!tried.failed && receivedAt !== undefined) monitor.replySeconds.observe((now - receivedAt) / 1000);
    return !tried.failed;
  }

  async function run(channelId: string, waiting: Delivery[]): Promise<void> {
    for (let [next] = waiting; next; [next] = waiting) {
      const hasReacted = await react(next);
      waiting.shift();
      if (hasReacted) next.advance({ kind: 'sent' });
      else sendAsMessage(next);
    }
    queues.delete(channelId);
  }

  return {
    add(delivery) {
      const { channelId } = delivery;
      const waiting = queues.get(channelId)?.waiting ?? [];
      if (!mayReact(delivery) || waiting.length >= MAX_WAITING) return sendAsMessage(delivery);
      waiting.push(delivery);
      if (!queues.has(channelId)) queues.set(channelId, { waiting, done: run(channelId, waiting) });
    },

    supersede({ channelId, sessionId }) {
      for (const waiting of queues.get(channelId)?.waiting ?? []) {
        const { language, lines, delivery } = waiting.card;
        if (waiting.sessionId === sessionId)
          waiting.card = { language, lines, delivery: { ...delivery, ephemeral: true } };
      }
    },

    drain() {
      for (const { waiting } of queues.values()) for (const delivery of waiting.splice(1)) sendAsMessage(delivery);
      return Promise.all([...queues.values()].map(({ done }) => done));
    },
  };
}
