// The messages that the doctor posts to try a channel. They are silent, ping nobody, and are all deleted at the end.
import { randomBytes } from 'node:crypto';
import { MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import { UPLOAD_TIMEOUT_MS } from '../../discord/messages/client.ts';
import { textOn } from '../../discord/messages/own-message.ts';
import { render, type Form } from '../../discord/render/render.ts';
import type { Call } from '../../discord/rest/call.ts';
import { createBuckets } from '../../discord/rest/buckets.ts';
import { isRetryable, isMessageGone } from '../../discord/rest/failure.ts';
import type { Clock } from '../../platform/clock.ts';
import { retry } from '../../platform/retry.ts';
import type { Attachment, LocalizedCard } from '../../view/card.ts';
import type { Ask, Timed } from './requests.ts';
import { ok, warn, type Finding } from './finding.ts';
import { testCard } from './test-card.ts';

/** The longest wait for the channel's rate limit bucket. */
const LONGEST_WAIT_MS = 10_000;

type Action = 'send' | 'edit';

/** Sends and edits wait for the channel's rate limit bucket, and throw after Ctrl+C. */
export interface TestMessages {
  /** What every message shows when it is sent, and after an edit. */
  cards: { sent: LocalizedCard; edited: LocalizedCard };
  /** Posts a message. Two sends with the same `name` have the same nonce. */
  send(name: string, form: Form, file?: Attachment): Promise<Timed<APIMessage>>;
  edit(messageId: string, form: Form, file?: Attachment): Promise<Timed<APIMessage>>;
  /** Waits until the bucket allows the request, and with `hideMs` also an edit that much later. */
  waitForBucket(action: Action, hideMs?: number): Promise<void>;
  /** Reads a page of the channel's history that has only this message. */
  readFromHistory(messageId: string): Promise<Timed<APIMessage[]>>;
  deleteAll(): Promise<Finding>;
}

interface Needs {
  ask: Ask;
  botId: string;
  channelId: string;
  clock: Clock;
  stopped: AbortSignal;
}

export function createTestMessages({ ask, botId, channelId, clock, stopped }: Needs): TestMessages {
  const cleanUpRules = { clock, repeats: isRetryable, maxTries: 3, giveUpAfterMs: 8000 };
  const runId = randomBytes(4).toString('hex');
  const text = `Hunch's doctor is testing this channel, and will delete this message. (${runId})`;
  const cards = { sent: testCard(text), edited: testCard(`${text} Edited.`) };
  const buckets = createBuckets(clock);
  const route = Routes.channelMessages(channelId);
  const posted = new Set<string>();
  let hasUnconfirmedSend = false;

  /** Looks in the history for the message of a send whose response was lost. Returns whether one turned up. */
  async function findLost(): Promise<boolean> {
    const history = await retry(() => ask<APIMessage[]>({ method: RequestMethod.Get, route }), cleanUpRules);
    const known = posted.size;
    for (const message of history.failed ? [] : history.body)
      if (message.author.id === botId && textOn(message).includes(text)) posted.add(message.id);
    return posted.size > known;
  }

  async function waitForBucket(action: Action, hideMs?: number): Promise<void> {
    await clock.sleep(Math.min(buckets.waitMs(channelId, action, hideMs), LONGEST_WAIT_MS), stopped);
    stopped.throwIfAborted();
  }

  async function write(action: Action, call: Call, file?: Attachment): Promise<Timed<APIMessage>> {
    await waitForBucket(action);
    const upload = file && { files: [{ name: file.name, data: file.data }], timeoutMs: UPLOAD_TIMEOUT_MS };
    const outcome = await ask<APIMessage>({ ...call, ...upload });
    if (!outcome.failed) buckets.note(channelId, action, outcome.headers);
    return outcome;
  }

  return {
    cards,
    waitForBucket,

    async send(name, form, file) {
      const rendered = render(cards.sent, { as: 'new', file }, form);
      const flags = rendered.flags | MessageFlags.SuppressNotifications;
      const body = { ...rendered, flags, nonce: `${runId}.${name}`, enforce_nonce: true };
      const outcome = await write('send', { method: RequestMethod.Post, route, body }, file);
      if (!outcome.failed) posted.add(outcome.body.id);
      hasUnconfirmedSend ||= outcome.failed === 'unsure';
      return outcome;
    },

    edit(id, form, file) {
      const body = render(cards.edited, { as: 'edit', file }, form);
      return write('edit', { method: RequestMethod.Patch, route: Routes.channelMessage(channelId, id), body }, file);
    },

    readFromHistory: (id) =>
      ask({ method: RequestMethod.Get, route, query: { after: String(BigInt(id) - 1n), limit: '1' } }),

    async deleteAll() {
      const mayHaveMissedOne = hasUnconfirmedSend && !(await findLost());
      const left: string[] = [];
      for (const id of posted) {
        const call = { method: RequestMethod.Delete, route: Routes.channelMessage(channelId, id) };
        const outcome = await retry(() => ask(call), cleanUpRules);
        if (outcome.failed && !isMessageGone(outcome)) left.push(id);
      }
      if (left.length > 0) return warn(`Could not delete the test message ${left.join(', ')}: delete it by hand.`);
      if (mayHaveMissedOne) return warn('A send got no answer. If a test message turns up, delete it by hand.');
      return ok(posted.size === 0 ? 'Nothing was posted.' : `Deleted all that was posted (${posted.size}).`);
    },
  };
}
