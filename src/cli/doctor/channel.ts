// `hunch doctor --channel`: posts, edits, reads and reacts in a real channel, to check what the tests' sandbox assumes of
// Discord.
import { ChannelType, MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import type { Form } from '../../discord/render/render.ts';
import type { Clock } from '../../platform/clock.ts';
import { tryCards } from './cards.ts';
import { answered, explain, measures, type Answer, type Ask } from './requests.ts';
import { fail, failureFrom, ok, warn, type Finding, type Report } from './finding.ts';
import { checkPermissions, type Channel } from './permissions.ts';
import { createTestMessages, type TestMessages } from './test-messages.ts';

const FLASH_MS = 3000;
/** A delay from this length on is one that players notice. */
const SLOW_MS = 500;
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
}

const bucketOf = ({ headers }: Answer<unknown>): string | null => headers.get('x-ratelimit-bucket');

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
async function checkFlash({ messages, clock, stopped }: Trial, form: Form): Promise<Finding> {
  await messages.waitForBucket('send', FLASH_MS);
  const shown = answered(await messages.send('flash', form)).body;
  const shownAt = clock.monotonic();
  await clock.sleep(FLASH_MS, stopped);
  const { edited_timestamp: editedAt } = answered(await messages.edit(shown.id, form)).body;
  const stayedMs = editedAt ? Date.parse(editedAt) - Date.parse(shown.timestamp) : clock.monotonic() - shownAt;
  const text = `It stayed for ${(stayedMs / 1000).toFixed(2)} s by ${editedAt ? "Discord's" : "this machine's"} clock.`;
  return stayedMs < FLASH_MS + SLOW_MS
    ? ok(text)
    : warn(`${text} /memory's numbers will stay too long: try a quiet channel, and then another network or host.`);
}

/** Runs the checks that post. Each needs the one before it, so the first that throws ends them all. */
async function tryMessages(trial: Trial): Promise<void> {
  const { messages, report, stopped } = trial;
  let topic = '';
  function begin(next: string): void {
    stopped.throwIfAborted();
    topic = next;
  }
  try {
    begin('Silent message');
    const sent = answered(await messages.send('first', 'plain'));
    report(topic, checkSilence(sent));

    begin('Repeated nonce');
    const again = answered(await messages.send('first', 'plain'));
    report(topic, checkNonce(sent, again));

    begin('Edit');
    const edited = answered(await messages.edit(sent.body.id, 'plain'));
    report(topic, checkEdit(sent, edited));

    begin('Reaction');
    report(topic, await checkReaction(trial, sent.body.id));
    report('Round trip', checkRoundTrip([sent, again, edited]));

    const form = await tryCards({ ...trial, begin }, sent.body.id);

    begin('3 s message');
    report(topic, await checkFlash(trial, form));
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
  const { ask, botId, channelId, report } = needs;
  const channel = await findChannel(ask, channelId);
  if (typeof channel === 'string') return report('Channel', fail(channel));
  report('Permissions', await checkPermissions(ask, botId, channel).catch(failureFrom));
  const messages = createTestMessages(needs);
  await tryMessages({ ...needs, messages });
  report('Clean-up', await messages.deleteAll());
}
