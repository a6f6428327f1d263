// The requests that answer one interaction, with their retries, and what is known of whether they have worked.
import { InteractionResponseType, RequestMethod, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { APIMessage, RESTPostAPIInteractionCallbackWithResponseResult } from 'discord.js';
import type { Reply, ReplyStatus } from '../../../engine/ports/reply.ts';
import type { Monitor } from '../../../platform/monitor.ts';
import { retry } from '../../../platform/retry.ts';
import type { Attachment, LocalizedCard } from '../../../view/card.ts';
import type { DiscordClock } from '../../clock.ts';
import { TOKEN_LIFE_MS, type Confirmed, type MessageCall, type MessageClient } from '../../messages/client.ts';
import type { Echo, Echoes } from '../../messages/echoes.ts';
import { isEphemeral } from '../../messages/own-message.ts';
import type { RecentMessages } from '../../messages/recent-messages.ts';
import { sendCard } from '../../messages/send-card.ts';
import type { Outcome } from '../../rest/api.ts';
import type { Call } from '../../rest/call.ts';
import { hasCode, isRetryable, isWorthLogging, type Failure } from '../../rest/failure.ts';
import type { Rest } from '../../rest/rest.ts';

/** Discord takes a first response for this long after the interaction. */
const RESPOND_WITHIN_MS = 3000;
const CALLBACK_TIMEOUT_MS = 1500;
/** How long the message of an unconfirmed first response is looked for. */
const LOOK_FOR_MS = 3000;
/** An upload as a first response is given up this long after the interaction, which leaves time for a deferral. */
const UPLOAD_WITHIN_MS = 2200;

/** A first response. It has either a `card`, or its `data` as Discord takes it. */
export interface Response {
  type: InteractionResponseType;
  data?: object;
  card?: LocalizedCard;
  isEphemeral?: boolean;
  file?: Attachment;
}

/** An answer that Discord has confirmed. `at` is by the monotonic clock. */
export interface Answered {
  message?: APIMessage;
  at: number;
  wasDeferred?: boolean;
}

/** A method returns undefined if it fails. The "original" is the message that the first response made or updated. */
export interface Responder {
  status(): ReplyStatus;
  /**
   * Sends the first response. Discord takes only one, so a repeat cannot double it. `uneditable` means that the
   * pressed message cannot be updated, and that the interaction is still unanswered.
   */
  respond(response: Response): Promise<Answered | 'uneditable' | undefined>;
  /** Makes a single try at a first response that has a file. */
  respondWithFile(response: Response): Promise<Answered | undefined>;
  /** Edits or deletes the original after a deferral. */
  fillIn(call: MessageCall, giveUpAfterMs: number): Promise<Answered | undefined>;
  /** Edits the original, after any earlier such edits, and keeps trying for as long as the token lives. */
  rewrite(card: LocalizedCard): void;
}

export interface ResponderNeeds {
  rest: Pick<Rest, 'api'>;
  client: MessageClient;
  echoes: Echoes;
  recentMessages: RecentMessages;
  clock: DiscordClock;
  monitor: Monitor;
  /** Called when another instance of the bot has answered first. */
  onDuplicateInstance: () => void;
}

type CallbackOutcome = Outcome<Partial<RESTPostAPIInteractionCallbackWithResponseResult> | undefined>;

const isUneditable = (failure: Failure): boolean =>
  hasCode(failure, RESTJSONErrorCodes.UnknownMessage) ||
  hasCode(failure, RESTJSONErrorCodes.InvalidActionOnArchivedThread);

export function createResponder(
  { rest, client, echoes, recentMessages, clock, monitor, onDuplicateInstance }: ResponderNeeds,
  { id, token, channelId, player }: { id: string } & Pick<Reply, 'token' | 'channelId' | 'player'>,
): Responder {
  const receivedAt = clock.monotonic();
  const msLeftOf = (ms: number): number => receivedAt + ms - clock.monotonic();
  const requestOriginal = (call: MessageCall): Promise<Confirmed | Failure> =>
    client.request({ by: 'token', token }, call);
  let status: ReplyStatus = 'unanswered';
  let lastRewrite: Promise<unknown> | undefined;

  function succeed(answered: Answered): Answered {
    status = 'acknowledged';
    return answered;
  }

  function fail(failure: Failure): undefined {
    if (isWorthLogging(failure))
      monitor.fault('discord', 'Could not answer an interaction', failure.error, { channel: channelId });
  }

  async function callBack(response: Response, options: Partial<Call>): Promise<CallbackOutcome> {
    const { type, card } = response;
    const route = Routes.interactionCallback(id, token.value);
    // Only a response with a card has a message for Discord to send back.
    const query = card && { with_response: 'true' };
    const send = (data?: object, files?: Call['files']): Promise<CallbackOutcome> =>
      rest.api.byToken({
        method: RequestMethod.Post,
        route,
        query,
        files,
        body: { type, data },
        urgency: 'response',
        ...options,
      });
    const as = type === InteractionResponseType.UpdateMessage ? 'edit' : 'new';
    const sentAt = clock.monotonic();
    const outcome = await (card ? sendCard(card, { as, ...response }, send, monitor) : send(response.data));
    if (outcome.failed === 'unsure') status = 'unsure';
    const made = outcome.failed ? undefined : outcome.body?.resource;
    if (made?.type === InteractionResponseType.ChannelMessageWithSource && made.message) {
      // The message was made while the request was out, so its id bounds Discord's clock from both sides.
      clock.noteId(made.message.id, sentAt);
      if (isEphemeral(made.message)) recentMessages.add(channelId, made.message.id, player);
    }
    return outcome;
  }

  async function respond(response: Response, echo: Echo): ReturnType<Responder['respond']> {
    const rules = { clock, repeats: (failure: Failure) => isRetryable(failure) && !echo.seen };
    const outcome = await retry(() => callBack(response, { echo, timeoutMs: CALLBACK_TIMEOUT_MS }), {
      pace: 'urgent',
      giveUpAfterMs: msLeftOf(RESPOND_WITHIN_MS),
      ...rules,
    });
    if (!outcome.failed) return succeed({ message: outcome.body?.resource?.message, at: clock.monotonic() });

    const wasAnswered = hasCode(outcome, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged);
    if (status === 'unsure') {
      // One of the tries may have worked. If it has, there is an original to read.
      if (wasAnswered || echo.seen) return succeed(echo.seen ?? { at: clock.monotonic() });
      const read = { method: RequestMethod.Get, echo };
      const original = await retry(() => requestOriginal(read), { ...rules, giveUpAfterMs: LOOK_FOR_MS });
      if (!original.failed) return succeed(original);
      if (!isRetryable(original)) status = 'unanswered';
    } else if (wasAnswered) {
      // None of the tries can have worked, so the answer is another instance's.
      status = 'taken';
      onDuplicateInstance();
      return undefined;
    } else if (response.type === InteractionResponseType.UpdateMessage && isUneditable(outcome)) return 'uneditable';
    return fail(outcome);
  }

  return {
    status: () => status,

    respond(response) {
      const echo = echoes.expect(id);
      return respond(response, echo).finally(() => echo.forget());
    },

    async respondWithFile(response) {
      const { failed } = await callBack(response, { timeoutMs: Math.max(msLeftOf(UPLOAD_WITHIN_MS), 0) });
      return failed ? undefined : succeed({ at: clock.monotonic() });
    },

    async fillIn(call, giveUpAfterMs) {
      async function tryOnce(): Promise<Confirmed | Failure> {
        const tried = await requestOriginal(call);
        if (tried.failed === 'unsure') status = 'unsure';
        return tried;
      }
      // What looks like a ban may be a filter that has stopped the file, and would stop it again.
      const repeats = (failure: Failure): boolean =>
        isRetryable(failure) && !(call.file && failure.failed === 'banned');
      const result = await retry(tryOnce, { clock, repeats, giveUpAfterMs });
      return result.failed ? fail(result) : succeed({ ...result, wasDeferred: true });
    },

    rewrite(card) {
      const edit = (): Promise<unknown> =>
        retry(() => requestOriginal({ method: RequestMethod.Patch, card }), {
          clock,
          repeats: isRetryable,
          giveUpAfterMs: msLeftOf(TOKEN_LIFE_MS),
        });
      lastRewrite = lastRewrite?.then(edit) ?? edit();
    },
  };
}
