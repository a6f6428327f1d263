// The kinds of answer that an interaction can get. `reply/state.ts` lets only the first of them through, and
// `reply/responder.ts` makes the requests.
import { InteractionResponseType, InteractionType, RequestMethod, SnowflakeUtil } from 'discord.js';
import type { APIApplicationCommandOptionChoice, APIInteraction } from 'discord.js';
import type { Visibility } from '../../engine/placement.ts';
import type { Reply, Sent, Source } from '../../engine/ports/reply.ts';
import type { Question } from '../../games/game.ts';
import { ephemeralCard, type Attachment, type Card, type LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t, type Text } from '../../view/text.ts';
import { editTimeOf, UPLOAD_TIMEOUT_MS, type MessageCall } from '../messages/client.ts';
import { customIdsOn, isEphemeral } from '../messages/own-message.ts';
import type { RecentMessages } from '../messages/recent-messages.ts';
import type { LateEdits } from '../outbox/late-edits.ts';
import { modalResponse } from './reply/modal.ts';
import { createResponder, type Answered, type ResponderNeeds, type Response } from './reply/responder.ts';
import { DEFERRALS, trackReply, type Destination } from './reply/state.ts';

/** How long filling in a deferral is tried. */
const FILL_IN_FOR_MS = 30_000;
/** The same for an update, a flash or an upload. Each has another route, and a flash may be showing meanwhile. */
const FILL_IN_BRIEFLY_MS = 3000;

export interface InteractionReply extends Reply {
  /**
   * Says where the answer will go, which a deferral has to fix in advance. The default is `ephemeral`. With `update`,
   * `show` puts any card but an ephemeral one in place of the pressed message.
   */
  deferAs(destination: Destination): void;
  /** Answers with a card and a file. If Discord will not take the file, `otherwise` is shown. */
  upload(card: Card, to: Visibility, file: Attachment, otherwise: Card): Promise<Sent | undefined>;
  askInModal(action: string[], title: Text, question: Question): void;
  /** Answers an autocomplete interaction. */
  suggest(choices: APIApplicationCommandOptionChoice[]): void;
}

/** What the answer to an interaction depends on, beside the interaction itself. */
export interface Circumstances {
  /** The player's language. */
  language: string;
  /** The language of what the whole channel sees. */
  publicLanguage: string;
  /** The bot is no member here, and so has only the interaction's token. */
  isUserInstall: boolean;
  /** Discord would make any new message ephemeral. */
  isForcedEphemeral: boolean;
}

// eslint-disable-next-line @typescript-eslint/no-deprecated -- `channel` is optional, and Discord still sends this.
export const channelIdOf = ({ channel, channel_id }: APIInteraction): string => channel?.id ?? channel_id ?? '';

export const playerOf = ({ member, user }: APIInteraction): string => member?.user.id ?? user?.id ?? '';

function sourceOf(interaction: APIInteraction, recent: RecentMessages, isForcedEphemeral: boolean): Source | undefined {
  const { message } = interaction;
  if (!message) return undefined;
  const pressed = interaction.type === InteractionType.MessageComponent && interaction.data.custom_id;
  return {
    messageId: message.id,
    visibility: isEphemeral(message) ? 'ephemeral' : 'public',
    // A card cannot move down into a new message that only one player would see.
    isScrolledAway:
      !isForcedEphemeral && recent.isScrolledAway(channelIdOf(interaction), message.id, playerOf(interaction)),
    showsButton: customIdsOn(message).some((id) => id === pressed),
  };
}

const newMessage = (card: LocalizedCard, to: Visibility, file?: Attachment): Response => ({
  type: InteractionResponseType.ChannelMessageWithSource,
  card,
  isEphemeral: to === 'ephemeral',
  file,
});

const update = (card: LocalizedCard): Response => ({ type: InteractionResponseType.UpdateMessage, card });

