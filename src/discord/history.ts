import { RequestMethod, Routes, type APIGuildMember, type APIMessage } from 'discord.js';
import type { Move } from '../games/game.ts';
import { ServiceError } from '../service-error.ts';
import type { Session } from '../sessions/session.ts';
import { hasNoAnswer } from './api.ts';
import type { Urgency } from './budget.ts';
import { callAsBot, retry, type Transport } from './transport.ts';
import { moveFrom } from './typed.ts';

const PAGE = 100;
/** Messages can arrive out of order, so one just older than the last move may still have been missed. */
const OVERLAP = 5000n << 22n;

/** Undefined when Discord refuses. Throws when it does not answer, since that may pass. */
async function fetchAsBot<Body>(
  transport: Transport,
  urgency: Urgency,
  route: `/${string}`,
  query?: Record<string, string>,
): Promise<Body | undefined> {
  const outcome = await retry(() => callAsBot<Body>(transport, urgency, { method: RequestMethod.Get, route, query }));
  if (hasNoAnswer(outcome)) throw new ServiceError('discord', 'Discord is not answering');
  return outcome.failed ? undefined : outcome.body;
}

/** Oldest first. Without Read Message History there are none. */
export async function* historyAfter(
  transport: Transport,
  urgency: Urgency,
  channelId: string,
  after: string,
): AsyncGenerator<APIMessage> {
  for (let from: string | undefined = after; from !== undefined;) {
    const query = { after: from, limit: String(PAGE) };
    const page: APIMessage[] = (await fetchAsBot(transport, urgency, Routes.channelMessages(channelId), query)) ?? [];
    yield* page.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
    from = page[PAGE - 1]?.id;
  }
}

export async function* missedMoves(transport: Transport, botId: string, session: Session): AsyncGenerator<Move> {
  const needsRoles = session.game.needsRoles?.(session.state);
  const roles = new Map<string, string[]>();
  async function rolesOf(player: string): Promise<string[]> {
    const known =
      roles.get(player) ??
      (await fetchAsBot<APIGuildMember>(transport, 'reply', Routes.guildMember(session.guildId, player)))?.roles ??
      [];
    roles.set(player, known);
    return known;
  }

  const after = String(BigInt(session.lastMove) - OVERLAP);
  for await (const message of historyAfter(transport, 'reply', session.channelId, after)) {
    // An edit would let a miss be turned into the right number afterwards, and keep its place in line.
    const move = message.edited_timestamp ? undefined : moveFrom(message, botId, false);
    if (move) yield { ...move, roles: needsRoles && /\p{N}/u.test(move.text) ? await rolesOf(move.player) : [] };
  }
}
