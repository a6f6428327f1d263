// Discord bans an address that it has refused too often. So while the cached permissions explain a refusal, the bot
// looks at them, which costs nothing, and does not repeat the request.
import type { ChannelCache } from '../gateway/channel-cache.ts';
import type { Failure } from '../rest/failure.ts';

/** How often the request is repeated all the same, in case the cache has missed a change. */
export const BLOCKED_RETRY_MS = 60_000;

export const isStillBlocked = (channels: ChannelCache, channelId: string, failure?: Failure): boolean =>
  failure?.failed === 'blocked' && channels.mayPost(channelId) === false;
