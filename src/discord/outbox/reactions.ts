// Answers typed moves with reactions. Whatever cannot go that way, or not in time, is handed back to be written.
import { setTimeout as sleep } from 'node:timers/promises';
import { LimitedCollection, RequestMethod, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { OnDelivery } from '../../engine/ports/outbox.ts';
import { retry } from '../../platform/retry.ts';
import { hasCode, hasNoAnswer, held, type Try } from '../rest/failure.ts';
import type { Queued, Transport } from '../transport.ts';

/** A channel takes about four a second. */
const MAX_WAITING = 10;
const GIVE_UP_AFTER_MS = 4000;
const TIMEOUT_MS = 2000;
/** Each refusal counts towards a ban, so whoever or whatever caused one is not tried again for a while. */
const REFUSED_FOR_MS = 10 * 60_000;

export interface Reactions {
  add(outgoing: Queued): void;
  /** A newer card of this game is on its way, so what is still to be written must not ask its old question. */
  outdate(newer: Queued): void;
  /** Hands back all that are waiting, and resolves when none is under way. */
  drain(): Promise<unknown>;
}

export function createReactions(
  transport: Transport,
  onDelivery: OnDelivery,
  write: (outgoing: Queued) => void,
): Reactions {
  const { api, budget, buckets, channels, monitor } = transport;
  const lines = new Map<string, { waiting: Queued[]; done: Promise<void> }>();
  /** By the id of a player who has blocked the bot, or of a channel. */
  const refusedAt = new LimitedCollection<string, number>({ maxSize: 1000 });
  const wasRefused = (id = ''): boolean => performance.now() - (refusedAt.get(id) ?? -Infinity) < REFUSED_FOR_MS;
  const mayReact = ({ channelId, by }: Queued): boolean =>
    channels.mayReact(channelId) !== false && !wasRefused(by) && !wasRefused(channelId);

  async function tryOnce({ channelId, reactTo = '', card }: Queued, leftMs: number): Promise<Try> {
    // Cards go first.
    const { granted, cancel } = budget.request({ priority: 'low', by: channelId });
    const timer = setTimeout(cancel, leftMs);
    const grant = await granted.finally(() => clearTimeout(timer));
    if (!grant) return held(GIVE_UP_AFTER_MS);
    const route = Routes.channelMessageOwnReaction(
      channelId,
      reactTo,
      encodeURIComponent(card.delivery.reaction ?? ''),
    );
    const outcome = await grant.now.spend(() => api.asBot({ method: RequestMethod.Put, route, timeoutMs: TIMEOUT_MS }));
    if (!outcome.failed) buckets.note(channelId, 'react', outcome.headers);
    return outcome;
  }

  async function react(outgoing: Queued): Promise<boolean> {
    const { channelId, by = '', since, receivedAt } = outgoing;
    const leftMs = (): number => since + GIVE_UP_AFTER_MS - performance.now();
    const waitMs = buckets.waitMs(channelId, 'react');
    if (!mayReact(outgoing) || leftMs() < Math.max(waitMs, 0)) return false;
    if (waitMs > 0) await sleep(waitMs);
    const tried = await retry(() => tryOnce(outgoing, leftMs()), { repeats: hasNoAnswer, giveUpAfterMs: leftMs() });
    if (tried.failed === 'blocked' && mayReact(outgoing)) refusedAt.set(channelId, performance.now());
    if (tried.failed && hasCode(tried, RESTJSONErrorCodes.ReactionWasBlocked)) refusedAt.set(by, performance.now());
    if (!tried.failed && receivedAt !== undefined)
      monitor.replySeconds.observe((performance.now() - receivedAt) / 1000);
    return !tried.failed;
  }

  async function run(channelId: string, waiting: Queued[]): Promise<void> {
    for (let [next] = waiting; next; [next] = waiting) {
      const hasReacted = await react(next);
      waiting.shift();
      if (hasReacted) onDelivery(next, { kind: 'sent' });
      else write(next);
    }
    lines.delete(channelId);
  }

  return {
    add(outgoing) {
      const line = lines.get(outgoing.channelId);
      if (!mayReact(outgoing) || (line && line.waiting.length >= MAX_WAITING)) return write(outgoing);
      if (line) return void line.waiting.push(outgoing);
      const waiting = [outgoing];
      lines.set(outgoing.channelId, { waiting, done: run(outgoing.channelId, waiting) });
    },

    outdate({ channelId, sessionId }) {
      for (const outgoing of lines.get(channelId)?.waiting ?? []) {
        if (outgoing.sessionId === sessionId)
          outgoing.card = {
            ...outgoing.card,
            delivery: { ...outgoing.card.delivery, ephemeral: true },
            prompt: undefined,
            buttons: undefined,
          };
      }
    },

    drain() {
      for (const { waiting } of lines.values()) for (const outgoing of waiting.splice(1)) write(outgoing);
      return Promise.all([...lines.values()].map(({ done }) => done));
    },
  };
}
