// `hunch doctor --channel`: posts, edits and reacts in a real channel, to check what the tests' sandbox assumes of
// Discord.
import { ChannelType, MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import { createBuckets, type Buckets } from '../../discord/rest/buckets.ts';
import type { Clock } from '../../platform/clock.ts';
import { answered, explain, type Answer, type Ask } from './requests.ts';
import { fail, failureFrom, ok, warn, type Finding, type Report } from './finding.ts';
import { checkPermissions, type Channel } from './permissions.ts';
import { createTestMessages, type TestMessages } from './test-messages.ts';

const FLASH_MS = 3000;
/** A delay from this length on is one that players notice. */
const SLOW_MS = 500;
/** The longest wait for the channel's rate limit bucket before the flash. */
const LONGEST_WAIT_MS = 10_000;
const TYPES_WITHOUT_MESSAGES = [ChannelType.GuildCategory, ChannelType.GuildForum, ChannelType.GuildMedia];

interface Needs {
  ask: Ask;
  botId: string;
  channelId: string;
  clock: Clock;
  report: Report;
  /** Aborted by Ctrl+C. */
  stopped: AbortSignal;
}

interface Trial extends Needs {
  messages: TestMessages;
  buckets: Buckets;
}

const bucketOf = ({ headers }: Answer<unknown>): string | null => headers.get('x-ratelimit-bucket');

/** The time that a request took and the state of its rate limit bucket, in brackets. */
function measures({ headers, ms }: Answer<unknown>): string {
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset-after'].map((name) =>
    headers.get(`x-ratelimit-${name}`),
  );
  const bucket =
    limit && remaining && reset
      ? `${remaining} of ${limit} left for ${Number(reset).toFixed(2)} s`
      : 'no rate-limit headers';
  return `(${Math.round(ms)} ms, ${bucket})`;
}

const checkSilence = (sent: Answer<APIMessage>): Finding =>
  (sent.body.flags ?? 0) & MessageFlags.SuppressNotifications
    ? ok(`Discord marked it as silent ${measures(sent)}.`)
    : warn(
        `Discord did not mark it as silent ${measures(sent)}, so a notification may show /memory's numbers. Please report this.`,
      );

const checkNonce = (sent: Answer<APIMessage>, again: Answer<APIMessage>): Finding =>
  again.body.id === sent.body.id
    ? ok(`It gave the first message back ${measures(again)}.`)
    : warn(`It made a second message ${measures(again)}, so a retry can double a card. Please report this.`);

function checkEdit(sent: Answer<APIMessage>, edited: Answer<APIMessage>): Finding {
  if (bucketOf(sent) === null || bucketOf(edited) === null) return ok(`It works ${measures(edited)}.`);
  const limit = bucketOf(sent) === bucketOf(edited) ? 'shares its limit with sends' : 'has a limit of its own';
  return ok(`It works, and ${limit} ${measures(edited)}.`);
}

async function checkReaction({ ask, channelId }: Trial, messageId: string): Promise<Finding> {
  const route = Routes.channelMessageOwnReaction(channelId, messageId, encodeURIComponent('✅'));
  const outcome = await ask({ method: RequestMethod.Put, route });
  if (!outcome.failed) return ok(`It works ${measures(outcome)}.`);
  if (outcome.failed !== 'blocked') return warn(explain(outcome));
  return warn('Refused, so events write their verdicts out. Give the bot Add Reactions and Read Message History.');
}

function checkRoundTrip(answers: Answer<unknown>[]): Finding {
  const times = answers.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  const median = times[times.length >> 1] ?? 0;
  const text = `${median} ms, the median of ${times.length} requests.`;
  return median < SLOW_MS ? ok(text) : warn(`${text} Games will feel slow: try another network or host.`);
}

/** Times a flash as a game does: the send waits until the bucket allows the edit too, and its response starts it. */
async function checkFlash({ channelId, messages, buckets, clock, stopped }: Trial): Promise<Finding> {
  await clock.sleep(Math.min(buckets.waitMs(channelId, 'send', FLASH_MS), LONGEST_WAIT_MS), stopped);
  stopped.throwIfAborted();
  const shown = answered(await messages.send('flash')).body;
  await clock.sleep(FLASH_MS, stopped);
  stopped.throwIfAborted();
  const hidden = answered(await messages.edit(shown.id)).body;
  const stayedMs = Date.parse(hidden.edited_timestamp ?? '') - Date.parse(shown.timestamp);
  const text = `It stayed for ${(stayedMs / 1000).toFixed(2)} s by Discord's clock.`;
  return stayedMs < FLASH_MS + SLOW_MS
    ? ok(text)
    : warn(`${text} /memory's numbers will stay too long: try a quiet channel, and then another network or host.`);
}

/** Runs the checks that post. Each needs the one before it, so the first that throws ends them all. */
async function tryMessages(trial: Trial): Promise<void> {
  const { channelId, messages, buckets, report, stopped } = trial;
  let topic = '';
  function begin(next: string): void {
    stopped.throwIfAborted();
    topic = next;
  }
  try {
    begin('Silent message');
    const sent = answered(await messages.send('first'));
    report(topic, checkSilence(sent));

    begin('Repeated nonce');
    const again = answered(await messages.send('first'));
    buckets.note(channelId, 'send', again.headers);
    report(topic, checkNonce(sent, again));

    begin('Edit');
    const edited = answered(await messages.edit(sent.body.id));
    buckets.note(channelId, 'edit', edited.headers);
    report(topic, checkEdit(sent, edited));

    begin('Reaction');
    report(topic, await checkReaction(trial, sent.body.id));
    report('Round trip', checkRoundTrip([sent, again, edited]));

    begin('3 s message');
    report(topic, await checkFlash(trial));
  } catch (error) {
    if (!stopped.aborted) report(topic, failureFrom(error));
  }
}

/** Returns the channel, or a sentence that says why it cannot be tried. */
async function findChannel(ask: Ask, channelId: string): Promise<Channel | string> {
  const found = await ask<Channel>({ method: RequestMethod.Get, route: Routes.channel(channelId) });
  if (found.failed === 'gone' || found.failed === 'rejected')
    return 'Discord knows no such channel: right-click one and choose Copy Channel ID.';
  if (found.failed === 'blocked')
    return 'The bot cannot see that channel: invite it to the server, and give it View Channel there. In a private thread, mention it.';
  if (found.failed) return explain(found);
  return TYPES_WITHOUT_MESSAGES.includes(found.body.type)
    ? 'A category or a forum takes no messages: name a channel or a post in it.'
    : found.body;
}

/** After Ctrl+C the request in flight is left to finish, so that its message is known and can be deleted. */
export async function tryChannel(needs: Needs): Promise<void> {
  const { ask, botId, channelId, clock, report } = needs;
  const channel = await findChannel(ask, channelId);
  if (typeof channel === 'string') return report('Channel', fail(channel));
  report('Permissions', await checkPermissions(ask, botId, channel).catch(failureFrom));
  const messages = createTestMessages(ask, botId, channelId, clock);
  await tryMessages({ ...needs, messages, buckets: createBuckets(clock) });
  report('Clean-up', await messages.deleteAll());
}
