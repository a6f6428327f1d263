import { setTimeout as sleep } from 'node:timers/promises';
import { ComponentType, InteractionResponseType, InteractionType, MessageFlags, RequestMethod } from 'discord.js';
import { RESTJSONErrorCodes, Routes, TextInputStyle } from 'discord.js';
import type { APIInteraction, APIMessage, RESTPostAPIInteractionCallbackWithResponseResult } from 'discord.js';
import { note, type Card } from '../card.ts';
import type { Attachment, Reply, Sent } from '../sessions/ports.ts';
import { hasCode, type Call, type Failure } from './api.ts';
import { customId, flagsFor, render } from './render.ts';
import { retry, originalOf, type Transport } from './transport.ts';

/** Discord wants a first response within three seconds. */
const DEFER_AFTER_MS = 1800;
const RETRY_UNTIL_MS = 3000;
const CALLBACK_TIMEOUT_MS = 1500;
const UPLOAD_TIMEOUT_MS = 15_000;

type Destination = 'player' | 'channel' | 'clicked';

export interface InteractionReply extends Reply {
  /** Says where the answer will go, which a deferral has to fix in advance. It is the player unless set. */
  expectIn(destination: Destination): void;
  askInModal(action: string[], title: string, label: string): void;
}

const DEFERRALS = {
  player: { type: InteractionResponseType.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } },
  channel: { type: InteractionResponseType.DeferredChannelMessageWithSource },
  clicked: { type: InteractionResponseType.DeferredMessageUpdate },
};

interface Confirmed {
  message?: APIMessage;
  at: number;
}

function withUpload(card: Card, attachment?: Attachment): { data: object; upload: Pick<Call, 'files' | 'timeoutMs'> } {
  if (!attachment) return { data: render(card), upload: {} };
  const { name, description, data } = attachment;
  return {
    data: { ...render(card), attachments: [{ id: 0, filename: name, description }] },
    upload: { files: [{ name, data }], timeoutMs: UPLOAD_TIMEOUT_MS },
  };
}

export function createReply(transport: Transport, interaction: APIInteraction): InteractionReply {
  const { api, monitor } = transport;
  const token = { value: interaction.token, issuedAt: Date.now() };
  const original = originalOf(transport, token);
  let destination: Destination = 'player';
  let isAnswered = false;
  let deferral: Promise<unknown> | undefined;
  const watchdog = setTimeout(() => void (deferral = respond(DEFERRALS[destination])), DEFER_AFTER_MS);

  function giveUp(failure: Failure): void {
    const error = failure.failed === 'limited' ? new Error('rate limited') : failure.error;
    monitor.fault('discord', 'Could not answer an interaction', error, { channel: interaction.channel?.id ?? '' });
  }

  /** The first response. It has no nonce, but Discord takes only one, so a repeat cannot double it. */
  async function respond(
    body: { type: InteractionResponseType; data?: object },
    upload = {},
  ): Promise<Confirmed | undefined> {
    const echo = transport.echoes.expect(interaction.id);
    const route = Routes.interactionCallback(interaction.id, token.value);
    const call = {
      method: RequestMethod.Post,
      route,
      body,
      query: { with_response: 'true' },
      timeoutMs: CALLBACK_TIMEOUT_MS,
      echo,
      ...upload,
    };
    const seen = (): Confirmed | undefined => echo.seen;
    let mayHaveWorked = false;
    try {
      for (;;) {
        const outcome = await api.byToken<Partial<RESTPostAPIInteractionCallbackWithResponseResult>>(call);
        if (!outcome.failed) return { message: outcome.body.resource?.message, at: Date.now() };
        if (seen()) return seen();
        if (mayHaveWorked && hasCode(outcome, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged))
          return { at: Date.now() };
        mayHaveWorked ||= outcome.failed === 'unsure';

        const pauseMs = outcome.failed === 'limited' ? outcome.retryMs : outcome.failed === 'unsure' ? 150 : Infinity;
        if (Date.now() + pauseMs < token.issuedAt + RETRY_UNTIL_MS) {
          await sleep(pauseMs);
          continue;
        }
        if (mayHaveWorked) {
          const found = await retry(() => api.byToken<APIMessage>({ method: RequestMethod.Get, route: original }));
          if (!found.failed) return { message: found.body, at: Date.now() };
          // The gateway may have caught up during those tries.
          if (seen()) return seen();
        }
        giveUp(outcome);
        return undefined;
      }
    } finally {
      echo.forget();
    }
  }

  async function fillDeferral(call: Omit<Call, 'route'>): Promise<Confirmed | undefined> {
    if ((await deferral) === undefined) return undefined;
    const outcome = await retry(() => api.byToken<APIMessage>({ ...call, route: original }));
    if (!outcome.failed) return { message: outcome.body, at: Date.now() };
    giveUp(outcome);
    return undefined;
  }

  /** True for the one caller that gets to answer. */
  function claim(): boolean {
    clearTimeout(watchdog);
    const wasOpen = !isAnswered;
    isAnswered = true;
    return wasOpen;
  }

  async function answer(
    type: InteractionResponseType,
    card: Card,
    flags?: number,
    attachment?: Attachment,
  ): Promise<Confirmed | undefined> {
    if (!claim()) return undefined;
    const { data, upload } = withUpload(card, attachment);
    const confirmed = await (deferral
      ? fillDeferral({ method: RequestMethod.Patch, body: data, ...upload })
      : respond({ type, data: { ...data, flags } }, upload));
    if (confirmed) monitor.replySeconds.observe((confirmed.at - token.issuedAt) / 1000);
    return confirmed;
  }

  async function show(card: Card, to: 'channel' | 'player', attachment?: Attachment): Promise<Sent | undefined> {
    const confirmed = await answer(
      InteractionResponseType.ChannelMessageWithSource,
      card,
      flagsFor(card, to === 'player'),
      attachment,
    );
    return confirmed && { messageId: confirmed.message?.id, at: confirmed.at };
  }

  return {
    token,
    show,
    isFresh: () => !isAnswered && !deferral,
    expectIn: (where) => void (destination = where),
    drop: () => void claim(),

    async replace(card) {
      if (interaction.type !== InteractionType.MessageComponent || (deferral && destination !== 'clicked'))
        return undefined;
      const confirmed = await answer(InteractionResponseType.UpdateMessage, card);
      return confirmed && { editedAt: editTimeOf(confirmed.message) };
    },

    close() {
      if (!deferral) void show(note('👍 Done.'), 'player');
      else if (claim() && destination !== 'clicked') void fillDeferral({ method: RequestMethod.Delete });
    },

    askInModal(action, title, label) {
      const field = {
        type: ComponentType.TextInput,
        custom_id: 'value',
        style: TextInputStyle.Short,
        max_length: 200,
        required: true,
      };
      const data = {
        custom_id: customId(action),
        title,
        components: [{ type: ComponentType.Label, label, component: field }],
      };
      // A modal can only be a first response.
      if (deferral) void show(note('That took me too long. Please press Answer again.'), 'player');
      else if (claim()) void respond({ type: InteractionResponseType.Modal, data });
    },
  };
}

/** By Discord's clock where it says, since that is the clock that answers are stamped with. */
export const editTimeOf = (message?: APIMessage): number => Date.parse(message?.edited_timestamp ?? '') || Date.now();
