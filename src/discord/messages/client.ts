// Makes single requests about the bot's own messages, by an interaction's token or by the channel. Whether and when
// to try again is left to the caller.
import { RequestMethod, Routes, type APIMessage } from 'discord.js';
import * as z from 'zod';
import { messageRef, type Token } from '../../engine/ports/reply.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import type { Attachment, LocalizedCard } from '../../view/card.ts';
import type { MessageBody } from '../render/render.ts';
import type { Outcome } from '../rest/api.ts';
import type { Call } from '../rest/call.ts';
import type { Claim, Slot } from '../rest/budget.ts';
import type { Failure } from '../rest/failure.ts';
import type { Rest } from '../rest/rest.ts';
import type { Echo } from './echoes.ts';
import { sendCard } from './send-card.ts';

/** How long an interaction's token is used: Discord's 15 minutes, less a margin. */
export const TOKEN_LIFE_MS = 14.5 * 60_000;

/** How long a request with a file may take. */
export const UPLOAD_TIMEOUT_MS = 15_000;

/** Claims on the global rate limit for requests that no member caused: ahead of all others, or behind them. */
export const URGENT: Claim = { priority: 'hide', by: '' };
const LOW_PRIORITY: Claim = { priority: 'low', by: '' };

/** All that is known about how to reach a message. */
export const messageAddress = messageRef.extend({ channelId: z.string(), hasChannelRoute: z.boolean() });
export type MessageAddress = z.infer<typeof messageAddress>;

/** A route to an existing message. A token needs no permission, and does not count towards the global rate limit. */
export type MessageRoute = { by: 'token'; token: Token } | { by: 'channel'; channelId: string; messageId: string };

export interface MessageCall extends Omit<Call, 'route' | 'body' | 'files' | 'echo'> {
  /** The card that the message is to show. */
  card?: LocalizedCard;
  file?: Attachment;
  echo?: Echo;
}

/** A message as Discord has confirmed it, in its response or over the gateway. `at` is by the monotonic clock. */
export interface Confirmed {
  failed?: undefined;
  message: APIMessage;
  at: number;
}

/** A request by the channel needs a `permit`: a slot in the global rate limit, or a claim to wait for one with. */
export interface MessageClient {
  /** The routes that lead to the message now. The token comes first. */
  routesTo(address: MessageAddress): MessageRoute[];
  /** Reads, edits or deletes a message. Without a `permit` it waits behind all other requests. */
  request(route: MessageRoute, call: MessageCall, permit?: Slot | Claim): Promise<Confirmed | Failure>;
  /**
   * Posts a card with `id` as its nonce. That is safe to repeat: Discord answers a nonce that it knows with the
   * earlier message, or with Unknown Message if that has been deleted.
   */
  post(
    to: { channelId: string; id: string },
    call: Omit<MessageCall, 'method'> & { card: LocalizedCard },
    permit: Slot | Claim,
  ): Promise<Confirmed | Failure>;
}

export function createMessageClient(
  applicationId: string,
  { api, budget, buckets }: Rest,
  clock: Clock,
  monitor: Monitor,
): MessageClient {
  type CardCall = MessageCall & Pick<Call, 'route'> & { nonce?: string };

  function send(as: 'asBot' | 'byToken', call: CardCall): Promise<Outcome<APIMessage>> {
    const { method, card, file, nonce } = call;
    if (!card) return api[as](call);
    const sendBody = (body: MessageBody, files: Call['files']): Promise<Outcome<APIMessage>> =>
      api[as]({ body: nonce === undefined ? body : { nonce, enforce_nonce: true, ...body }, files, ...call });
    return sendCard(card, { as: method === RequestMethod.Post ? 'new' : 'edit', file }, sendBody, monitor);
  }

  async function sendByChannel(channelId: string, call: CardCall, permit: Slot | Claim): Promise<Outcome<APIMessage>> {
    const request = (): Promise<Outcome<APIMessage>> => send('asBot', call);
    const outcome = await ('spend' in permit ? permit.spend(request) : budget.spend(permit, request));
    const action = call.method === RequestMethod.Post ? 'send' : call.method === RequestMethod.Patch && 'edit';
    if (!outcome.failed && action) buckets.note(channelId, action, outcome.headers, call.isLowPriority);
    return outcome;
  }

  /** A request whose response was lost has worked all the same if the gateway has echoed it. */
  const confirm = (outcome: Outcome<APIMessage>, { echo }: Pick<MessageCall, 'echo'>): Confirmed | Failure =>
    outcome.failed ? (echo?.seen ?? outcome) : { message: outcome.body, at: clock.monotonic() };

  return {
    routesTo({ token, channelId, messageId, hasChannelRoute }) {
      const routes: MessageRoute[] = [];
      if (token && clock.now() < token.issuedAt + TOKEN_LIFE_MS) routes.push({ by: 'token', token });
      if (hasChannelRoute && messageId !== undefined) routes.push({ by: 'channel', channelId, messageId });
      return routes;
    },

    async request(to, call, permit = LOW_PRIORITY) {
      const outcome = await (to.by === 'token'
        ? send('byToken', { route: Routes.webhookMessage(applicationId, to.token.value), ...call })
        : sendByChannel(to.channelId, { route: Routes.channelMessage(to.channelId, to.messageId), ...call }, permit));
      return confirm(outcome, call);
    },

    async post({ channelId, id }, call, permit) {
      const post = { method: RequestMethod.Post, route: Routes.channelMessages(channelId), nonce: id, ...call };
      return confirm(await sendByChannel(channelId, post, permit), call);
    },
  };
}

/**
 * When a message was last edited, by Discord's clock, which is the one that players' answers are stamped with. Discord
 * does not promise to date an edit of Components V2. Without a date, the moment `at` which it was confirmed is taken.
 */
export const editTimeOf = ({ message, at }: { message?: APIMessage; at: number }, clock: Clock): number =>
  Date.parse(message?.edited_timestamp ?? '') || Math.round(clock.now() - (clock.monotonic() - at));
