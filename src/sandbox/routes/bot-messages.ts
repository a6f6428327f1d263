// The rules for the bot's own messages, which are the same on the channel routes and with an interaction token.
import { ApiError, invalid } from '../errors.ts';
import { pingsIn, type AllowedMentions } from '../mentions.ts';
import { EMPTY_BODY, FLAGS, reviseMessage } from '../messages.ts';
import type { Attachment, Body, Button, Channel, Message } from '../model.ts';
import { isLockedOut } from '../permissions.ts';
import type { Upload } from '../request-body.ts';
import { guildOf, type State } from '../state.ts';
import { messageSchema, type MessageRequest } from './message-schema.ts';
import { validate, type Call } from './route.ts';

const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;

/** A validated request to create or edit a message. */
export interface Draft extends MessageRequest {
  uploads: Upload[];
  mentions: AllowedMentions;
}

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

function buttonsOf({ components }: Draft): Button[] {
  return (components ?? []).flatMap((actionRow, row) =>
    actionRow.components.map(({ label, emoji, style, custom_id: customId, url, disabled = false }) => ({
      label: label ?? '',
      emoji: emoji?.name,
      style,
      customId,
      url,
      disabled,
      row,
    })),
  );
}

/**
 * A message's attachments after a draft. Uploads are added, and a list of `attachments` drops those that it leaves out.
 */
function attachmentsOf(state: State, { attachments, uploads }: Draft, earlier: Attachment[]): Attachment[] {
  const kept = earlier.filter(({ id }) => attachments === undefined || attachments?.some((entry) => entry.id === id));
  const added = uploads.map(({ index, name, contentType, bytes }) => {
    const entry = attachments?.find(({ id }) => id === index);
    const description = entry?.description ?? undefined;
    return { id: state.nextId(), name: entry?.filename ?? name, description, contentType, bytes };
  });
  return [...kept, ...added];
}

/** A message's body after a draft. A field that the draft leaves out stays as it was. */
export function bodyOf(state: State, draft: Draft, earlier: Body = EMPTY_BODY): Body {
  const content = draft.content === undefined ? earlier.content : (draft.content ?? '').trim();
  const body = {
    content,
    pings: draft.content === undefined ? earlier.pings : pingsIn(content, draft.mentions),
    buttons: draft.components === undefined ? earlier.buttons : buttonsOf(draft),
    embeds: draft.embeds === undefined ? earlier.embeds : (draft.embeds ?? []),
    attachments: attachmentsOf(state, draft, earlier.attachments),
  };
  if ([content, body.buttons, body.embeds, body.attachments].every(({ length }) => length === 0)) {
    throw new ApiError(50006);
  }
  return body;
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
  checkedFlags(draft, message.flags | FLAGS.suppressEmbeds);
  const body = bodyOf(state, draft, message);
  checkAutoMod(state, channel, body);
  reviseMessage(state, message, body);
}