export function createReply(
  needs: ResponderNeeds & { lateEdits: Pick<LateEdits, 'noteEdit'> },
  interaction: APIInteraction,
  { language, publicLanguage, isUserInstall, isForcedEphemeral }: Circumstances,
): InteractionReply {
  const { clock, monitor, lateEdits } = needs;
  const receivedAt = clock.monotonic();
  const token = { value: interaction.token, issuedAt: SnowflakeUtil.timestampFrom(interaction.id) };
  const [channelId, player] = [channelIdOf(interaction), playerOf(interaction)];
  const source = sourceOf(interaction, needs.recentMessages, isForcedEphemeral);
  const responder = createResponder(needs, { id: interaction.id, token, channelId, player });
  const progress = trackReply(responder, clock, interaction.type !== InteractionType.ApplicationCommandAutocomplete);

  const localizeFor = (readers: Visibility, card: Card): LocalizedCard =>
    localize(card, readers === 'ephemeral' ? language : publicLanguage);

  async function fillIn(deferral: Promise<unknown>, call: MessageCall, forMs: number): Promise<Answered | undefined> {
    return (await deferral) ? responder.fillIn(call, forMs) : undefined;
  }

  /** Answers with `response`, or after a deferral with an edit that has its card. */
  async function answer(response: Response): ReturnType<typeof responder.respond> {
    const { type, card } = response;
    const before = progress.claim();
    if (before.name === 'answered') return undefined;
    if (before.name === 'open') return responder.respond(response);
    const isBrief = card?.delivery.flash !== undefined || type === InteractionResponseType.UpdateMessage;
    return fillIn(
      before.deferral,
      { method: RequestMethod.Patch, card },
      isBrief ? FILL_IN_BRIEFLY_MS : FILL_IN_FOR_MS,
    );
  }

  /** Counts a card that has been shown in the metrics, and describes it for the caller. */
  function finish(answered: Answered | 'uneditable' | undefined): (Sent & { editedAt: number }) | undefined {
    if (typeof answered !== 'object') return undefined;
    const { message, at, wasDeferred } = answered;
    monitor.replySeconds.observe((at - receivedAt) / 1000);
    const isPrivate = message && isEphemeral(message);
    return { messageId: message?.id, isPrivate, wasDeferred, at, editedAt: editTimeOf(answered, clock) };
  }

  async function show(card: Card, to: Visibility): Promise<Sent | undefined> {
    const response =
      progress.destination() === 'update' && !card.delivery?.ephemeral
        ? update(localizeFor(source?.visibility ?? to, card))
        : newMessage(localizeFor(to, card), to);
    return finish(await answer(response));
  }

  return {
    token,
    player,
    guildId: interaction.guild_id ?? '',
    channelId,
    language,
    source,
    isForcedEphemeral,
    show,
    status: () => responder.status(),
    isOpen: () => progress.state() !== 'answered',
    canBePublic: () =>
      progress.state() === 'open' || (progress.state() === 'deferred' && progress.destination() === 'public'),
    deferAs: (destination) => progress.deferAs(destination),
    drop: () => void progress.claim(),
    editOriginal: (card) => responder.rewrite(localizeFor('ephemeral', card)),

    async updateSource(given, orElse) {
      if (!source || (progress.state() === 'deferred' && progress.destination() !== 'update')) return undefined;
      const { messageId, visibility } = source;
      const card = localizeFor(visibility, given);
      const answered = await answer(update(card));
      if (answered === 'uneditable') {
        if (orElse) return finish(await responder.respond(newMessage(card, orElse)));
        await responder.respond(DEFERRALS.update);
      }
      const sent = finish(answered);
      const hasChannelRoute = visibility === 'public' && !isUserInstall;
      if (sent) lateEdits.noteEdit({ channelId, hasChannelRoute, messageId, token }, card);
      return sent && { messageId, at: sent.at, editedAt: sent.editedAt };
    },

    async upload(given, to, file, otherwise) {
      const before = progress.claim();
      if (before.name === 'answered') return undefined;
      const card = localizeFor(to, given);
      const atOnce = before.name === 'open' && finish(await responder.respondWithFile(newMessage(card, to, file)));
      if (atOnce) return atOnce;
      // An upload that was too slow for a first response is begun again behind a deferral.
      const deferral = before.name === 'deferred' ? before.deferral : responder.respond(DEFERRALS[to]);
      const withFile = { method: RequestMethod.Patch, card, file, timeoutMs: UPLOAD_TIMEOUT_MS };
      const without = { method: RequestMethod.Patch, card: localizeFor(to, otherwise) };
      return finish(
        (await fillIn(deferral, withFile, FILL_IN_BRIEFLY_MS)) ?? (await fillIn(deferral, without, FILL_IN_FOR_MS)),
      );
    },

    dismiss() {
      // A command has to be answered with a message, while a press can be acknowledged without one.
      if (progress.state() === 'open' && !source) return void show(ephemeralCard(t('common.done')), 'ephemeral');
      const before = progress.claim();
      if (before.name === 'open') void responder.respond(DEFERRALS.update);
      else if (before.name === 'deferred' && progress.destination() !== 'update')
        void fillIn(before.deferral, { method: RequestMethod.Delete }, FILL_IN_FOR_MS);
    },

    suggest: (choices) =>
      void answer({ type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } }),

    askInModal(action, title, question) {
      // A modal can only be a first response.
      if (progress.state() === 'deferred') return void show(ephemeralCard(t('game.tooSlow')), 'ephemeral');
      // Discord's phone apps show a modal as they first saw it under its id, so each opening gets an id of its own.
      void answer(modalResponse([...action, interaction.id], title, question, language));
    },
  };
}
