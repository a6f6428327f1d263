// Discord's rate limits, as fixed windows, with their headers and their 429s.
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock.ts';
import type { ApiRequest, Scope } from './model.ts';
import type { Allowance, RateLimits } from './options.ts';
import type { Call, Reply } from './routes/route.ts';
import type { State } from './state.ts';

const DISCORD_LIMITS: RateLimits = {
  global: { limit: 50, windowMs: 1000 },
  channel: { limit: 5, windowMs: 5000 },
  editsShareSendBucket: true,
  reaction: { limit: 1, windowMs: 250 },
  memberRoles: { limit: 10, windowMs: 10_000 },
  token: { limit: 5, windowMs: 2000 },
  followUps: { limit: 30, windowMs: 60_000 },
  followUpScope: 'channel',
  interactionsCountPerIp: false,
};

/** Counts a request. Returns the rate limit headers for its response, and a 429 if the request may not go ahead. */
export type Limiter = (request: ApiRequest, params: Call['params']) => { headers?: Reply['headers']; refusal?: Reply };

export function tooManyRequests(scope: Scope, retryAfterMs: number): Reply {
  const isGlobal = scope === 'global';
  return {
    status: 429,
    scope,
    body: { message: 'You are being rate limited.', retry_after: Math.ceil(retryAfterMs) / 1000, global: isGlobal },
    headers: {
      'Retry-After': String(Math.ceil(retryAfterMs / 1000)),
      'X-RateLimit-Scope': scope,
      ...(isGlobal && { 'X-RateLimit-Global': 'true' }),
    },
  };
}

function bucketOf(limits: RateLimits, { route }: ApiRequest): [name: string, size: Allowance] | undefined {
  switch (route) {
    case 'editMessage':
      return [limits.editsShareSendBucket ? 'sendMessage' : route, limits.channel];
    case 'sendMessage':
    case 'deleteMessage':
    case 'createThread':
      return [route, limits.channel];
    case 'addReaction':
      return [route, limits.reaction];
    case 'addMemberRole':
    case 'removeMemberRole':
      return ['memberRoles', limits.memberRoles];
    case 'followUp':
    case 'getByToken':
    case 'editByToken':
    case 'deleteByToken':
      return ['webhook', limits.token];
    default:
      return undefined;
  }
}

/** A client waits a little longer for a reset than it is told to. discord.js adds 50 ms. */
const RESET_MARGIN_MS = 200;

export async function withoutRateLimits(state: State, work: () => Promise<void>): Promise<void> {
  state.areRateLimitsLifted = true;
  try {
    await sleep(Math.max(state.bucketsResetAt + RESET_MARGIN_MS - now(), 0));
    await work();
  } finally {
    state.areRateLimitsLifted = false;
  }
}

export function createLimiter(state: State): Limiter {
  if (state.options.rateLimits === false) return () => ({});
  const limits = { ...DISCORD_LIMITS, ...state.options.rateLimits };
  const windows = new Map<string, { used: number; endsAt: number }>();

  /** Takes one request from a fixed window. `remaining` is negative when there was none left. */
  function spend(key: string, { limit, windowMs }: Allowance): { remaining: number; resetMs: number } {
    const at = now();
    let window = windows.get(key);
    if (!window || window.endsAt <= at) windows.set(key, (window = { used: 0, endsAt: at + windowMs }));
    return { remaining: limit - ++window.used, resetMs: window.endsAt - at };
  }

  function refuseIfSpent(scope: Scope, key: string, size: Allowance): Reply | undefined {
    const { remaining, resetMs } = spend(key, size);
    return remaining < 0 ? tooManyRequests(scope, resetMs) : undefined;
  }

  function refuseFollowUp({ route, channelId = '' }: ApiRequest): Reply | undefined {
    if (route !== 'followUp') return undefined;
    const guildId = limits.followUpScope === 'guild' ? state.channels.get(channelId)?.guildId : undefined;
    return refuseIfSpent('shared', `followUps:${guildId ?? channelId}`, limits.followUps);
  }

  return (request, { token, guild }) => {
    if (state.areRateLimitsLifted) return {};
    if (token === undefined || limits.interactionsCountPerIp) {
      const refusal = refuseIfSpent('global', token === undefined ? 'bot' : 'address', limits.global);
      if (refusal) return { refusal };
    }
    const bucket = bucketOf(limits, request);
    if (!bucket) return {};

    const [name, size] = bucket;
    const { remaining, resetMs } = spend(`${name}:${token ?? guild ?? request.channelId ?? ''}`, size);
    if (remaining <= 0) state.bucketsResetAt = Math.max(state.bucketsResetAt, now() + resetMs);
    return {
      refusal: remaining < 0 ? tooManyRequests('user', resetMs) : refuseFollowUp(request),
      headers: {
        'X-RateLimit-Bucket': name,
        'X-RateLimit-Limit': String(size.limit),
        'X-RateLimit-Remaining': String(Math.max(0, remaining)),
        'X-RateLimit-Reset': ((now() + resetMs) / 1000).toFixed(3),
        'X-RateLimit-Reset-After': (Math.ceil(resetMs) / 1000).toFixed(3),
      },
    };
  };
}
