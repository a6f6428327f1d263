import { RequestMethod, Routes, SnowflakeUtil, type APIGuildMember, type APIMessage } from 'discord.js';
import type { Names } from '../../engine/names.ts';
import type { ChannelReader } from '../../engine/ports/channel.ts';
import { ServiceError } from '../../platform/service-error.ts';
import type { Call, Outcome } from '../rest/api.ts';
import type { Claim } from '../rest/budget.ts';
import { isChannelGone, isMemberGone, isWorthLogging, type Failure } from '../rest/failure.ts';
import type { Transport } from '../transport.ts';
import { displayName } from './display-name.ts';
import { sessionIdOn } from './own-message.ts';
import { moveFrom } from './typed.ts';

const PAGE = 100;
/** Messages can arrive out of order, so one just older than the last move may still have been missed. */
const OVERLAP_MS = 5000;
/** However many events catch up at once, together they take the turns of one member. */
const CATCHING_UP: Claim = { priority: 'reply', by: 'history' };

const SHUT: Failure = {
  failed: 'blocked',
  error: new Error('it takes View Channel and Read Message History, and in a voice channel also Connect'),
};

/** One try at the messages that follow `after`, oldest first. There are more after `next`. */
export async function readPage(
  transport: Transport,
  channelId: string,
  after: string,
  ask: (call: Call) => Promise<Outcome<APIMessage[]>>,
): Promise<{ failed?: undefined; messages: APIMessage[]; next?: string } | Failure> {
  // Where the bot may not read, Discord answers with an empty list, or with a refusal that counts towards a ban.
  const isShut = (): boolean => transport.channels.mayReadHistory(channelId) === false;
  if (isShut()) return SHUT;
  const call = {
    method: RequestMethod.Get,
    route: Routes.channelMessages(channelId),
    query: { after, limit: String(PAGE) },
  };
  const outcome = await ask(call);
  if (outcome.failed) return outcome;
  if (outcome.body.length === 0 && isShut()) return SHUT;
  const messages = outcome.body.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  return { messages, next: messages[PAGE - 1]?.id };
}

export function createHistory(
  transport: Transport,
  names: Pick<Names, 'fillIn'>,
): Pick<ChannelReader, 'missedMoves' | 'rolesOf'> {
  const lastInLine = new Map<string, Promise<unknown>>();

  /** A host has one request in the line at a time, so that their many events hold up nobody else's. */
  async function ask<Body>(host: string, call: Call): Promise<Outcome<Body>> {
    const before = lastInLine.get(host);
    let leaveLine = (): void => undefined;
    const mine = new Promise<void>((resolve) => (leaveLine = resolve));
    lastInLine.set(host, mine);
    await before;
    return transport.budget.spend(CATCHING_UP, () => {
      leaveLine();
      if (lastInLine.get(host) === mine) lastInLine.delete(host);
      return transport.api.asBot<Body>(call);
    });
  }

  return {
    async missedMoves({ id, guildId, channelId, lastMove, owner }, { since = 0, until, after, isRetry }) {
      const timestamp = Math.max(SnowflakeUtil.timestampFrom(lastMove) - OVERLAP_MS, Math.floor(since));
      const first = (): string => String(SnowflakeUtil.generate({ timestamp, increment: 0n, processId: 0n }));
      const page = await readPage(transport, channelId, after ?? first(), (call) => ask(owner, call));
      if (page.failed) {
        const { error, retryMs } = page;
        if (isChannelGone(page)) return { failed: 'gone' };
        if (!isWorthLogging(page)) return { failed: 'held', retryMs };
        if (!isRetry)
          transport.monitor.fault('discord', "Could not read an event's channel yet", error, { channel: channelId });
        return { failed: page.failed === 'blocked' ? 'noHistoryAccess' : 'unanswered', retryMs };
      }
      // An edit would let a miss be turned into the right number afterwards, and keep its place in line.
      const unedited = page.messages.filter(({ edited_timestamp, content }) => !edited_timestamp && content !== '');
      const people = unedited.flatMap(({ author }) => (author.bot ? [] : author));
      if (people.length > 0) await names.fillIn(guildId, new Map(people.map((one) => [one.id, displayName(one)])));
      const forThisGame = unedited.filter(
        ({ referenced_message: card }) => (sessionIdOn(card, transport.botId) ?? id) === id,
      );
      // A busy channel has no end to reach. Whatever was typed after `until` has come by the gateway.
      const isDone = page.next === undefined || SnowflakeUtil.timestampFrom(page.next) > until;
      return {
        moves: forThisGame.flatMap((message) => moveFrom(transport, message) ?? []),
        next: isDone ? undefined : page.next,
      };
    },

    async rolesOf({ guildId, owner }, player) {
      const call = { method: RequestMethod.Get, route: Routes.guildMember(guildId, player) };
      const outcome = await ask<APIGuildMember>(owner, call);
      if (!outcome.failed) return outcome.body.roles;
      // Someone who has left has none.
      if (isMemberGone(outcome)) return [];
      throw new ServiceError('discord', outcome.error);
    },
  };
}
