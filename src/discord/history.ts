import { RequestMethod, Routes, SnowflakeUtil, type APIGuildMember, type APIMessage } from 'discord.js';
import { ServiceError } from '../service-error.ts';
import type { Screen } from '../sessions/ports.ts';
import type { Claim } from './budget.ts';
import { hasNoAnswer, isWorthLogging, type Failure } from './failure.ts';
import { callAsBot, type Transport } from './transport.ts';
import { moveFrom } from './typed.ts';

const PAGE = 100;
/** Messages can arrive out of order, so one just older than the last move may still have been missed. */
const OVERLAP_MS = 5000;
/** However many events catch up at once, together they take the turns of one member. */
const CATCHING_UP: Claim = { urgency: 'reply', by: 'history' };

const LOOKS_EMPTY: Failure = {
  failed: 'blocked',
  error: new Error('it takes Read Message History, and in a voice channel also Connect'),
};

/** One try at the messages that follow `after`, oldest first. There are more after `next`. */
export async function readPage(
  transport: Transport,
  claim: Claim,
  channelId: string,
  after: string,
): Promise<{ failed?: undefined; messages: APIMessage[]; next?: string } | Failure> {
  const call = {
    method: RequestMethod.Get,
    route: Routes.channelMessages(channelId),
    query: { after, limit: String(PAGE) },
  };
  const outcome = await callAsBot<APIMessage[]>(transport, claim, call);
  if (outcome.failed) return outcome;
  // Discord answers with an empty list where the bot may not read.
  if (outcome.body.length === 0 && transport.channels.mayReadHistory(channelId) === false) return LOOKS_EMPTY;
  const messages = outcome.body.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  return { messages, next: messages[PAGE - 1]?.id };
}

export const createHistory = (transport: Transport): Pick<Screen, 'missedMoves' | 'rolesOf'> => ({
  async missedMoves({ channelId, lastMove }, { since = 0, after }) {
    const timestamp = Math.max(SnowflakeUtil.timestampFrom(lastMove) - OVERLAP_MS, Math.floor(since));
    const first = (): string => String(SnowflakeUtil.generate({ timestamp, increment: 0n, processId: 0n }));
    const page = await readPage(transport, CATCHING_UP, channelId, after ?? first());
    if (page.failed) {
      const { error, retryMs } = page;
      if (!isWorthLogging(page)) return { failed: 'held', retryMs };
      transport.monitor.fault('discord', "Could not read an event's channel yet", error, { channel: channelId });
      return { failed: hasNoAnswer(page) ? 'unanswered' : 'barred', retryMs };
    }
    // An edit would let a miss be turned into the right number afterwards, and keep its place in line.
    const unedited = page.messages.filter(({ edited_timestamp }) => !edited_timestamp);
    return { moves: unedited.flatMap((message) => moveFrom(message, transport.botId, false) ?? []), next: page.next };
  },

  async rolesOf({ guildId }, player) {
    const call = { method: RequestMethod.Get, route: Routes.guildMember(guildId, player) };
    const outcome = await callAsBot<APIGuildMember>(transport, CATCHING_UP, call);
    if (!outcome.failed) return outcome.body.roles;
    // Someone who has left has none.
    if (outcome.failed === 'gone') return [];
    throw new ServiceError('discord', outcome.error);
  },
});
