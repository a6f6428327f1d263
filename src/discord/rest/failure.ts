// What a failed request means. Nothing else looks at a status, and only a code that Discord documents is final.
import { RESTJSONErrorCodes as Codes, type ResponseLike } from 'discord.js';
import * as z from 'zod';
import { codeOf } from '../../platform/host-error.ts';

const GONE = [
  Codes.UnknownApplication,
  Codes.UnknownChannel,
  Codes.UnknownGuild,
  Codes.UnknownMember,
  Codes.UnknownMessage,
  Codes.UnknownUser,
  Codes.UnknownWebhook,
  Codes.UnknownInteraction,
  Codes.InvalidWebhookToken,
];
const BLOCKED = [
  Codes.MissingAccess,
  Codes.MissingPermissions,
  Codes.InvalidActionOnArchivedThread,
  Codes.ThreadLocked,
];
/** The docs do not list this code, but many projects report it: a list of commands left out the Entry Point. */
export const ENTRY_POINT_LEFT_OUT = 50240;

/** Discord rounds its waits, and they began a moment before the answer came. */
const MARGIN_MS = 50;

/** `retryMs` is the wait that Discord named. Every 429 has a `scope`. */
export type Failure = { error: Error; retryMs?: number; scope?: string } & (
  | { failed: 'held' } // not sent, since it would have been refused
  | { failed: 'limited' } // by one of Discord's rate limits
  | { failed: 'banned' } // turned away in front of Discord, as any request from this address may be
  | { failed: 'unauthorised' } // the bot's token was refused, this time at least
  | { failed: 'unsure' } // it may have worked
  | { failed: 'blocked' } // until someone changes a permission or a thread
  | { failed: 'gone' | 'rejected' }
);

/** What a try came to, for a caller that needs nothing from a success. */
export type Try = Failure | { failed?: undefined };

export const isFinal = ({ failed }: Failure): boolean => failed === 'gone' || failed === 'rejected';

/** Asking again may bring one, with nothing changed. */
export const hasNoAnswer = (failure: Failure): boolean => !isFinal(failure) && failure.failed !== 'blocked';

/** Limits and bans are counted and logged for the whole bot, not for each request that meets them. */
export const isWorthLogging = ({ failed }: Failure): boolean => !['held', 'limited', 'banned'].includes(failed);

export const hasCode = ({ error }: Failure, code: Codes | typeof ENTRY_POINT_LEFT_OUT): boolean =>
  codeOf(error) === String(code);

export const isChannelGone = (failure: Failure): boolean => hasCode(failure, Codes.UnknownChannel);

export const isMessageGone = (failure: Failure): boolean =>
  hasCode(failure, Codes.UnknownMessage) || isChannelGone(failure);

export const isMemberGone = (failure: Failure): boolean =>
  hasCode(failure, Codes.UnknownMember) || hasCode(failure, Codes.UnknownUser);

const NOT_SENT = new Error('Discord is limiting requests');

export const held = (retryMs: number): Failure => ({ failed: 'held', retryMs, error: NOT_SENT });

const refusal = z.object({
  code: z.number().optional(),
  message: z.string().optional(),
  retry_after: z.number().optional(),
  global: z.boolean().optional(),
});

/** For any response but a success. `json` is its body, if that was JSON. */
export function classify({ status, headers }: Pick<ResponseLike, 'status' | 'headers'>, json: unknown): Failure {
  const { data: body } = refusal.safeParse(json);
  const code = body?.code ?? 0;
  const error = Object.assign(new Error(body?.message ?? `Status ${status}`), code !== 0 && { code });
  const seconds = body?.retry_after ?? Number(headers.get('retry-after') ?? NaN);
  const retryMs = seconds > 0 ? seconds * 1000 + MARGIN_MS : undefined;
  const isAmong = (codes: number[]): boolean => status < 500 && codes.includes(code);

  if (status === 429) {
    const isGlobal = body?.global ?? headers.has('x-ratelimit-global');
    const scope = isGlobal
      ? 'global'
      : (headers.get('x-ratelimit-scope') ?? (body?.global === false ? 'user' : undefined));
    // Discord's own limits say which they are, and how long they last.
    return scope && retryMs
      ? { failed: 'limited', scope, retryMs, error }
      : { failed: 'banned', scope: 'global', retryMs, error };
  }
  if (isAmong(GONE)) return { failed: 'gone', error };
  // Discord bans an address for too many of these, so they start with a longer pause.
  if (isAmong(BLOCKED)) return { failed: 'blocked', retryMs: 1000, error };
  if (isAmong([Codes.CloudflareIsBlockingYourRequest]) || (status === 403 && !body))
    return { failed: 'banned', retryMs, error };
  if (status === 401 && body) return { failed: 'unauthorised', retryMs, error };
  // discord.js has a name for every code that Discord documents. Code 0 is the general error, which says nothing.
  const isDocumented = (code !== 0 && code in Codes) || code === ENTRY_POINT_LEFT_OUT;
  return status < 500 && isDocumented ? { failed: 'rejected', error } : { failed: 'unsure', retryMs, error };
}
