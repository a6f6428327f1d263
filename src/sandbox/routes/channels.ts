// The routes under /channels, which need the bot's token and its permissions in that channel.
import * as z from 'zod';
import { createThread } from '../channels.ts';
import { ApiError, invalid } from '../errors.ts';
import { ALL_MENTIONS } from '../mentions.ts';
import { addReaction, createMessage, deleteMessage, FLAGS, isPublic, REPLY_TYPE } from '../messages.ts';
import type { Channel, Message, Permission } from '../model.ts';
import { channelPayload, messagePayload } from '../payloads.ts';
import { isTimedOut, may, mayReadHistory, maySend } from '../permissions.ts';
import { guildOf, type State } from '../state.ts';
import { checkAutoMod, checkedFlags, checkUnlocked, editOwnMessage, readDraft } from './bot-messages.ts';
import { bodyOf, type Draft } from './message-body.ts';
import { route, validate, type Call, type Route } from './route.ts';

const emojiSchema = z.emoji();
const snowflake = z.string().regex(/^\d+$/).transform(BigInt).optional();
const pageSchema = z.object({
  after: snowflake,
  before: snowflake,
  limit: z.coerce.number().int().min(1).max(100).default(50),
});
const threadSchema = z.object({
  name: z.string().trim().min(1).max(100),
  type: z.literal(11),
  auto_archive_duration: z.literal([60, 1440, 4320, 10080]).nullish(),
});

function channelOf(state: State, { params }: Call): Channel {
  const channel = state.channels.get(params.channel ?? '');
  if (!channel) throw new ApiError(10003);
  if (guildOf(state, channel)?.unavailable || !may(state, state.bot, channel, 'ViewChannel')) throw new ApiError(50001);
  return channel;
}

function publicMessage(state: State, channel: Channel, id = ''): Message | undefined {
  const message = state.messages.get(id);
  return message?.channelId === channel.id && isPublic(message) ? message : undefined;
}

function targetOf(state: State, call: Call): { channel: Channel; message: Message } {
  const channel = channelOf(state, call);
  const message = publicMessage(state, channel, call.params.message);
  if (!message) throw new ApiError(10008);
  return { channel, message };
}

function demand(state: State, channel: Channel, permission: Permission, code = 50013): void {
  if (!may(state, state.bot, channel, permission)) throw new ApiError(code);
}

function repliedTo(state: State, channel: Channel, { message_reference: reference }: Draft): string | undefined {
  if (!reference) return undefined;
  demand(state, channel, 'ReadMessageHistory', 160002);
  const message = publicMessage(state, channel, reference.message_id);
  if (!message && reference.fail_if_not_exists) throw invalid('message_reference: Unknown message');
  return message?.id;
}

function sendMessage(state: State, call: Call): object {
  const channel = channelOf(state, call);
  if (channel.kind === 'category') throw new ApiError(50008);
  if (!maySend(state, state.bot, channel)) throw new ApiError(50013);
  checkUnlocked(state, channel);
  const draft = readDraft(call, ALL_MENTIONS);
  if (draft.uploads.length > 0) demand(state, channel, 'AttachFiles');
  if (draft.embeds?.length) demand(state, channel, 'EmbedLinks');

  // A nonce belongs to its author, not to a channel.
  const nonce = draft.nonce ?? undefined;
  const earlier = draft.enforce_nonce && nonce !== undefined ? state.nonces.get(String(nonce)) : undefined;
  if (earlier && state.clock.now() - earlier.createdAt < state.options.nonceWindowMs) {
    if (earlier.deletedAt !== undefined) throw new ApiError(10008);
    return { ...messagePayload(state, earlier), nonce };
  }

  const flags = checkedFlags(draft, FLAGS.suppressEmbeds | FLAGS.silent | FLAGS.componentsV2);
  const replyToId = repliedTo(state, channel, draft);
  const type = replyToId === undefined ? 0 : REPLY_TYPE;
  const body = bodyOf(state, draft);
  checkAutoMod(state, channel, body);
  const message = createMessage(state, channel, { author: state.bot, type, flags, nonce, replyToId }, body);
  if (nonce !== undefined) state.nonces.set(String(nonce), message);
  return { ...messagePayload(state, message), nonce };
}

function editMessage(state: State, call: Call): object {
  const { channel, message } = targetOf(state, call);
  if (message.author !== state.bot) throw new ApiError(50005);
  if (isTimedOut(state, state.bot, channel)) throw new ApiError(50013);
  const draft = readDraft(call, ALL_MENTIONS);
  if (draft.uploads.length > 0) demand(state, channel, 'AttachFiles');
  editOwnMessage(state, channel, message, draft);
  return messagePayload(state, message);
}

function removeMessage(state: State, call: Call): undefined {
  const { channel, message } = targetOf(state, call);
  if (message.author !== state.bot) demand(state, channel, 'ManageMessages');
  deleteMessage(state, message);
}

function react(state: State, call: Call): undefined {
  const { channel, message } = targetOf(state, call);
  const { data: emoji } = emojiSchema.safeParse(call.params.emoji);
  if (emoji === undefined) throw new ApiError(10014);
  if (!mayReadHistory(state, channel)) throw new ApiError(50013);
  demand(state, channel, 'AddReactions');
  if (channel.archived) throw new ApiError(50083);
  if (state.blockers.has(message.author.id)) throw new ApiError(90001);
  addReaction(state, message, emoji);
}

function getMessage(state: State, call: Call): object {
  const { channel, message } = targetOf(state, call);
  if (!mayReadHistory(state, channel)) throw new ApiError(50001);
  return messagePayload(state, message);
}

function countUpTo(history: Message[], id: bigint): number {
  let [low, high] = [0, history.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (BigInt(history[middle]?.id ?? 0) <= id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The messages next to `after` or `before`, or else the latest; newest first in every case. */
function getMessages(state: State, call: Call): object {
  const channel = channelOf(state, call);
  const { after, before, limit } = validate(pageSchema, Object.fromEntries(call.query));
  if (!mayReadHistory(state, channel)) return [];

  const history = state.histories.get(channel.id) ?? [];
  const end = before === undefined ? history.length : countUpTo(history, before - 1n);
  const [start, step] = after === undefined ? [end - 1, -1] : [countUpTo(history, after), 1];
  const page: Message[] = [];
  for (let index = start, message; page.length < limit && (message = history[index]); index += step) {
    if (isPublic(message)) page.push(message);
  }
  return (step > 0 ? page.reverse() : page).map((message) => messagePayload(state, message));
}

function startThread(state: State, call: Call): object {
  const parent = channelOf(state, call);
  if (parent.kind !== 'text' || parent.isVoice) throw new ApiError(parent.kind === 'dm' ? 50003 : 50024);
  demand(state, parent, 'CreatePublicThreads');
  return channelPayload(state, createThread(state, parent, validate(threadSchema, call.json).name));
}

export const CHANNEL_ROUTES: Route[] = [
  route('sendMessage', 'POST /channels/:channel/messages', sendMessage),
  route('editMessage', 'PATCH /channels/:channel/messages/:message', editMessage),
  route('deleteMessage', 'DELETE /channels/:channel/messages/:message', removeMessage),
  route('addReaction', 'PUT /channels/:channel/messages/:message/reactions/:emoji/@me', react),
  route('getMessage', 'GET /channels/:channel/messages/:message', getMessage),
  route('getMessages', 'GET /channels/:channel/messages', getMessages),
  route('getChannel', 'GET /channels/:channel', (state, call) => channelPayload(state, channelOf(state, call))),
  route('createThread', 'POST /channels/:channel/threads', startThread),
];
