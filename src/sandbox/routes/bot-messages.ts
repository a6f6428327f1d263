// The rules for the bot's own messages, which are the same on the channel routes and with an interaction token.
import { ApiError, invalid } from '../errors.ts';
import type { AllowedMentions } from '../mentions.ts';
import { FLAGS, reviseMessage } from '../messages.ts';
import type { Body, Channel, Message } from '../model.ts';
import { isLockedOut } from '../permissions.ts';
import { guildOf, type State } from '../state.ts';
import { bodyOf, type Draft } from './message-body.ts';
import { messageSchema } from './message-schema.ts';
import { validate, type Call } from './route.ts';

const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;

export function readDraft({ json, uploads }: Pick<Call, 'json' | 'uploads'>, defaultMentions: AllowedMentions): Draft {
  const request = validate(messageSchema, json);
  if (uploads.some(({ bytes }) => bytes.length > MAX_UPLOAD_BYTES)) throw new ApiError(40005);
  return { ...request, uploads, mentions: request.allowed_mentions ?? defaultMentions };
}

export function checkedFlags({ flags }: Draft, allowed: number): number {
  const refused = (flags ?? 0) & ~allowed;
  if (refused) throw invalid(`flags: ${refused} cannot be set here`);
  return flags ?? 0;
}

export function checkUnlocked(state: State, channel: Channel): void {
  if (isLockedOut(state, state.bot, channel)) throw new ApiError(160005);
}

export function checkAutoMod(state: State, channel: Channel, { content }: Body): void {
  if (guildOf(state, channel)?.blockedWords.some((word) => content.includes(word))) throw new ApiError(200000);
}

export function editOwnMessage(state: State, channel: Channel, message: Message, draft: Draft): void {
  if (message.deletedAt !== undefined) throw new ApiError(10008);
  if (!message.viewer) {
    if (channel.archived) throw new ApiError(50083);
    checkUnlocked(state, channel);
  }
  // An edit may repeat the flags that the message has, but cannot make it silent or ephemeral.
  checkedFlags(draft, message.flags | FLAGS.suppressEmbeds | FLAGS.componentsV2);
  const body = bodyOf(state, draft, message);
  checkAutoMod(state, channel, body);
  reviseMessage(state, message, body);
}
