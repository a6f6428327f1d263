import { ComponentType, InteractionResponseType, InteractionType, MessageFlags, RequestMethod } from 'discord.js';
import { RESTJSONErrorCodes, Routes, SnowflakeUtil, TextInputStyle } from 'discord.js';
import type {
  APIApplicationCommandOptionChoice,
  APIInteraction,
  APIMessage,
  RESTPostAPIInteractionCallbackWithResponseResult,
} from 'discord.js';
import type { Reply, Sent, Source } from '../../engine/ports/reply.ts';
import type { Question } from '../../games/game.ts';
import { retry } from '../../platform/retry.ts';
import { ephemeralCard, type Attachment, type Card, type LocalizedCard } from '../../view/card.ts';
import { localize, textOf } from '../../view/localize.ts';
import { t, type Text } from '../../view/text.ts';
import type { DiscordClock } from '../clock.ts';
import { sendCard } from '../messages/automod.ts';
import { customIdsOn, isEphemeral } from '../messages/own-message.ts';
import { encodeButtonId } from '../render/button-id.ts';
import { flagsFor, type MessageBody } from '../render/render.ts';
import type { Call, Outcome } from '../rest/api.ts';
import { hasCode, hasNoAnswer, isWorthLogging, type Failure } from '../rest/failure.ts';
import { originalOf, TOKEN_LIFE_MS, type Transport } from '../transport.ts';

/** Discord wants a first response within three seconds. */
const DEFER_AFTER_MS = 1800;
const RETRY_UNTIL_MS = 3000;
const CALLBACK_TIMEOUT_MS = 1500;
/** An upload that takes longer than this is begun again, behind a deferral. */
const UPLOAD_UNTIL_MS = 2200;
const UPLOAD_TIMEOUT_MS = 15_000;
/** Numbers may be up meanwhile, and a game's card has other ways to go. */
const BRIEFLY_MS = 3000;
const PATIENTLY_MS = 30_000;

type Destination = 'ephemeral' | 'public' | 'update';

export interface InteractionReply extends Reply {
  /**
   * Says where the answer will go, which a deferral has to fix in advance. It is the player unless set. With `clicked`,
   * any card but a note takes the place of the message that was clicked.
   */
  deferAs(destination: Destination): void;
  /** If Discord will not take the file, `otherwise` is shown. */
  upload(card: Card, to: 'public' | 'ephemeral', file: Attachment, otherwise: Card): Promise<void>;
  askInModal(action: string[], title: Text, question: Question): void;
  /** Answers an autocomplete interaction. */
  suggest(choices: APIApplicationCommandOptionChoice[]): void;
}

const DEFERRALS = {
  ephemeral: {
    type: InteractionResponseType.DeferredChannelMessageWithSource,
    data: { flags: MessageFlags.Ephemeral },
  },
  public: { type: InteractionResponseType.DeferredChannelMessageWithSource },
  update: { type: InteractionResponseType.DeferredMessageUpdate },
};

interface Confirmed {
  message?: APIMessage;
  at: number;
  wasDeferred?: boolean;
}

type OriginalCall = Omit<Call, 'route' | 'body'> & { body?: object };

interface Response {
  type: InteractionResponseType;
  data?: object;
}

type Callback = Outcome<Partial<RESTPostAPIInteractionCallbackWithResponseResult>>;

// eslint-disable-next-line @typescript-eslint/no-deprecated -- `channel` is optional, and Discord still sends this.
export const channelIdOf = ({ channel, channel_id }: APIInteraction): string => channel?.id ?? channel_id ?? '';

export const playerOf = ({ member, user }: APIInteraction): string => member?.user.id ?? user?.id ?? '';

export interface Circumstances {
  /** The player's, and that of what the whole channel sees. */
  language: string;
  publicLanguage: string;
  /** These two hold where the bot is no member. */
  isUserInstall: boolean;
  isForcedEphemeral: boolean;
}

