// The routes that an interaction's token authorises. They need no channel permission, so a bot can always say what it
// lacks.
import * as z from 'zod';
import { ApiError, invalid } from '../errors.ts';
import { forcesEphemeral } from '../installs.ts';
import { INTERACTION_TYPES } from '../interactions.ts';
import { USER_MENTIONS } from '../mentions.ts';
import { createMessage, deleteMessage, EMPTY_BODY, FLAGS } from '../messages.ts';
import type { Body, Channel, Interaction, Message, Outcome } from '../model.ts';
import { messagePayload } from '../payloads.ts';
import type { State, Token } from '../state.ts';
import { checkAutoMod, checkedFlags, checkUnlocked, editOwnMessage, readDraft } from './bot-messages.ts';
import { suggestionsSchema } from './command-schema.ts';
import { bodyOf, type Draft } from './message-body.ts';
import { modalSchema } from './message-schema.ts';
import { route, validate, type Call, type Route } from './route.ts';

const CALLBACKS = { message: 4, deferred: 5, deferredUpdate: 6, update: 7, suggestions: 8, modal: 9 } as const;
const COMMAND_REPLY_TYPE = 20;
const USER_INSTALL_FOLLOW_UPS = 5;
const REPLY_FLAGS = FLAGS.suppressEmbeds | FLAGS.ephemeral | FLAGS.silent | FLAGS.componentsV2;
const callbackSchema = z.object({ type: z.literal(Object.values(CALLBACKS)), data: z.unknown().optional() });

function channelOf(state: State, { channelId }: Interaction): Channel {
  const channel = state.channels.get(channelId);
  if (!channel) throw new ApiError(10003);
  return channel;
}

function post(state: State, interaction: Interaction, askedFlags: number, body: Body): Message {
  const { id, type, user, commandName, owners } = interaction;
  const channel = channelOf(state, interaction);
  const flags = askedFlags | (forcesEphemeral(state, user, channel, owners) ? FLAGS.ephemeral : 0);
  const viewer = flags & FLAGS.ephemeral ? user : undefined;
  if (!viewer) checkUnlocked(state, channel);
  checkAutoMod(state, channel, body);
  const envelope = {
    author: state.bot,
    type: commandName === undefined ? 0 : COMMAND_REPLY_TYPE,
    webhookId: state.bot.id,
    origin: { id, type, user, commandName, owners },
  };
  return createMessage(state, channel, { ...envelope, flags, viewer }, body);
}

const postDraft = (state: State, interaction: Interaction, draft: Draft): Message =>
  post(state, interaction, checkedFlags(draft, REPLY_FLAGS), bodyOf(state, draft));

function respond(state: State, interaction: Interaction, type: number, data: Pick<Call, 'json' | 'uploads'>): Outcome {
  if ((type === CALLBACKS.suggestions) !== (interaction.type === INTERACTION_TYPES.autocomplete))
    throw invalid('type: suggestions answer an autocomplete, and nothing else does');
  if (type === CALLBACKS.suggestions) return { kind: 'suggestions', ...validate(suggestionsSchema, data.json) };
  if (type === CALLBACKS.modal) {
    if (interaction.type === INTERACTION_TYPES.modalSubmit) throw invalid('type: a modal cannot answer a modal');
    return { kind: 'modal', modal: validate(modalSchema, data.json) };
  }
  const draft = readDraft(data, USER_MENTIONS);
  if (type === CALLBACKS.message) return { kind: 'message', message: postDraft(state, interaction, draft) };
  if (type === CALLBACKS.deferred) {
    const flags = checkedFlags(draft, FLAGS.ephemeral) | FLAGS.loading;
    return { kind: 'deferred', message: post(state, interaction, flags, EMPTY_BODY) };
  }

  const message = interaction.source;
  if (!message) throw invalid('type: only a component has a message to update');
  if (type === CALLBACKS.deferredUpdate) return { kind: 'deferred update', message };
  editOwnMessage(state, channelOf(state, interaction), message, draft);
  return { kind: 'update', message };
}

