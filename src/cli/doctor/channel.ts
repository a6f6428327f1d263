// Tries in a real channel what the sandbox can only assume.
import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import { createBuckets, type Buckets } from '../../discord/rest/buckets.ts';
import { answered, explain, type Answer, type Ask } from './ask.ts';
import { fail, failureFrom, ok, warn, type Finding, type Report } from './finding.ts';
import { checkPermissions, type Channel } from './permissions.ts';
import { createPosts, type Posts } from './posts.ts';

const FLASH_MS = 3000;
/** From here on, a player notices. */
const SLOW_MS = 500;
const LONGEST_WAIT_MS = 10_000;
const WITHOUT_MESSAGES = [ChannelType.GuildCategory, ChannelType.GuildForum, ChannelType.GuildMedia];

interface Trial {
  ask: Ask;
  channelId: string;
  posts: Posts;
  buckets: Buckets;
  report: Report;
  stopped: AbortSignal;
}

const bucketOf = ({ headers }: Answer<unknown>): string | null => headers.get('x-ratelimit-bucket');

function measures({ headers, ms }: Answer<unknown>): string {
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset-after'].map((name) =>
    headers.get(`x-ratelimit-${name}`),
  );
  const room =
    limit && remaining && reset
      ? `${remaining} of ${limit} left for ${Number(reset).toFixed(2)} s`
      : 'no rate-limit headers';
  return `(${Math.round(ms)} ms, ${room})`;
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

/** As in /memory, the message waits until there is room for its edit too, and its time starts when it is confirmed. */
async function checkFlash({ channelId, posts, buckets, stopped }: Trial): Promise<Finding> {
  const waitMs = Math.max(0, Math.min(buckets.waitMs(channelId, 'send', FLASH_MS), LONGEST_WAIT_MS));
  await sleep(waitMs, undefined, { signal: stopped });
  const shown = answered(await posts.send('flash')).body;
  await sleep(FLASH_MS, undefined, { signal: stopped });
  const hidden = answered(await posts.edit(shown.id)).body;
  const stayedMs = Date.parse(hidden.edited_timestamp ?? '') - Date.parse(shown.timestamp);
  const text = `It stayed for ${(stayedMs / 1000).toFixed(2)} s by Discord's clock.`;
  return stayedMs < FLASH_MS + SLOW_MS
    ? ok(text)
    : warn(`${text} /memory's numbers will stay too long: try a quiet channel, and then another network or host.`);
}

/** Each step needs the one before, so the first that throws ends them. */
async function tryMessages(trial: Trial): Promise<void> {
  const { channelId, posts, buckets, report, stopped } = trial;
  let topic = '';
  function begin(next: string): void {
    stopped.throwIfAborted();
    topic = next;
  }
  try {
    begin('Silent message');
    const sent = answered(await posts.send('first'));
    report(topic, checkSilence(sent));

    begin('Repeated nonce');
    const again = answered(await posts.send('first'));
    buckets.note(channelId, 'send', again.headers);
    report(topic, checkNonce(sent, again));

    begin('Edit');
    const edited = answered(await posts.edit(sent.body.id));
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

async function findChannel(ask: Ask, channelId: string): Promise<Channel | string> {
  const found = await ask<Channel>({ method: RequestMethod.Get, route: Routes.channel(channelId) });
  if (found.failed === 'gone' || found.failed === 'rejected')
    return 'Discord knows no such channel: right-click one and choose Copy Channel ID.';
  if (found.failed === 'blocked')
    return 'The bot cannot see that channel: invite it to the server, and give it View Channel there. In a private thread, mention it.';
  if (found.failed) return explain(found);
  return WITHOUT_MESSAGES.includes(found.body.type)
    ? 'A category or a forum takes no messages: name a channel or a post in it.'
    : found.body;
}

/** Once `stopped`, it lets the request that is under way finish, so that it knows what to delete. */
export async function tryChannel(
  ask: Ask,
  botId: string,
  channelId: string,
  report: Report,
  stopped: AbortSignal,
): Promise<void> {
  const channel = await findChannel(ask, channelId);
  if (typeof channel === 'string') return report('Channel', fail(channel));
  report('Permissions', await checkPermissions(ask, botId, channel).catch(failureFrom));
  const posts = createPosts(ask, botId, channelId);
  await tryMessages({ ask, channelId, posts, buckets: createBuckets(), report, stopped });
  report('Clean-up', await posts.deleteAll());
}
