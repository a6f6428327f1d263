// Finds out whether a player is still in a game's server, and may write in its channel. Without a privileged intent
// the gateway does not say when a member leaves or is timed out, so this asks Discord when a deadline depends on it.
import { RequestMethod, Routes, type APIGuildMember, type APIThreadChannel, type RouteLike } from 'discord.js';
import type { Session } from '../../engine/session.ts';
import type { Presence } from '../../games/game.ts';
import type { Clock } from '../../platform/clock.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Outcome } from '../rest/api.ts';
import { isRetryable, isMemberGone } from '../rest/failure.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';

/** Returns undefined if Discord does not answer. A player about whom it refuses to say anything counts as present. */
export async function presenceOf(
  { rest, channels, clock }: { rest: Rest; channels: ChannelCache; clock: Clock },
  { guildId, channelId, isUserInstall }: Session,
  player: string,
): Promise<Presence | undefined> {
  // There is nothing to ask where the bot is no member. But during a ban no modal opens, so nobody can answer.
  if (guildId === '' || isUserInstall) return rest.api.isBanned() ? undefined : 'present';
  const get = <Body>(route: RouteLike): Promise<Outcome<Body>> =>
    callAsBot(rest, { priority: 'reply', by: player }, { method: RequestMethod.Get, route });

  const member = await get<APIGuildMember>(Routes.guildMember(guildId, player));
  if (member.failed) return isMemberGone(member) ? 'left' : isRetryable(member) ? undefined : 'present';
  if (Date.parse(member.body.communication_disabled_until ?? '') > clock.now()) return 'muted';
  const withRoles = { id: player, roles: member.body.roles };
  const mayWrite = channels.memberMayWrite(channelId, withRoles, false);
  if (mayWrite !== undefined) return mayWrite ? 'present' : 'muted';

  // Any other channel is a thread. The gateway leaves out those that are archived, as locked ones mostly are.
  const thread = await get<APIThreadChannel>(Routes.channel(channelId));
  if (thread.failed) return isRetryable(thread) ? undefined : 'present';
  const { thread_metadata: metadata, parent_id: parentId } = thread.body;
  return metadata?.locked || channels.memberMayWrite(parentId ?? '', withRoles, true) === false ? 'muted' : 'present';
}
