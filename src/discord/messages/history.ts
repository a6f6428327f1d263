// Reads a channel's history: for the moves that were typed while the bot was away, and for the bot's own messages.
import { RequestMethod, Routes, SnowflakeUtil, type APIGuildMember, type APIMessage } from 'discord.js';
import type { Names } from '../../engine/names.ts';
import type { ChannelReader } from '../../engine/ports/channel.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { ServiceError } from '../../platform/service-error.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Outcome } from '../rest/api.ts';
import type { Call } from '../rest/call.ts';
import type { Claim } from '../rest/budget.ts';
import { isChannelGone, isMemberGone, isWorthLogging, type Failure } from '../rest/failure.ts';
import type { Rest } from '../rest/rest.ts';
import { displayName } from './display-name.ts';
import { sessionIdOn } from './own-message.ts';
import { moveFrom } from './typed.ts';

const PAGE_SIZE = 100;
/** Messages can arrive out of order, so one just older than the last move may still have been missed. */
const OVERLAP_MS = 5000;
/** However many games read their history at once, together they get one member's share of the global rate limit. */
const BACKFILL: Claim = { priority: 'reply', by: 'history' };

const NO_ACCESS: Failure = {
  failed: 'blocked',
  error: new Error('it takes View Channel and Read Message History, and in a voice channel also Connect'),
};

/** Makes one try at reading the messages that follow `after`, oldest first. If `next` is set, more follow that. */
export async function readPage(
  channels: ChannelCache,
  { channelId, after }: { channelId: string; after: string },
  send: (call: Call) => Promise<Outcome<APIMessage[]>>,
): Promise<{ failed?: undefined; messages: APIMessage[]; next?: string } | Failure> {
  // Where the bot may not read, Discord answers with an empty list, or with a refusal that counts towards a ban.
  const lacksAccess = (): boolean => channels.mayReadHistory(channelId) === false;
  if (lacksAccess()) return NO_ACCESS;
  const query = { after, limit: String(PAGE_SIZE) };
  const outcome = await send({ method: RequestMethod.Get, route: Routes.channelMessages(channelId), query });
  if (outcome.failed) return outcome;
  if (outcome.body.length === 0 && lacksAccess()) return NO_ACCESS;
  const messages = outcome.body.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  return { messages, next: messages[PAGE_SIZE - 1]?.id };
}

interface Needs {
  botId: string;
  rest: Rest;
  channels: ChannelCache;
  names: Pick<Names, 'fillIn'>;
  monitor: Monitor;
}

export function createHistory({ botId, rest, channels, names, monitor }: Needs): Omit<ChannelReader, 'presenceOf'> {
  const lastInLine = new Map<string, Promise<unknown>>();

  /** Only one request for an owner's games waits for the rate limit at a time, so that many hold up nobody else's. */
  async function sendFor<Body>(owner: string, call: Call): Promise<Outcome<Body>> {
    const before = lastInLine.get(owner);
    let leaveLine = (): void => undefined;
    const mine = new Promise<void>((resolve) => (leaveLine = resolve));
    lastInLine.set(owner, mine);
    await before;
    return rest.budget.spend(BACKFILL, () => {
      leaveLine();
      if (lastInLine.get(owner) === mine) lastInLine.delete(owner);
      return rest.api.asBot<Body>(call);
    });
  }

  return {
    async missedMoves({ id, guildId, channelId, lastMove, owner }, { since = 0, until, after, isRetry }) {
      const timestamp = Math.max(SnowflakeUtil.timestampFrom(lastMove) - OVERLAP_MS, Math.floor(since));
      after ??= String(SnowflakeUtil.generate({ timestamp, increment: 0n, processId: 0n }));
      const page = await readPage(channels, { channelId, after }, (call) => sendFor(owner, call));
      if (page.failed) {
        const { error, retryMs } = page;
        if (isChannelGone(page)) return { failed: 'gone' };
        if (!isWorthLogging(page)) return { failed: 'held', retryMs };
        if (!isRetry) monitor.fault('discord', "Could not read an event's channel yet", error, { channel: channelId });
        return { failed: page.failed === 'blocked' ? 'noHistoryAccess' : 'unanswered', retryMs };
      }
      // An edit would let a wrong answer be turned into the right one afterwards, and keep its place in line.
      const unedited = page.messages.filter(({ edited_timestamp, content }) => !edited_timestamp && content !== '');
      const people = unedited.flatMap(({ author }) => (author.bot ? [] : author));
      if (people.length > 0) await names.fillIn(guildId, new Map(people.map((user) => [user.id, displayName(user)])));
      const forThisGame = unedited.filter(({ referenced_message: card }) => (sessionIdOn(card, botId) ?? id) === id);
      // A busy channel has no end to reach. Whatever was typed after `until` has come by the gateway.
      const isDone = page.next === undefined || SnowflakeUtil.timestampFrom(page.next) > until;
      return {
        moves: forThisGame.flatMap((message) => moveFrom({ botId, channels }, message) ?? []),
        next: isDone ? undefined : page.next,
      };
    },

    async rolesOf({ guildId, owner }, player) {
      const call = { method: RequestMethod.Get, route: Routes.guildMember(guildId, player) };
      const outcome = await sendFor<APIGuildMember>(owner, call);
      if (!outcome.failed) return outcome.body.roles;
      if (isMemberGone(outcome)) return [];
      throw new ServiceError('discord', outcome.error);
    },
  };
}
