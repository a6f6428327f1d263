// Sorts failed requests by what the caller can do about them. No other file looks at an HTTP status. A failure is final
// only if it has an error code that Discord documents, since anything else may come from a proxy or an outage.
import { RESTJSONErrorCodes as Codes } from 'discord.js';
import * as z from 'zod';
import { codeOf } from '../../platform/host-error.ts';

/** The codes for something that has been deleted or has expired. */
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
/** The codes for a refusal that lasts until someone changes a permission or reopens a thread. */
const BLOCKED = [
  Codes.MissingAccess,
  Codes.MissingPermissions,
  Codes.InvalidActionOnArchivedThread,
  Codes.ThreadLocked,
];
/** The code for a list of commands without the Entry Point command. It is widely reported, but not documented. */
export const ENTRY_POINT_LEFT_OUT = 50240;

/** Added to a wait that Discord asks for, since Discord rounds it. */
const MARGIN_MS = 50;

/** Why a try at a request failed. `retryMs` is the least wait before the next try, and `scope` is set for every 429. */
export type Failure = { error: Error; retryMs?: number; scope?: string } & (
  | { failed: 'held' } // it was not sent, since it would have been refused
  | { failed: 'limited' } // one of Discord's rate limits refused it
  | { failed: 'banned' } // it was refused in front of Discord, by a ban of the IP address or by a filter
  | { failed: 'unauthorised' } // the bot's token was rejected, at least this time
  | { failed: 'unsure' } // there was no clear answer, so it may have worked
  | { failed: 'blocked' } // it is refused until someone changes a permission or a thread
  | { failed: 'gone' } // its channel, message, member or token does not exist
  | { failed: 'rejected' } // Discord will never accept it
);

/** The outcome of a try, for a caller that needs nothing from a success. */
export type Try = Failure | { failed?: undefined };

/** Whether the same request can never succeed. */
export const isFinal = ({ failed }: Failure): boolean => failed === 'gone' || failed === 'rejected';

/** Whether Discord has yet to decide on the request, so that simply repeating it may succeed. */
export const isRetryable = (failure: Failure): boolean => !isFinal(failure) && failure.failed !== 'blocked';

/** False for rate limits and bans, which are counted and logged for the whole bot and not for each request. */
export const isWorthLogging = ({ failed }: Failure): boolean => !['held', 'limited', 'banned'].includes(failed);

export const hasCode = ({ error }: Failure, code: Codes | typeof ENTRY_POINT_LEFT_OUT): boolean =>
  codeOf(error) === String(code);

/** Whether Discord has refused the request's body, such as a card's layout. */
export const isMalformed = <Outcome extends Try>(outcome: Outcome): outcome is Outcome & Failure =>
  outcome.failed !== undefined && hasCode(outcome, Codes.InvalidFormBodyOrContentType);

export const isChannelGone = (failure: Failure): boolean => hasCode(failure, Codes.UnknownChannel);

export const isMessageGone = (failure: Failure): boolean =>
  hasCode(failure, Codes.UnknownMessage) || isChannelGone(failure);

export const isMemberGone = (failure: Failure): boolean =>
  hasCode(failure, Codes.UnknownMember) || hasCode(failure, Codes.UnknownUser);

const NOT_SENT = new Error('Discord is limiting requests');

/** The failure of a request that is held back for `retryMs`, and not sent. */
export const held = (retryMs: number): Failure => ({ failed: 'held', retryMs, error: NOT_SENT });

const errorBody = z.object({
  code: z.number().optional(),
  message: z.string().optional(),
  retry_after: z.number().optional(),
  global: z.boolean().optional(),
});

/** Turns any response but a success into a failure. `json` is the response's body, if that was JSON. */
export function classify(
  { status, headers }: { status: number; headers: Pick<Headers, 'get'> },
  json: unknown,
): Failure {
  const { data: body } = errorBody.safeParse(json);
  const code = body?.code ?? 0;
  const error = Object.assign(new Error(body?.message ?? `Status ${status}`), code !== 0 && { code });
  const seconds = body?.retry_after ?? Number(headers.get('retry-after') ?? NaN);
  const retryMs = seconds > 0 ? seconds * 1000 + MARGIN_MS : undefined;
  const isAmong = (codes: number[]): boolean => status < 500 && codes.includes(code);

  if (status === 429) {
    const isGlobal = body?.global ?? headers.get('x-ratelimit-global') !== null;
    const scope = isGlobal
      ? 'global'
      : (headers.get('x-ratelimit-scope') ?? (body?.global === false ? 'user' : undefined));
    // A 429 from Discord itself names its scope and its wait. Any other comes from Cloudflare.
    return scope && retryMs
      ? { failed: 'limited', scope, retryMs, error }
      : { failed: 'banned', scope: 'global', retryMs, error };
  }
  if (isAmong(GONE)) return { failed: 'gone', error };
  // Discord bans an address for too many 403s, so the retries of these start with a longer pause.
  if (isAmong(BLOCKED)) return { failed: 'blocked', retryMs: 1000, error };
  if (isAmong([Codes.CloudflareIsBlockingYourRequest]) || (status === 403 && !body))
    return { failed: 'banned', retryMs, error };
  if (status === 401 && body) return { failed: 'unauthorised', retryMs, error };
  // discord.js has a name for every code that Discord documents. Code 0 is the general error, which says nothing.
  const isDocumented = (code !== 0 && code in Codes) || code === ENTRY_POINT_LEFT_OUT;
  return status < 500 && isDocumented ? { failed: 'rejected', error } : { failed: 'unsure', retryMs, error };
}