function callback(state: State, { params, query, json, uploads }: Call): object | undefined {
  const token = state.tokens.get(params.token ?? '');
  if (!token || token.interaction.id !== params.interaction) throw new ApiError(10062);
  const { interaction } = token;
  if (interaction.outcome) throw new ApiError(interaction.outcome.kind === 'timed out' ? 10062 : 40060);

  const { type, data } = validate(callbackSchema, json);
  const outcome = respond(state, interaction, type, { json: data ?? {}, uploads });
  token.settle(outcome);
  if (query.get('with_response') !== 'true') return undefined;

  const { message } = outcome;
  const showsMessage = message && (type === CALLBACKS.message || type === CALLBACKS.update);
  return {
    interaction: {
      id: interaction.id,
      type: interaction.type,
      response_message_id: message?.id,
      response_message_loading: message?.loading,
      response_message_ephemeral: message && Boolean(message.viewer),
    },
    resource: { type, message: showsMessage ? messagePayload(state, message) : undefined },
  };
}

/** Finds an interaction's webhook, which exists only once the interaction has a message, and so never after a modal. */
function webhookOf(state: State, { params }: Call): { token: Token; original: Message } {
  const token = state.tokens.get(params.token ?? '');
  if (!token || token.expiresAt <= state.clock.now()) throw new ApiError(50027);
  const original = token.interaction.outcome?.message;
  if (!original || params.application !== state.bot.id) throw new ApiError(10015);
  return { token, original };
}

function targetOf(state: State, call: Call): { channel: Channel; message: Message } {
  const { token, original } = webhookOf(state, call);
  const { interaction } = token;
  const channel = channelOf(state, interaction);
  const { message: id = '' } = call.params;
  const message = id === '@original' ? original : state.messages.get(id);
  const isOwn = message === original || message?.origin?.id === interaction.id;
  if (!message || !isOwn || message.deletedAt !== undefined) throw new ApiError(10008);
  return { channel, message };
}

function postFollowUp(state: State, interaction: Interaction, original: Message, draft: Draft): Message {
  if (!original.loading || original.deletedAt !== undefined) return postDraft(state, interaction, draft);
  // The follow-up replaces the loading message and keeps its flags, so it cannot become ephemeral.
  const flags = (draft.flags ?? 0) & FLAGS.componentsV2;
  editOwnMessage(state, channelOf(state, interaction), original, { ...draft, flags });
  return original;
}

function followUp(state: State, call: Call): object {
  const { token, original } = webhookOf(state, call);
  const { interaction } = token;
  if (interaction.owners.server === undefined && token.followUps >= USER_INSTALL_FOLLOW_UPS) throw new ApiError(40094);
  const message = postFollowUp(state, interaction, original, readDraft(call, USER_MENTIONS));
  token.followUps++;
  return messagePayload(state, message);
}

function editByToken(state: State, call: Call): object {
  const { channel, message } = targetOf(state, call);
  editOwnMessage(state, channel, message, readDraft(call, USER_MENTIONS));
  return messagePayload(state, message);
}

function deleteByToken(state: State, call: Call): undefined {
  deleteMessage(state, targetOf(state, call).message);
}

const BY_TOKEN = '/webhooks/:application/:token/messages/:message';

export const INTERACTION_ROUTES: Route[] = [
  route('callback', 'POST /interactions/:interaction/:token/callback', callback),
  route('followUp', 'POST /webhooks/:application/:token', followUp),
  route('getByToken', `GET ${BY_TOKEN}`, (state, call) => messagePayload(state, targetOf(state, call).message)),
  route('editByToken', `PATCH ${BY_TOKEN}`, editByToken),
  route('deleteByToken', `DELETE ${BY_TOKEN}`, deleteByToken),
];
