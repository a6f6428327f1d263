// The messages that the doctor posts to try a channel. They are silent, ping nobody, and are all deleted at the end.
import { randomBytes } from 'node:crypto';
import { MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import { isRetryable, isMessageGone } from '../../discord/rest/failure.ts';
import type { Clock } from '../../platform/clock.ts';
import { retry } from '../../platform/retry.ts';
import type { Ask, Timed } from './requests.ts';
import { ok, warn, type Finding } from './finding.ts';

export interface TestMessages {
  /** TestMessages a message. Two sends with the same `name` have the same nonce. */
  send(name: string): Promise<Timed<APIMessage>>;
  edit(messageId: string): Promise<Timed<APIMessage>>;
  deleteAll(): Promise<Finding>;
}

export function createTestMessages(ask: Ask, botId: string, channelId: string, clock: Clock): TestMessages {
  const cleanUpRules = { clock, repeats: isRetryable, maxTries: 3, giveUpAfterMs: 8000 };
  const runId = randomBytes(4).toString('hex');
  const text = `Hunch's doctor is testing this channel, and will delete this message. (${runId})`;
  const bodyWith = (content: string): object => ({ content, allowed_mentions: { parse: [] } });
  const route = Routes.channelMessages(channelId);
  const posted = new Set<string>();
  let hasUnconfirmedSend = false;

  /** Looks in the history for the message of a send whose response was lost. Returns whether one turned up. */
  async function findLost(): Promise<boolean> {
    const history = await retry(() => ask<APIMessage[]>({ method: RequestMethod.Get, route }), cleanUpRules);
    const known = posted.size;
    for (const { id, author, content } of history.failed ? [] : history.body)
      if (author.id === botId && content.includes(text)) posted.add(id);
    return posted.size > known;
  }

  return {
    async send(name) {
      const flags = MessageFlags.SuppressNotifications;
      const body = { ...bodyWith(text), flags, nonce: `${runId}.${name}`, enforce_nonce: true };
      const outcome = await ask<APIMessage>({ method: RequestMethod.Post, route, body });
      if (!outcome.failed) posted.add(outcome.body.id);
      hasUnconfirmedSend ||= outcome.failed === 'unsure';
      return outcome;
    },

    edit: (id) =>
      ask({
        method: RequestMethod.Patch,
        route: Routes.channelMessage(channelId, id),
        body: bodyWith(`${text} Edited.`),
      }),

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