function sourceOf({ tails }: Transport, interaction: APIInteraction, isForcedEphemeral: boolean): Source | undefined {
  const { message } = interaction;
  if (!message) return undefined;
  const pressed = interaction.type === InteractionType.MessageComponent && interaction.data.custom_id;
  return {
    messageId: message.id,
    visibility: isEphemeral(message) ? 'ephemeral' : 'public',
    isScrolledAway:
      !isForcedEphemeral && tails.isScrolledAway(channelIdOf(interaction), message.id, playerOf(interaction)),
    showsButton: customIdsOn(message).some((id) => id === pressed),
  };
}

const confirmed = (message?: APIMessage): Confirmed => ({ message, at: performance.now() });

const sentAs = ({ message, at, wasDeferred }: Confirmed): Sent => ({
  messageId: message?.id,
  isPrivate: message && isEphemeral(message),
  wasDeferred,
  at,
});

const isUneditable = (failure: Failure): boolean =>
  hasCode(failure, RESTJSONErrorCodes.UnknownMessage) ||
  hasCode(failure, RESTJSONErrorCodes.InvalidActionOnArchivedThread);

export function createReply(
  transport: Transport,
  interaction: APIInteraction,
  { language, publicLanguage, isUserInstall, isForcedEphemeral }: Circumstances,
): InteractionReply {
  const { api, clock, monitor } = transport;
  const receivedAt = performance.now();
  const msUntil = (ms: number): number => receivedAt + ms - performance.now();
  const token = { value: interaction.token, issuedAt: SnowflakeUtil.timestampFrom(interaction.id) };
  const [channelId, source] = [channelIdOf(interaction), sourceOf(transport, interaction, isForcedEphemeral)];
  let destination: Destination = 'ephemeral';
  let isSourceShut = false;
  let isAnswered = false;
  let status: ReturnType<Reply['status']> = 'unanswered';
  let deferral: Promise<unknown> | undefined;
  let amendments: Promise<unknown> | undefined;
  const mayDefer = interaction.type !== InteractionType.ApplicationCommandAutocomplete;
  const defer = (): void => void (deferral = respond(DEFERRALS[destination]));
  const watchdog = mayDefer ? setTimeout(defer, DEFER_AFTER_MS) : undefined;

  const localizeFor = (reader: 'public' | 'ephemeral', card: Card): LocalizedCard =>
    localize(card, reader === 'ephemeral' ? language : publicLanguage);

  function complain(failure: Failure): void {
    if (isWorthLogging(failure))
      monitor.fault('discord', 'Could not answer an interaction', failure.error, { channel: channelId });
  }

  async function callBack(call: Omit<Call, 'method' | 'route'>): Promise<Callback> {
    const sentAt = performance.now();
    const outcome: Callback = await api.byToken({
      method: RequestMethod.Post,
      route: Routes.interactionCallback(interaction.id, token.value),
      query: { with_response: 'true' },
      ...call,
    });
    if (outcome.failed === 'unsure') status = 'unsure';
    const made = outcome.failed ? undefined : outcome.body.resource;
    // Made while the request was out, so it shows Discord's clock from both sides.
    if (made?.type === InteractionResponseType.ChannelMessageWithSource && made.message) {
      clock.noteId(made.message.id, sentAt);
      if (isEphemeral(made.message)) transport.tails.note(channelId, made.message.id, playerOf(interaction));
    }
    return outcome;
  }

  /** A request about the message that the first response made. With a `card`, that is added to the call's body. */
  function atOriginal(call: OriginalCall, card?: LocalizedCard): Promise<Outcome<APIMessage>> {
    const send = (body?: object): Promise<Outcome<APIMessage>> =>
      api.byToken({ ...call, body, route: originalOf(transport, token) });
    return card ? sendCard(card, (message) => send({ ...message, ...call.body })) : send(call.body);
  }

  /** The same for the first response, where the `card` is added to its `data`. */
  function sendResponse(
    call: Omit<Call, 'method' | 'route'>,
    response: Response,
    card?: LocalizedCard,
  ): Promise<Callback> {
    const withCard = (message: MessageBody): Promise<Callback> =>
      callBack({ ...call, body: { ...response, data: { ...message, ...response.data } } });
    return card ? sendCard(card, withCard) : callBack({ ...call, body: response });
  }

  /** The first response. It has no nonce, but Discord takes only one, so a repeat cannot double it. */
  async function respond(body: Response, card?: LocalizedCard): Promise<Confirmed | undefined> {
    const echo = transport.echoes.expect(interaction.id);
    const repeats = (failure: Failure): boolean => hasNoAnswer(failure) && !echo.seen;
    const succeed = (shown: Confirmed): Confirmed => {
      status = 'acknowledged';
      return shown;
    };
    try {
      const outcome = await retry(() => sendResponse({ echo, timeoutMs: CALLBACK_TIMEOUT_MS }, body, card), {
        repeats,
        pace: 'urgent',
        giveUpAfterMs: msUntil(RETRY_UNTIL_MS),
      });
      if (!outcome.failed) return succeed(confirmed(outcome.body.resource?.message));

      const wasAnswered = hasCode(outcome, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged);
      if (status === 'unsure') {
        if (wasAnswered || echo.seen) return succeed(echo.seen ?? confirmed());
        const found = await retry(() => atOriginal({ method: RequestMethod.Get }), {
          repeats,
          giveUpAfterMs: BRIEFLY_MS,
        });
        // The gateway may have caught up during those tries.
        const shown = found.failed ? (echo.seen as Confirmed | undefined) : confirmed(found.body);
        if (shown) return succeed(shown);
        if (found.failed && !hasNoAnswer(found)) status = 'unanswered';
      } else if (wasAnswered) {
        // No try of ours can have worked, so the answer is someone else's.
        status = 'taken';
        transport.onDuplicateInstance();
        return undefined;
      } else if (body.type === InteractionResponseType.UpdateMessage && isUneditable(outcome)) {
        isSourceShut = true;
        return undefined;
      }
      complain(outcome);
      return undefined;
    } finally {
      echo.forget();
    }
  }

  async function fillDeferral(
    call: OriginalCall,
    card?: LocalizedCard,
    giveUpAfterMs = PATIENTLY_MS,
  ): Promise<Confirmed | undefined> {
    if ((await deferral) === undefined) return undefined;
    const outcome = await retry(
      async () => {
        const tried = await atOriginal(call, card);
        if (tried.failed === 'unsure') status = 'unsure';
        return tried;
      },
      { repeats: (failure) => hasNoAnswer(failure) && !(call.files && failure.failed === 'banned'), giveUpAfterMs },
    );
    if (outcome.failed) {
      complain(outcome);
      return undefined;
    }
    status = 'acknowledged';
    return { ...confirmed(outcome.body), wasDeferred: true };
  }

  /** True for the one caller that gets to answer. */
  function claim(): boolean {
    clearTimeout(watchdog);
    const wasOpen = !isAnswered;
    isAnswered = true;
    return wasOpen;
  }

  function timed(shown: Confirmed | undefined): Confirmed | undefined {
    if (shown) monitor.replySeconds.observe((shown.at - receivedAt) / 1000);
    return shown;
  }

  async function answer(
    type: InteractionResponseType,
    card: LocalizedCard,
    flags?: number,
  ): Promise<Confirmed | undefined> {
    if (!claim()) return undefined;
    const giveUpAfterMs =
      card.delivery.flash || type === InteractionResponseType.UpdateMessage ? BRIEFLY_MS : PATIENTLY_MS;
    return timed(
      await (deferral
        ? fillDeferral({ method: RequestMethod.Patch }, card, giveUpAfterMs)
        : respond({ type, data: { flags } }, card)),
    );
  }

  async function show(card: Card, to: 'public' | 'ephemeral'): Promise<Sent | undefined> {
    const shown = await (destination === 'update' && !card.delivery?.ephemeral
      ? answer(InteractionResponseType.UpdateMessage, localizeFor(source?.visibility ?? to, card))
      : answer(
          InteractionResponseType.ChannelMessageWithSource,
          localizeFor(to, card),
          flagsFor(card, to === 'ephemeral'),
        ));
    return shown && sentAs(shown);
  }

  return {
    token,
    player: playerOf(interaction),
    channelId,
    language,
    source,
    isForcedEphemeral,
    show,
    status: () => status,
    isOpen: () => !isAnswered,
    canBePublic: () => !isAnswered && (!deferral || destination === 'public'),
    deferAs(where) {
      // A private deferral cannot be made public.
      if (!deferral || where !== 'public') destination = where;
    },
    drop: () => void claim(),

    async updateSource(given, orElse) {
      if (!source || (deferral && destination !== 'update')) return undefined;
      const { messageId, visibility } = source;
      const card = localizeFor(visibility, given);
      const shown = await answer(InteractionResponseType.UpdateMessage, card);
      if (shown) {
        transport.lateEdits.noteEdit(
          { channelId, messageId, token, reach: visibility === 'ephemeral' || isUserInstall ? 'tokens' : 'channel' },
          card,
        );
        return { messageId, at: shown.at, editedAt: editTimeOf(clock, shown.message) };
      }
      if (isSourceShut && !orElse) await respond(DEFERRALS.update);
      if (!isSourceShut || !orElse) return undefined;
      const data = { flags: flagsFor(card, orElse === 'ephemeral') };
      const posted = timed(await respond({ type: InteractionResponseType.ChannelMessageWithSource, data }, card));
      return posted && { ...sentAs(posted), editedAt: clock.now() };
    },

    async upload(card, to, { name, description, data }, otherwise) {
      if (!claim()) return;
      const withFile = localizeFor(to, card);
      const body = { attachments: [{ id: 0, filename: name, description }] };
      const files = [{ name, data }];
      if (!deferral) {
        const type = InteractionResponseType.ChannelMessageWithSource;
        const first = { type, data: { ...body, flags: flagsFor(card, to === 'ephemeral') } };
        const { failed } = await sendResponse(
          { files, timeoutMs: Math.max(msUntil(UPLOAD_UNTIL_MS), 0) },
          first,
          withFile,
        );
        if (!failed) return void timed(confirmed());
        deferral = respond(DEFERRALS[to]);
      }
      const method = RequestMethod.Patch;
      timed(
        (await fillDeferral({ method, body, files, timeoutMs: UPLOAD_TIMEOUT_MS }, withFile, BRIEFLY_MS)) ??
          (await fillDeferral({ method, body: { attachments: [] } }, localizeFor(to, otherwise))),
      );
    },

    editOriginal(card) {
      const edit = (): Promise<unknown> =>
        retry(() => atOriginal({ method: RequestMethod.Patch }, localizeFor('ephemeral', card)), {
          repeats: hasNoAnswer,
          giveUpAfterMs: msUntil(TOKEN_LIFE_MS),
        });
      amendments = amendments?.then(edit) ?? edit();
    },

    dismiss() {
      if (deferral) {
        if (claim() && destination !== 'update') void fillDeferral({ method: RequestMethod.Delete });
      } else if (!source) void show(ephemeralCard(t('common.done')), 'ephemeral');
      else if (claim()) void respond(DEFERRALS.update);
    },

    suggest(choices) {
      if (claim())
        void respond({ type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } });
    },

    askInModal(action, title, { label, detail }) {
      const field = {
        type: ComponentType.TextInput,
        custom_id: 'value',
        style: TextInputStyle.Short,
        max_length: 200,
        required: true,
      };
      const data = {
        // Discord's phone apps show a modal as they first saw it under its id, so each opening gets an id of its own.
        custom_id: encodeButtonId([...action, interaction.id]),
        title: textOf(title, language),
        components: [
          {
            type: ComponentType.Label,
            label: textOf(label, language),
            description: detail && textOf(detail, language),
            component: field,
          },
        ],
      };
      // A modal can only be a first response.
      if (deferral) void show(ephemeralCard(t('game.tooSlow')), 'ephemeral');
      else if (claim()) void respond({ type: InteractionResponseType.Modal, data });
    },
  };
}

/** As Discord gives it, since that is the clock that answers are stamped with. */
export const editTimeOf = (clock: DiscordClock, message?: APIMessage): number =>
  Date.parse(message?.edited_timestamp ?? '') || clock.now();
